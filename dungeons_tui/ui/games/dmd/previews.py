"""Shows previews of the heroes and parties that are being made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.art import figure_of
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.portraits import Figure, line_up
from dungeons_tui.ui.toolkit.lines import Line, left_and_right, prose

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


@lru_cache(maxsize=64)
def _made(game: AnyGame, traits: tuple[str, ...]) -> tuple[View, Creature]:
    """Make the hero to be previewed.

    The scores are put in afterwards, so that an overspent hero can be looked at too.
    """
    calling, *scores, language = traits
    game = game.before_adventure or game  # a new hero, whatever level the adventure gives
    view = game.view(game.begin(Setup((f"Hero:{calling}::{language}",)), Dice()).state(), GM)
    stats = dict(zip(STATS, map(int, scores), strict=True))
    return view, evolve(view.world.heroes[0], stats=stats)


def hero_preview(
    app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
) -> list[Line]:
    (view, hero), book = _made(game, tuple(traits)), game.content.book
    left = characters.points_left(book, traits[1:-1])
    points = _("Points left: {left} of {points}", left=left, points=book.numbers.points)
    known = describe.names(book, (*hero.powers, *hero.traits))

    def body(column: int) -> list[Line]:
        return [
            *creature_info.stats(app, view, hero, column),
            [(app.say(points), "bad" if left < 0 else "good" if left else "quiet")],
            *creature_info.belongings(app, view, hero, column),
            *(
                creature_info.powers(app, view, hero, column)
                if height > 30
                else prose(app.say(known), column, "magic")
            ),
        ]

    return creature_info.portrait(app, view, hero, body, (width, height))


def figures(view: View) -> list[Figure]:
    return creature_info.party_figures(view)


def full_sheet(app: DrawingApp, view: View, who: int, width: int, height: int) -> list[Line]:
    return creature_info.sheet(app, view, view.world[who], width, height)


def party_preview(
    app: DrawingApp, game: AnyGame, heroes: Sequence[Sequence[str]], width: int, height: int
) -> list[Line]:
    say, width = app.say, min(width, 112)
    made = [(name, *_made(game, tuple(traits))) for name, *traits in heroes]
    pictures = (creature_info.picture_of(view, hero) for _name, view, hero in made)
    party = [figure_of(creature_info.ART, picture) for picture in pictures]
    lines = line_up(party, width, height - 2 * len(made) - (5 if height > 30 else 9), app.solid)
    for name, view, hero in made:
        calling = view.content.book.callings[hero.kind]
        left: Line = [(f"{name} ", "strong"), (say(calling.name), "quiet")]
        lines.append(left_and_right(left, [(say(_("{amount} HP", amount=hero.hp)), "good")], width))
        lines += prose("  " + say(calling.gist), width, "quiet", 2)
    return lines
