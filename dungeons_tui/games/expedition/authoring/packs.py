"""Says what a pack may put into Expedition's content."""

from __future__ import annotations

from itertools import product

from attrs import fields_dict

from dungeons_tui.content.faults import Fault, mismatch
from dungeons_tui.content.feats import feat_faults
from dungeons_tui.content.limits import (
    Faults,
    Limit,
    Limits,
    ascending_faults,
    fixed_list_faults,
    limit_faults,
    list_limit,
    name_faults,
    numbers,
    optional_id,
    reserved_id_faults,
    shape_faults,
    shared_id_faults,
)
from dungeons_tui.content.packs import PackSchema
from dungeons_tui.content.records import ReadyParty, Rule
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.expedition.authoring.story import story_faults, story_limits
from dungeons_tui.games.expedition.model.content import (
    Content,
    Effects,
    Faction,
    Hazard,
    Numbers,
    Race,
    Row,
    Skill,
    Source,
    Table,
    Ware,
)
from dungeons_tui.games.expedition.phases.departure import ROLL
from dungeons_tui.games.expedition.rules.hall_of_fame import Counts
from dungeons_tui.games.expedition.rules.tavern import HEALING

_DIE = Limit((3, 6))
_DIE_OR_NONE = Limit((0, 3, 6))
_FEW = numbers(0, 5)
_HAZARDS = ("deadly-obstacle", "minor-obstacle", "deadly-traps", "ordinary-traps")
_AIDED = ("pathfinding", "traps", "treasure", "carousing")  # the rolls that take a consumable
_MULTIPLIED = ("horde-luck", "treasure")  # the tables whose rows have a use for `times`

# The effects that the rules look for in each kind of source.
EFFECTS: dict[str, tuple[str, ...]] = {
    "born": tuple(fields_dict(Effects).keys() - {"rerolls", "potion_die", "revives_with"}),
    "gear": (
        "bonus", "ward", "armour", "extra_wounds", "extra_magic", "greater_prayer", "tips_die",
        "homecoming_die",
    ),
    "consumable": ("bonus", "potion_die", "revives_with"),
    "upgrade": ("hp", "extra_wounds", "spells", "prayers", "touches", "rerolls"),
    "pet": (),
    "ally": (),
}  # fmt: skip


def limits(content: Content, printed: Content) -> Limits:
    return {
        **story_limits(content, printed),
        Content: {
            **dict.fromkeys(("kin", "race", "hero_class"), list_limit(1, 100)),
            "ware": list_limit(1, 500),
            "faction": list_limit(1, 20),
        },
        Numbers: {
            **dict.fromkeys(("cheat_die", "healing_die", "greater_healing_die"), _DIE),
            **dict.fromkeys(("item_cap", "help", "defend", "cheat"), numbers(1, 5)),
            **dict.fromkeys(("spell", "strong_spell", "epic_damage"), numbers(1, 5)),
            **dict.fromkeys(("hp", "epic_treasure", "stake_limit"), numbers(1, 99)),
            "most_heroes": numbers(1, 6),
            "epic_penalty": _FEW,
        },
        Effects: {
            **dict.fromkeys(("ward", "armour", "extra_wounds", "spells", "rerolls"), _FEW),
            **dict.fromkeys(("prayers", "touches"), numbers(0, 1)),
            **dict.fromkeys(("start_coins_die", "tips_die"), _DIE_OR_NONE),
            **dict.fromkeys(("homecoming_die", "potion_die"), _DIE_OR_NONE),
            "hp": numbers(-20, 20),
            "bonus": numbers(-5, 5),
        },
        Race: {"kin": Limit([kin.id for kin in content.kin])},
        Ware: {"price": numbers(1, 999), "only_for": optional_id(content.classes)},
        Row: {"upto": numbers(1, 6), "die": _DIE_OR_NONE, "times": _FEW},
        Faction: dict.fromkeys(("minions", "bosses", "places", "reasons"), list_limit()),
        Hazard: {"row": Limit(_HAZARDS)},
        Rule: {"text": list_limit(), "tables": Limit(content.tables)},
        ReadyParty: {"heroes": list_limit(1, 6)},
    }


def _table(table: Table, printed: Table) -> Faults:
    place = f"table {table.id}"
    yield from fixed_list_faults((place, "rows"), table.rows, printed.rows)
    rows = table.rows[: len(printed.rows)]
    yield from ascending_faults((place, "rows", "upto"), [row.upto for row in rows])
    if rows[-1].upto < 6:
        yield Fault((place, f"rows {rows[-1].id}", "upto"), _("the last row must reach 6"))
    for row, own in zip(rows, printed.rows, strict=True):
        here = (place, f"rows {row.id}")
        if bool(row.die) != bool(own.die):
            yield Fault((*here, "die"), mismatch("3 / 6" if own.die else 0, row.die))
        if row.times != own.times and table.id not in _MULTIPLIED:
            yield Fault((*here, "times"), _("it would do nothing for “{kind}”", kind=table.id))
        elif not row.times and table.id == "treasure":
            yield Fault((*here, "times"), _("it must be at least 1"))


