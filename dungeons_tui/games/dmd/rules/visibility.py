"""This builds each seat's view. A player's starts from nothing, so a new field stays secret."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import frozen

from dungeons_tui.engine import state
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Question, Step
from dungeons_tui.engine.state import Seat
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.adventures import switching
from dungeons_tui.games.dmd.combat import secret_turns
from dungeons_tui.games.dmd.combat.setup import Begin
from dungeons_tui.games.dmd.gm import hazards
from dungeons_tui.games.dmd.gm.checks import AskCheck
from dungeons_tui.games.dmd.map import fog, tiles, traps
from dungeons_tui.games.dmd.map.grid import changed as redrawn
from dungeons_tui.games.dmd.map.movement import exit_name
from dungeons_tui.games.dmd.model import world as model_world
from dungeons_tui.games.dmd.model.adventure import (
    NOWHERE,
    Adventure,
    Exit,
    Location,
    Lock,
    Structure,
    Trap,
)
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, Compendium, Entries, Item, Recipe
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.notebook import Page
from dungeons_tui.games.dmd.model.world import (
    AdventureState,
    AskedCheck,
    Content,
    Creature,
    Fight,
    Site,
    View,
    World,
    plays,
)
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.rules.free_rolls import OpenRoll, Roll
from dungeons_tui.games.dmd.story import triggers
from dungeons_tui.games.dmd.story.requests import Rely
from dungeons_tui.games.dmd.story.scenes import Choosing, Trial
from dungeons_tui.games.dmd.text.arguments import creatures_named

GRADES = 4  # of health, which players see in place of an NPC's HP

_OWN_REQUESTS = ("try", "travel", "battle")  # those that a player is shown
_DISGUISED = str.maketrans({tiles.LOCKED: tiles.DOOR, tiles.SECRET: tiles.WALL})


def with_hints(truth: View) -> View:
    """Returns the whole truth, and which things have a scene waiting."""
    world, places = truth.world, {one.place for one in truth.world.party} | {truth.world.stage}
    barred = (
        (place, way.to)
        for place in places
        for way in truth.content.location(place).exit
        if not triggers.allowed(world, way)
    )
    content = evolve(
        truth.content,
        fresh=frozenset(() if world.fighting else (k for p in places for k in _fresh(truth, p))),
        barred=frozenset(barred),
        in_sight={p: fog.in_sight(truth, p) for p in places if truth.content.location(p).map},
    )
    return evolve(truth, content=content)


def for_the_gm(truth: View) -> View:
    """Returns the GM's view, which lacks only the notes of other seats."""
    world = truth.world
    writings = tuple(page for page in world.writings if page.is_for(truth.seat))
    if len(writings) < len(world.writings):
        truth = evolve(truth, world=evolve(world, writings=writings))
    return with_hints(truth)


def _fresh(truth: View, place: str) -> Iterator[str]:
    def has_news(on: str, subject: str) -> bool:
        scene = triggers.triggered_scene(truth, on, place, (subject,))
        return triggers.leads_to_something_new(truth, scene)

    if triggers.attempts(truth, place):
        yield triggers.attempt_key(place)
    for one in truth.world.inside(place):
        if one.tag and one.side == "allies" and has_news("talk", one.tag):
            yield f"#{one.id}"
    for thing in truth.content.location(place).structure:
        unexamined = triggers.examined_key(place, thing.id) not in truth.world.played
        if unexamined or has_news("use", thing.id):
            yield thing.id


