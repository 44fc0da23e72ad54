"""These are the types of argument in DmD's action text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from dungeons_tui.engine.errors import AmbiguousError, InvalidError
from dungeons_tui.engine.grammar import (
    MAX_PROSE,
    MOST_REPEATED,
    Argument,
    ArgumentType,
    FreeText,
    OneOf,
    Targets,
    arguments,
    in_each_language,
    unknown,
)
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.naming import clipped, closest, declined
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import too_many
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.games.dmd.model import enums
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import COINS, Creature, View, World, key_of

# A number, a cell or a side, any of which may come before a name and be left out.
_NO_NAME = re.compile(
    "|".join(("[0-9,]+", *(fold(word) for s in enums.SIDES.values() for word in (s.en, s.ru))))
)
_MOST_LISTED = 20  # of the creatures that a word could mean


@per_record
def _letters(world: World, language: str) -> dict[tuple[str, str], str]:
    """Returns a letter for each location and name, if an earlier-met kind there has its initial."""
    numbered = sorted(
        (o for o in world.creatures if o.nameless and o.number), key=lambda o: o.alias or o.id
    )
    kinds = dict.fromkeys((one.place, one.name.spellings(language).lower()) for one in numbered)
    first = {(place, name[:1]): name for place, name in reversed(kinds)}
    letters = {}
    for place, name in kinds:
        if first[place, name[:1]] != name:
            signs = (*re.findall(r"\b[^\W\d]", name), *filter(str.isalpha, name))
            letters[place, name] = next((s for s in signs if (place, s) not in first), name[:1])
            first.setdefault((place, letters[place, name]), name)
    return letters


def token(one: Creature, language: str, world: World | None = None) -> str:
    """Returns a creature's two signs on the grid, which action text takes as a name too.

    Given the world, it tells apart the kinds in one location whose names begin alike.
    """
    name = one.name.spellings(language)
    if not one.nameless:
        return name[:2]
    other = world and _letters(world, language).get((one.place, name.lower()))
    return f"{other or name[:1].lower()}{one.number or '?'}"[-2:]


@per_record
def _names(one: Creature) -> set[str]:
    names = {fold(_typed_name(one).en), fold(_typed_name(one).ru)}
    return names | {f"{name}#{one.number}" for name in names if one.number and not one.nameless}


def _id(one: Creature, view: View) -> str:
    """Returns the id that this seat uses. Gaps in the true ids would betray unseen creatures."""
    return f"#{one.id if view.seat.role == 'gm' else one.alias or one.id}"


def _precisely(one: Creature, view: View) -> str:
    """Returns a word for one of several namesakes. Players get an id only as a last resort."""
    word = f"{one.name.spellings('en')}#{one.number}"
    if view.seat.role != "gm" and _by_name(view.world).get(fold(word)) == [one]:
        return word
    return _id(one, view)


@per_record
def _by_name(world: World) -> dict[str, list[Creature]]:
    found: dict[str, list[Creature]] = {}
    for one in world.creatures:
        for name in _names(one):
            found.setdefault(name, []).append(one)
    return found


@per_record
def _short_names(one: Creature) -> set[str]:
    names = (fold(one.name.spellings(language)) for language in ("en", "ru"))
    words = {word for name in names for word in (name, *name.split())}
    return words | {fold(token(one, language)) for language in ("en", "ru")}


def _candidates(wanted: str, view: View) -> Iterator[list[Creature]]:
    """Yields whom a word may mean: by an id or a whole name, and then by part of a name."""
    creatures = view.world.creatures
    if wanted.startswith("#"):
        yield [one for one in creatures if _id(one, view) == wanted]
    yield _by_name(view.world).get(wanted, [])
    here = [one for one in view.world.inside(view.world.stage) if one.nameless and one.number]
    for language in ("en", "ru"):
        yield [one for one in here if wanted == fold(token(one, language, view.world))]
    yield [one for one in creatures if wanted in _short_names(one)]
    yield declined(wanted, creatures, lambda one: (one.label.spellings("ru"),))


@per_record
def _typed_name(one: Creature) -> Localized:
    return Localized(one.label.spellings("en"), one.label.spellings("ru"))


class Who(ArgumentType):
    """This reads a creature: a name, a token such as g1, Guard#2 for a namesake, or # and an id."""

    def read(self, word: str, view: View) -> int:
        wanted, world = fold(word), view.world
        for found in _candidates(wanted, view):
            found = closest(word, found, lambda one: (one.label.en, one.label.ru)) or found
            for narrower in (lambda one: one.hero, lambda one: one.place == world.stage):
                found = list(filter(narrower, found)) or found
            if len(found) == 1:
                return found[0].id
            if found:
                options = join(
                    one.label if one.nameless and one.number else _precisely(one, view)
                    for one in found[:_MOST_LISTED]
                )
                raise AmbiguousError(
                    _("“{word}” could mean: {options}.", word=word, options=options)
                )
        known = list(self.options(view))
        raise in_each_language(
            unknown(word, self.name, [one.en for one in known]),
            unknown(word, self.name, [one.ru for one in known]),
        )

    def write(self, value: int, view: View) -> str:
        """Writes the name, unless it would be read as somebody or something else."""
        one = view.world[value]
        name = one.label.spellings("en")
        wanted = fold(name)
        shared = len(_by_name(view.world)[wanted]) > 1
        unclear = _NO_NAME.fullmatch(wanted) or (shared and not self._means(name, value, view))
        return _precisely(one, view) if unclear else name

    def _means(self, word: str, who: int, view: View) -> bool:
        try:
            return self.read(word, view) == who
        except InvalidError:
            return False

    def options(self, view: View) -> Iterable[Localized]:
        here = (one for one in view.world.creatures if one.hero or one.place == view.world.stage)
        return list(map(_typed_name, here))


