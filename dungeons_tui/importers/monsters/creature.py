"""Converts a stat block into a DmD creature."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from dungeons_tui.content.language import in_both_languages
from dungeons_tui.content.limits import LONGEST_LIST
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.model.compendium import Effect, Kind, Power
from dungeons_tui.games.dmd.model.enums import (
    AFFINITIES,
    LANGUAGES,
    MAX_STAT,
    STATS,
    Affinity,
    DamageType,
    Language,
    Stat,
)
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.ids import SUFFIX, Ids, slug
from dungeons_tui.importers.monsters.powers import BEST_BONUS
from dungeons_tui.importers.monsters.remarks import MOST, Remarks, rounded
from dungeons_tui.importers.monsters.repertoire import Repertoire
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.monsters.values import FEET_A_SQUARE, WALK
from dungeons_tui.importers.report import Report

_FASTEST, _FASTEST_TRAIT, _HIGHEST_LEVEL, _HIGHEST_AC = 99, 20, 32, 99  # as a pack allows
_USUAL_AC, _USUAL_SCORE, _USUAL_FEET = 10, 10, 30
_BEST_MODIFIER = 10
_HP_A_LEVEL = 12
_LONGEST_NAME, _LONGEST_ID = 80, 40
_THOUSANDS = re.compile(r"([1-9]\d{0,2})[.,](\d{3})(?!\d)")
_FORMULA = re.compile(r"\d+ ?(?:[+×*]|x |plus|times|per|for each|плюс|за кажд)")
_MOVEMENT_MODES = {
    "fly": Localized("Flight", "Полёт"),
    "swim": Localized("Swimming", "Плавание"),
    "climb": Localized("Climbing", "Лазание"),
    "burrow": Localized("Burrowing", "Рытьё"),
}
_LANGUAGE_WORDS: dict[Language, tuple[str, ...]] = {
    **{key: (key, name.ru.lower()) for key, name in LANGUAGES.items()},
    "otherworldly": ("abyssal", "infernal", "celestial", "primordial", "deep speech"),
    "cant": ("thieves",),
}
_LANGUAGES = {key: re.compile(rf"\b({'|'.join(some)})") for key, some in _LANGUAGE_WORDS.items()}


class Monster(NamedTuple):
    """Holds a creature, with the powers and effects that were made for it."""

    kind: Kind
    powers: list[Power]
    effects: list[Effect]


def _hp(block: StatBlock, remarks: Remarks) -> float | None:
    rolled = values.dice_average(block.hp)
    if rolled is None and (number := values.number(block.hp)) is not None:
        said = values.plain(str(block.hp))
        if _FORMULA.match(said):
            remarks.skipped(_("What HP depend on"), [said[:80]])
        grouped = _THOUSANDS.match(said) if isinstance(block.hp, str) else None
        return int(grouped[1] + grouped[2]) if grouped else number
    if rolled := rolled or values.dice_average(block.hit_dice):
        remarks.approximated(_("HP are the average of the hit dice"))
    return rolled


def _defence(block: StatBlock, remarks: Remarks) -> int:
    return remarks.held(_("AC"), remarks.given(_("AC"), block.ac, _USUAL_AC), 1, _HIGHEST_AC) - 1


def _stats(block: StatBlock, remarks: Remarks) -> dict[Stat, int]:
    scores = block.scores
    given = {stat: n for stat in STATS if (n := values.number(scores.get(stat))) is not None}
    signed = any(n < 0 or str(scores[stat]).startswith("+") for stat, n in given.items())
    if signed and max(given.values()) <= _BEST_MODIFIER:
        remarks.approximated(_("Its scores are worked out from modifiers"))
        scores = {stat: _USUAL_SCORE + 2 * modifier for stat, modifier in given.items()}
    return {
        stat: remarks.held(name, remarks.given(name, scores.get(stat), _USUAL_SCORE), 1, MAX_STAT)
        for stat, name in STATS.items()
    }


def _challenge(block: StatBlock, remarks: Remarks) -> float | None:
    rating = values.challenge(block.challenge)
    if rating is None and (rating := values.fraction_in_date(block.challenge)):
        remarks.approximated(_("A spreadsheet made a date of its rating, which was a fraction"))
    return rating


def _level(challenge: float | None, hp: int, remarks: Remarks) -> int:
    """Turn a challenge rating into a level.

    The compendium's goblin (1/4) is of level 1, its orc (1/2) of 2, and its ogre (2) of 4.
    """
    if challenge is None:
        remarks.defaulted(_("With no challenge rating, the level is guessed from HP"))
        return min(_HIGHEST_LEVEL, rounded(hp / _HP_A_LEVEL))
    small = sum(challenge >= step for step in (0.25, 0.5))
    return min(_HIGHEST_LEVEL, small + max(0, int(challenge)))


def _speeds(block: StatBlock, remarks: Remarks) -> dict[str, int]:
    if not block.speeds:
        remarks.defaulted(_("No speed is given, so it is {feet} feet", feet=_USUAL_FEET))
    return {
        way: remarks.held(_("Speed"), rounded(feet / FEET_A_SQUARE), 0, _FASTEST)
        for way, feet in (block.speeds or {WALK: _USUAL_FEET}).items()
    }


def _movement_trait(speeds: dict[str, int], remarks: Remarks) -> list[Effect]:
    """Turn ways of moving into a trait.

    Flight adds what it has over walking. So does swimming, for one that cannot walk at all.
    """
    walk = speeds.get(WALK, 0)
    ways = [way for way in _MOVEMENT_MODES if speeds.get(way) and (way == "fly" or not walk)]
    if not ways:
        return []
    way = "fly" if "fly" in ways else max(ways, key=speeds.__getitem__)
    if way != "fly":
        remarks.approximated(_("It cannot walk, so it swims or climbs over the same cells"))
    more = remarks.held(_("Speed"), max(0, speeds[way] - walk), 0, _FASTEST_TRAIT)
    key = f"{way}-plus-{more}{SUFFIX}"
    return [Effect(key, _MOVEMENT_MODES[way], speed=more, flies=way == "fly")]


def _affinities(
    block: StatBlock, remarks: Remarks
) -> tuple[dict[DamageType, Affinity], list[Text]]:
    """Returns those that always hold, and notes of the rest."""
    found: dict[DamageType, Affinity] = {}
    notes: list[Text] = []
    for affinity, entries in block.affinities.items():
        always, conditional = values.resistances(entries)
        found |= {kind: affinity for word in always if (kind := remarks.damage_type(word))}
        if conditional:
            notes.append(join((AFFINITIES[affinity], "; ".join(conditional)[:400]), ": "))
            remarks.approximated(_("A resistance with a condition is a note"))
    return found, notes


def _languages(block: StatBlock) -> tuple[Language, ...]:
    said = block.languages.lower()
    if re.search("can.?n?.t speak|doesn.t speak", said):
        return ()
    return tuple(key for key, words in _LANGUAGES.items() if words.search(said))


def _about(block: StatBlock, speeds: dict[str, int], notes: list[Text]) -> Localized:
    ways = (
        _("{way} {metres} m", way=name, metres=speeds[way])
        for way, name in _MOVEMENT_MODES.items()
        if speeds.get(way)
    )
    return in_both_languages(join((block.about[:200], *ways, *notes), ". "))


def as_creature(
    block: StatBlock, bonuses: Sequence[int], ids: Ids, report: Report
) -> Monster | None:
    """Returns None for a block with no name or no HP. `bonuses` has one for each score."""
    name, where = block.name[:_LONGEST_NAME], join((block.place, block.name[:40]), " ")
    remarks = Remarks(report, name)
    if not any(map(str.isalpha, name)):
        report.add("skipped", _("It has no name"), where)
        return None
    if (given := _hp(block, remarks)) is None:
        report.add("skipped", _("It has no HP"), where)
        return None
    stem = slug(name)[:_LONGEST_ID].strip("-") + SUFFIX
    if ids.is_repeated(stem):
        remarks.approximated(_("A repeated name has an id of its own"))
    key, hp, stats = ids.new(stem), remarks.held(_("HP"), given, 1, MOST), _stats(block, remarks)
    level = _level(_challenge(block, remarks), hp, remarks)
    speeds, (affinities, notes) = _speeds(block, remarks), _affinities(block, remarks)
    movement = _movement_trait(speeds, remarks)
    does = Repertoire(block.entries, max(0, level - 2), key, ids, remarks)
    # A fist adds the Strength bonus, so what is left of the source's bonus is skill.
    skill = 0 if does.to_hit is None else does.to_hit - bonuses[stats["str"] - 1]
    kind = Kind(
        key,
        Localized(name),
        hp,
        _defence(block, remarks),
        _about(block, speeds, notes),
        level,
        speed=speeds.get(WALK, 0),
        stats=stats,
        attack=remarks.held(_("Attack"), skill, -BEST_BONUS, BEST_BONUS),
        fist=does.fist,
        affinities=affinities,
        powers=tuple(one.id for one in does.powers[:LONGEST_LIST]),
        traits=(*(one.id for one in movement), *does.traits)[:LONGEST_LIST],
        languages=_languages(block),
        feature=does.features,
    )
    return Monster(kind, does.powers, movement + does.effects)
