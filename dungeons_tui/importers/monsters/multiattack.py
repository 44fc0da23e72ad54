"""Reads which blows a Multiattack is made of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.statblock import Action

_NAME = re.compile(r"multi-? ?attack|мультиатак|множественная атака", re.IGNORECASE)
_NUMBERS = (
    "one|once|an?|одн[уао]\\w?|один",
    "two|twice|две|два|дважды",
    "three|thrice|три|трижды",
    "four|четыре",
    "five|пять",
    "six|шесть",
    "seven|семь",
    "eight|восемь",
)
_COUNT = re.compile(
    r"\b(?:" + "|".join(f"({words})" for words in _NUMBERS) + r"|(\dd\d|\d{1,2})x?)\b"
)
_ATTACKS = re.compile(r"attack|makes|атак|соверша")
_ALTERNATIVE = re.compile(rf"\b(?:or|или|либо) (?=(?:\w+ ){{0,2}}{_COUNT.pattern}|uses)|only one")
_ONE_ATTACK = re.compile(r"(?:makes (?:one|an?)|совершает(?: одну)?)\b(.{0,60})")
_AS_MANY = re.compile(r"as many (.{1,40}) as it has (\w+)")
_ADVERBS = ("once", "twice", "thrice")  # these follow the weapon's name


def is_multiattack(action: Action) -> bool:
    return bool(_NAME.match(action.entry.name or action.entry.text))


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    """Return the beginnings of the words, since “Claw” is “claws” and «Коготь» is «когтями»."""
    words = re.findall(r"[^\W\d]{3,}", text.lower().replace("ё", "е"))
    return frozenset(one.removesuffix("s")[:4] if one.isascii() else one[:3] for one in words)


def _named(words: str, attacks: Sequence[Action]) -> Action | None:
    said = _stems(words) - {"atta", "with", "ата"}

    def likeness(attack: Action) -> float:
        own = _stems(attack.entry.name.partition("(")[0])
        return len(own & said) / (len(own) or 1)

    best = max(attacks, key=likeness)
    return best if likeness(best) else None


def _counted(text: str, actions: Sequence[Action]) -> str:
    """Rewords “as many bite attacks as it has heads”, given a trait that counts the heads."""
    if said := _AS_MANY.search(text):
        owned = re.compile(rf"has (\w+) {said[2]}\b")
        found = (owned.search(values.plain(one.entry.text)) for one in actions)
        return next((f"makes {has[1]} {said[1]}" for has in found if has), text)
    return text


def blows(
    multiattack: Action, attacks: Sequence[Action], actions: Sequence[Action]
) -> list[Action | None]:
    """Lists the blows of the first routine that is described. None is one that it leaves open."""
    said = multiattack.entry.text or multiattack.entry.name  # as in “Multiattack (2 claws)”
    sentences = _counted(values.plain(said), actions).split(". ")
    sentences.sort(key=lambda one: not _ATTACKS.search(one))
    sentence = next(filter(_COUNT.search, sentences), "")
    sentence = _ALTERNATIVE.split(sentence[:400])[0]
    counts = list(_COUNT.finditer(sentence))
    total, named = 0, list[Action | None]()
    for found, following in zip(counts, (*counts[1:], None), strict=False):
        index = found.lastindex or 1
        number = index if index <= len(_NUMBERS) else values.average(found[index])
        words = sentence[found.end() : following.start() if following else None]
        attack = _named(words, attacks)
        if attack is None and found[0] in _ADVERBS:
            attack = _named(sentence[: found.start()], attacks)
        if attack is None or (found is counts[0] and re.match(r"[^:]{0,24}:", words)):
            total = total or number
        else:
            named += [attack] * number
    return named + [None] * (total - len(named))


def one_blow(action: Action, attacks: Sequence[Action]) -> list[Action]:
    """Finds the attack that a legendary or bonus action says to make, as in “Tail Attack”."""
    found = _ONE_ATTACK.search(values.plain(action.entry.text).partition(". ")[0])
    return [blow] if found and (blow := _named(found[1], attacks)) else []