ALL = Localized("all", "все")
ENEMIES = Localized("enemies", "враги")


class Several(Who, Targets):
    """This reads a creature, a list such as g1,g2, or a word for a group."""

    def __init__(self, name: Text, everyone: Callable[[World], list[Creature]]) -> None:
        super().__init__(name)
        self._groups = {ALL: everyone, ENEMIES: _enemies}

    def read_several(self, word: str, view: View) -> list[int]:
        if not _by_name(view.world).get(fold(word)):  # a creature's own name comes first
            for name, members in self._groups.items():
                if fold(word) in (name.en, name.ru):
                    return _some([one.id for one in members(view.world)], word)
            if "," in word:
                parts = filter(None, map(str.strip, word.split(",")))
                return _some(
                    [self.read(part, view) for part in islice(parts, MOST_REPEATED + 1)], word
                )
        return [self.read(word, view)]

    def write_several(self, values: Sequence[int], view: View) -> str:
        names = [self.write(who, view) for who in values]
        if any("," in name for name in names) or fold(",".join(names)) in _by_name(view.world):
            names = [_id(view.world[who], view) for who in values]
        return ",".join(names)

    def options(self, view: View) -> Iterable[Localized]:
        return [*super().options(view), *self._groups]


def _some(found: list[int], word: str) -> list[int]:
    if len(found) > MOST_REPEATED:
        raise InvalidError(too_many(MOST_REPEATED))
    if not found:
        raise InvalidError(_("“{word}” names nobody here.", word=clipped(word)))
    return found


def _enemies(world: World) -> list[Creature]:
    return [one for one in world.inside(world.stage) if one.side == "enemies" and one.hp]


def _npcs(world: World) -> list[Creature]:
    return [one for one in world.inside(world.stage) if not (one.hero or one.follows)]


@cache
def _creature_arguments(verb: type) -> dict[str, Argument]:
    return {name: one for name, one in arguments(verb).items() if isinstance(one.slot, Who)}


def creatures_named(action: Action) -> list[int]:
    """Returns the ids in those of the action's arguments that are declared to be creatures."""
    named: list[int] = []
    verb: type = type(action)
    for name, argument in _creature_arguments(verb).items():
        if (value := getattr(action, name)) != argument.default:
            named += value if argument.many else (value,)
    return named


class At(ArgumentType):
    def read(self, word: str, view: View) -> Cell:
        if not (match := re.fullmatch("([0-9]{1,3}),([0-9]{1,3})", word)):
            raise InvalidError(_("“{word}” is not a cell. Write it as 3,4.", word=word))
        return int(match[1]), int(match[2])

    def write(self, value: Cell, view: View) -> str:
        return key_of(value)


class Signed(ArgumentType):
    def read(self, word: str, view: View) -> int:
        if not re.fullmatch("[-+−][0-9]{1,2}", word):
            raise InvalidError(_("“{word}” is not a modifier. Write it as +2.", word=word))
        return int(word.replace("−", "-"))


class Named(OneOf):
    """This reads an id from a catalogue, or else any words."""

    def read(self, word: str, view: View) -> str:
        for key, name in self.names(view).items():
            if fold(word) in map(fold, (key, name.en, name.ru)):
                return key
        return FreeText(self.name, 30).read(word, view)


def fixed(name: Text, names: Mapping[Any, Localized]) -> OneOf:
    return OneOf(name, lambda _view: names)


def _items(view: View) -> dict[str, Localized]:
    """Lists the items that a seat can name. One that is out of a player's view may be a secret."""
    book, world = view.content.book, view.world
    if view.seat.role == "gm":
        return {item.id: item.name for item in book.item}
    held = (key for o in world.creatures for key in (*o.pack, *o.worn, *o.sells, o.hand) if key)
    return {key: book.items[key].name for key in held}


def _powers(view: View) -> dict[str, Localized]:
    book = view.content.book
    known = (key for one in view.world.creatures for key in one.powers)
    named = book.powers if view.seat.role == "gm" else known
    return {key: book.powers[key].name for key in named}


WHO = Who(_("NAME"))
WHOM = Who(_("TARGET"))
TARGETS = Several(_("NAME"), lambda world: world.party)
NPCS = Several(_("NAME"), _npcs)
TITLE = FreeText(_("TITLE"), 60)
CELL = At(_("X,Y"))
TEXT = FreeText(_("TEXT"))
PROSE = FreeText(_("TEXT"), MAX_PROSE, paragraphs=True)
ITEM = OneOf(_("ITEM"), _items)
ITEM_OR_PURSE = OneOf(_("ITEM"), lambda view: {**_items(view), COINS: Localized("Coins", "Монеты")})
POWER = OneOf(_("POWER"), _powers)
EFFECT = Named(_("EFFECT"), lambda view: {one.id: one.name for one in view.content.book.effect})
PLACE = OneOf(
    _("LOCATION"), lambda view: {k: one.name for k, one in view.content.adventure.locations.items()}
)
STAT = fixed(_("STAT"), enums.STATS)
SIDE = fixed(_("SIDE"), enums.SIDES)
LANGUAGE = fixed(_("LANGUAGE"), enums.LANGUAGES)
DAMAGE_TYPE = fixed(_("TYPE"), enums.DAMAGE_TYPES)
