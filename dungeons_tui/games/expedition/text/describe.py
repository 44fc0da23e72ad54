"""Describes numbers, bonuses and effects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from dungeons_tui.engine.text import Localized, Phrase, Text, _, join, n_, signed
from dungeons_tui.games.expedition.model.content import Content, Effects, Skill
from dungeons_tui.games.expedition.model.world import Character, Leg, StageName, View
from dungeons_tui.games.expedition.rules.stats import Bonus

SKILL_NAMES: dict[Skill, Text] = {
    "pathfinding": _("Pathfinding"),
    "obstacles": _("Obstacles"),
    "traps": _("Traps"),
    "battle": _("Battle"),
    "treasure": _("Treasure"),
    "carousing": _("Carousing"),
    "gambling": _("Gambling"),
    "stealing": _("Stealing"),
}
_BONUS_TO: dict[Skill, Phrase] = {
    "pathfinding": _("{bonus} Pathfinding"),
    "obstacles": _("{bonus} Obstacles"),
    "traps": _("{bonus} Traps"),
    "battle": _("{bonus} Battle"),
    "treasure": _("{bonus} Treasure"),
    "carousing": _("{bonus} Carousing"),
    "gambling": _("{bonus} Gambling"),
    "stealing": _("{bonus} Stealing"),
}
STAGE_NAMES: dict[StageName, Text] = {
    "obstacles": _("Obstacles"),
    "traps": _("Traps"),
    "minions": _("Minions"),
    "boss": _("Boss"),
    "treasure": _("Treasure"),
}
_RULE_BONUSES: dict[str, Text] = {
    "spell": _("spell"),
    "help": Localized("help", "помощь"),  # the catalogue's "help" is the help screen
    "defend": _("Defend"),
    "cheat": _("cheating"),
    "epic": _("Epic"),
    "gm": _("GM"),
}


def amount(sides: int, times: int, more: int = 0) -> Text:
    return join((die(sides), f"×{times}" if times > 1 else "", signed(more) if more else ""), "")


def coins(n: int) -> Text:
    return n_("{n} coin", "{n} coins", n)


def die(sides: int) -> Text:
    return _("d{sides}", sides=sides)


def source_name(content: Content, source: str) -> Text:
    named = content.races.get(source) or content.classes.get(source) or content.wares.get(source)
    if named or source in _RULE_BONUSES:
        return named.name if named else _RULE_BONUSES[source]
    return content.twists[source].name if source in content.twists else source


def bonus_list(content: Content, bonuses: Iterable[Bonus]) -> Text:
    named = [join((signed(b.amount), source_name(content, b.source)), " ") for b in bonuses]
    return join(named, " ") if named else ""


def counted(content: Content, wares: Iterable[str]) -> list[Text]:
    return [
        join((source_name(content, ware), f"×{count}" if count > 1 else ""), " ")
        for ware, count in Counter(wares).items()
    ]


def goods(content: Content, sum_: int, items: Iterable[str]) -> Text:
    return join((coins(sum_) if sum_ else "", *counted(content, items)))


def description(content: Content, one: Character) -> Text:
    race, bearer = content.races[one.race].name, one.name
    if one.role == "pet":
        return _("{race} pet", race=race, bearer=bearer)
    hero_class = content.classes[one.hero_class].name
    calling = _("{race} {hero_class}", race=race, hero_class=hero_class, bearer=bearer)
    return _("{calling}, ally", calling=calling, bearer=bearer) if one.role == "ally" else calling


def sight(view: View, leg: Leg) -> Text:
    """Name the hazard or the foe that was met at a stage, if there was one."""
    trip = view.world.trip
    fought = leg.stage == "minions" and leg.row and view.content.rows[leg.row].times
    met = trip.boss if leg.stage == "boss" else trip.minions if fought else leg.hazard
    return view.content.scenery.get(met, "")


def effect_list(content: Content, effects: Effects) -> Iterator[Text]:
    """Describe effects from the numbers that the rules use, so that the two cannot disagree."""
    numbers = content.numbers
    healing = die(numbers.healing_die)
    if effects.hp:
        yield _("{amount} HP", amount=signed(effects.hp))
    for skill, bonus in effects.bonus.items():
        yield _BONUS_TO[skill].filled(bonus=signed(bonus))
    if effects.ward:
        yield _("all damage taken is {amount} less", amount=effects.ward)
    if effects.armour:
        yield _("each hit in a fight deals {amount} less", amount=effects.armour)
    if effects.extra_wounds:
        yield n_(
            "an attack deals {n} wound", "an attack deals {n} wounds", 1 + effects.extra_wounds
        )
    if effects.spells:
        yield n_(
            "{n} spell a trip: {bonus} to anyone's roll",
            "{n} spells a trip: {bonus} to anyone's roll",
            effects.spells,
            bonus=signed(numbers.spell),
        )
    if effects.prayers:
        yield _("heals anyone for {die}, once a trip", die=healing)
    if effects.touches:
        yield _("heals another for {die}, once a trip", die=healing)
    if effects.rerolls:
        yield n_("{n} reroll every trip", "{n} rerolls every trip", effects.rerolls)
    if effects.unhealable:
        yield _("beyond the help of Priests and healer races")
    if effects.no_gambling:
        yield _("never gambles")
    if effects.extra_magic:
        yield _("each trip, one more spell or one at {bonus}", bonus=signed(numbers.strong_spell))
    if effects.greater_prayer:
        greater = die(numbers.greater_healing_die)
        yield _("healing gives {greater}, or {die} each to two", greater=greater, die=healing)
    if effects.start_coins_die:
        yield _("{die} more coins at the start", die=die(effects.start_coins_die))
    if effects.tips_die:
        yield _("earns {die} coins when carousing", die=die(effects.tips_die))
    if effects.homecoming_die:
        yield _("heals {die} on every victorious return", die=die(effects.homecoming_die))
    if effects.potion_die:
        yield _("heals anyone for {die}", die=die(effects.potion_die))
    if effects.revives_with:
        yield _("brings a dead hero back with {hp} HP", hp=effects.revives_with)
