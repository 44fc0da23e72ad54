"""Anybody may roll a dice expression that no rule asks for."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.dice.notation import roll_expression
from dungeons_tui.engine.dice.sources import Alike, Dice
from dungeons_tui.engine.grammar import FreeText, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.model.world import Play, View
from dungeons_tui.games.dmd.rules.actions import unreadable_refusal
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId


class _CampaignDice(Dice):
    """Lets a dice expression roll the campaign's dice."""

    def __init__(self, play: Play) -> None:
        self._play = play

    def roll(self, position: int, sides: int, alike: Alike | None) -> int:
        return self._play.roll(sides)


@frozen
class Roll(Action):
    verb = Localized("roll", "кинуть")
    outside_undo = True
    expression: str = arg(FreeText(_("DICE"), 200), "d20", rest=True)

    secret: ClassVar[bool] = False

    def label(self, view: View) -> Text:
        return _("Roll {dice}", dice=self.expression)

    def actors(self, view: View) -> tuple[int, ...]:
        return view.seat.heroes[:1]

    def refusal(self, view: View) -> Text | None:
        return unreadable_refusal(lambda: roll_expression(self.expression, Dice()))

    def step_for(self, view: View) -> Step:
        return self if self.secret else OpenRoll(self.expression, _roller(view), self.actors(view))

    def run(self, play: Play) -> None:
        text = _roll_dice(play, self.expression)
        what: NoteId = "secret-roll" if self.secret else "rolls"
        play.emit(Note(what, text=text, audience=() if self.secret else None))


@frozen
class OpenRoll(Step):
    """This free roll remembers whose it is, whoever types in its real dice."""

    expression: str
    roller: Localized
    heroes: tuple[int, ...] = ()

    def actors(self, view: View) -> tuple[int, ...]:
        return self.heroes

    def reason(self, view: View) -> Text:
        return _("Roll {dice}", dice=self.expression)

    def run(self, play: Play) -> None:
        play.emit(Note("rolls-freely", text=_roll_dice(play, self.expression), who=self.roller))


def _roll_dice(play: Play, expression: str) -> str:
    chosen, play.fixed = play.fixed, ()  # the GM's faces wait for a roll of the rules
    text = str(roll_expression(expression, _CampaignDice(play)))
    play.fixed = chosen
    return text


def _roller(view: View) -> Localized:
    if view.seat.heroes:
        return view.world.label(view.seat.heroes[0])
    return Localized("GM", "Мастер") if view.seat.role == "gm" else Localized("the party", "отряд")
