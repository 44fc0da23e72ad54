"""Lets heroes change their marching order, split up and rejoin. One group plays at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Phase
from dungeons_tui.engine.refusals import NO_CHANGE
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View, Waiting
from dungeons_tui.games.delve.rules.actions import Personal, absent_refusal, leads
from dungeons_tui.games.delve.rules.guide import Guided
from dungeons_tui.games.delve.text.arguments import WHO
from dungeons_tui.games.delve.text.notes import Note


def _names(now: PlayOrView, heroes: Iterable[int]) -> str:
    return ", ".join(now.world[who].name for who in heroes)


def switch_to_group(play: Play, other: Waiting, own_phase: Phase) -> None:
    rest = (one for one in play.world.waiting if one is not other)
    waiting = (*rest, Waiting(play.world.group, own_phase))
    play.world, play.phase = evolve(play.world, group=other.group, waiting=waiting), other.phase
    play.emit(Note("switched", other=_names(play, other.group.members)))


def split_off(play: Play, heroes: tuple[int, ...]) -> None:
    """Play on with these heroes. The rest wait, with the relic if one of them can carry it."""
    group = play.world.group
    rest = evolve(group, members=tuple(who for who in group.members if who not in heroes))
    taken = group.relic and not play.world.anyone_up(rest)
    waiting = (
        *play.world.waiting,
        Waiting(evolve(rest, relic=group.relic and not taken), play.phase),
    )
    play.world = evolve(play.world.in_group(members=heroes, relic=taken), waiting=waiting)


def _bad_list(view: View, heroes: tuple[int, ...]) -> Text | None:
    if not heroes or len(set(heroes)) < len(heroes):
        return _("Name one or more heroes, each once.")
    return absent_refusal(view, *heroes)


@frozen
class Order(Guided):
    """The heroes named move to the front of the marching order, in that order."""

    verb = Localized("order", "порядок")
    explanation = _("The first in the order meets traps and monsters; the rest shoot and cast.")
    heroes: tuple[int, ...] = arg(WHO, ())

    def refusal(self, view: View) -> Text | None:
        if self.heroes and self.heroes == view.world.group.members[: len(self.heroes)]:
            return NO_CHANGE
        return _bad_list(view, self.heroes)

    def label(self, view: View) -> Text:
        return _("In front: {names}", names=_names(view, self.heroes))

    def run(self, play: Play) -> None:
        rest = (who for who in play.world.group.members if who not in self.heroes)
        play.world = play.world.in_group(members=(*self.heroes, *rest))
        play.emit(Note("order", other=_names(play, play.world.group.members)))


@frozen
class Split(Action):
    """The heroes named become the group that is played. The rest wait here, with the relic."""

    verb = Localized("split", "отделиться")
    explanation = _("Each group has its own room and fight, and shares its own XP.")
    heroes: tuple[int, ...] = arg(WHO, ())

    def actors(self, view: View) -> tuple[int, ...]:
        return self.heroes

    def refusal(self, view: View) -> Text | None:
        if refusal := _bad_list(view, self.heroes):
            return refusal
        going = [hero.id in self.heroes for hero in view.world.standing]
        return (
            None if any(going) and not all(going) else _("Each group needs a hero on their feet.")
        )

    def label(self, view: View) -> Text:
        return _("Split off: {names}", names=_names(view, self.heroes))

    def run(self, play: Play) -> None:
        split_off(play, self.heroes)
        play.emit(Note("split", other=_names(play, self.heroes)))


def _groups_here(now: PlayOrView) -> list[Waiting]:
    here = now.world.group.at
    return [one for one in now.world.waiting if one.group.at == here and one.phase == now.phase]


@frozen
class Join(Action):
    verb = Localized("join", "соединиться")
    title = _("Join the others here")

    def refusal(self, view: View) -> Text | None:
        return None if _groups_here(view) else _("No other group is here.")

    def run(self, play: Play) -> None:
        world, others = play.world, _groups_here(play)
        members = world.group.members + tuple(who for one in others for who in one.group.members)
        relic = world.group.relic or any(one.group.relic for one in others)
        waiting = tuple(one for one in world.waiting if one not in others)
        play.world = evolve(world.in_group(members=members, relic=relic), waiting=waiting)
        play.emit(Note("joined", other=_names(play, members)))


@frozen
class Switch(Personal, Action):
    verb = Localized("switch", "перейти")

    def _group(self, now: PlayOrView) -> Waiting | None:
        return next((one for one in now.world.waiting if self.who in one.group.members), None)

    def actors(self, view: View) -> tuple[int, ...]:
        """Return who may switch groups.

        The Leader may hand the turn over, and any player of the other group may ask for it.
        """
        other = self._group(view)
        if view.seat.role != "player" or other is None:
            return (self.who,)
        own = tuple(who for who in other.group.members if view.seat.runs(who))
        return () if leads(view) else own or (self.who,)

    def refusal(self, view: View) -> Text | None:
        other = self._group(view)
        if other is None:
            return NO_CHANGE
        in_danger = view.phase.kind in ("fight", "obstacle")
        if in_danger and view.seat.role == "player" and not leads(view):
            return _("Wait until this group is out of danger.")
        if not view.world.anyone_up(other.group):
            return _("Each group needs a hero on their feet.")
        return None

    def label(self, view: View) -> Text:
        return _("Play the group of {name}", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        other = self._group(play)
        assert other is not None
        switch_to_group(play, other, play.phase)


def switch_offers(view: View) -> Iterator[Action]:
    return (Switch(other.group.members[0]) for other in view.world.waiting)


def group_offers(view: View) -> Iterator[Action]:
    members = view.world.group.members
    for who in members if len(members) > 1 else ():
        yield from (Order((who,)), Split((who,)))
        if len(members) > 3:  # of three, a pair is what is left when one splits off
            yield from (Split((who, other)) for other in members if other != who)
    if view.world.waiting:
        yield Join()
