"""Converting stat blocks into DmD's creatures, and those into a pack."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count, islice
from math import floor
from typing import Any

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.content.language import in_both_languages
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.dmd.model.adventure import FORMAT
from dungeons_tui.games.dmd.model.compendium import Effect, Entries, Kind
from dungeons_tui.games.dmd.model.enums import (
    AFFINITIES,
    LANGUAGES,
    MAX_STAT,
    STATS,
    Affinity,
    Damage,
    DamageType,
    Language,
    Stat,
)
from dungeons_tui.importers import limits
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.actions import read_action
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.monsters.values import FEET_A_SQUARE, WALK
from dungeons_tui.importers.report import Imported, Report

_MOST, _FASTEST, _FASTEST_TRAIT, _HIGHEST_LEVEL = 9999, 99, 20, 32  # as a pack allows
_HIGHEST_AC = _BEST_SKILL = 99
_USUAL_AC, _USUAL_SCORE, _USUAL_FEET = 10, 10, 30
_BEST_MODIFIER = 10
_HP_A_LEVEL = 12
_LONGEST_NAME, _LONGEST_ID = 80, 40
_SUFFIX = "-5e"  # keeps an imported goblin from replacing the compendium's own
_MOVEMENT_MODES = {
    "fly": Localized("Flight", "Полёт"),
    "swim": Localized("Swimming", "Плавание"),
    "climb": Localized("Climbing", "Лазание"),
    "burrow": Localized("Burrowing", "Рытьё"),
}
_LANGUAGES: dict[Language, tuple[str, ...]] = {
    "otherworldly": ("abyssal", "infernal", "celestial", "primordial", "deep speech"),
    "cant": ("thieves",),
}


def _rounded(number: float) -> int:
    return floor(number + 0.5 + 1e-9)


def _level(challenge: float) -> int:
    """The compendium's goblin (1/4) is of level 1, its orc (1/2) of 2, and its ogre (2) of 4."""
    small = sum(challenge >= step for step in (0.25, 0.5))
    return min(_HIGHEST_LEVEL, small + max(0, int(challenge)))


