"""Defines an obstacle: turn back for free, or each hero rolls to cross."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Phase, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.damage import Mishap
from dungeons_tui.games.delve.items.inventory import Give
from dungeons_tui.games.delve.map.bands import band_at
from dungeons_tui.games.delve.map.entering_rooms import Enter, hazard_could_kill, occupied
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.phases.shared_actions import ANY_TIME, any_time_offers
from dungeons_tui.games.delve.rules.actions import missing_item_refusal, unable_refusal
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, spend_die_source
from dungeons_tui.games.delve.rules.stats import Die, best_die, carried
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import ITEM, WHO
from dungeons_tui.games.delve.text.notes import Note


def yet_to_cross(now: PlayOrView) -> list[int]:
    assert isinstance(now.phase, Obstacle)
    return [hero.id for hero in now.world.standing if hero.id not in now.phase.across]


def own_waiting(view: View) -> tuple[int, ...]:
    return tuple(who for who in yet_to_cross(view) if view.seat.runs(who))


@frozen
class Crossing(Step):
    """One player's heroes cross the obstacle. A Leader with none here only orders the crossing."""

    heroes: tuple[int, ...]

    def run(self, play: Play) -> None:
        if not self.heroes:
            play.phase = Obstacle(ordered=True)
            play.emit(Note("crossing"))
        play.then(*map(Cross, self.heroes))


@frozen
class Climb(CheckRoll):
    lucky = False

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return hazard_could_kill(now, self.who)

    def outcome(self, play: Play, success: bool, face: int) -> None:
        assert isinstance(play.phase, Obstacle)
        play.phase = Obstacle((*play.phase.across, self.who))
        if success:
            play.emit(Note("unhurt"))
        else:
            die = band_at(play.content, play.world).hazard_die
            play.then(Mishap(self.who, play.world.room.obstacle, die))


@frozen
class Cross(Action):
    """One hero rolls to cross, or with none named everyone who has not crossed yet."""

    verb = Localized("cross", "преодолеть")
    rolls = True
    who: int = arg(WHO, 0)
    item: str = arg(ITEM, "")

    def actors(self, view: View) -> tuple[int, ...]:
        if self.who:
            return (self.who,)
        if view.seat.role == "player" and isinstance(view.phase, Obstacle):
            return (own_waiting(view) or tuple(yet_to_cross(view))) if view.phase.decided else ()
        return tuple(yet_to_cross(view))

    def step_for(self, view: View) -> Step:
        return Crossing(own_waiting(view)) if view.seat.role == "player" and not self.who else self

    def die(self, now: PlayOrView) -> Die:
        return best_die(now, now.world[self.who], "obstacles", self.item)

    def refusal(self, view: View) -> Text | None:
        if not self.who:
            return None
        hero = view.world[self.who]
        refusal = unable_refusal(view, self.who) or missing_item_refusal(view, self.who, self.item)
        if refusal:
            return refusal
        if self.who not in yet_to_cross(view):
            return _("{name} is through already.", name=hero.name)
        if self.item:
            ware, calling = view.content.wares[self.item], view.content.callings[hero.calling]
            if (
                ware.kind != "rope"
                or ware.kind in calling.barred
                or self.die(view).source != ware.id
            ):
                return _("{item}: it would not help {name}.", item=ware.name, name=hero.name)
        return None

    def label(self, view: View) -> Text:
        if not self.who and view.seat.role == "player" and self.actors(view):
            return _("Roll for all of mine")
        if not self.who:
            return _("Everyone crosses") if len(view.world.standing) > 1 else _("Cross")
        return join((_("Cross"), view.content.names.get(self.item, "")), " + ")

    def explain(self, view: View) -> Text:
        damage = describe.dice(band_at(view.content, view.world).hazard_die)
        needs = view.content.numbers.needs
        roll = (
            _("{roll}, needs {needs}.", roll=describe.dice(self.die(view).sides), needs=needs)
            if self.who
            else ""
        )
        return join((roll, _("Failure costs {die} HP, but still gets across.", die=damage)), " ")

    def merge_key(self, play: Play) -> Hashable:
        return 0  # one hero's crossing changes nothing for the next

    def run(self, play: Play) -> None:
        if self.who:
            die = self.die(play)
            spend_die_source(play, die)
            play.then(Climb(self.who, "obstacles", die.sides, die.source))
        else:
            play.then(*map(Cross, yet_to_cross(play)))


@frozen
class Back(Action):
    verb = Localized("back", "назад")
    title = _("Step back")
    explanation = _("It costs nothing.")

    def refusal(self, view: View) -> Text | None:
        assert isinstance(view.phase, Obstacle)
        if view.phase.across:
            return _("Somebody has crossed already.")
        return occupied(view, view.world.group.came_from)

    def run(self, play: Play) -> None:
        play.emit(Note("stepped-back"))
        play.go("over")
        play.then(Enter(play.world.group.came_from, retreating=True))


@frozen
class Obstacle(Phase):
    title = _("Obstacle")
    verbs = (Cross, Back, Give, *ANY_TIME)
    across: tuple[int, ...] = ()
    ordered: bool = False  # by the Leader, before anybody has rolled

    @property
    def decided(self) -> bool:
        return self.ordered or bool(self.across)

    def advance(self, play: Play) -> None:
        # Another group may have cleared it meanwhile.
        if not yet_to_cross(play) or not play.world.room.obstacle:
            play.world = play.world.in_room(obstacle="")
            play.go("over")
            play.then(Secure())

    def actions(self, view: View) -> Iterable[Action]:
        yield from (Cross(), Back())
        for hero in view.world.standing:
            yield Cross(hero.id)
            yield from (Cross(hero.id, rope.id) for rope in carried(view.content, hero, "rope")[:1])
        yield from any_time_offers(view)
