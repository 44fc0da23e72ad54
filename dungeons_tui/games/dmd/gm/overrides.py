"""The GM changes a creature: its health, effects, goods, level, or any value."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import (
    Amount,
    FreeText,
    OneOf,
    arg,
    look_up,
    names_targets,
    unknown,
)
from dungeons_tui.engine.refusals import out_of_range, too_many
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import damage, turns
from dungeons_tui.games.dmd.gm.creatures import naming_refusal
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model import enums
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import DamageType
from dungeons_tui.games.dmd.model.world import (
    COINS,
    MOST,
    Creature,
    Play,
    PlayOrView,
    Timed,
    View,
    carried,
)
from dungeons_tui.games.dmd.rules import characters, stats
from dungeons_tui.games.dmd.rules.actions import NOT_TO_A_HERO, absent_refusal, unreadable_refusal
from dungeons_tui.games.dmd.rules.rolls import has_secret_numbers
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import ByHand, Note


class Override(OnSeveral):
    """This is the GM's change to a creature, which the log marks as the GM's doing."""

    __slots__ = ()
    is_visible: ClassVar[bool] = True  # on an NPC whose numbers players do not know

    def apply(self, play: Play, one: Creature) -> None:
        raise NotImplementedError

    def change(self, play: Play, one: Creature) -> None:
        before = play.events
        report(play, ByHand(), one)
        self.apply(play, one)
        if has_secret_numbers(one) and not self.is_visible:
            told = play.events[len(before) :]
            play.events = (*before, *(evolve(event, audience=()) for event in told))


@frozen
class Damage(Override):
    verb = Localized("damage", "урон")
    title = _("Damage")
    amount: int = arg(Amount(_("AMOUNT")))
    type: DamageType = arg(arguments.DAMAGE_TYPE, "pure")

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        return None if one.hp else absent_refusal(one)

    def apply(self, play: Play, one: Creature) -> None:
        damage.hurt(play, one.id, {self.type: self.amount})


@frozen
class Heal(Override):
    verb = Localized("heal", "лечить")
    title = _("Heal")
    amount: int = arg(Amount(_("AMOUNT"), 1))

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        return absent_refusal(one) if one.dead else None

    def apply(self, play: Play, one: Creature) -> None:
        damage.heal(play, one.id, self.amount)


@frozen
class Afflict(Override):
    """This applies an effect, timed by UNTIL's turns: by default, the acting creature's."""

    verb = Localized("effect", "эффект")
    title = _("Apply an effect")
    effect: str = arg(arguments.EFFECT)
    rounds: int = arg(Amount(_("ROUNDS")), 0, skippable=True)
    until: int = arg(arguments.Who(_("UNTIL")), 0)

    def apply(self, play: Play, one: Creature) -> None:
        rounds = self.rounds or int(bool(self.until))
        until = self.until or play.world.fight.turn or one.id
        damage.add_effect(play, one.id, Timed(self.effect, rounds, until if rounds else 0))


class _BorneEffect(arguments.Named):
    """This reads any words but a creature's name, which in `cure g1 g2` is one more target."""

    def read(self, word: str, view: View) -> str:
        effect = super().read(word, view)
        borne = (timed.effect for one in view.world.creatures for timed in one.effects)
        known = effect in (*view.content.book.effects, *borne)
        if not known and names_targets(arguments.TARGETS, word, view):
            raise unknown(word, self.name, list(view.content.book.effects))
        return effect


@frozen
class Cure(Override):
    verb = Localized("cure", "снять-эффект")
    title = _("End effects")
    effect: str = arg(_BorneEffect(_("EFFECT"), arguments.EFFECT.names), "")

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        if any(self.effect in ("", timed.effect) for timed in one.effects):
            return None
        return _("{name} is under no such effect.", name=one.label)

    def apply(self, play: Play, one: Creature) -> None:
        damage.remove_effect(play, one.id, lambda timed: self.effect in ("", timed.effect))