class _Conversion:
    def __init__(self, block: StatBlock, report: Report) -> None:
        self._block, self._report = block, report
        self.name = block.name[:_LONGEST_NAME]
        self.notes: list[Text] = []

    def defaulted(self, text: Text) -> None:
        self._report.add("defaulted", text, self.name)

    def approximated(self, text: Text) -> None:
        self._report.add("approximated", text, self.name)

    def held(self, what: Text, number: float, least: int, most: int) -> int:
        if not least <= number <= most:
            self.approximated(
                _("{what} is held to {least}–{most}", what=what, least=least, most=most)
            )
        elif number != floor(number):
            self.approximated(_("{what} is rounded", what=what))
        return max(least, min(most, _rounded(number)))

    def given(self, what: Text, value: Any, usual: int) -> float:
        if (number := values.number(value)) is None:
            self.defaulted(
                _("{what} is not given as a number, so it is {usual}", what=what, usual=usual)
            )
        return usual if number is None else number

    def hp(self) -> float | None:
        block = self._block
        rolled = values.dice_average(block.hp)
        if rolled is None and (number := values.number(block.hp)) is not None:
            return number
        if rolled := rolled or values.dice_average(block.hit_dice):
            self.approximated(_("HP are the average of the hit dice"))
        return rolled

    def defence(self) -> int:
        return (
            self.held(_("AC"), self.given(_("AC"), self._block.ac, _USUAL_AC), 1, _HIGHEST_AC) - 1
        )

    def stats(self) -> dict[Stat, int]:
        scores = self._block.scores
        given = {stat: n for stat in STATS if (n := values.number(scores.get(stat))) is not None}
        signed = any(n < 0 or str(scores[stat]).startswith("+") for stat, n in given.items())
        if signed and max(given.values()) <= _BEST_MODIFIER:
            self.approximated(_("Its scores are worked out from modifiers"))
            scores = {stat: _USUAL_SCORE + 2 * modifier for stat, modifier in given.items()}
        return {
            stat: self.held(name, self.given(name, scores.get(stat), _USUAL_SCORE), 1, MAX_STAT)
            for stat, name in STATS.items()
        }

    def level(self, hp: int) -> int:
        if (challenge := values.challenge(self._block.challenge)) is not None:
            return _level(challenge)
        self.defaulted(_("With no challenge rating, the level is guessed from HP"))
        return min(_HIGHEST_LEVEL, _rounded(hp / _HP_A_LEVEL))

    def _metres(self, feet: float) -> int:
        return self.held(_("Speed"), _rounded(feet / FEET_A_SQUARE), 0, _FASTEST)

    def movement(self) -> tuple[int, Effect | None]:
        """One that cannot walk gets its best other speed from a trait, which names the way."""
        speeds = self._block.speeds
        if not speeds:
            self.defaulted(_("No speed is given, so it is {feet} feet", feet=_USUAL_FEET))
        walk = self._metres(speeds.get(WALK, 0) if speeds else _USUAL_FEET)
        others = {way: self._metres(speeds[way]) for way in _MOVEMENT_MODES if speeds.get(way)}
        said = {
            way: _("{way} {metres} m", way=_MOVEMENT_MODES[way], metres=others[way])
            for way in others
        }
        if walk or not others:
            self.notes += [join(said.values())] if said else []
            return walk, None
        way = max(others, key=others.__getitem__)
        self.approximated(_("It cannot walk, so it flies or swims over the same cells"))
        metres = self.held(_("Speed"), others[way], 0, _FASTEST_TRAIT)
        name = in_both_languages(_("{way} {metres} m", way=_MOVEMENT_MODES[way], metres=metres))
        return 0, Effect(f"{way}-{metres}{_SUFFIX}", name, speed=metres)

    def _type(self, word: str) -> DamageType | None:
        if word.lower() == values.THUNDER:
            self.approximated(_("Thunder counts as force"))
        return values.type_of(word)

    def attack(self) -> tuple[Damage, int | None]:
        """The first melee attack, or else the first of any kind."""
        actions = [read_action(entry) for entry in self._block.entries]
        attacks = [
            one
            for one in actions
            if one.damage and (one.to_hit is not None or one.entry.section == "action")
        ]
        best = min(attacks, key=lambda one: (one.to_hit is None, one.is_ranged), default=None)
        unused = {
            one.entry.name: [
                text
                for role, text in one.figures
                if one is not best or role not in ("to_hit", "damage", "distance")
            ]
            for one in actions
        }
        if said := "; ".join(f"{name}: {', '.join(some)}" for name, some in unused.items() if some):
            self._report.add("skipped", _("Figures that were not used"), self.name, said)
        if best is None:
            self.defaulted(_("No attack with damage is given, so it has a common fist"))
            return {}, None
        damage: Counter[DamageType] = Counter()
        for amount, word in best.damage:
            if (kind := self._type(word)) is None:
                self.defaulted(_("Damage of no known type is bludgeoning"))
            damage[kind or "bludgeoning"] += amount
        if best.to_hit is None:
            self.defaulted(_("With no attack bonus, it hits by Strength alone"))
        if best.is_ranged:
            self.approximated(_("Its ranged attack is made at arm's length"))
        return {
            kind: self.held(_("Damage"), damage[kind], 0, _MOST) for kind in damage
        }, best.to_hit

    def affinities(self) -> dict[DamageType, Affinity]:
        found: dict[DamageType, Affinity] = {}
        for affinity, entries in self._block.affinities.items():
            always, conditional = values.resistances(entries)
            found |= {kind: affinity for word in always if (kind := self._type(word))}
            if conditional:
                self.notes.append(join((AFFINITIES[affinity], "; ".join(conditional)[:400]), ": "))
                self.approximated(_("A resistance with a condition is a note"))
        return found

    def languages(self) -> tuple[Language, ...]:
        said = self._block.languages.lower()
        if re.search("can.?n?.t speak|doesn.t speak", said):
            return ()
        words = {key: (key, name.ru.lower()) for key, name in LANGUAGES.items()} | _LANGUAGES
        return tuple(key for key in words if re.search(rf"\b({'|'.join(words[key])})", said))


