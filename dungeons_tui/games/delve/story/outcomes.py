"""Tries an event's option, and applies what comes of it."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.damage import endure
from dungeons_tui.games.delve.items.equipment import cannot_wear
from dungeons_tui.games.delve.items.finds import bless_leader
from dungeons_tui.games.delve.items.gains import come_by, share_gold
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Enter, occupied, resolve_room
from dungeons_tui.games.delve.map.generator import generator_of, reveal
from dungeons_tui.games.delve.model.content import (
    HELD,
    MAGIC_POWERS,
    WORN,
    Content,
    Option,
    Outcome,
    Ware,
)
from dungeons_tui.games.delve.model.world import ENTRANCE, Item, Play, PlayOrView, Spot, View
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.experience import share_xp
from dungeons_tui.games.delve.rules.healing import heal, restore_mana, revive
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, spend_die_source
from dungeons_tui.games.delve.rules.rumours import hear_of_keeper
from dungeons_tui.games.delve.story.options import (
    die_for,
    event_here,
    hazard_die,
    lose_an_item,
    pay,
    scaled,
)
from dungeons_tui.games.delve.text.notes import Note

SHORTCUT = 3  # rooms towards the lair


@frozen
class Chosen(Event):
    name: str
    event: str
    option: str

    def tell(self, content: Content) -> Text:
        option = content.events[self.event].options[self.option]
        return _("{name}: {option}.", name=self.name, option=option.name)


@frozen
class Told(Event):
    """Holds the words of an option's outcome."""

    continues = True
    event: str
    option: str
    failed: bool = False

    def tell(self, content: Content) -> Text:
        return content.events[self.event].options[self.option].outcome(self.failed).text

    def tone(self) -> Tone:
        return "bad" if self.failed else "gold"


@frozen
class Attempt(Personal):
    """A hero pays for an option of the room's event, and rolls if it takes a roll."""

    option: str
    payers: tuple[int, ...] = ()  # at a table, only those who voted for it
    # Odds stop after the harm: a fight or a room that follows is not this choice's own risk.
    harm_only: bool = False

    def run(self, play: Play) -> None:
        event, hero = event_here(play), play.world[self.who]
        option = event.options[self.option]
        play.emit(Chosen(hero.name, event.id, option.id))
        die = die_for(play, hero, option)
        spend_die_source(play, die)
        pay(play, self.who, option, self.payers)
        if die.sides:
            what = option.check or "chance"
            play.then(EventRoll(self.who, what, die.sides, die.source, option.id, self.harm_only))
        else:
            _conclude(play, self.who, option, False, self.harm_only)


@frozen
class EventRoll(CheckRoll):
    option: str = ""
    harm_only: bool = False
    lucky = False

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        option = event_here(now).options[self.option]
        failure = option.outcome(failed=True)
        victims = now.world.standing if failure.everyone else [now.world[self.who]]
        deadly = any(hero.hp <= failure.hurt * hazard_die(now) for hero in victims)
        return deadly or option.result.find

    def outcome(self, play: Play, success: bool, face: int) -> None:
        option = event_here(play).options[self.option]
        _conclude(play, self.who, option, not success, self.harm_only)


def _conclude(play: Play, who: int, option: Option, failed: bool, harm_only: bool) -> None:
    event, outcome = event_here(play), option.outcome(failed)
    play.emit(Told(event.id, option.id, failed))
    play.world = play.world.in_room(event="", event_left=False)
    play.go("over")
    if not harm_only:
        play.then(Aftermath(who, event.id, option.id, failed))
    if outcome.hurt:
        victims = [hero.id for hero in play.world.standing] if outcome.everyone else [who]
        play.then(*(EventHarm(one, event.id, option.id, failed) for one in victims))


@frozen
class OutcomeStep(Personal):
    event: str
    option: str
    failed: bool = False

    def outcome(self, content: Content) -> Outcome:
        return content.events[self.event].options[self.option].outcome(self.failed)


@frozen
class EventHarm(OutcomeStep):
    def reason(self, view: View) -> Text:
        return _("{name}: damage.", name=view.world[self.who].name)

    def merge_key(self, play: Play) -> Hashable:
        return 0  # one hero's wound changes nothing for the next

    def run(self, play: Play) -> None:
        outcome = self.outcome(play.content)
        endure(play, self.who, self.event, outcome.element, (hazard_die(play),) * outcome.hurt)


