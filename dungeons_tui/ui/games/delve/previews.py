"""Shows previews of the heroes and parties that are being made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import join
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.ui.games.delve.map.looks import TONES
from dungeons_tui.ui.games.delve.sheet import dice_rows, figure, goods, particulars, portrait
from dungeons_tui.ui.games.delve.sheet import full_sheet as full_sheet
from dungeons_tui.ui.portraits import Figure, line_up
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
    view = _begun(game, tuple(traits))
    [hero] = view.world.heroes
    rolls = join(
        (join((name, dice), " ") for name, dice, _sides in dice_rows(view, hero) if dice), " · "
    )

    def in_brief(column: int) -> list[Line]:
        return [
            *goods(app.say, view.content, hero, column),
            *prose(app.say(rolls), column, "quiet"),
        ]

    in_full = partial(particulars, app.say, view, hero)
    return portrait(app, view, hero, in_full if height > 30 else in_brief, (width, height))


def figures(view: View) -> list[Figure]:
    return list(map(figure, view.world.heroes))


def party_preview(
    app: DrawingApp, game: AnyGame, heroes: Sequence[Sequence[str]], width: int, height: int
) -> list[Line]:
    say, width = app.say, min(width, 112)
    made = [(name, _begun(game, tuple(traits)).world.heroes[0]) for name, *traits in heroes]
    room = height - 2 * len(made) - (5 if height > 30 else 9)
    lines = line_up([figure(hero) for _name, hero in made], width, room, app.solid)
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
