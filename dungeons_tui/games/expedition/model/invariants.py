"""Says what is true of every state that play can reach. A hand-edited save is held to the same."""

from __future__ import annotations

from collections.abc import Container, Iterator

import attrs

from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Record, parts_of
from dungeons_tui.engine.refusals import (
    impossible_value,
    invariant_problems,
    name_refusal,
    party_limit,
)
from dungeons_tui.engine.state import Scene, State
from dungeons_tui.engine.text import Text, _, join, tidy_text
from dungeons_tui.games.expedition.combat.rounds import Round
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import STAGES, Character, Party
from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.expedition.phases.town import Town
from dungeons_tui.games.expedition.rules.rolls import MayReroll, Roll, SecondRoll
from dungeons_tui.games.expedition.rules.stats import stats_of
from dungeons_tui.games.expedition.rules.tavern import Feast


def problems(content: Content, state: State[Party]) -> Iterator[Text]:
    party = state.world
    if len(state.scenes) != 1 or state.dice < 0:
        yield impossible_value("scenes")
        return
    if not party.heroes or len(party.living_heroes) > content.numbers.most_heroes:
        yield party_limit(content.numbers.most_heroes)
    yield from _unknown("house_rules", party.house_rules, [r.id for r in content.house_rule])
    yield from _unknown("chosen", party.chosen, content.rows)
    for at, one in enumerate(party.characters):
        if refusal := name_refusal(one.name, (other.name for other in party.characters[:at])):
            yield refusal
        yield from (join((one.name, problem), ": ") for problem in _character(content, party, one))
    yield from _trip(content, party, state.scenes[0])
    yield from _story(content, party)
    yield from _scene(content, party, state.scenes[0])


def _unknown(field: str, ids: tuple[str, ...], known: Container[str]) -> Iterator[Text]:
    for key in ids:
        if key not in known:
            yield _("“{field}” names “{word}”, which does not exist", field=field, word=key)


def _character(content: Content, party: Party, one: Character) -> Iterator[Text]:
    unknown = [
        *_unknown("race", (one.race,), content.races),
        *_unknown("hero_class", (one.hero_class,), [""] if one.role == "pet" else content.classes),
        *_unknown("items", one.items, content.items),
        *_unknown("upgrades", one.upgrades, content.upgrades),
    ]
    if unknown:
        yield from unknown
        return
    traits, spent = stats_of(content, one), one.spent
    owners = [0] if one.role == "hero" else [hero.id for hero in party.heroes]
    holds = {
        "id": 0 < one.id <= party.last_id and party[one.id] is one,
        "name": one.name == tidy_text(one.name),
        "hp": 0 <= one.hp <= traits.max_hp,
        "coins": one.coins == 0 or (one.coins > 0 and one.role == "hero"),
        "items": not (one.items and one.role == "pet"),
        "owner": one.owner in owners
        and (not one.owner or party.companion(one.owner, one.role) is one),
        "buried": not (one.buried and one.alive),
        "spent": 0 <= spent.spells <= traits.spells
        and 0 <= spent.prayers <= traits.prayers
        and 0 <= spent.touches <= traits.touches
        and 0 <= spent.rerolls <= traits.rerolls
        and all(spent.items.count(item) <= one.items.count(item) for item in spent.items),
    }
    yield from invariant_problems(holds)


def _trip(content: Content, party: Party, scene: Scene) -> Iterator[Text]:
    trip, phase = party.trip, scene.phase
    if trip.number or trip.away:
        yield from _unknown("faction", (trip.faction,), content.factions)
        scenery = (trip.place, trip.minions, trip.boss, trip.suggested_reason)
        yield from _unknown("trip", scenery, content.scenery)
    yield from _unknown("row", tuple(leg.row for leg in trip.legs if leg.row), content.rows)
    hazards = tuple(leg.hazard for leg in trip.legs if leg.hazard)
    yield from _unknown("hazard", hazards, content.scenery)
    stages = tuple(leg.stage for leg in trip.legs)
    if trip.away == (isinstance(phase, Town) or phase.over) or stages != STAGES[: len(stages)]:
        yield impossible_value("trip")
    elif trip.away:
        here = {"pathfinding": STAGES[:1], "halt": STAGES[:3]}.get(phase.kind, (phase.kind,))
        at_hazard = isinstance(phase, Round) and not isinstance(phase, Fight)
        if (
            not stages
            or stages[-1] not in here
            or (at_hazard and not (trip.legs[-1].hazard and trip.legs[-1].row))
        ):
            yield impossible_value("legs")


def _story(content: Content, party: Party) -> Iterator[Text]:
    trip = party.trip
    yield from _unknown("twists", trip.twists, content.twists)
    yield from _unknown("job", (trip.job,) if trip.job else (), content.jobs)
    if trip.number:
        yield from _unknown("place", (trip.place,), content.places)
        yield from _unknown("boss", (trip.boss,), content.bosses)
    places = (*(one.place for one in party.met.values()), *(one.place for one in party.graves))
    yield from _unknown("place", tuple(filter(None, places)), content.places)
    yield from _unknown("met", tuple(party.met), content.bosses)
    holds = {
        "tale": all(told.is_valid(content) for told in trip.tale),
        "met": all(one.place for one in party.met.values()),
        "graves": all(one.place or not one.killer for one in party.graves),
        "board": not (party.board and trip.away)
        and all(
            quest.job in content.jobs
            and quest.faction in content.factions
            and quest.boss in content.bosses
            and quest.place in content.places
            and {quest.minions, quest.reason} <= content.scenery.keys()
            for quest in party.board
        ),
    }
    yield from invariant_problems(holds)


def _scene(content: Content, party: Party, scene: Scene) -> Iterator[Text]:
    phase = scene.phase
    living, questions = {one.id for one in party.living}, scene.questions
    rolled = phase.rolled if isinstance(phase, Round) and not questions else ()
    rescuer = any(one.role == "ally" for one in party.living)
    holds = {
        "wounds": not isinstance(phase, Fight)
        or (0 <= phase.wounds <= phase.needed and phase.round > 0),
        "rolled": not rolled or living - set(rolled),  # or nobody could move
        "agenda": questions or not scene.agenda,
        "questions": sum(isinstance(one, DieWanted) for one in questions) <= 1
        and all(one.who in living for one in questions if isinstance(one, Feast)),
        "hp": any(hero.hp for hero in party.heroes) or rescuer or phase.over or questions,
    }
    yield from invariant_problems(holds)
    for record in (*scene.agenda, *scene.questions):
        if not all(_is_valid(content, party, part) for part in parts_of(record)):
            yield impossible_value(record.kind)


def _is_valid(content: Content, party: Party, record: Record) -> bool:
    """Tell whether a waiting step or question speaks only of characters and things that exist."""
    if isinstance(record, MayReroll | SecondRoll) and not isinstance(record.roll, Roll):
        return False
    ids = [one.id for one in party.characters]
    for field in attrs.fields(type(record)):  # type: ignore[arg-type]
        value = getattr(record, field.name)
        if field.name in ("who", "target", "body") and value not in ids:
            return False
        if field.name in ("face", "die") and not 1 <= value <= 6:
            return False
        if field.name == "sides" and not 1 <= value <= max(6, len(content.faction)):
            return False
        if field.name == "item" and value and value not in content.items:
            return False
    return True