@frozen
class Kill(OnSeveral):
    verb = Localized("kill", "убить")
    title = _("Declare dead")

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        return absent_refusal(one) if one.dead else None

    def change(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, hp=0, dead=True, effects=(), prone=False))
        report(play, Note("kills"), one)


def grantable(now: PlayOrView) -> dict[str, Localized]:
    book = now.content.book
    things = {one.id: one.name for one in (*book.item, *book.spell, *book.ability)}
    languages = {str(key): name for key, name in enums.LANGUAGES.items()}
    return {COINS: Localized("Coins", "Монеты"), **languages, **things}


_GRANTABLE = OneOf(_("THING"), grantable)


@frozen
class Grant(Override):
    """This gives an item, coins, a spell, an ability or a language."""

    verb = Localized("grant", "выдать")
    title = _("Give")
    is_visible = False
    thing: str = arg(_GRANTABLE)
    count: int = arg(Amount(_("COUNT"), 1), 1)

    def refusal(self, view: View) -> Text | None:
        limit = MOST if self.thing == COINS else 99 if self.thing in view.content.book.items else 1
        return None if self.count <= limit else too_many(limit)

    def apply(self, play: Play, one: Creature) -> None:
        book = play.content.book
        if self.thing == COINS:
            gains.receive(play, one.id, (), self.count)
        elif self.thing in book.items:
            gains.receive(play, one.id, (self.thing,) * self.count)
        else:
            play.world = play.world.put(self._taught(book, one))
            report(play, Note("learns", grantable(play)[self.thing]), one)

    def _taught(self, book: Compendium, one: Creature) -> Creature:
        if self.thing in book.powers:
            return characters.with_powers(book, one, (self.thing,))
        return characters.with_language(one, self.thing)


@frozen
class Revoke(Override):
    verb = Localized("revoke", "отнять")
    title = _("Take away")
    is_visible = False
    thing: str = arg(_GRANTABLE)

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        has = (*carried(one), *one.powers, *one.languages, *([COINS] if one.coins else []))
        return None if self.thing in has else _("{name} has no such thing.", name=one.label)

    def apply(self, play: Play, one: Creature) -> None:
        poorer = evolve(
            gains.without_item(one, self.thing) if self.thing in carried(one) else one,
            coins=0 if self.thing == COINS else one.coins,
            powers=tuple(key for key in one.powers if key != self.thing),
            counters=tuple(counter for counter in one.counters if counter.name != self.thing),
            languages=tuple(key for key in one.languages if key != self.thing),
        )
        play.world = play.world.put(poorer)
        report(play, Note("forgets", grantable(play)[self.thing]), one)


@frozen
class Promote(Override):
    verb = Localized("level", "уровень")
    title = _("Give a level")

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        if one.hero and one.level < characters.top_level(now.content.book, one):
            return None
        return _("{name} has no level left to gain.", name=one.label)

    def apply(self, play: Play, one: Creature) -> None:
        characters.promote(play, one.id, one.level + 1)


_YES_NO = {"yes": Localized("yes", "да"), "no": Localized("no", "нет")}
_RANGES: dict[str, tuple[Localized, int, int]] = {
    "hp": (Localized("HP", "Хиты"), 0, MOST),
    "max_hp": (Localized("Maximum HP", "Максимум хитов"), 1, MOST),
    "mana": (Localized("Mana", "Мана"), 0, MOST),
    "max_mana": (Localized("Maximum mana", "Максимум маны"), 0, MOST),
    "defence": (Localized("Defence", "Защита"), 0, MOST),
    "speed": (Localized("Speed", "Скорость"), 0, 99),
    "attack": (Localized("Attack bonus", "Бонус атаки"), -99, 99),
    "damage": (Localized("Fist damage", "Урон кулаком"), 0, MOST),
    "coins": (Localized("Coins", "Монеты"), 0, 10**9),
    "level": (Localized("Level", "Уровень"), 1, 99),
    **{stat: (name, 1, enums.MAX_STAT) for stat, name in enums.STATS.items()},
}
_LISTS: dict[str, tuple[Localized, dict[Any, Localized]]] = {
    "side": (Localized("Side", "Сторона"), enums.SIDES),
    "prone": (Localized("Prone", "Ничком"), _YES_NO),
    "follows": (Localized("Follows the party", "Идёт с группой"), _YES_NO),
    **{
        kind: (name, {**enums.AFFINITIES, "none": Localized("none", "нет")})
        for kind, name in enums.DAMAGE_TYPES.items()
    },
}
FIELDS = {
    **{key: name for key, (name, *_limits) in _RANGES.items()},
    "name": Localized("Name", "Имя"),
    **{key: name for key, (name, _options) in _LISTS.items()},
}


