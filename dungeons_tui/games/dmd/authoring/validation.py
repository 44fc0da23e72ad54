"""These checks find what is wrong with an adventure or a compendium, and say where."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from attrs import asdict, has

from dungeons_tui.content.faults import suggestion
from dungeons_tui.content.records import Named
from dungeons_tui.engine.refusals import out_of_range
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring.power_checks import MOST_ATTACKS, misfits
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import (
    MOST_SIGHT,
    NOWHERE,
    Adventure,
    Cache,
    Exit,
    Handout,
    Location,
    Lock,
    Note,
    Option,
    Placed,
    RandomTable,
    Scene,
    Structure,
    Test,
    Trap,
)
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, PLAIN_ATTACK, Compendium, Entries
from dungeons_tui.games.dmd.model.enums import LANGUAGES, MAX_STAT, STATS, Cell

Problems = Iterator[Text]

MOST_CREATURES = 2000
MOST_HEROES = 6  # an adventure stays sound under a pack that allows fewer
MOST_FACES = 100  # of a random table's die
TABLE_SIZE = _(
    "a random table has at least 2 rows, whose weights add up to at most {most}", most=MOST_FACES
)
# The signs that each kind of thing may be on.
GROUND: dict[type, Collection[str]] = {
    Placed: tiles.STANDABLE,
    Structure: tiles.TILES,
    Cache: tiles.STANDABLE | {"="},
    Exit: tiles.WALKABLE,
    Lock: {tiles.LOCKED},
    Note: tiles.TILES,
    Trap: tiles.STANDABLE,
}
_ID = re.compile(r"[^\s:\"']{1,60}")
_COLOUR = re.compile("#[0-9a-fA-F]{6}|plain|quiet|frame|gold|good|bad|magic")


def _under(place: Text, problems: Iterable[Text]) -> Problems:
    return (join((place, problem), ": ") for problem in problems)


def _known(field: str, keys: Iterable[str], known: Collection[str]) -> Problems:
    for key in keys:
        if key and key not in known:
            hint = suggestion(key, known)
            yield join((_("{field}: there is no “{key}”", field=field, key=key), hint), ". ")


def _within(field: str, values: Iterable[int], least: int, most: int = 9999) -> Problems:
    for value in values:
        if not least <= value <= most:
            yield out_of_range(field, value, least, most)


def _ids(field: str, entries: Iterable[Named | Structure]) -> Problems:
    for key, count in Counter(one.id for one in entries).items():
        if count > 1:
            yield _("{field}: the id “{key}” is used twice", field=field, key=key)
        if not _ID.fullmatch(key):
            yield _("{field}: “{key}” is no id; write one word", field=field, key=key)


def entry_problems(book: Compendium, entries: Entries) -> Problems:
    """Yields the problems of these entries, which `book` must hold too."""
    yield from _ids("effect", book.effect)
    yield from _ids("spell, ability", (*book.spell, *book.ability))
    yield from _ids("item", book.item)
    yield from _ids("creature", book.creature)
    for effect in entries.effect:
        amounts = (*effect.harm.values(), effect.heal)
        yield from _under(f"effect {effect.id}", _within("harm, heal", amounts, 0))
    for power in (*entries.spell, *entries.ability):
        amounts = (*power.damage.values(), power.heal, power.mana, power.uses, power.level)
        found = (
            *_known("effect", [power.effect], book.effects),
            *_within("damage, heal, mana, uses, level", amounts, 0),
            *_within("range, radius", (power.range, power.radius), 0, MOST_SIGHT),
            *_within("rounds", [power.rounds], 0),
            *_within("to_hit", [power.to_hit or 0], -99, 99),
            *_within("recharge", [power.recharge], 0, 99),
            *_within("routine", [len(power.routine)], 0, MOST_ATTACKS),
            *_known("routine", (k or "?" for k in power.routine if k != PLAIN_ATTACK), book.powers),
            *(join(misfit, ": ") for misfit in misfits(book, power)),
        )
        yield from _under(power.id, found)
    for item in entries.item:
        found = (
            *_known("trait", [item.trait], book.effects),
            *_known("power", [item.power], book.powers),
            *_within("price, damage", (item.price, *item.damage.values()), 0),
        )
        yield from _under(f"item {item.id}", found)
    for recipe in entries.recipe:
        found = (
            *_known("makes, needs", (recipe.makes or "?", *recipe.needs), book.items),
            *_within("count", [recipe.count], 1, 99),
        )
        yield from _under(f"recipe {recipe.makes}", found)
    for kind in entries.creature:
        found = (
            *_within("hp", [kind.hp], 1),
            *_within("defence, mana, coins", (kind.defence, kind.mana, kind.coins), 0),
            *_within("speed", [kind.speed], 0, 99),
            *_within("fist", kind.fist.values(), 0),
            *_within("stats", kind.stats.values(), 1, MAX_STAT),
            *_known("powers", kind.powers, book.powers),
            *_known("traits", kind.traits, book.effects),
            *_known("kit", kind.kit, book.items),
            *_within("flees_at", [kind.flees_at], 0, 100),
            *_within("stage: at", (stage.at for stage in kind.stage), 1, 99),
            *_known("stage: trait", (stage.trait or "?" for stage in kind.stage), book.effects),
            *_known("stage: powers", (k or "?" for s in kind.stage for k in s.powers), book.powers),
        )
        yield from _under(f"creature {kind.id}", found)


def _map_problems(rows: tuple[str, ...]) -> Problems:
    if max(len(rows), len(rows[0])) > tiles.MOST_CELLS:
        yield _("the map is larger than {most}×{most}", most=tiles.MOST_CELLS)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for y, row in enumerate(rows):
        if len(row) != width:
            yield _(
                "the map is ragged: row {y} is {found} wide, and the others {width}",
                y=y,
                found=len(row),
                width=width,
            )
        for sign in sorted(set(row) - tiles.TILES.keys()):
            yield _(
                "the map has the unknown sign “{sign}” at {cell}; the signs are {signs}",
                sign=sign,
                cell=join((row.index(sign), y), ","),
                signs=" ".join(tiles.TILES),
            )


def _on_the_map(
    field: str, location: Location, cell: Cell, signs: Collection[str] = tiles.TILES
) -> Problems:
    (x, y), rows = cell, location.rows
    if not rows:
        return
    if cell == NOWHERE:
        yield _("{field} needs a cell, such as at = [3, 4]", field=field)
    elif not (0 <= y < len(rows) and 0 <= x < len(rows[y])):
        yield _("{field} is at {cell}, outside the map", field=field, cell=join(cell, ","))
    elif rows[y][x] not in signs and rows[y][x] in tiles.TILES:  # else told with the map
        yield _(
            "{field} cannot be at {cell}, where the map has: {terrain}",
            field=field,
            cell=join(cell, ","),
            terrain=tiles.TILES[rows[y][x]].name,
        )


def _party_problems(placed: Placed, most: int) -> Problems:
    yield from _within("heroes", [placed.heroes], 1, most)
    if placed.most_heroes and 1 <= placed.heroes <= most:
        yield from _within("most_heroes", [placed.most_heroes], placed.heroes, most)


def _colour_problems(colours: Iterable[str]) -> Problems:
    for colour in colours:
        if not _COLOUR.fullmatch(colour):
            yield _("“{colour}” is no colour; write it as #a0c0ff", colour=colour)


def _trap_problems(book: Compendium, adventure: Adventure, here: Location) -> Problems:
    if here.trap and not here.rows:
        yield _("a trap needs a map")
    taken: set[Cell] = set()
    for trap in here.trap:
        found = (
            *_known("effect", [trap.effect], book.effects),
            *_known("scene", [trap.scene], adventure.scenes),
            *_within("difficulty, disarm", (trap.difficulty, trap.disarm), 0, 99),
            *_within("harm", trap.harm.values(), 0),
        )
        yield from _under("trap", found)
        yield from _on_the_map("trap", here, trap.at, GROUND[Trap])
        if trap.at in taken:
            yield _("{field} is at {cell}, which is taken", field="trap", cell=join(trap.at, ","))
        taken.add(trap.at)


def _location_problems(book: Compendium, adventure: Adventure, here: Location) -> Problems:
    if here.rows and (broken := list(_map_problems(here.rows))):
        yield from broken
        return
    grids = [key for key, one in adventure.locations.items() if one.rows]
    yield from _known("battle_map", [here.battle_map], grids)
    yield from _within("sight", [here.sight], 1, MOST_SIGHT)
    yield from _on_the_map("entrance", here, here.entrance, tiles.STANDABLE)
    yield from _ids("structure", here.structure)
    yield from _colour_problems(here.colours.values())
    for way in here.exit:
        yield from _known("exit", [way.to or "?"], adventure.locations)
        yield from _on_the_map(f"exit {way.to}", here, way.at, GROUND[Exit])
        yield from _conditions(book, adventure, way)
    for structure in here.structure:
        yield from _on_the_map(f"structure {structure.id}", here, structure.at)
        if len(structure.sign) not in (1, 2) or not structure.sign.isprintable():
            yield _("{field}: a sign is one or two characters", field=structure.id)
    taken = {one.at for one in here.structure if one.solid}
    for placed in here.creature:
        field = f"creature {placed.kind}"
        yield from _known("creature", [placed.kind or "?"], book.kinds)
        yield from _on_the_map(field, here, placed.at, GROUND[Placed])
        yield from _known(field, (*placed.pack, *placed.sells), book.items)
        yield from _within("coins", [placed.coins], 0)
        yield from _under(field, _party_problems(placed, MOST_HEROES))
        if here.rows and placed.at in taken:
            yield _("{field} is at {cell}, which is taken", field=field, cell=join(placed.at, ","))
        taken.add(placed.at)
    for cache in here.cache:
        yield from _on_the_map("cache", here, cache.at, GROUND[Cache])
        yield from _known("cache", cache.items, book.items)
        yield from _within("coins", [cache.coins], 0)
    for lock in here.lock:
        yield from _on_the_map("lock", here, lock.at, GROUND[Lock])
        yield from _known("key", [lock.key], book.items)
        yield from _within("difficulty", [lock.difficulty], 0, 99)
    for note in here.note:
        yield from _on_the_map("note", here, note.at) if note.at != NOWHERE else ()
    yield from _trap_problems(book, adventure, here)


def tags_of(adventure: Adventure) -> set[str]:
    return {one.tag for here in adventure.location for one in here.creature if one.tag}


def _conditions(book: Compendium, adventure: Adventure, gate: Scene | Option | Exit) -> Problems:
    for condition in (*gate.needs, *gate.unless):
        kind, colon, key = condition.partition(":")
        tables: dict[str, Collection[str]] = {
            "item": book.items,
            "language": LANGUAGES,
            "down": tags_of(adventure) if kind == "down" else (),
            "played": adventure.scenes,
            "coins": [key] if re.fullmatch("[0-9]{1,9}", key) else [],
        }
        if colon and kind in tables:
            yield from _known(kind, [key or "?"], tables[kind])
        elif colon:
            yield from _known("needs, unless", [kind or "?"], tables)


def _test_problems(adventure: Adventure, test: Test | None) -> Problems:
    if test:
        yield from _known("check", (test.success, test.failure), adventure.scenes)
        yield from _within("difficulty", [test.difficulty], 0, 99)


def scene_problems(book: Compendium, adventure: Adventure, scene: Scene) -> Problems:
    tags = tags_of(adventure)
    structures = [one.id for here in adventure.location for one in here.structure]
    subjects: dict[str, Collection[str]] = {"use": structures, "craft": book.recipes, "try": STATS}
    yield from _known("location, go", (scene.location, scene.go), adventure.locations)
    yield from _known("subject", [scene.subject], subjects.get(scene.on, tags))
    yield from _known("speaker", (line.speaker for line in scene.line), tags)
    named = (*scene.reveal, *scene.hostile, *scene.friendly, *scene.follow, *scene.remove)
    yield from _known("tag", named, tags)
    yield from _known("give, take", (*scene.give, *scene.take), book.items)
    yield from _known("effect", [scene.effect], book.effects)
    yield from _known("handout", scene.handout, adventure.handouts)
    named = (*scene.quest, *scene.done, *scene.failed)
    yield from _known("quest, done, failed", named, adventure.quests)
    yield from _known("draw", [scene.draw], adventure.tables)
    yield from _known("next", scene.next, adventure.scenes)
    yield from _within("harm, heal, level", (*scene.harm.values(), scene.heal, scene.level), 0)
    yield from _conditions(book, adventure, scene)
    yield from _test_problems(adventure, scene.check)
    if len(scene.area) not in (0, 2) or (scene.area and not scene.location):
        yield _("an area needs a location and two corners, such as [[1, 1], [4, 3]]")
    if scene.location in adventure.locations:
        here = adventure.locations[scene.location]
        for cell in (*scene.area, *scene.open):
            yield from _on_the_map("area, open", here, cell)
    if sum(map(bool, (scene.check, scene.option, scene.next, scene.draw, scene.ending))) > 1:
        yield _("a scene ends with only one of check, option, next, draw and ending")
    for option in scene.option:
        yield from _known("option", [option.scene], adventure.scenes)
        yield from _conditions(book, adventure, option)
        yield from _test_problems(adventure, option.check)


def _handout_problems(handout: Handout) -> Problems:
    if handout.text == NO_TEXT and not (handout.picture or handout.image):
        yield _("a handout needs a text, a picture or an image")
    yield from _colour_problems(handout.colours.values())


def _table_problems(adventure: Adventure, table: RandomTable) -> Problems:
    yield from _known("scene", (row.scene for row in table.row), adventure.scenes)
    yield from _within("weight", (row.weight for row in table.row), 1, MOST_FACES)
    if len(table.row) < 2 or sum(row.weight for row in table.row) > MOST_FACES:
        yield TABLE_SIZE


def _blanks(record: object) -> Problems:
    """Finds empty ids in lists. Only a field of its own may be empty, to mean "none"."""
    for name, value in asdict(record, recurse=False).items() if has(type(record)) else ():  # type: ignore[arg-type]
        if isinstance(value, tuple):
            if "" in value:
                yield _("{field}: there is no “{key}”", field=name, key="")
            for part in value:
                yield from _under(getattr(part, "id", name), _blanks(part))


def problems(compendium: Compendium, adventure: Adventure) -> Problems:
    book = compendium.extended(adventure)
    if not adventure.location:
        yield _("an adventure needs at least one location")
    yield from _blanks(adventure)
    yield from entry_problems(book, adventure)
    for field in ("location", "scene", "quest", "handout", "table"):
        yield from _ids(field, getattr(adventure, field))
    yield from _within("level", [adventure.level], 1, book.top_level)
    yield from _within("difficulty", [adventure.difficulty], 1, 99)
    creatures = sum(len(here.creature) for here in adventure.location)
    yield from _within("creature", [creatures], 0, MOST_CREATURES)
    for here in adventure.location:
        yield from _under(f"location {here.id}", _location_problems(book, adventure, here))
    for scene in adventure.scene:
        yield from _under(f"scene {scene.id}", scene_problems(book, adventure, scene))
    for handout in adventure.handout:
        yield from _under(f"handout {handout.id}", _handout_problems(handout))
    for table in adventure.table:
        yield from _under(f"table {table.id}", _table_problems(adventure, table))
