"""What spells and consumables do: one small class for each word of the data's vocabulary."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.damage import (
    Draught,
    Healing,
    heal,
    missing_hp,
    restore_mana,
    revive,
)
from dungeons_tui.games.delve.combat.flow import Blow, CurseRoll, overcome, resist
from dungeons_tui.games.delve.combat.retreat import cannot_leave, exposed, flee
from dungeons_tui.games.delve.combat.state import (
    StandIn,
    battle_of,
    fall_in,
    fighting,
    foe,
    foe_target,
    is_summon,
    too_close,
)
from dungeons_tui.games.delve.combat.weapons import bolt_die, takes_resin
from dungeons_tui.games.delve.items.inventory import recharge
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import (
    Enter,
    Unlock,
    not_locked,
    note_in_bestiary,
    occupied,
)
from dungeons_tui.games.delve.map.generator import dungeon_of, open_door, reveal
from dungeons_tui.games.delve.model.content import Effect, EffectKind
from dungeons_tui.games.delve.model.world import Buff, Now, Play, View
from dungeons_tui.games.delve.rules.actions import elsewhere, lacks, party_is_full, unable
from dungeons_tui.games.delve.rules.future_knowledge import fix_moment
from dungeons_tui.games.delve.rules.groups import split_off
from dungeons_tui.games.delve.rules.rewards import Insight
from dungeons_tui.games.delve.rules.stats import Die, effect_of, max_mana, summonable
from dungeons_tui.games.delve.text.arguments import CHEST, FLIGHT
from dungeons_tui.games.delve.text.events import Note

_DRAGON_ELEMENTS = ("fire", "cold", "poison")


class Working(NamedTuple):
    """One casting or use."""

    who: int
    source: str
    effect: Effect
    target: int  # the user, unless another is named
    aim: str


class Magic:
    when: ClassVar[Literal["any", "fight", "exploring"]] = "any"
    on_heroes: ClassVar[bool] = False
    on_comrades: ClassVar[bool] = False  # meant for the monster, but a comrade may be named
    decisive: ClassVar[bool] = False  # it can end the fight

    def aims(self, view: View, working: Working) -> Iterable[str]:
        return ("",)

    def free(self, now: Now) -> bool:
        """Whether it takes no action in a fight."""
        return False

    def refusal(self, view: View, working: Working) -> Text | None:
        return None

    def apply(self, play: Play, working: Working) -> None:
        """What it does, once it is paid for."""


class Bolt(Magic):
    when, decisive = "fight", True

    def refusal(self, view: View, working: Working) -> Text | None:
        return too_close(view, working.who)

    def apply(self, play: Play, working: Working) -> None:
        if sides := bolt_die(working.effect, foe_target(play)):
            play.then(Blow(working.who, (sides,), working.source))
        else:
            play.emit(Note("immune", things=(foe(play).id,)))


def _cannot_heal(view: View, who: int) -> Text | None:
    hero = view.world[who]
    if view.content.callings[hero.calling].undead:
        return _("{name} cannot be healed by spells or potions.", name=hero.name)
    return unable(view, who) or (
        None if missing_hp(view, who) else _("{name} is unhurt.", name=hero.name)
    )


class Heal(Magic):
    on_heroes = True

    def refusal(self, view: View, working: Working) -> Text | None:
        return _cannot_heal(view, working.target)

    def apply(self, play: Play, working: Working) -> None:
        roll = Healing if working.source in play.content.spells else Draught
        play.then(roll(working.who, working.target, working.effect.die))


class Lasting(Magic):
    """It waits on a hero until the rules that it changes look for it."""

    on_heroes = True

    def adds_nothing(self, view: View, working: Working) -> bool:
        buffs = view.world[working.target].buffs
        return any(effect_of(view.content, buff.source) == working.effect for buff in buffs)

    def refusal(self, view: View, working: Working) -> Text | None:
        hero = view.world[working.target]
        if self.adds_nothing(view, working):
            return _("It is on {name} already.", name=hero.name)
        return unable(view, hero.id)

    def apply(self, play: Play, working: Working) -> None:
        hero = play.world[working.target]
        play.world = play.world.change(hero.id, buffs=(*hero.buffs, Buff(working.source)))


class Aid(Lasting):
    """Invisibility can be the retreat itself: cast first, it would draw the very blow it saves."""

    def aims(self, view: View, working: Working) -> Iterable[str]:
        flees = FLIGHT in working.effect.checks and fighting(view)
        return ("", FLIGHT) if flees and working.target == exposed(view) else ("",)

    def refusal(self, view: View, working: Working) -> Text | None:
        return super().refusal(view, working) or (cannot_leave(view) if working.aim else None)

    def apply(self, play: Play, working: Working) -> None:
        super().apply(play, working)
        if working.aim:
            play.agenda = ()  # the monster's turn becomes its blow in the back
            flee(play)


class Invulnerable(Lasting):
    when = "fight"


class ExtraAction(Lasting):
    when, on_heroes = "fight", False

    def free(self, now: Now) -> bool:
        return True


class Coat(Lasting):
    on_heroes = False

    def free(self, now: Now) -> bool:
        return battle_of(now).round == 0

    def adds_nothing(self, view: View, working: Working) -> bool:
        return not takes_resin(view.content, view.world[working.target])


class Foresight(Magic):
    when = "exploring"

    def aims(self, view: View, working: Working) -> Iterable[str]:
        doors = zip(grid.WAYS, view.world.room.doors, strict=True)
        return [way for way, door in doors if door != grid.WALL]

    def refusal(self, view: View, working: Working) -> Text | None:
        room = view.world.rooms.get(grid.beyond(view.world.group.at, working.aim))
        return _("That room is known already.") if room and not room.chest else None

    def apply(self, play: Play, working: Working) -> None:
        spot = grid.beyond(play.world.group.at, working.aim)
        room = reveal(play, spot)
        things = tuple(
            filter(None, (room.place, room.monster, room.trap, room.obstacle, room.boon))
        )
        play.emit(Note("foreseen", other=grid.shown(spot), things=things))
        if room.monster:
            note_in_bestiary(play, room.monster)
        if room.chest:
            gold, ware = dungeon_of(play).chest(spot)
            play.emit(Note("foreseen-chest", number=gold, things=(ware,)))


class Key(Magic):
    when = "exploring"

    def aims(self, view: View, working: Working) -> Iterable[str]:
        return [lock for lock in (CHEST, *grid.WAYS) if not not_locked(view, lock)]

    def apply(self, play: Play, working: Working) -> None:
        play.then(Unlock(working.who, "lockpick", working.effect.die, working.source, working.aim))


class Seep(Magic):
    when = "exploring"

    def aims(self, view: View, working: Working) -> Iterable[str]:
        return [way for way in grid.WAYS if not not_locked(view, way)]

    def refusal(self, view: View, working: Working) -> Text | None:
        return occupied(view, grid.beyond(view.world.group.at, working.aim))

    def apply(self, play: Play, working: Working) -> None:
        spot = grid.beyond(play.world.group.at, working.aim)
        reveal(play, spot)
        open_door(play, spot, grid.opposite(working.aim))
        if len(play.world.company) > 1:
            split_off(play, (working.who,))
            play.emit(Note("seeped", play.world[working.who].name))
        play.then(Enter(spot))


class Teleport(Magic):
    def aims(self, view: View, working: Working) -> Iterable[str]:
        here, radius = view.world.group.at, view.content.numbers.radius
        if fighting(view):
            return ("",)
        if view.phase.kind != "exploring":
            return ()
        return [way for way in grid.WAYS if grid.distance(grid.beyond(here, way, 2)) <= radius]

    def refusal(self, view: View, working: Working) -> Text | None:
        if fighting(view):
            return cannot_leave(view)
        return occupied(view, grid.beyond(view.world.group.at, working.aim, 2))

    def apply(self, play: Play, working: Working) -> None:
        if fighting(play):
            play.agenda = ()  # the monster's turn becomes its blow in the back
            flee(play, Die(working.effect.die, working.source), working.who)
        else:
            play.then(Enter(grid.beyond(play.world.group.at, working.aim, 2)))


class FixMoment(Magic):
    when = "exploring"

    def apply(self, play: Play, working: Working) -> None:
        fix_moment(play)


class Summon(Magic):
    when = "fight"

    def aims(self, view: View, working: Working) -> Iterable[str]:
        caster = view.world[working.who]
        return [one.id for one in summonable(view.content, caster, working.effect)]

    def refusal(self, view: View, working: Working) -> Text | None:
        if any(is_summon(view, one) for one in battle_of(view).stand_ins):
            return _("Only one summoned creature fights at a time.")
        return None

    def apply(self, play: Play, working: Working) -> None:
        battle, hp = battle_of(play), play.content.monsters[working.aim].hp
        creature = StandIn(working.who, working.aim, hp, hp)
        play.phase = evolve(battle, stand_ins=(creature, *battle.stand_ins))
        play.emit(Note("summoned", things=(working.aim,)))


class Form(Magic):
    when = "fight"

    def aims(self, view: View, working: Working) -> Iterable[str]:
        return _DRAGON_ELEMENTS if working.effect.greater_die else ("",)

    def refusal(self, view: View, working: Working) -> Text | None:
        return _("A Form is taken in the opening, before melee.") if battle_of(view).round else None

    def apply(self, play: Play, working: Working) -> None:
        battle, effect = battle_of(play), working.effect
        hp = effect.amount + effect.per_level * (play.world[working.who].level - 1)
        form = StandIn(working.who, working.source, hp, hp, working.aim)
        shifted = (*battle.shifted, working.who)
        play.phase = evolve(battle, stand_ins=(*battle.stand_ins, form), shifted=shifted)


class Slow(Magic):
    when = "fight"

    def refusal(self, view: View, working: Working) -> Text | None:
        return (
            _("The monster will miss its next attack already.") if battle_of(view).skips else None
        )

    def apply(self, play: Play, working: Working) -> None:
        play.phase = evolve(battle_of(play), skips=True)


def _not_unholy(view: View) -> Text | None:
    return None if foe_target(view).unholy else _("It works only on demons and the undead.")


class Banish(Magic):
    when, decisive = "fight", True

    def refusal(self, view: View, working: Working) -> Text | None:
        return _not_unholy(view)

    def apply(self, play: Play, working: Working) -> None:
        play.then(CurseRoll(working.who, working.source, working.effect.die))


class Curse(Magic):
    """Petrify and Enslave. Against the monster the caster rolls; a hero rolls to resist."""

    when, decisive, on_comrades = "fight", True, True

    def refusal(self, view: View, working: Working) -> Text | None:
        return unable(view, working.target)

    def apply(self, play: Play, working: Working) -> None:
        if working.target == working.who:
            play.then(CurseRoll(working.who, working.source, working.effect.die))
        else:
            resist(play, working.target, working.source)


def _raise(play: Play, working: Working) -> None:
    revive(play, working.target, working.source)
    fall_in(play, working.target)


class Resurrect(Magic):
    on_heroes = True

    def refusal(self, view: View, working: Working) -> Text | None:
        hero = view.world[working.target]
        if hero.up:
            return _("{name} is alive.", name=hero.name)
        return elsewhere(view, hero.id) or party_is_full(view)

    def apply(self, play: Play, working: Working) -> None:
        _raise(play, working)


class LivingWater(Magic):
    on_heroes = True

    def aims(self, view: View, working: Working) -> Iterable[str]:
        return ("", foe(view).id) if fighting(view) and working.target == working.who else ("",)

    def refusal(self, view: View, working: Working) -> Text | None:
        if working.aim:
            return _not_unholy(view)
        if view.world[working.target].hp:
            return _cannot_heal(view, working.target)
        return elsewhere(view, working.target) or party_is_full(view)

    def apply(self, play: Play, working: Working) -> None:
        if working.aim:
            overcome(play, "banished")
        elif play.world[working.target].hp:
            heal(play, working.target, missing_hp(play, working.target))
        else:
            _raise(play, working)


class Experience(Magic):
    def apply(self, play: Play, working: Working) -> None:
        play.then(Insight(working.who, working.effect.die))


class Mana(Magic):
    def aims(self, view: View, working: Working) -> Iterable[str]:
        used = (item.id for item in view.world[working.who].items if item.worn)
        return (
            "",
            *(ware for ware in dict.fromkeys(used) if view.content.wares[ware].kind == "staff"),
        )

    def refusal(self, view: View, working: Working) -> Text | None:
        hero = view.world[working.who]
        if not working.aim:
            full = hero.mana == max_mana(view.content, hero)
            return _("{name} lacks no mana.", name=hero.name) if full else None
        if fighting(view):
            return _("Not in a fight.")
        if view.content.wares[working.aim].spell not in hero.spells:
            return _("To recharge a staff, one must know its spell.")
        return lacks(view, hero.id, working.aim)

    def apply(self, play: Play, working: Working) -> None:
        if working.aim:
            recharge(play, working.who, working.aim)
        else:
            restore_mana(play, working.who, working.effect.amount)


MAGIC: dict[EffectKind, Magic] = {
    "bolt": Bolt(),
    "heal": Heal(),
    "aid": Aid(),
    "ward": Lasting(),
    "stoneskin": Lasting(),
    "double": Lasting(),
    "haste": Lasting(),
    "invulnerable": Invulnerable(),
    "extra-action": ExtraAction(),
    "coat": Coat(),
    "foresight": Foresight(),
    "key": Key(),
    "seep": Seep(),
    "teleport": Teleport(),
    "vision": FixMoment(),
    "summon": Summon(),
    "form": Form(),
    "slow": Slow(),
    "petrify": Curse(),
    "enslave": Curse(),
    "banish": Banish(),
    "resurrect": Resurrect(),
    "living-water": LivingWater(),
    "xp": Experience(),
    "mana": Mana(),
}
