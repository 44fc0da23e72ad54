"""This is what shared code may ask about a campaign's adventures; see `engine.Adventures`."""

from __future__ import annotations

from itertools import chain, count

from attrs import evolve

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.text import Localized, _, fold, tidy_text
from dungeons_tui.games.dmd.adventures import generating
from dungeons_tui.games.dmd.adventures.adopting import Adopt
from dungeons_tui.games.dmd.adventures.preparing import revision as revision
from dungeons_tui.games.dmd.adventures.preparing import table as table
from dungeons_tui.games.dmd.adventures.revisions import Table
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import AdventureState, World

STYLES = {style: map_generator.STYLES[style] for style in generating.STOCKED}
SIDE_VIEW = "side"
LOCATION_STYLES: dict[str, Localized] = {
    **{str(key): name for key, name in map_generator.STYLES.items() if key != "rock"},
    SIDE_VIEW: Localized("No map", "Без карты"),
}

LONGEST_NAME = 60

step = Adopt


def _adventures(game: AnyGame, world: World) -> tuple[AdventureState, ...]:
    return world.adventures or (AdventureState(0, name=game.content.adventure.name),)


def names(game: AnyGame, world: World) -> list[Localized]:
    return [one.name for one in _adventures(game, world)]


def find(game: AnyGame, world: World, name: str) -> int:
    numbered = {str(number): one for number, one in enumerate(names(game, world), 1)}
    return _adventures(game, world)[int(look_up(name, numbered, _("Adventure"))) - 1].revision


def _name(adventure: Table) -> Localized:
    return PLAIN.read(adventure.get("name", ""), Localized)


def _spellings(name: Localized) -> set[str]:
    return {fold(one) for one in (name.en, name.ru) if one}


def namesake(game: AnyGame, world: World, given: Table) -> int | None:
    """Find the adventure that a table is a version of.

    An adventure is known by the name that it has, and by the one that it came with.
    """
    wanted = _spellings(_name(given))
    in_play_first = sorted(_adventures(game, world), key=lambda one: one.id != world.adventure)
    for one in in_play_first:
        if wanted & (_spellings(one.name) | _spellings(_name(table(game, one.id)))):
            return one.revision
    return None


def _book(game: AnyGame) -> Compendium:
    book: Compendium = (game.before_adventure or game).content.book
    return book


def _party(game: AnyGame, world: World) -> generating.Party:
    top, heroes = _book(game).top_level, world.party or world.heroes
    return generating.Party(min(top, max(one.level for one in heroes)), len(heroes))


def generated(game: AnyGame, world: World, style: str, seed: int) -> str:
    chosen = look_up(style, {str(key): name for key, name in STYLES.items()}, _("Style"))
    [known] = (one for one in STYLES if one == chosen)
    made = generating.adventure(_book(game), known, _party(game, world), seed)
    taken, name = names(game, world), made.name
    numbered = (Localized(f"{name.en} {n}", f"{name.ru} {n}") for n in count(2))
    made = evolve(made, name=next(one for one in chain([name], numbered) if one not in taken))
    text = revision(game, world, PLAIN.write(made), changes=None, at_the_table=False)
    assert text, "a new adventure is always a change"
    return text


def _tidy_name(typed: str) -> str:
    if len(name := tidy_text(typed)) > LONGEST_NAME:
        raise InvalidError(
            _("{what} must have from 1 to {limit} characters.", what=_("NAME"), limit=LONGEST_NAME)
        )
    return name


def with_location(game: AnyGame, world: World, style: str, name: str, seed: int) -> str:
    chosen, in_play = look_up(style, LOCATION_STYLES, _("Style")), game.in_use[0]
    known = next((one for one in map_generator.STYLES if one == chosen), None)
    adventure = PLAIN.read(table(game, in_play), Adventure)
    title = Localized(_tidy_name(name)) if tidy_text(name) else LOCATION_STYLES[chosen]
    key = edits.new_id(title, adventure.locations)
    here = generating.location(_book(game), key, title, known, _party(game, world), seed)
    longer = PLAIN.write(edits.with_location(adventure, here))
    text = revision(game, world, longer, changes=in_play, at_the_table=True, shown=key)
    assert text, "a new location is always a change"
    return text
