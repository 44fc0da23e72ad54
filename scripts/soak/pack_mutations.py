"""Makes seeded changes to a pack, led by the records' types so that many are accepted."""

from __future__ import annotations

from copy import deepcopy
from functools import cache
from random import Random
from typing import Any, Literal, get_args, get_origin

import attrs

from dungeons_tui.campaign import packs
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.content.overlay import fields_of, key_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized
from dungeons_tui.games import homebrew
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.patch import Data

NUMBERS = (-99, -20, -5, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 6, 8, 12, 20, 30, 99, 200, 999, 2**63)
TEXTS = (
    "",
    " ",
    "x",
    "[/bold] {0}",
    "勇者" * 30,
    "a:b",
    "one\ntwo",
    "long " * 400,
    "\x1b[31m",
    "gm",
)
JUNK: tuple[Any, ...] = (1.5, True, "7", [], {}, [[]], [{}], {"en": 1}, "", -1)
WORDS = ("", "new", "roll", "staff", "north", "hero", "victory", "town", "../x", "two words")


def example(game: str) -> Data:
    return read_toml(packs.examples(load_game(game))[0])


@cache
def printed(game: str) -> Any:
    rules = load_game(game)
    return PLAIN.write(getattr(rules, "compendium", rules.content))


def ids_in(data: Any) -> list[str]:
    if isinstance(data, dict):
        return [data["id"]] if "id" in data else [i for one in data.values() for i in ids_in(one)]
    return [i for one in data for i in ids_in(one)] if isinstance(data, list) else []


class Mutator:
    def __init__(self, game: str, seed: int) -> None:
        self.game, self.rng = game, Random(f"{game} {seed}")
        self.narrow = seed % 2  # only the example's entries change, and so change a lot

    def value(self, hint: Any, ids: list[str]) -> Any:
        rng, parts = self.rng, get_args(hint)
        if rng.random() < 0.03:
            return deepcopy(rng.choice(JUNK))
        if get_origin(hint) is Literal:
            return rng.choice(parts)
        if get_origin(hint) is tuple:
            return [self.value(parts[0], ids) for _ in range(rng.choice((0, 1, 1, 1, 2, 3, 4)))]
        if get_origin(hint) is dict:
            return {str(self.value(parts[0], ids)): self.value(parts[1], ids)}
        if hint is not Localized and attrs.has(hint):
            table: Data = {}
            for _ in range(rng.randint(1, 3)):
                self.change(hint, table, {}, ids)
            return table
        pools: dict[type, Any] = {int: NUMBERS, bool: (True, False), Localized: TEXTS}
        return rng.choice(pools.get(hint) or rng.choice((ids, ids, WORDS)))

    def change(self, cls: Any, table: Data, own: Data, ids: list[str]) -> None:
        """Change one value of a pack. `own` is what the game itself has in that place."""
        rng, hints = self.rng, fields_of(cls)
        plain = [name for name, hint in hints.items() if hint is not Localized and name != "id"]
        name = rng.choice(plain if plain and rng.random() < 0.85 else list(hints))
        hint, parts = hints[name], get_args(hints[name])
        if get_origin(hint) is tuple and (key := key_of(parts[0])):
            self.change_entry(parts[0], key, table.setdefault(name, []), own.get(name, []), ids)
        elif attrs.has(hint) and hint is not Localized and rng.random() < 0.9:
            self.change(hint, table.setdefault(name, {}), own.get(name, {}), ids)
        elif name in table and rng.random() < 0.1:
            del table[name]
        else:
            table[name] = self.value(hint, ids)

    def change_entry(
        self, cls: Any, key: str, entries: list[Data], own: list[Data], ids: list[str]
    ) -> None:
        rng, luck = self.rng, self.rng.random()
        if own and (luck < 0.4 or not entries):
            model = rng.choice(own)
            entries.append({key: model[key]})
            self.change(cls, entries[-1], model, ids)
        elif own and luck < 0.55 and key == "id":
            entries.append({**deepcopy(rng.choice(own)), key: f"new-{rng.randrange(1000)}"})
            self.change(cls, entries[-1], {}, ids)
        elif entries:
            self.change(cls, rng.choice(entries), {}, ids)

    def mutated(self, pack: Data) -> Data:
        pack, own = deepcopy(pack), printed(self.game)
        ids = self.rng.choice((ids_in(pack), ids_in(own)))
        own = {} if self.narrow else own
        self.change(homebrew.schema_of(load_game(self.game)).content, pack, own, ids)
        return pack


def heavily_mutated(game: str, seed: int, steps: int) -> AnyGame:
    """Make many changes to the example pack, and keep those that are accepted."""
    mutator, pack, accepted = Mutator(game, seed), example(game), 0
    rules = homebrew.with_pack(load_game(game), pack)
    for _ in range(steps):
        changed = mutator.mutated(pack)
        try:
            rules, pack = homebrew.with_pack(load_game(game), changed), changed
        except InvalidError as error:
            assert translator("en")(error.text) and translator("ru")(error.text)
        else:
            accepted += 1
    assert 0 < accepted < steps
    return rules
