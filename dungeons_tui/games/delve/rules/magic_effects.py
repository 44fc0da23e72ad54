"""Defines what spells and consumables do: one small class for each `EffectKind`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.blows import Blow, CurseRoll
from dungeons_tui.games.delve.combat.flow import defeat_monster
from dungeons_tui.games.delve.combat.monster_blows import resist
from dungeons_tui.games.delve.combat.retreat import cannot_leave, exposed, flee
from dungeons_tui.games.delve.combat.state import (
    Proxy,
    battle_of,
    fighting,
    foe,
    foe_target,
    is_summon,
    rejoin_fight,
    too_close,
)
from dungeons_tui.games.delve.combat.weapons import bolt_die, takes_resin
from dungeons_tui.games.delve.items.gains import chest_contents
from dungeons_tui.games.delve.items.inventory import recharge
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Enter, add_to_bestiary, occupied
from dungeons_tui.games.delve.map.generator import open_door, reveal
from dungeons_tui.games.delve.map.locks import Unlock, not_locked
from dungeons_tui.games.delve.model.content import Effect, EffectKind
from dungeons_tui.games.delve.model.world import Buff, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import (
    absent_refusal,
    missing_item_refusal,
    party_is_full,
    unable_refusal,
)
from dungeons_tui.games.delve.rules.experience import Insight
from dungeons_tui.games.delve.rules.future_knowledge import save_vision
from dungeons_tui.games.delve.rules.groups import split_off
from dungeons_tui.games.delve.rules.healing import (
    Draught,
    Healing,
    heal,
    missing_hp,
    restore_mana,
    revive,
)
from dungeons_tui.games.delve.rules.stats import Die, effect_of, max_mana, spent_staffs, summonable
from dungeons_tui.games.delve.text.arguments import CHEST, FLIGHT
from dungeons_tui.games.delve.text.notes import Note

_DRAGON_ELEMENTS = ("fire", "cold", "poison")


class Casting(NamedTuple):
    """A casting says who uses which spell or item, on whom, and at what it is aimed."""

    who: int
    source: str
    effect: Effect
    target: int  # the user, unless another is named
    aim: str


class MagicEffect:
    when: ClassVar[Literal["any", "fight", "exploring"]] = "any"
    on_heroes: ClassVar[bool] = False
    on_comrades: ClassVar[bool] = False  # meant for the monster, but a comrade may be named
    decisive: ClassVar[bool] = False  # it can end the fight

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return ("",)

    def free(self, now: PlayOrView) -> bool:
        """Tell whether it takes no action in a fight."""
        return False

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return None

    def apply(self, play: Play, casting: Casting) -> None:
        """Apply the effect, which has been paid for."""


class Bolt(MagicEffect):
    when, decisive = "fight", True

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return too_close(view, casting.who)

    def apply(self, play: Play, casting: Casting) -> None:
        if sides := bolt_die(casting.effect, foe_target(play)):
            play.then(Blow(casting.who, (sides,), casting.source))
        else:
            play.emit(Note("immune", things=(foe(play).id,)))


def _cannot_heal(view: View, who: int) -> Text | None:
    hero = view.world[who]
    if view.content.callings[hero.calling].undead:
        return _("{name} cannot be healed by spells or potions.", name=hero.name)
    return unable_refusal(view, who) or (
        None if missing_hp(view, who) else _("{name} is unhurt.", name=hero.name)
    )


class Heal(MagicEffect):
    on_heroes = True

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return _cannot_heal(view, casting.target)

    def apply(self, play: Play, casting: Casting) -> None:
        roll = Healing if casting.source in play.content.spells else Draught
        play.then(roll(casting.who, casting.target, casting.effect.die))


class Lasting(MagicEffect):
    """This effect stays on a hero as a buff, until the rule that it changes looks for it."""

    on_heroes = True

    def adds_nothing(self, view: View, casting: Casting) -> bool:
        buffs = view.world[casting.target].buffs
        return any(effect_of(view.content, buff.source) == casting.effect for buff in buffs)

    def refusal(self, view: View, casting: Casting) -> Text | None:
        hero = view.world[casting.target]
        if self.adds_nothing(view, casting):
            return _("It is on {name} already.", name=hero.name)
        return unable_refusal(view, hero.id)

    def apply(self, play: Play, casting: Casting) -> None:
        hero = play.world[casting.target]
        play.world = play.world.change(hero.id, buffs=(*hero.buffs, Buff(casting.source)))


class Aid(Lasting):
    """This effect gives a better die for one check.

    Invisibility may be cast as the retreat itself, since casting it first would draw the blow that
    it is meant to avoid.
    """

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        flees = FLIGHT in casting.effect.checks and fighting(view)
        return ("", FLIGHT) if flees and casting.target == exposed(view) else ("",)

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return super().refusal(view, casting) or (cannot_leave(view) if casting.aim else None)

    def apply(self, play: Play, casting: Casting) -> None:
        super().apply(play, casting)
        if casting.aim:
            play.agenda = ()  # the monster's turn becomes its blow in the back
            flee(play)


class Invulnerable(Lasting):
    when = "fight"


class ExtraAction(Lasting):
    when, on_heroes = "fight", False

    def free(self, now: PlayOrView) -> bool:
        return True


class Coat(Lasting):
    on_heroes = False

    def free(self, now: PlayOrView) -> bool:
        return battle_of(now).round == 0

    def adds_nothing(self, view: View, casting: Casting) -> bool:
        return not takes_resin(view.content, view.world[casting.target])


class Foresight(MagicEffect):
    when = "exploring"

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return grid.doors_of(view.world.room)

    def refusal(self, view: View, casting: Casting) -> Text | None:
        room = view.world.rooms.get(grid.neighbour(view.world.group.at, casting.aim))
        return _("That room is known already.") if room and not room.chest else None

    def apply(self, play: Play, casting: Casting) -> None:
        spot = grid.neighbour(play.world.group.at, casting.aim)
        room = reveal(play, spot)
        things = (room.place, *room.features)
        play.emit(Note("foreseen", other=grid.format_spot(spot), things=things))
        if room.monster:
            add_to_bestiary(play, room.monster)
        if room.chest:
            gold, ware = chest_contents(play, spot)
            play.emit(Note("foreseen-chest", number=gold, things=(ware,)))


class Key(MagicEffect):
    when = "exploring"

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return [lock for lock in (CHEST, *grid.WAYS) if not not_locked(view, lock)]

    def apply(self, play: Play, casting: Casting) -> None:
        play.then(Unlock(casting.who, "lockpick", casting.effect.die, casting.source, casting.aim))


class Seep(MagicEffect):
    when = "exploring"

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return [way for way in grid.WAYS if not not_locked(view, way)]

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return occupied(view, grid.neighbour(view.world.group.at, casting.aim))

    def apply(self, play: Play, casting: Casting) -> None:
        spot = grid.neighbour(play.world.group.at, casting.aim)
        reveal(play, spot)
        open_door(play, spot, grid.opposite(casting.aim))
        if len(play.world.company) > 1:
            split_off(play, (casting.who,))
            play.emit(Note("seeped", play.world[casting.who].name))
        play.then(Enter(spot))


class Teleport(MagicEffect):
    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        here, radius = view.world.group.at, view.content.numbers.radius
        if fighting(view):
            return ("",)
        if view.phase.kind != "exploring":
            return ()
        return [way for way in grid.WAYS if grid.distance(grid.neighbour(here, way, 2)) <= radius]

    def refusal(self, view: View, casting: Casting) -> Text | None:
        if fighting(view):
            return cannot_leave(view)
        return occupied(view, grid.neighbour(view.world.group.at, casting.aim, 2))

    def apply(self, play: Play, casting: Casting) -> None:
        if fighting(play):
            play.agenda = ()  # the monster's turn becomes its blow in the back
            flee(play, Die(casting.effect.die, casting.source), casting.who)
        else:
            play.then(Enter(grid.neighbour(play.world.group.at, casting.aim, 2)))


class FixMoment(MagicEffect):
    when = "exploring"

    def apply(self, play: Play, casting: Casting) -> None:
        save_vision(play)


class Summon(MagicEffect):
    when = "fight"

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        caster = view.world[casting.who]
        return [one.id for one in summonable(view.content, caster, casting.effect)]

    def refusal(self, view: View, casting: Casting) -> Text | None:
        if any(is_summon(view, one) for one in battle_of(view).stand_ins):
            return _("Only one summoned creature fights at a time.")
        return None

    def apply(self, play: Play, casting: Casting) -> None:
        battle, hp = battle_of(play), play.content.monsters[casting.aim].hp
        creature = Proxy(casting.who, casting.aim, hp, hp)
        play.phase = evolve(battle, stand_ins=(creature, *battle.stand_ins))
        play.emit(Note("summoned", things=(casting.aim,)))


class Form(MagicEffect):
    when = "fight"

    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return _DRAGON_ELEMENTS if casting.effect.greater_die else ("",)

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return _("A Form is taken in the opening, before melee.") if battle_of(view).round else None

    def apply(self, play: Play, casting: Casting) -> None:
        battle, effect = battle_of(play), casting.effect
        hp = effect.amount + effect.per_level * (play.world[casting.who].level - 1)
        form = Proxy(casting.who, casting.source, hp, hp, casting.aim)
        shifted = (*battle.shifted, casting.who)
        play.phase = evolve(battle, stand_ins=(*battle.stand_ins, form), shifted=shifted)


class Slow(MagicEffect):
    when = "fight"

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return (
            _("The monster will miss its next attack already.") if battle_of(view).skips else None
        )

    def apply(self, play: Play, casting: Casting) -> None:
        play.phase = evolve(battle_of(play), skips=True)


def _not_unholy(view: View) -> Text | None:
    return None if foe_target(view).unholy else _("It works only on demons and the undead.")


class Banish(MagicEffect):
    when, decisive = "fight", True

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return _not_unholy(view)

    def apply(self, play: Play, casting: Casting) -> None:
        play.then(CurseRoll(casting.who, casting.source, casting.effect.die))


class Curse(MagicEffect):
    """This is Petrify or Enslave. Against the monster the caster rolls; a hero rolls to resist."""

    when, decisive, on_comrades = "fight", True, True

    def refusal(self, view: View, casting: Casting) -> Text | None:
        return unable_refusal(view, casting.target)

    def apply(self, play: Play, casting: Casting) -> None:
        if casting.target == casting.who:
            play.then(CurseRoll(casting.who, casting.source, casting.effect.die))
        else:
            resist(play, casting.target, casting.source)


class Resurrect(MagicEffect):
    on_heroes = True

    def refusal(self, view: View, casting: Casting) -> Text | None:
        hero = view.world[casting.target]
        if hero.up:
            return _("{name} is alive.", name=hero.name)
        return absent_refusal(view, hero.id) or party_is_full(view)

    def apply(self, play: Play, casting: Casting) -> None:
        revive(play, casting.target, casting.source)
        rejoin_fight(play, casting.target)


class LivingWater(Resurrect):
    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return ("", foe(view).id) if fighting(view) and casting.target == casting.who else ("",)

    def refusal(self, view: View, casting: Casting) -> Text | None:
        if casting.aim:
            return _not_unholy(view)
        if view.world[casting.target].hp:
            return _cannot_heal(view, casting.target)
        return super().refusal(view, casting)

    def apply(self, play: Play, casting: Casting) -> None:
        if casting.aim:
            defeat_monster(play, "banished")
        elif play.world[casting.target].hp:
            heal(play, casting.target, missing_hp(play, casting.target))
        else:
            super().apply(play, casting)


class Experience(MagicEffect):
    def apply(self, play: Play, casting: Casting) -> None:
        play.then(Insight(casting.who, casting.effect.die))


class Mana(MagicEffect):
    def aims(self, view: View, casting: Casting) -> Iterable[str]:
        return ("", *spent_staffs(view.content, view.world[casting.who]))

    def refusal(self, view: View, casting: Casting) -> Text | None:
        hero = view.world[casting.who]
        if not casting.aim:
            if not (most := max_mana(view.content, hero)):
                return _("{name} has no use for mana.", name=hero.name)
            full = hero.mana == most
            return _("{name} lacks no mana.", name=hero.name) if full else None
        if fighting(view):
            return _("Not in a fight.")
        if view.content.wares[casting.aim].spell not in hero.spells:
            return _("To recharge a staff, one must know its spell.")
        return missing_item_refusal(view, hero.id, casting.aim)

    def apply(self, play: Play, casting: Casting) -> None:
        if casting.aim:
            recharge(play, casting.who, casting.aim)
        else:
            restore_mana(play, casting.who, casting.effect.amount)


MAGIC_EFFECTS: dict[EffectKind, MagicEffect] = {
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