def _ware(ware: Ware, frailest: int) -> Faults:
    place, effects = (f"ware {ware.id}", "effects"), ware.effects
    yield from shape_faults(effects, place, ware.kind, (), EFFECTS[ware.kind])
    if ware.only_for and ware.kind != "gear":
        yield Fault((place[0], "only_for"), _("it would do nothing for “{kind}”", kind=ware.kind))
    for skill, bonus in effects.bonus.items():
        if bonus < 1:
            yield Fault((*place, "bonus", skill), _("it must be at least 1"))
        if ware.kind == "consumable" and skill not in _AIDED:
            yield Fault((*place, "bonus"), mismatch(join(_AIDED, " / "), skill))
    if effects.hp < 0:
        yield Fault((*place, "hp"), _("it must be at least 1"))
    if effects.revives_with > frailest > 0:
        cause = _("the frailest character has only {hp} HP", hp=frailest)
        yield Fault((*place, "revives_with"), cause)


def _endless(content: Content, kin: Source, calling: Source) -> Faults:
    """Find a stage that such a character could neither win nor be hurt in, so it would never
    end.
    """
    born, numbers, rows = (kin.effects, calling.effects), content.numbers, content.rows
    gear = [ware for ware in content.ware if ware.kind == "gear"]
    worn = [*born, *(ware.effects for ware in gear if ware.only_for in ("", calling.id))]
    ward, armour = sum(one.ward for one in worn), sum(one.armour for one in worn)
    stages: dict[str, tuple[Skill, int, int]] = {
        "obstacles": ("obstacles", min(rows[row].die for row in _HAZARDS[:2]), ward),
        "traps": ("traps", min(rows[row].die for row in _HAZARDS[2:]), ward),
        "minions": ("battle", content.tables["minions"].rows[0].die, ward + armour),
        "boss": ("battle", content.tables["boss"].rows[0].die, ward + armour),
    }
    for table, (skill, die, guard) in stages.items():
        best = 6 + sum(one.bonus.get(skill, 0) for one in born)
        if any(
            best - penalty < content.tables[table].needs and die * times <= guard
            for penalty, times in ((0, 1), (numbers.epic_penalty, numbers.epic_damage))
        ):
            cause = _("“{table}” could go on for ever, with neither success nor harm", table=table)
            yield Fault(_pairing(kin, calling), cause)


def _pairing(kin: Source, calling: Source) -> tuple[str, ...]:
    return (f"kin {kin.id}" + (f" + hero_class {calling.id}" if calling.id else ""), "effects")


def _faults(content: Content, printed: Content) -> Faults:
    yield from limit_faults(content, limits(content, printed))
    yield from story_faults(content)
    yield from fixed_list_faults(("table",), content.table, printed.table)
    yield from feat_faults(content.feat, Counts._fields)
    yield from fixed_list_faults(("house_rule",), content.house_rule, printed.house_rule)
    for table, own in zip(content.table, printed.table, strict=False):
        yield from _table(table, own)
    yield from shared_id_faults(
        ("race", content.race), ("hero_class", content.hero_class), ("ware", content.ware)
    )
    yield from shared_id_faults(
        ("hazard", content.hazard),
        ("place", content.place),
        ("reason", content.reason),
        *(
            (f"faction {faction.id}: {part}", getattr(faction, part))
            for faction in content.faction
            for part in ("minions", "bosses", "places", "reasons")
        ),
    )
    yield from reserved_id_faults("faction", content.faction, (ROLL,))
    yield from reserved_id_faults("ware", content.ware, (HEALING,))
    yield from name_faults("hero_names", content.hero_names)
    yield from name_faults("pet_names", content.pet_names)
    for row in _HAZARDS:
        if all(hazard.row != row for hazard in content.hazard):
            yield Fault(("hazard",), _("none is left for “{what}”", what=row))
    for name, sources in (("kin", content.kin), ("hero_class", content.hero_class)):
        for one in sources:
            yield from shape_faults(
                one.effects, (f"{name} {one.id}", "effects"), name, (), EFFECTS["born"]
            )
    pet = Source("", printed.kin[0].name, printed.kin[0].about)  # it has no class
    pairs = list(product(content.kin, (*content.hero_class, pet)))
    health = [content.numbers.hp + kin.effects.hp + calling.effects.hp for kin, calling in pairs]
    if content.numbers.hp > 0 and min(health) < 1:
        place = _pairing(*pairs[health.index(min(health))])
        yield Fault((*place, "hp"), _("the frailest character has only {hp} HP", hp=min(health)))
    for ware in content.ware:
        yield from _ware(ware, min(health))


def _smoke_test(content: Content) -> Faults:
    pet = Source("", content.kin[0].name, content.kin[0].about)
    for kin, calling in product(content.kin, (*content.hero_class, pet)):
        yield from _endless(content, kin, calling)


PACK_SCHEMA = PackSchema(Content, _faults, _smoke_test)
