"""Says what is said of a dungeon's keeper, so that a party can prepare for it."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.map.generator import generator_of
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Play, PlayOrView
from dungeons_tui.games.delve.rules.danger import as_met, later_lives
from dungeons_tui.games.delve.text import describe


@frozen
class KeeperRumour(Event):
    keeper: str
    number: int = 0  # which of its rumours

    def tell(self, content: Content) -> Text:
        keeper = content.monsters[self.keeper]
        if self.number >= len(keeper.rumours):
            return _(
                "The relic's guardian is {name}. {about}", name=keeper.name, about=keeper.about
            )
        return _(
            "{name}, by rumour: {rumour}", name=keeper.name, rumour=keeper.rumours[self.number]
        )

    def tone(self) -> Tone:
        return "magic"


def more_to_hear(now: PlayOrView) -> bool:
    world = now.world
    return not world.keeper or world.rumours < len(now.content.monsters[world.keeper].rumours)


def rumours_heard(now: PlayOrView) -> list[Text]:
    """List what has been heard of the keeper, for as long as it has the relic."""
    world = now.world
    if not world.keeper or world.relic_is_home:
        return []
    return [keepers_strength(now), *now.content.monsters[world.keeper].rumours[: world.rumours]]


def keepers_strength(now: PlayOrView) -> Text:
    """Tell the figures that the rumoured keeper has against this party."""
    keeper = as_met(now.content, now.world, now.world.keeper)
    die = describe.dice(max(keeper.die, keeper.element_die))
    hp = " + ".join(str(hp) for hp in (keeper.hp, *later_lives(keeper)))
    return _("{name}: {hp} HP, damage {die}.", name=keeper.name, hp=hp, die=die)


def hear_of_keeper(play: Play) -> None:
    """Tell the party the next thing that is said of the keeper, or else who the keeper is."""
    world, keeper = play.world, generator_of(play).encounters.keeper()
    play.emit(KeeperRumour(keeper.id, world.rumours))
    heard = min(world.rumours + 1, len(keeper.rumours))
    play.world = evolve(world, keeper=keeper.id, rumours=heard)
