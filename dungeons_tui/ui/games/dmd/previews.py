"""Previews of the heroes and parties that are being made."""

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
from dungeons_tui.ui.art import row_of
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.toolkit.lines import Line, left_and_right, prose

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


@lru_cache(maxsize=64)
def _made(game: AnyGame, traits: tuple[str, ...]) -> tuple[View, Creature]:
    """The scores are put in afterwards, so that an overspent hero can be looked at too."""
    calling, *scores, language = traits
    game = game.before_adventure or game  # a new hero, whatever level the adventure gives
    view = game.view(game.begin(Setup((f"Hero:{calling}::{language}",)), Dice()).state(), GM)
    stats = dict(zip(STATS, map(int, scores), strict=True))
    return view, evolve(view.world.heroes[0], stats=stats)


def hero_preview(
    app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
) -> list[Line]:
    (view, hero), width, book = _made(game, tuple(traits)), min(width, 80), game.content.book
    left = characters.points_left(book, traits[1:-1])
    points = _("Points left: {left} of {points}", left=left, points=book.numbers.points)
    known = describe.names(book, (*hero.powers, *hero.traits))
    return [
        *creature_info.portrait(app, view, hero, width, height > 30),
        *creature_info.stats(app, view, hero, width),
        [(app.say(points), "bad" if left < 0 else "good" if left else "quiet")],
        *creature_info.belongings(app, view, hero, width),
        *(
            creature_info.powers(app, view, hero, width)
            if height > 30
            else prose(app.say(known), width, "magic")
        ),
    ]


def party_preview(
    app: DrawingApp, game: AnyGame, heroes: Sequence[Sequence[str]], width: int, height: int
) -> list[Line]:
    say, width, large = app.say, min(width, 84), height > 30
    made = [(name, *_made(game, tuple(traits))) for name, *traits in heroes]
    figures = tuple((creature_info.picture_of(view, hero), "") for _name, view, hero in made)
    lines = list(row_of(creature_info.ART, figures, width, 8 if large else 4, large, app.solid))
    for name, view, hero in made:
        calling = view.content.book.callings[hero.kind]
        left: Line = [(f"{name} ", "strong"), (say(calling.name), "quiet")]
        lines.append(left_and_right(left, [(say(_("{amount} HP", amount=hero.hp)), "good")], width))
        lines += prose("  " + say(calling.gist), width, "quiet", 2)
    return lines
