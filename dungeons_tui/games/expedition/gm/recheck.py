"""After the GM has changed a character, whatever was waiting for an answer is checked again."""

from __future__ import annotations

from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Action, Record, characters_named, parts_of
from dungeons_tui.games.expedition.items.inheritance import Inheritance
from dungeons_tui.games.expedition.model.world import Play, View
from dungeons_tui.games.expedition.rules.actions import missing_item_refusal
from dungeons_tui.games.expedition.rules.rolls import MayReroll
from dungeons_tui.games.expedition.rules.stats import rerolls_left
from dungeons_tui.games.expedition.rules.tavern import Gamble
from dungeons_tui.games.expedition.text.notes import Note


def _still_valid(view: View, record: Record) -> bool:
    """Tell whether a waiting step or question still makes sense."""
    if isinstance(record, Inheritance):
        return False  # it is asked again if there is still a choice
    if any(not view.world[who].alive for who in characters_named(record)):
        return False
    if isinstance(record, DieWanted) and isinstance(record.step, Action):
        return record.step.refusal(view) is None
    bets = (part for part in parts_of(record) if isinstance(part, Gamble))
    return all(
        b.coins <= view.world.purse(b.who) and not missing_item_refusal(view, b.who, b.items)
        for b in bets
    )


def recheck(play: Play) -> None:
    view, asked = play.view(), play.questions
    play.agenda = tuple(step for step in play.agenda if _still_valid(view, step))
    play.questions = tuple(question for question in asked if _still_valid(view, question))
    if any(one not in play.questions and not isinstance(one, Inheritance) for one in asked):
        play.emit(Note("called-off"))
    for one in play.questions:
        if isinstance(one, MayReroll) and not rerolls_left(
            play.content, play.world[one.own_roll.who]
        ):
            play.answered(MayReroll).own_roll.settle(play, one.face, one.bonuses)
