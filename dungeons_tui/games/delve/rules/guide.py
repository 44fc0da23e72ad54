"""At a table the players take turns to choose the way. The Leader may always choose instead."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import leads
from dungeons_tui.games.delve.text.notes import Note


def guide_of(now: PlayOrView) -> int:
    """Return the hero whose player's turn it is, or 0 if it is the Leader's."""
    world = now.world
    return world.guide if any(hero.id == world.guide for hero in world.standing) else 0


def is_anothers_turn(view: View) -> bool:
    return bool(guide_of(view)) and not view.seat.runs(guide_of(view))


def _hand_on(play: Play, skipped: tuple[int, ...]) -> None:
    last = guide_of(play) or play.world.leader.id
    order = sorted((hero.id for hero in play.world.standing), key=lambda who: (who <= last, who))
    play.world = evolve(play.world, guide=next((who for who in order if who not in skipped), 0))


def pass_the_turn(play: Play) -> None:
    """Hand the choice of the way to the next hero who has another player."""
    if play.seat.role == "player":
        out_of_turn = guide_of(play) and not play.seat.runs(guide_of(play))
        _hand_on(play, () if out_of_turn else play.seat.heroes)
        if play.world.fought:
            count_fight_as_a_turn(play)


def count_fight_as_a_turn(play: Play) -> None:
    """Skip the next turn of the hero in front, whose player makes most choices in a fight."""
    if guide := guide_of(play):
        play.world = evolve(play.world, fought=guide != play.world.leader.id)
        if not play.world.fought:
            _hand_on(play, ())


class Guided(Action):
    """Represents an action that is for the player whose turn it is, or for the Leader."""

    __slots__ = ()

    def actors(self, view: View) -> tuple[int, ...]:
        guide = guide_of(view) if view.seat.role == "player" else 0
        return (guide,) if guide and (view.seat.runs(guide) or not leads(view)) else ()


@frozen
class Defer(Guided):
    verb = Localized("defer", "уступить")
    title = _("Let the next player choose the way")
    explanation = _("Players take turns, a new room each. The Leader may move at any time.")

    def refusal(self, view: View) -> Text | None:
        others = not all(view.seat.runs(hero.id) for hero in view.world.standing)
        if view.seat.role == "player" and (others or guide_of(view)):
            return None
        return _("No other player has a hero here.")

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, fought=False)
        pass_the_turn(play)
        play.emit(Note("guide", play.world[guide_of(play) or play.world.leader.id].name))
