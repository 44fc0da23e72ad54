"""Declines Russian names in their six cases, from written forms or from a typed name."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

CASES = ("nom", "gen", "dat", "acc", "ins", "pre")
GENDERS = ("м", "ж", "с", "мн")  # in the order in which a translation lists its agreeing words

HeroGender: TypeAlias = Literal["", "male", "female"]  # empty if the player did not say
OF_HERO: dict[HeroGender, str] = {"": "", "male": "м", "female": "ж"}

ENDINGS = re.compile(r"\(((?:[а-яё]{0,12}/){5}[а-яё]{0,12})\)")
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
# What a preposition gains, and before which letters.
_LONGER = {
    "с": ("о", "[сзшж][бвгджзклмнпрстфхцчш]|щ|ль[вд]|в[дзст]"),
    "в": ("о", "[вф][бвгджзклмнпрстфхцчш]"),
    "о": ("б", "[аиоуэ]"),
}


class Noun(NamedTuple):
    """Represents a name as it stands in the middle of a sentence."""

    gender: str  # empty if it is not known
    spelling: str  # with each word's endings in brackets; empty if they are not known

    def in_case(self, case: str) -> str:
        return with_ending(self.spelling, case)


def with_ending(spelling: str, case: str) -> str:
    return ENDINGS.sub(lambda endings: endings[1].split("/")[CASES.index(case)], spelling)


def with_preposition(preposition: str, words: str) -> str:
    """Put a preposition before words, in its longer form if they need it: «со старостой»."""
    longer, before = _LONGER.get(preposition.lower(), ("", ""))
    ending = longer if longer and re.match(before, words, re.IGNORECASE) else ""
    return f"{preposition}{ending} {words}"


def read_noun(forms: str) -> Noun | None:
    """Read forms such as `ж: ведьм(а/ы/е/у/ой/е)`, or return None if they are miswritten."""
    gender, _colon, spelling = forms.partition(": ")
    return Noun(gender, spelling) if gender in GENDERS and spelling else None


def is_russian(word: str) -> bool:
    return bool(_CYRILLIC.search(word))


# How a first name declines, by its end and its bearer's gender. The first rule that fits applies.
# None stands where spelling cannot tell: a vowel may drop (Павел), the name may be an adjective
# (Рыжий), or the ending may depend on the stress (Кузьмич).
_FIRST_NAMES: tuple[tuple[str, str, str | None], ...] = (
    ("([ая]я|[жшчщц]а|ья)$", "мж", None),
    ("(?<=и)я$", "мж", "(я/и/и/ю/ей/и)"),
    ("я$", "мж", "(я/и/е/ю/ей/е)"),
    ("(?<=[гкх])а$", "мж", "(а/и/е/у/ой/е)"),
    ("(?<=[бвдзлмнпрстф])а$", "мж", "(а/ы/е/у/ой/е)"),
    ("(?<=[аеёиоуэю])$", "мж", ""),
    ("([ыь])$", "ж", None),
    ("$", "ж", ""),
    ("([иыо]й|ы|[оеё]к|[её][лвнс]ь?|[жшчщц]|[иоы][вн]|о[лтньг]ь?)$", "м", None),
    ("й$", "м", "(й/я/ю/я/ем/е)"),
    ("ь$", "м", None),
    ("$", "м", "(/а/у/а/ом/е)"),
)


def guess_gender(name: str) -> HeroGender:
    """Return the gender that a name's last letter suggests, if it suggests one."""
    if re.search("[аяa]$", name):
        return "female"
    return "male" if re.search("[бвгджзйклмнпрстфхцчшщ]$", name) else ""


@lru_cache(maxsize=256)
def first_name(name: str, gender: str) -> Noun:
    """Return a typed name, with its endings only where there can be no doubt of them."""
    if not is_russian(name):
        return Noun(gender, name)
    if re.fullmatch("[А-ЯЁа-яё][а-яё]{2,}", name):
        for end, genders, endings in _FIRST_NAMES:
            if (gender or "мж") in genders and (found := re.search(end, name)):
                return Noun(gender, "" if endings is None else name[: found.start()] + endings)
    return Noun(gender, "")


_ANY_ENDING = re.compile(r"(?<=\w\w)(?:[аяыи]ми|[ое]го|[ое]му|[аяыиое][мх]|[ое]в)?[аеиоуыэюяйь]*\b")
_IRREGULAR = re.compile(r"(?<=мат)ер|(?<=плам)ен|(?<=\w{5})ся\b")  # матери, пламени, катящегося
_MAY_DROP = re.compile(r"[оеьй](?=\w\b)")  # клинок, клинка; огонек, огонька


@lru_cache(maxsize=4096)
def stem(folded: str) -> str:
    """Return what the cases of a folded name have in common, so that any of them can be typed."""
    folded = _IRREGULAR.sub("", folded)
    for _pass in range(3):  # the nominative may itself look like an ending, as in «голем»
        folded = _ANY_ENDING.sub("", folded)
    return _MAY_DROP.sub("", folded)
