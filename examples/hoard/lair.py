"""Defines Hoard's rules: its one phase with two actions, their events, and the endings."""

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import CharacterArgument, arg
from dungeons_tui.engine.records import Action, Ending, Event, Phase, Verdict
from dungeons_tui.engine.text import Localized, Text, _
from examples.hoard.model import Content, Play, View

WHO = CharacterArgument(_("WHO"), lambda view: view.world.names())


@frozen
class Grabbed(Verdict):
    name: str
    face: int

    def tell(self, content: Content) -> Text:
        if self.success:
            return _("{name} rolls {face} and takes as many coins.", name=self.name, face=self.face)
        return _("{name} rolls {face}. The dragon breathes fire!", name=self.name, face=self.face)


@frozen
class Fell(Event):
    fatal = True  # so the odds show the chance of death
    name: str

    def tell(self, content: Content) -> Text:
        return _("{name} falls.", name=self.name)


@frozen
class Grab(Action):
    verb = Localized("grab", "схватить")
    title = _("Grab some coins")
    rolls = True
    who: int = arg(WHO)

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)

    def refusal(self, view: View) -> Text | None:
        return None if view.world.hero(self.who).hp else _("The fallen grab nothing.")

    def run(self, play: Play) -> None:
        world, hero, face = play.world, play.world.hero(self.who), play.roll(6)
        quiet = face >= play.content.callings[hero.calling].quiet_from
        play.emit(Grabbed("quiet" if quiet else "burnt", quiet, hero.name, face))
        if quiet:
            play.world = evolve(world, coins=world.coins + face)
            return
        heroes = (evolve(one, hp=one.hp - 1) if one is hero else one for one in world.heroes)
        play.world = evolve(world, heroes=tuple(heroes))
        if hero.hp == 1:
            play.emit(Fell(hero.name))


@frozen
class Leave(Action):
    verb = Localized("leave", "уйти")
    title = _("Leave the lair")
    final = True

    def run(self, play: Play) -> None:
        play.go("rich" if play.world.coins >= play.content.goal else "poor")


@frozen
class Lair(Phase):
    title = _("The dragon's lair")
    verbs = (Grab, Leave)

    def actions(self, view: View) -> Iterable[Action]:
        return [*(Grab(one.id) for one in view.world.heroes), Leave()]

    def advance(self, play: Play) -> None:
        if not any(one.hp for one in play.world.heroes):
            play.go("burnt")


@frozen
class Victory(Ending):
    title = _("Rich for life")
    ending = "victory"


@frozen
class Retired(Ending):
    title = _("Poor but alive")
    ending = "retired"


@frozen
class Defeat(Ending):
    title = _("Burnt to a crisp")
    ending = "defeat"
