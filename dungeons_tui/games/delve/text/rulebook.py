"""Makes the rulebook from the same records that the rules read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from dungeons_tui.content.feats import feat_articles
from dungeons_tui.content.records import Rule
from dungeons_tui.content.rule_blanks import Blanks
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join, signed
from dungeons_tui.games.delve.combat.weapons import monster_target
from dungeons_tui.games.delve.map.bands import lair_distance, scaled_distance
from dungeons_tui.games.delve.model.content import (
    Calling,
    Content,
    Kind,
    Monster,
    Region,
    Spell,
    Ware,
)
from dungeons_tui.games.delve.model.monsters import Danger, Move, Ruse
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.describe import CHECKS, ELEMENTS, dice
from dungeons_tui.games.delve.text.moves import WORDS
from dungeons_tui.games.delve.text.stakes import event_article

_WHEN: dict[str, Text] = {
    "coated": _("with resin"),
    "brittle": _("against what axes break"),
    "holy": _("against undead and demons"),
}
_SPECIALS = {"charm": _("charms, once a fight"), "petrify": _("petrifies, once a fight")}
_SIMPLE: dict[Kind, Text] = {
    "talisman": _("one more point of Luck, once"),
    "arrows": _("three arrows in one slot"),
}


def _pair(sides: tuple[int, ...]) -> Text:
    return join(
        (dice(sides[0]), describe.bracketed(dice(sides[-1])) if len(sides) > 1 else ""), " "
    )


def _ware_facts(content: Content, ware: Ware) -> Iterator[Text]:
    if ware.dice:
        once = ware.kind == "light"
        words = _("one blow of fire for {die}") if once else _("damage {die}")
        yield words.filled(die=_pair(ware.dice))
    if ware.greater_dice:
        yield join((_pair(ware.greater_dice), _WHEN.get(ware.when) or ELEMENTS[ware.when]), " ")
    if ware.drains:
        yield _("heals half the damage dealt to the living")
    if ware.quick:
        yield _("may share the opening with a spell")
    if ware.absorbs:
        yield _("absorbs {amount} of each hit, {pool} in all", amount=ware.absorbs, pool=ware.uses)
    if ware.check:
        once = (ware.kind == "rope" or bool(ware.uses)) and not ware.power
        yield join((CHECKS[ware.check], _pair(ware.check_dice), _("once") if once else ""), " ")
    if ware.kind == "light":
        yield _("must be lit before entering")
    if ware.wards:
        yield _("no extra damage from: {element}", element=ELEMENTS[ware.wards])
    if ware.kind == "bag":
        larger = _("a pack {times} times as large", times=ware.capacity)
        twice = _("a pack twice as large") if ware.capacity == 2 else larger
        yield _("an endless pack") if ware.endless else twice
    if ware.effect:
        yield describe.effect(content, ware.effect)
    if ware.spell:
        effect = describe.effect(content, content.spells[ware.spell].effect)
        staff = ware.kind == "staff"
        yield (
            _("{uses} charges: {effect}", uses=ware.uses, effect=effect)
            if staff
            else _("learned for good; for 1 mana: {effect}", effect=effect)
        )
    if ware.power:
        yield describe.power(content, ware)
    elif ware.kind == "arrows" and ware.uses != 3:
        yield _("arrows in one slot: {number}", number=ware.uses)
    elif ware.kind in _SIMPLE:
        yield _SIMPLE[ware.kind]


def ware_article(content: Content, ware: Ware) -> Article:
    summary = join(_ware_facts(content, ware), "; ")
    if ware.id in content.finds:
        return Article("find", ware.id, ware.name, (summary, ware.about), rulings=(describe.OURS,))
    return Article(
        "item", ware.id, ware.name, (summary, ware.about), price=content.price[ware.tier].buy
    )


def _spell_article(content: Content, spell: Spell) -> Article:
    summary = join((describe.TIERS[spell.tier], describe.effect(content, spell.effect)), ": ")
    return Article("spell", spell.id, spell.name, (summary, spell.about))


def _kinds(kinds: Iterable[Kind]) -> Text:
    return join(describe.KINDS[kind] for kind in kinds)


def _calling_facts(content: Content, calling: Calling) -> Iterator[Text]:
    yield _("{hp} HP (+{more} a level)", hp=calling.hp, more=calling.hp_per_level)
    if calling.mana:
        yield _("{mana} mana (+1 a level)", mana=calling.mana)
    yield _("pack of {slots}", slots=calling.slots)
    for kinds, phrase in (
        (calling.masters, _("master of: {kinds}")),
        (calling.clumsy, _("only the lowest die with: {kinds}")),
        (calling.pairs, _("two at once: {kinds}")),
        (calling.with_shield, _("with a shield: {kinds}")),
        (calling.barred, _("cannot use: {kinds}")),
    ):
        if kinds:
            yield phrase.filled(kinds=_kinds(kinds))
    if calling.skilled:
        yield _("skilled at: {checks}", checks=join(CHECKS[check] for check in calling.skilled))
    yield from (join((CHECKS[check], dice(sides)), " ") for check, sides in calling.dice.items())
    if calling.blows:
        yield _("unarmed {dice} for 0 to 3 HP", dice=join(map(dice, calling.blows), "/"))
    if calling.charms:
        yield _("can pacify: {nature}", nature=content.natures[calling.charms].name)
    if calling.toughness:
        yield _("all damage taken is {amount} less", amount=calling.toughness)
    if calling.armour_hinders:
        yield _("armour takes the skills away, but for locks")
    if calling.armour_stops_magic:
        yield _("no magic in armour")
    if calling.never_retreats:
        yield _("never retreats")
    if calling.undead:
        yield _("drains the living that they slay; no healing by spells or potions")


def calling_article(content: Content, calling: Calling) -> Article:
    paragraphs: list[Text] = [join(_calling_facts(content, calling), "; "), calling.about]
    if calling.spells:
        paragraphs.append(_("Spells: {names}.", names=describe.names(content, calling.spells)))
    if calling.summons:
        natures = join(content.natures[nature].name for nature in calling.summons)
        paragraphs.append(_("Summons only: {names}.", names=natures))
    return Article("class", calling.id, calling.name, tuple(paragraphs))


def monster_facts(content: Content, monster: Monster) -> Iterator[Text]:
    target, element = monster_target(content, monster), ELEMENTS.get(monster.element, "")
    yield _(
        "{nature}, level {level}", nature=content.natures[monster.nature].name, level=monster.level
    )
    yield _("{amount} HP", amount=monster.hp)
    if monster.hp_per_hero:
        yield _("+{amount} HP for each hero after the first", amount=monster.hp_per_hero)
    if monster.element_die:
        yield _(
            "damage {die}, or {greater} ({element})",
            die=dice(monster.die),
            greater=dice(monster.element_die),
            element=element,
        )
    elif element:
        yield _("{die} damage ({element})", die=dice(monster.die), element=element)
    else:
        yield _("damage {die}", die=dice(monster.die))
    if target.immune:
        yield _(
            "immune to: {elements}",
            elements=join(ELEMENTS[one] for one in dict.fromkeys(target.immune)),
        )
    weak = [
        *([ELEMENTS["holy"]] if target.unholy else []),
        *([describe.KINDS["axe"]] if target.brittle else []),
    ]
    if weak:
        yield _("weak to: {elements}", elements=join(weak))
    if monster.ambush:
        yield _("lies in ambush")
    if monster.special:
        yield _SPECIALS[monster.special]
    if monster.hide:
        yield _("every hit on it deals {amount} less", amount=monster.hide)
    if monster.shifts:
        yield _(
            "immune in turn to: {elements}", elements=join(ELEMENTS[one] for one in monster.shifts)
        )
    if monster.moves:
        yield _cycle(monster.moves)


def _cycle(moves: tuple[Move, ...]) -> Text:
    return _("moves: {moves}", moves=join((WORDS[move].name for move in moves), " → "))


def _later_stages(monster: Monster) -> Iterator[Text]:
    for stage in monster.stages:
        when = (
            _("Rises again with {percent}% HP; {moves}.")
            if stage.rises
            else _("From {percent}% HP; {moves}.")
        )
        yield when.filled(percent=stage.hp, moves=_cycle(stage.moves))


def _ruse(content: Content, ruse: Ruse) -> Text:
    terms = _(
        "A ruse: {name}. {about} Checks: {checks}.",
        name=ruse.name,
        about=ruse.about,
        checks=join(CHECKS[check] for check in ruse.checks),
    )
    bait = _("In place of the first: {item}.", item=content.names[ruse.bait]) if ruse.bait else ""
    return join((terms, bait), " ")


def monster_article(content: Content, monster: Monster) -> Article:
    summary = join(monster_facts(content, monster), "; ")
    more = (*_later_stages(monster), *([_ruse(content, monster.ruse)] if monster.ruse else []))
    return Article("monster", monster.id, monster.name, (summary, monster.about, *more))


def _signed(number: int) -> str:
    return signed(number) if number else "0"


def _danger(danger: Danger) -> Text:
    threat = _(
        "HP {hp}%; die sizes {dice}; distance {distance}",
        hp="/".join(map(str, danger.hp)),
        dice="/".join(map(_signed, danger.dice)),
        distance=_signed(danger.distance),
    )
    worth = _("XP ×{xp}; gold ×{gold}", xp=danger.xp, gold=danger.gold)
    return join((threat, worth if danger.xp * danger.gold > 1 else ""), "; ")


def region_article(content: Content, region: Region) -> Article:
    paragraphs: list[Text] = [region.about]
    for words, things in (
        (_("Monsters: {names}."), content.monster),
        (_("Traps: {names}."), content.trap),
        (_("Obstacles: {names}."), content.obstacle),
    ):
        if names := [one.name for one in things if region.id in one.regions]:
            paragraphs.append(words.filled(names=join(names)))
    return Article("region", region.id, region.name, tuple(paragraphs), rulings=(describe.OURS,))


def _tables(content: Content, rule: str) -> Iterator[tuple[Text, Text]]:
    if rule == "xp":
        yield "", _("XP needed for each level")
        yield from ((level, xp) for level, xp in enumerate(content.numbers.xp_levels, 2))
    if rule == "signs":
        yield "", _("What each sign may mean")
        yield from ((sign.name, describe.sign_meanings(content, sign)) for sign in content.sign)
    if rule == "moves":
        yield "", _("What each move does")
        yield from ((words.name, words.rule) for words in WORDS.values())
    if rule == "depths":
        yield "", _("For monsters of level 1/2/3/4 and the keeper")
        yield from ((depth.name, _danger(depth.danger)) for depth in content.depth)
        for heroes, danger in enumerate(content.party_size, 1):
            yield _("Heroes: {number}", number=heroes), _danger(danger)
    if rule == "rooms":
        yield "", _("By distance from the entrance")
        for band in content.band:
            facts = _(
                "monsters of level 1/2/3/4: {levels}%; hazards {hazard}; chests {gold} gold",
                levels="/".join(map(str, band.levels)),
                hazard=dice(band.hazard_die),
                gold=dice(band.chest_die),
            )
            last = band is content.band[-1]
            far = content.numbers.radius if last else scaled_distance(content, 1, band.upto)
            yield f"≤{far}", facts


@lru_cache(maxsize=4)
def _blanks(content: Content) -> Blanks:
    numbers, warrior = content.numbers, content.callings["warrior"]
    beast = content.spells["beast-form"].effect
    steps = {sides - numbers.base_dice[check] for check, sides in numbers.skilled_dice.items()}
    derived: dict[str, int] = {
        "classes": len(content.calling),
        "casters": sum(bool(calling.mana) for calling in content.calling),
        "spells": len(content.spell),
        **{
            str(tier): sum(spell.tier == tier for spell in content.spell) for tier in describe.TIERS
        },
        "top_level": len(numbers.xp_levels) + 1,
        "lair_distance": lair_distance(content, 1),
        "top_xp": numbers.xp_levels[-1],
        "skill_adds_one_size": steps == {2},
        "beast_is_as_a_warrior": (beast.amount, beast.per_level)
        == (warrior.hp, warrior.hp_per_level),
    }
    return Blanks(content, derived)


def rule_article(content: Content, kind: str, rule: Rule) -> Article:
    rule = _blanks(content).rule(rule)
    return Article(
        kind, rule.id, rule.name, rule.text, tuple(_tables(content, rule.id)), rule.rulings
    )


def articles(content: Content) -> list[Article]:
    return [
        *(rule_article(content, "rule", rule) for rule in content.rule),
        *(calling_article(content, calling) for calling in content.calling),
        *(_spell_article(content, spell) for spell in content.spell),
        *(ware_article(content, ware) for ware in content.wares.values()),
        *(monster_article(content, monster) for monster in content.monster),
        *(region_article(content, region) for region in content.region),
        *(event_article(content, event) for event in content.event),
        *feat_articles(content.feat),
        *(rule_article(content, "house-rule", rule) for rule in content.house_rule),
    ]
