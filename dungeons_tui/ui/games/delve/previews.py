"""Previews of the heroes and parties that are being made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import join
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.ui.art import row_of
from dungeons_tui.ui.games.delve.map.looks import TONES
from dungeons_tui.ui.games.delve.sheet import ART, dice_rows, goods, portrait
from dungeons_tui.ui.toolkit.lines import Line, bar, left_and_right, prose

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


@lru_cache(maxsize=32)
def _begun(game: AnyGame, traits: tuple[str, ...]) -> View:
    """Begin a campaign with this one hero, only to look at the hero."""
    parts = ("Hero", *traits[: len(game.party.options().traits)], "")
    return game.view(game.begin(Setup((game.party.hero_spec(parts),)), Dice()).state(), PARTY)


def hero_preview(
    app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
) -> list[Line]:
    view, width = _begun(game, tuple(traits)), min(width, 80)
    [hero] = view.world.heroes
    rolls = join(
        (join((name, dice), " ") for name, dice, _sides in dice_rows(view, hero) if dice), " · "
    )
    return [
        *portrait(app, view, hero, width, height),
        *goods(app.say, view.content, hero, width),
        *prose(app.say(rolls), width, "quiet"),
    ]


def party_preview(
    app: DrawingApp, game: AnyGame, heroes: Sequence[Sequence[str]], width: int, height: int
) -> list[Line]:
    say, width, large = app.say, min(width, 84), height > 30
    made = [(name, _begun(game, tuple(traits)).world.heroes[0]) for name, *traits in heroes]
    callings = tuple((hero.calling, "") for _name, hero in made)
    lines = list(row_of(ART, callings, width, 8 if large else 4, large, app.solid))
    for name, hero in made:
        left: Line = [
            (hero.glyph, TONES[hero.colour]),
            (f" {name} ", "strong"),
            (say(game.content.names[hero.calling]), "quiet"),
        ]
        lines.append(
            left_and_right(
                left, [*bar(hero.hp, hero.hp, hero.hp), (f" {hero.hp:>2}", "plain")], width
            )
        )
        kit = (*(item.id for item in hero.items), *hero.spells)
        lines += prose("  " + say(join(game.content.names[key] for key in kit)), width, "quiet", 2)
    return lines
