"""Looks up the cases and genders of the bundled Russian names.

They are found by the name itself and not by an id, since events in a journal hold only names.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from dungeons_tui.content.files import DATA
from dungeons_tui.engine.declension import (
    OF_HERO,
    HeroGender,
    Noun,
    first_name,
    guess_gender,
    read_noun,
)
from dungeons_tui.engine.naming import clipped
from dungeons_tui.engine.text import Localized, Text, _

_NUMBERED = re.compile(r"(.*?)( #?\d+)?", re.DOTALL)  # as in «Гоблин 2»


@cache
def listed_nouns(file: str) -> Mapping[str, Noun]:
    """Return the nouns of `names` or of `first-names`, by their nominatives in small letters."""
    lines = (DATA / f"locale/ru/{file}.txt").read_text(encoding="utf-8").splitlines()
    return {_key(noun): noun for noun in map(read_noun, lines) if noun}


def _key(noun: Noun) -> str:
    return noun.in_case("nom").strip("«»").lower()


def noun_of(name: Localized) -> Noun | None:
    """Return the forms of a name of content: its own, or else those of the same bundled name."""
    words, number = _NUMBERED.fullmatch(name.spellings("ru")).groups("")  # type: ignore[union-attr]
    noun = read_noun(name.forms) or listed_nouns("names").get(words.strip("«»").lower())
    kind, _colon, title = words.partition(": ")
    if title and not noun and (known := listed_nouns("names").get(kind.lower())):
        return Noun(known.gender, f"{known.spelling} «{title}»{number}")  # «Свиток: Фаербол»
    return noun and Noun(noun.gender, noun.spelling.removesuffix(number) + number)


@cache
def _feminine_forms() -> Mapping[str, str]:
    lines = (DATA / "locale/ru/feminine.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {masculine: feminine for masculine, _colon, feminine in pairs if feminine}


def for_a_heroine(name: Text) -> Text:
    """Return the feminine form of a race's or a class's name, if Russian has one."""
    if isinstance(name, Localized) and (word := _feminine_forms().get(name.ru.lower())):
        return Localized(name.en, word.capitalize(), f"ж: {word}")
    return name


def forms_problem(name: Localized) -> Text | None:
    """Say why the forms that a name brings cannot be its own."""
    noun = read_noun(name.forms) and noun_of(name)
    if noun and _key(noun) == name.spellings("ru").lower():
        return None
    return _(
        "“forms” must give the gender of “{name}” and six endings for each word that changes, "
        "as in “{example}”",
        name=clipped(name.spellings("ru")),
        example="ж: ведьм(а/ы/е/у/ой/е)",
    )


def usual_gender(name: str) -> HeroGender:
    """Return the gender of a hero whose player has not stated one."""
    if known := listed_nouns("first-names").get(name.lower()):
        return "female" if known.gender == "ж" else "male"
    return guess_gender(name)


def hero_noun(name: str, stated: HeroGender) -> Noun:
    gender = OF_HERO[stated or usual_gender(name)]
    known = listed_nouns("first-names").get(name.lower())
    if known and known.gender == gender and known.in_case("nom") == name:
        return known
    return first_name(name, gender)
