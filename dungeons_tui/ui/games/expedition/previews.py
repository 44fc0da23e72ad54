"""Shows previews of the heroes and parties that are being made."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.rules.heroes import newcomer
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.ui.games.expedition.figures import figure
from dungeons_tui.ui.games.expedition.sheet import full_sheet as full_sheet
from dungeons_tui.ui.games.expedition.sheet import party_chances, portrait, skill_table
from dungeons_tui.ui.portraits import Figure, line_up
from dungeons_tui.ui.toolkit.lines import Line, bar, left_and_right

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


def _made(game: AnyGame, name: str, traits: Sequence[str]) -> Character:
    """Make a character to preview: a hero, or a pet if it has no class."""
    race, *hero_class = traits
    return newcomer(game.content, name, race, "".join(hero_class), "hero" if hero_class else "pet")


def hero_preview(
    app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
) -> list[Line]:
    one = _made(game, "", traits)
    chances = partial(skill_table, app.say, game.content, one)
    return portrait(app, game.content, one, (), chances, (width, height))


def figures(view: View) -> list[Figure]:
    return [figure(one) for one in view.world.characters if one.role == "hero"]


def party_preview(
    app: DrawingApp, game: AnyGame, heroes: Sequence[Sequence[str]], width: int, height: int
) -> list[Line]:
    party, width = [_made(game, name, traits) for name, *traits in heroes], min(width, 112)
    lines = line_up(list(map(figure, party)), width, height - len(party) - 13, app.solid)
    for one in party:
        kind = app.say(describe.description(game.content, one))
        health = [*bar(one.hp, one.hp, one.hp), (f" {one.hp}", "plain")]
        lines.append(left_and_right([(one.name + " ", "strong"), (kind, "quiet")], health, width))
    return lines + party_chances(app.say, game.content, party, width)