def values_of(field: str) -> dict[str, Localized]:
    """Returns the values of a field that has only a few."""
    return _LISTS[field][1] if field in _LISTS else {}


@frozen
class Assign(OnSeveral):
    """This sets any value. Defence and speed are given with gear and effects counted in."""

    verb = Localized("set", "задать")
    title = _("Set a value")
    field: str = arg(arguments.fixed(_("FIELD"), FIELDS))
    value: str = arg(FreeText(_("VALUE"), 60), rest=True)

    def _value(self, now: PlayOrView) -> Any:
        if self.field in _LISTS:
            return look_up(self.value, values_of(self.field), FIELDS[self.field])
        if self.field == "name":
            return self.value
        name, least, most = _RANGES[self.field]
        if re.fullmatch("[-+]?[0-9]{1,10}", self.value) and least <= int(self.value) <= most:
            return int(self.value)
        raise InvalidError(out_of_range(name, self.value, least, most))

    def refusal(self, view: View) -> Text | None:
        if self.field == "name" and self.more:
            return _("A name is given to one creature at a time.")
        return unreadable_refusal(lambda: self._value(view)) or super().refusal(view)

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        if self.field == "follows" and one.hero:
            return NOT_TO_A_HERO
        return naming_refusal(now, self.value, one.id) if self.field == "name" else None

    def change(self, play: Play, one: Creature) -> None:
        value = self._value(play)
        shown = values_of(self.field).get(value) or Localized(str(value))
        told = Note("sets", FIELDS[self.field], names=(shown,))
        report(play, evolve(told, audience=()) if has_secret_numbers(one) else told, one)
        if self.field == "level" and one.hero:
            characters.promote(play, one.id, value)
        changed = _with(play, play.world[one.id], self.field, value)
        damage.set_effects(play, evolve(changed, hp=play.world[one.id].hp))
        damage.set_hp(play, one.id, changed.hp)
        if changed.side != one.side and one.id in play.world.fight.order:
            turns.add_to_order(play, one.id)


def _with(now: PlayOrView, one: Creature, field: str, value: Any) -> Creature:
    book = now.content.book
    changes: dict[str, Any] = {field: value}
    now_and_most = {"hp": (one.hp, one.max_hp), "mana": (one.mana, one.max_mana)}
    if field in now_and_most:
        changes[f"max_{field}"] = max(value, now_and_most[field][1])
    elif (pool := field.removeprefix("max_")) in now_and_most:
        changes[pool] = min(value, now_and_most[pool][0])
    elif field in ("defence", "speed"):
        ample = evolve(one, defence=MOST, speed=MOST)  # so that nothing is lost to the floor of 0
        in_all = stats.defence if field == "defence" else stats.speed
        changes[field] = value - (in_all(book, ample) - MOST)
    elif field in enums.STATS:
        changes = {"stats": {**one.stats, field: value}}
    elif field in enums.DAMAGE_TYPES:
        table_of = {**one.affinities, field: value}
        changes = {"affinities": {key: kind for key, kind in table_of.items() if kind != "none"}}
    elif field == "damage":
        changes = {"fist": {next(iter(one.fist), "bludgeoning"): value}}
    elif field == "name":
        changes = {"name": Localized(value), "nameless": False, "number": 0}
    elif field in ("prone", "follows"):
        changes[field] = value == "yes"
    return evolve(one, **changes)
