"""This reports the party and its progress, in the shape that all games use."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.reports import Member, Summary
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.gm.checks import describe_check
from dungeons_tui.games.dmd.gm.hazards import describe_hazard
from dungeons_tui.games.dmd.gm.rulings import describe_request, describe_waiting
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import SIDES, STATS
from dungeons_tui.games.dmd.model.world import Creature, View, carried, key_of, knows, plays
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.text import describe

_HEALTH = (_("unconscious"), _("near collapse"), _("bloodied"), _("scratched"), _("unharmed"))


def health(view: View, one: Creature) -> Text:
    if one.dead:
        return _("dead", who=one.label)
    if knows(view, one) and one.hp:
        return f"{one.hp}/{one.max_hp}"
    return _HEALTH[one.hp]


def conditions(view: View, one: Creature) -> Iterator[Text]:
    states = ((one.hidden, _("hidden")), (one.fled, _("fled")), (one.prone, _("prone")))
    yield from (name for holds, name in states if holds)
    for timed in one.effects:
        yield join((view.content.book.name(timed.effect), timed.rounds or ""), " ")


def _facts(view: View, one: Creature) -> dict[str, object]:
    book = view.content.book
    facts: dict[str, object] = {
        "location": one.place,
        "at": list(one.at) if min(one.at) >= 0 else None,
        "side": one.side,
        "prone": one.prone,
        "dead": one.dead,
        "fled": one.fled,
        "hand": one.hand or None,
        "worn": list(one.worn),
        "items": list(one.pack),
        "effects": [timed.effect for timed in one.effects],
    }
    if not knows(view, one):
        return facts
    return facts | {
        "hp": one.hp,
        "max_hp": one.max_hp,
        "level": one.level,
        "gold": one.coins,
        "mana": one.mana,
        "max_mana": one.max_mana,
        "defence": stats.defence(book, one),
        "speed": stats.speed(book, one),
        **{str(stat): one.score(stat) for stat in STATS},
        "languages": list(one.languages),
        "powers": list(one.powers),
        "counters": {counter.name: [counter.value, counter.most] for counter in one.counters},
    }


def calling_and_level(book: Compendium, one: Creature, bearer: Text) -> Text:
    """Say what a hero is. `bearer` is the name by which the hero's gender is known."""
    calling = book.name(one.kind)
    return _("{calling}, level {level}", calling=calling, level=one.level, bearer=bearer)


def member(view: View, one: Creature) -> Member:
    book = view.content.book
    mana = _("mana {mana}/{most}", mana=one.mana, most=one.max_mana) if one.max_mana else ""
    return Member(
        one.id,
        one.name.en,
        calling_and_level(book, one, one.name.en),
        one.hp,
        one.max_hp,
        notes=(describe.coins(one.coins), *([mana] if mana else []), *conditions(view, one)),
        goods=tuple(map(book.name, dict.fromkeys(carried(one)))),
        facts={"calling": one.kind, **_facts(view, one)},
        fallen=health(view, one),
    )


def turn_left(view: View) -> Text:
    fight = view.world.fight
    one = view.world.find(fight.turn)
    if one is None or not plays(view, one):
        return ""
    bonus = fight.bonus and stats.has_bonus_action(view.content.book, one)
    metres = _("{metres} m", metres=fight.movement)
    return join((_("action") if fight.action else "", _("bonus") if bonus else "", metres))


def _situation(view: View) -> Text:
    world = view.world
    name = view.content.location(world.stage).name
    if not world.fighting:
        return join((name, "."), "")
    turn = world.label(world.fight.turn) if world.fight.turn else _("GM")
    return _(
        "{place}, round {round}. To act: {turn}.",
        place=name,
        round=world.fight.round,
        turn=join((turn, turn_left(view)), " · ") if turn_left(view) else turn,
    )


def _map_and_creatures(view: View) -> Iterator[Text]:
    world, here = view.world, view.content.location(view.world.stage)
    there = world.inside(world.stage)
    if here.rows:
        rows = [list(row) for row in grid_of(view, here.id).rows]
        marks = [*((s.at, "&") for s in here.structure), *((way.at, "»") for way in here.exit)]
        marks += (
            (o.at, "@" if o.hero else "N" if o.side == "allies" else "E") for o in there if o.hp
        )
        for (x, y), sign in marks:
            rows[y][x] = sign
        yield from (f"{y:>3} {''.join(row)}" for y, row in enumerate(rows) if set(row) != {"?"})
    else:
        yield here.about
    for one in there:
        at = key_of(one.at) if here.rows else ""
        yield join((one.label, at, SIDES[one.side], health(view, one), *conditions(view, one)))
    yield from describe_waiting(view)


def summarise(view: View) -> Summary:
    world, phase, adventure = view.world, view.phase, view.content.adventure
    worth = sum(10 * one.level + one.coins for one in world.party)
    return Summary(
        progress=join((adventure.name, phase.title), " · "),
        situation=_situation(view),
        members=tuple(member(view, one) for one in world.heroes),
        ending=phase.ending,
        score=worth + 100 * (phase.ending == "victory"),
    )


def details(view: View) -> tuple[list[Text], dict[str, object]]:
    world, fight = view.world, view.world.fight
    npcs = [one for one in world.inside(world.stage) if not one.hero]
    facts: dict[str, object] = {
        "location": world.stage,
        "npcs": [{"name": o.label, "health": health(view, o), **_facts(view, o)} for o in npcs],
        "requests": [describe_request(view, request) for request in world.requests],
        "asked": [describe_check(view, check) for check in world.asked],
        "hazards": [describe_hazard(one) for one in world.fight.hazards],
    }
    if world.fighting:
        facts["battle"] = {
            "round": fight.round,
            "turn": world.label(fight.turn) if fight.turn else None,
            "order": [one.label for one in turns.turn_order(world)],
            "action": fight.action,
            "bonus": fight.bonus,
            "movement": fight.movement,
        }
    return list(_map_and_creatures(view)), facts