@per_record
def _as_seen_by_players(one: Creature, book: Compendium) -> Creature:
    """Returns an NPC with only what players can tell by looking at it."""
    kind = book.kinds.get(one.kind) if one.nameless or one.disclosed else None
    searched = one.sized_up or not one.hp
    seen = Creature(
        one.id,
        one.name,
        hp=GRADES if one.hp == one.max_hp else -(-one.hp * (GRADES - 1) // one.max_hp),
        max_hp=GRADES,
        defence=0,
        kind=kind.id if kind else "",
        place=one.place,
        at=one.at,
        side=one.side,
        affinities={key: one.affinities[key] for key in one.learnt if key in one.affinities},
        hand=one.hand,
        worn=one.worn,
        pack=one.pack if searched else (),
        coins=one.coins if searched else 0,
        effects=tuple(evolve(timed, until=0) for timed in one.effects),
        initiative=one.initiative,
        prone=one.prone,
        dead=one.dead,
        about=kind.about if kind and one.about == NO_TEXT else one.about,
        sells=one.sells,
        bystander=one.bystander and one.side == "enemies",
        follows=one.follows,
        nameless=one.nameless,
        number=one.number,
        alias=one.alias,
        disclosed=one.disclosed,
        sized_up=one.sized_up,
        studied_by=one.studied_by,
    )
    if not one.disclosed:
        return seen
    return evolve(one, tag="", kind=seen.kind, about=seen.about, bystander=seen.bystander)


@lru_cache(maxsize=1024)
def _masked_row(row: str, seen: str) -> str:
    bits = f"{int(seen, 16):0{len(row)}b}"[::-1]
    signs = zip(row.translate(_DISGUISED), bits, strict=False)
    return "".join([sign if bit == "1" else tiles.UNKNOWN for sign, bit in signs])


def _known_location(truth: View, place: str) -> Location:
    here, site = truth.content.location(place), truth.world.site(place)
    rows = redrawn(here.rows, site.recalled.items())

    def known(cell: Cell) -> bool:
        key = model_world.key_of(cell)
        revised_unseen = key in site.recalled and key not in site.cells
        return not rows or (fog.has(site.seen, cell) and not revised_unseen)

    # Of a lock that it has tried, the party knows whether it has the key.
    keys = {key for hero in truth.world.party for key in model_world.carried(hero)}
    tried = (one for one in here.lock if rows and rows[one.at[1]][one.at[0]] == tiles.TRIED)
    return Location(
        here.id,
        here.name,
        here.about,
        "\n".join(map(_masked_row, rows, site.seen or ("0",) * len(rows))),
        here.picture,
        here.colours,
        here.image,
        sight=here.sight,
        comfort=here.comfort or site.comfort,
        exit=tuple(_known_exit(truth, place, way) for way in here.exit if known(way.at)),
        structure=tuple(
            Structure(one.id, one.name, one.at, sign=one.sign, solid=one.solid)
            for one in here.structure
            if known(one.at)
        ),
        lock=tuple(Lock(one.at, one.key) for one in tried if one.key in keys),
        trap=tuple(
            Trap(one.name, one.at, hidden=False)
            for one in traps.armed(truth, place)
            if traps.is_known(truth, place, one) and known(one.at)
        ),
    )


def _known_exit(truth: View, place: str, way: Exit) -> Exit:
    barred = (place, way.to) in truth.content.barred
    return Exit(way.to, way.at, exit_name(truth, way), barred=way.barred if barred else NO_TEXT)


def _known_adventure(truth: View, places: list[str]) -> Adventure:
    adventure = truth.content.adventure
    known = {place: _known_location(truth, place) for place in places}
    visited = (*(one.place for one in truth.world.heroes), truth.world.fight.origin)
    for place in filter(None, visited):
        there = truth.content.location(place)
        comfort = there.comfort or truth.world.site(place).comfort
        known.setdefault(place, Location(there.id, there.name, comfort=comfort))
    for way in [way for place in places for way in known[place].exit]:
        known.setdefault(way.to, Location(way.to, way.name))
    return Adventure(
        adventure.format,
        adventure.name,
        tuple(known.values()),
        adventure.about,
        difficulty=adventure.difficulty,
    )


def _known_world(truth: View, seat: Seat, places: list[str]) -> World:
    world, book = secret_turns.with_public_turn(truth.world), truth.content.book
    npcs = {one.id for place in places for one in fog.visible(truth, place)}
    creatures = tuple(
        (one if one.place in places else evolve(one, at=NOWHERE))
        if one.hero
        else _as_seen_by_players(
            evolve(one, disclosed=True) if one.id in seat.heroes else one, book
        )
        for one in world.creatures
        if one.hero or one.id in npcs or (one.id in seat.heroes and one.place in places)
    )
    ids, fight = {one.id for one in creatures}, world.fight
    order = tuple(who for who in fight.order if who in ids)
    turn = secret_turns.apparent_turn(world, ids)
    shown = Fight(fight.place, fight.origin, fight.first, order, (), fight.round, turn)
    if fight.hazards:
        shown = evolve(shown, hazards=hazards.known_hazards(world, ids))
    if fight.turn in ids and plays(truth, world[fight.turn]):
        shown = evolve(shown, action=fight.action, bonus=fight.bonus, movement=fight.movement)
    sites = {
        place: Site(
            site.visits,
            piles=tuple(p for p in site.piles if p.seen and place in places and _in(site, p.at)),
            tried=site.tried,
        )
        for place, site in world.sites.items()
        if site.visits or place in places
    }
    return World(
        creatures,
        sites,
        world.stage if world.stage in places else places[0],
        next_id=0,
        fight=shown,
        requests=tuple(
            r for r in world.requests if r.what in _OWN_REQUESTS and r.who in seat.heroes
        ),
        asked=tuple(_known_check(one) for one in world.asked if seat.runs(one.who)),
        allowed=world.allowed,
        inventions=_seen_inventions(world, creatures, sites.values()),
        resting=world.resting,
        notebook=_known_pages(world.notebook, seat),
        writings=_known_pages(world.writings, seat),
        adventure=world.adventure,
        adventures=_known_adventures(truth) if seat.role == "party" else (),
    )


def _known_adventures(truth: View) -> tuple[AdventureState, ...]:
    return tuple(
        AdventureState(one.id, name=one.name, ending=one.ending, places=one.places)
        for one in switching.adventures_of(truth)
    )


def _known_check(check: AskedCheck) -> AskedCheck:
    return evolve(check, difficulty=None) if "hidden" in check.how else check


def _seen_inventions(
    world: World, seen: Iterable[Creature], sites: Iterable[Site]
) -> tuple[Item, ...]:
    if not world.inventions:
        return ()
    keys = {key for one in seen for key in (*model_world.carried(one), *one.sells)}
    keys.update(key for site in sites for pile in site.piles for key in pile.items)
    return tuple(item for item in world.inventions if item.id in keys)


@per_record
def _with_items(book: Compendium, items: tuple[Item, ...]) -> Compendium:
    return book.extended(Entries(item=items))


def _known_pages(pages: tuple[Page, ...], seat: Seat) -> tuple[Page, ...]:
    return tuple(_as_read_by_players(page) for page in pages if page.is_for(seat))


@per_record
def _as_read_by_players(page: Page) -> Page:
    """Leaves out the author's id for it, and who else has read it."""
    return evolve(page, readers=None, source="")


def _in(site: Site, cell: Cell) -> bool:
    return cell == NOWHERE or fog.has(site.seen, cell)


@frozen
class Rolling(Step):
    """In a player's view this replaces a step that waits for a real die and may hold a secret."""

    heroes: tuple[int, ...] = ()
    why: Text = ""

    def actors(self, view: View) -> tuple[int, ...]:
        return self.heroes

    def reason(self, view: View) -> Text:
        return self.why


def _known_question(question: Question, view: View) -> Question:
    if isinstance(question, Choosing):
        return evolve(question, scene="")
    if not isinstance(question, DieWanted):
        return question
    return DieWanted(_known_roll(question.step, view), question.sides)


def _known_roll(step: Step, view: View) -> Rolling:
    """Describes a waiting roll to a player. Only a hero's open roll says what it is for."""
    if isinstance(step, Roll) and not step.secret:
        return Rolling(view.seat.heroes[:1], step.label(view))
    if isinstance(step, Rely | OpenRoll):
        return Rolling(step.actors(view), step.reason(view))
    secret = isinstance(step, AskCheck) and "secret" in step.how
    if isinstance(step, AskCheck | Act | Trial) and not secret:
        roller = view.world.find(step.who)
        if roller and roller.hero:
            named = creatures_named(step) if isinstance(step, Act) else ()
            all_seen = all(map(view.world.find, named))
            return Rolling((roller.id,), step.reason(view) if all_seen else "")
    if isinstance(step, Begin):
        return Rolling(why=step.reason(view))
    return Rolling(why=_("For an NPC or the GM."))


def _discovered(world: World, recipe: Recipe, adventure: Adventure) -> bool:
    """Says whether the party has a recipe's product, or an ingredient and all the rare ones."""
    held = {key for one in world.heroes for key in model_world.carried(one)}
    rare = {item.id for item in adventure.item}.intersection(recipe.needs)
    some = not recipe.needs or not held.isdisjoint(recipe.needs)
    return recipe.makes in held or (some and rare <= held)


@per_record
def _without_recipes(book: Compendium, secret: tuple[Recipe, ...]) -> Compendium:
    return evolve(book, recipe=tuple(one for one in book.recipe if one not in secret))


def _known_book(truth: View, book: Compendium) -> Compendium:
    """Leaves out those of the adventure's recipes that the party has not discovered."""
    adventure = truth.content.adventure
    secret = tuple(one for one in adventure.recipe if not _discovered(truth.world, one, adventure))
    return _without_recipes(book, secret) if secret else book


def for_players(truth: View, book: Compendium) -> View:
    """Returns a player's view. `book` is the compendium without the adventure's creatures."""
    seat, world, truth = truth.seat, truth.world, with_hints(truth)
    own = [one for one in world.heroes if seat.role != "player" or one.id in seat.heroes]
    eyes = [one for one in own if not one.dead] or world.party or world.heroes  # the dead watch
    places = list(dict.fromkeys(one.place for one in eyes))
    known, adventure = _known_world(truth, seat, places), _known_adventure(truth, places)
    things = {one.id for here in adventure.location for one in here.structure}
    ways = {(here.id, way.to) for here in adventure.location for way in here.exit}
    if seat.role == "party":
        things.update(map(triggers.attempt_key, places))
    content = Content(
        _known_book(truth, _with_items(book, known.inventions) if known.inventions else book),
        adventure,
        truth.content.fresh & {*things, *(f"#{one.id}" for one in known.creatures)},
        truth.content.barred & ways,
        {place: mask for place, mask in truth.content.in_sight.items() if place in places},
    )
    view = state.View(seat, content, known, truth.phase, truth.questions)
    return evolve(view, questions=tuple(_known_question(one, view) for one in truth.questions))