class _Bestiary:
    def __init__(self, taken: Collection[str], report: Report) -> None:
        # Loading the whole game for this would take as long as converting 300 creatures.
        self._bonus: list[int] = read_toml(DATA / "dmd" / "numbers.toml")["numbers"]["bonus"]
        self._report, self._taken = report, set(taken)
        self._numbers: dict[str, count[int]] = {}
        self.kinds: list[Kind] = []
        self.effects: dict[str, Effect] = {}

    def _id(self, name: str) -> str:
        base = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_ID].strip("-") + _SUFFIX
        if base in self._numbers:
            self._report.add("approximated", _("A repeated name has an id of its own"), name)
        keys = (f"{base}-{n}" if n > 1 else base for n in self._numbers.setdefault(base, count(1)))
        self._taken.add(key := next(key for key in keys if key not in self._taken))
        return key

    def add(self, block: StatBlock) -> None:
        one, where = _Conversion(block, self._report), join((block.place, block.name[:40]), " ")
        if not any(map(str.isalpha, one.name)):
            self._report.add("skipped", _("It has no name"), where)
            return
        if (given := one.hp()) is None:
            self._report.add("skipped", _("It has no HP"), where)
            return
        hp, stats = one.held(_("HP"), given, 1, _MOST), one.stats()
        (speed, trait), (fist, to_hit), affinities = one.movement(), one.attack(), one.affinities()
        if trait:
            self.effects[trait.id] = trait
        # A fist adds the Strength bonus, so what is left of the source's bonus is skill.
        skill = 0 if to_hit is None else to_hit - self._bonus[stats["str"] - 1]
        kind = Kind(
            self._id(one.name),
            Localized(one.name),
            hp,
            one.defence(),
            in_both_languages(join((block.about[:200], *one.notes), ". ")),
            one.level(hp),
            speed=speed,
            stats=stats,
            attack=one.held(_("Attack"), skill, -_BEST_SKILL, _BEST_SKILL),
            fist=fist,
            affinities=affinities,
            traits=(trait.id,) if trait else (),
            languages=one.languages(),
        )
        self.kinds.append(kind)


def _counts(kind: Kind) -> dict[str, Any]:
    return {
        "id": kind.id,
        "name": kind.name.en,
        "hp": kind.hp,
        "defence": kind.defence,
        **{str(stat): score for stat, score in kind.stats.items()},
        "speed": kind.speed,
        "level": kind.level,
        "damage": kind.fist,
        "affinities": kind.affinities,
    }


def as_pack(
    form: str, blocks: Iterable[StatBlock], name: str, taken: Collection[str], report: Report
) -> Imported:
    found = list(islice(blocks, limits.CREATURES + 1))
    if len(found) > limits.CREATURES:
        cause = _("it has more than {most} creatures", most=limits.CREATURES)
        raise InvalidError(join((found[-1].place, cause), ": "))
    bestiary = _Bestiary(taken, report)
    for block in found:
        bestiary.add(block)
    if not bestiary.kinds:
        cause = _("it has no creature with a name and HP")
        raise InvalidError(join((found[0].place if found else "", cause), ": "))
    name = name or bestiary.kinds[0].name.en
    entries = Entries(effect=tuple(bestiary.effects.values()), creature=tuple(bestiary.kinds))
    toml = readable_toml({"format": FORMAT, "game": "dmd", "name": name, **PLAIN.write(entries)})
    summary = join((form, n_("{n} creature", "{n} creatures", len(entries.creature))), " · ")
    figures = {"creatures": [_counts(kind) for kind in entries.creature]}
    return Imported(form, name, summary, figures, report.remarks, toml, entries=entries)
