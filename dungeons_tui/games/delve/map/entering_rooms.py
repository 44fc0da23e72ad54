"""Settles what happens on entering a room: wanderers, initiative and traps."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.damage import Mishap
from dungeons_tui.games.delve.combat.monster_turn import MonsterTurn, announce
from dungeons_tui.games.delve.combat.moves import could_fell
from dungeons_tui.games.delve.combat.state import Battle, battle_of, foe
from dungeons_tui.games.delve.items.finds import before_a_fight
from dungeons_tui.games.delve.items.gains import share_gold
from dungeons_tui.games.delve.map.bands import band_at
from dungeons_tui.games.delve.map.generator import generator_of, reveal
from dungeons_tui.games.delve.map.signs import read_signs
from dungeons_tui.games.delve.model.world import ENTRANCE, Buff, Play, PlayOrView, Spot, View, World
from dungeons_tui.games.delve.rules.guide import count_fight_as_a_turn, pass_the_turn
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.rolls import (
    CheckRoll,
    Faces,
    luck_of,
    spend_die_source,
    take_die,
)
from dungeons_tui.games.delve.rules.stats import best_die, group_power
from dungeons_tui.games.delve.text.events import Entered, EnteredRegion
from dungeons_tui.games.delve.text.notes import Note

_FIRST_WANDERER_DIE = 6  # in the dungeons of depth 0


def wanderer_die(now: PlayOrView) -> int:
    """Return the die on whose 1 a wanderer comes, or 0 if none can."""
    if group_power(now, "no-wanderers"):
        return 0
    return now.content.numbers.wanderer_die if now.world.depth else _FIRST_WANDERER_DIE


def may_bring_a_wanderer(world: World, spot: Spot) -> bool:
    """Tell whether walking into this room calls for the wanderer's die."""
    room = world.rooms.get(spot)
    if room is None or not room.safe or room.event or spot == ENTRANCE:
        return False
    return all(other.group.at != spot for other in world.waiting)


def hazard_could_kill(now: PlayOrView, who: int) -> bool:
    """Tell whether a trap or an obstacle in the group's room could take this hero's last HP."""
    return band_at(now.content, now.world).hazard_die >= now.world[who].hp


def occupied(now: PlayOrView, spot: Spot) -> Text | None:
    for other in now.world.waiting:
        if other.group.at == spot and isinstance(other.phase, Battle):
            return _("Another group is fighting there.")
    return None


@frozen
class Enter(Step):
    spot: Spot
    retreating: bool = False

    def reason(self, view: View) -> Text:
        return _("On a 1, a wanderer has come.")

    def run(self, play: Play) -> None:
        before = play.world.group.at
        room = reveal(play, self.spot)
        if room.region and not room.visited and not _has_been_in(play, room.region):
            play.emit(EnteredRegion(room.region))
        play.world = play.world.in_group(at=self.spot, came_from=before or self.spot)
        play.emit(Entered(self.spot, room.place, first=not room.visited))
        if not room.visited:
            play.world = play.world.in_room(visited=True)
            read_signs(play, self.spot)
            if self.spot != ENTRANCE:
                pass_the_turn(play)
        elif not self.retreating and may_bring_a_wanderer(play.world, self.spot):
            self._wander(play)
        resolve_room(play)

    def _wander(self, play: Play) -> None:
        world, sides = play.world, wanderer_die(play)
        if not sides or play.roll(sides, lambda: [1] + [0] * (sides - 1)) != 1:
            return
        generator, count = generator_of(play), world.wanderers
        world = evolve(world, wanderers=count + 1)
        play.emit(Note("wanderer", sides=sides, face=1))
        if event := generator.wandering_event(self.spot, count):
            play.world = world.in_room(event=event)
        else:  # only in the dungeons of depth 0 is it marked as having no loot
            monster = generator.wanderer(self.spot, count)
            play.world = world.in_room(monster=monster, wanderer=not world.depth)


def _has_been_in(play: Play, region: str) -> bool:
    return any(room.visited and room.region == region for room in play.world.rooms.values())


@frozen
class OpenEvent(Step):
    def run(self, play: Play) -> None:
        if play.world.standing and play.world.room.event and play.phase.kind == "exploring":
            play.go("event")


def resolve_room(play: Play) -> None:
    room = play.world.room
    if room.monster:
        start_fight(play)
    elif room.trap:
        play.emit(Note("trap", things=(room.trap,)))
        leader = play.world.standing[0]
        die = take_die(play, leader, "traps")
        play.then(Dodge(leader.id, "traps", die.sides, die.source))
    elif room.obstacle:
        play.emit(Note("obstacle", things=(room.obstacle,)))
        play.go("obstacle")
    elif room.event and not room.event_left:
        play.then(Secure(), OpenEvent())
    else:
        play.then(Secure())


def add_to_bestiary(play: Play, monster: str) -> None:
    if monster not in play.world.bestiary:
        play.world = evolve(play.world, bestiary=(*play.world.bestiary, monster))


def start_fight(play: Play) -> None:
    add_to_bestiary(play, foe(play).id)
    play.emit(Note("met", things=(foe(play).id,)))
    before_a_fight(play)
    count_fight_as_a_turn(play)
    dice = {hero.id: best_die(play, hero, "initiative") for hero in play.world.standing}

    def fitness(who: int) -> tuple[int, bool, bool]:
        """Rank who should roll: of equal dice, one that spends no magic, then one with Luck."""
        hero = play.world[who]
        lucky = hero.asks_luck != "never" and luck_of(play.content, hero) > 0
        return dice[who].sides, Buff(dice[who].source) not in hero.buffs, lucky

    who = max(dice, key=fitness)
    spend_die_source(play, dice[who])
    play.then(Initiative(who, "initiative", dice[who].sides, dice[who].source))


@frozen
class Initiative(CheckRoll):
    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return could_fell(now)

    def reason(self, view: View) -> Text:
        stake = _("Success lets the party step back unharmed.")
        if foe(view).ruse:
            stake = _("Success allows a ruse, or a safe step back.")
        elif foe(view).ambush:
            stake = _("Success foils the ambush.")
        return join((CheckRoll.reason(self, view), stake), " ")

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        slips = "slip-past" in now.world.house_rules and faces[0] >= now.content.numbers.slip_needs
        return super().worth(now, faces) + slips

    def outcome(self, play: Play, success: bool, face: int) -> None:
        play.go("monster")
        play.phase = evolve(battle_of(play), hp=foe(play).hp, initiative=face * success)
        if not success and foe(play).ambush and not group_power(play, "no-ambush"):
            play.emit(Note("ambush"))
            play.then(MonsterTurn())
        else:
            play.emit(Note("spotted" if success else "surprised"))
            announce(play)


@frozen
class Dodge(CheckRoll):
    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return hazard_could_kill(now, self.who)

    def outcome(self, play: Play, success: bool, face: int) -> None:
        trap, band = play.world.room.trap, band_at(play.content, play.world)
        play.world = play.world.in_room(trap="")
        play.then(Secure(band.trap_xp))
        if success:
            play.emit(Note("unhurt"))
            if tool := group_power(play, "salvage"):
                play.emit(Note("salvaged", things=(tool.id,)))
                share_gold(play, tool.amount)
        else:
            play.then(Mishap(self.who, trap, band.hazard_die))
