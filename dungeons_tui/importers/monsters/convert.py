"""Converts a bestiary's stat blocks into a pack."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Any

from attrs import evolve

from dungeons_tui.campaign.packs import MOST_BYTES
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import read_data
from dungeons_tui.content.limits import MOST_ENTRIES
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Localized, _, join, n_
from dungeons_tui.games.dmd.model.adventure import FORMAT
from dungeons_tui.games.dmd.model.compendium import Entries, Feature, Kind
from dungeons_tui.importers import limits
from dungeons_tui.importers.monsters.creature import as_creature
from dungeons_tui.importers.monsters.ids import Ids
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Imported, Report

_ROOM = MOST_BYTES * 7 // 8  # a save lays a pack out less tightly than its file does
_ELLIPSIS = "…"


def _fitted(kinds: Sequence[Kind], excess: int, report: Report) -> tuple[Kind, ...]:
    """Saves `excess` bytes by cutting the longest source texts to one length."""
    sizes = sorted(len(one.text.en.encode()) for kind in kinds for one in kind.feature)
    room, share = sum(sizes) - excess, 0
    for index, size in enumerate(sizes):
        if size > (share := room // (len(sizes) - index)):
            break
        room -= size
    return tuple(_shortened(kind, share, report) for kind in kinds)


def _shortened(kind: Kind, most_bytes: int, report: Report) -> Kind:
    kept = most_bytes - len(_ELLIPSIS.encode())

    def cut(feature: Feature) -> Feature:
        text = feature.text.en.encode()
        if len(text) <= most_bytes:
            return feature
        return evolve(feature, text=Localized(text[:kept].decode(errors="ignore") + _ELLIPSIS))

    features = tuple(map(cut, kind.feature)) if kept > 0 else ()
    if features != kind.feature:
        told = _("Source texts are cut short to fit one pack; import fewer creatures to keep them")
        report.add("approximated", told, kind.name.en)
    return evolve(kind, feature=features)


def _written(name: str, entries: Entries) -> tuple[dict[str, Any], str]:
    table = {"format": FORMAT, "game": "dmd", "name": name, **PLAIN.write(entries)}
    return table, readable_toml(table)


def _figures(entries: Entries, table: dict[str, Any], bonuses: Sequence[int]) -> dict[str, Any]:
    """Lists the creatures for `--json`, each with its powers and traits as the pack has them."""
    abilities, effects = (
        {
            one.id: written | {"name": one.name.en}
            for one, written in zip(getattr(entries, key), table.get(key, ()), strict=True)
        }
        for key in ("ability", "effect")
    )
    creatures = [
        {
            "id": kind.id,
            "name": kind.name.en,
            "hp": kind.hp,
            "defence": kind.defence,
            **kind.stats,
            "speed": kind.speed,
            "level": kind.level,
            "damage": kind.fist,
            "to_hit": kind.attack + bonuses[kind.stats["str"] - 1],
            "affinities": kind.affinities,
            "powers": [*map(abilities.get, kind.powers), *map(effects.get, kind.traits)],
        }
        for kind in entries.creature
    ]
    return {"creatures": creatures}


def as_pack(
    form: str, blocks: Iterable[StatBlock], name: str, taken: Collection[str], report: Report
) -> Imported:
    found = list(islice(blocks, limits.CREATURES + 1))
    if len(found) > limits.CREATURES:
        cause = _("it has more than {most} creatures", most=limits.CREATURES)
        raise InvalidError(join((found[-1].place, cause), ": "))
    # Loading the whole game for this would take as long as converting 300 creatures.
    bonuses: list[int] = read_data("dmd/numbers.toml")["numbers"]["bonus"]
    ids, monsters, powers = Ids(taken), [], 0
    for block in found:
        if monster := as_creature(block, bonuses, ids, report):
            monsters.append(monster)
            powers += max(len(monster.powers), len(monster.effects))
        if powers > MOST_ENTRIES:
            raise InvalidError(_("its creatures have more than {most} powers", most=MOST_ENTRIES))
    if not monsters:
        cause = _("it has no creature with a name and HP")
        raise InvalidError(join((found[0].place if found else "", cause), ": "))
    entries = Entries(
        effect=tuple({effect.id: effect for one in monsters for effect in one.effects}.values()),
        ability=tuple(power for one in monsters for power in one.powers),
        creature=tuple(one.kind for one in monsters),
    )
    name = name or entries.creature[0].name.en
    table, toml = _written(name, entries)
    if (excess := len(toml.encode()) - _ROOM) > 0:
        entries = evolve(entries, creature=_fitted(entries.creature, excess, report))
        table, toml = _written(name, entries)
    title = _("Text") if form == "Text" else form  # the other formats have proper names
    summary = join((title, n_("{n} creature", "{n} creatures", len(entries.creature))), " · ")
    figures = _figures(entries, table, bonuses)
    return Imported(form, name, summary, figures, report.remarks, toml, entries=entries)