@frozen
class Aftermath(OutcomeStep):
    """This step gives those who are left standing all of an outcome but its harm."""

    def run(self, play: Play) -> None:
        if not play.world.standing:
            return
        outcome = self.outcome(play.content)
        if outcome.loses:
            lose_an_item(play, self.who)
        _restore(play, outcome)
        _reward(play, self.who, outcome)
        if outcome.rumour:
            hear_of_keeper(play)
        if outcome.map:
            _chart(play, outcome.map)
        _go_on(play, outcome)


def _restore(play: Play, outcome: Outcome) -> None:
    content = play.content
    for hero in play.world.company if outcome.raises else ():
        if not hero.up and sum(h.up for h in play.world.heroes) < content.numbers.most_heroes:
            revive(play, hero.id, play.world.room.place)
    for hero in play.world.standing:
        if outcome.mends:
            gear, pack = (
                tuple(Item(i.id) if mendable(content.wares[i.id]) else i for i in items)
                for items in (hero.gear, hero.pack)
            )
            play.world = play.world.change(hero.id, gear=gear, pack=pack)
        heal(play, hero.id, scaled(play, outcome.heal))
        restore_mana(play, hero.id, scaled(play, outcome.mana))
    if outcome.mends:
        play.emit(Note("mended"))


def mendable(ware: Ware) -> bool:
    return bool(ware.absorbs) or ware.kind == "staff"


def _reward(play: Play, who: int, outcome: Outcome) -> None:
    generator, here = generator_of(play), play.world.group.at
    topic = f"{here} event {play.world.wanderers}"
    if outcome.gold:
        share_gold(play, scaled(play, outcome.gold))
    wares = (
        outcome.item,
        generator.loot(topic, here) if outcome.loot else "",
        generator.find(topic, _wanted_finds(play)) if outcome.find else "",
    )
    for ware in filter(None, wares):
        come_by(play, ware, who)
    if outcome.blessing:
        bless_leader(play, outcome.blessing)
    share_xp(play, scaled(play, outcome.xp))


def _wanted_finds(play: Play) -> list[str]:
    """List the finds that nobody has yet, and that somebody in the group could use."""
    content, heroes = play.content, play.world.standing
    owned = {item.id for hero in play.world.heroes for item in hero.items}

    def of_use(ware: Ware) -> bool:
        casts = ware.power in MAGIC_POWERS
        users = [hero for hero in heroes if content.callings[hero.calling].mana or not casts]
        if ware.kind in HELD + WORN:
            return any(not cannot_wear(content, hero, ware.id) for hero in users)
        return bool(users)

    return [ware.id for ware in content.find if ware.id not in owned and of_use(ware)]


def _chart(play: Play, steps: int) -> None:
    """Put on the map every room within so many doors, locked or not."""
    known = len(play.world.rooms)
    edge = [play.world.group.at]
    for _step in range(steps):
        rooms = play.world.rooms
        edge = sorted({grid.neighbour(at, way) for at in edge for way in grid.doors_of(rooms[at])})
        for spot in edge:
            reveal(play, spot)
    play.emit(Note("charted", number=len(play.world.rooms) - known))


def _nearer_the_lair(play: Play) -> Spot:
    """Find the room some steps nearer the lair, but never the lair itself."""
    (x, y), (east, north) = map(grid.coordinates, (play.world.group.at, play.world.lair))
    for _step in range(min(SHORTCUT, grid.apart(play.world.group.at, play.world.lair) - 1)):
        # Inwards first, where there is a choice, so that the way stays within the map.
        steps = [(x + (east > x) - (east < x), y), (x, y + (north > y) - (north < y))]
        x, y = min(
            (step for step in steps if step != (x, y)),
            key=lambda at: (abs(at[0]) + abs(at[1]), abs(abs(east - at[0]) - abs(north - at[1]))),
        )
    return grid.spot_at(x, y)


def _go_on(play: Play, outcome: Outcome) -> None:
    if outcome.fight:
        monster = generator_of(play).monster_of(outcome.fight, play.world.group.at)
        play.world = play.world.in_room(monster=monster)
        resolve_room(play)
    elif outcome.next:
        play.world = play.world.in_room(event=outcome.next)
        resolve_room(play)
    elif outcome.move:
        spot = ENTRANCE if outcome.move == "entrance" else _nearer_the_lair(play)
        if spot != play.world.group.at and not occupied(play, spot):
            play.then(Enter(spot, retreating=True))
