"""Draws what stands in place of the map: the Surface, a monster or the ending."""

from __future__ import annotations

from itertools import chain

from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.state import foe
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.rules.rumours import rumours_heard
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.portraits import largest
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, centre, centre_vertically, prose
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.sprites import lines_of

_COLUMN = 100  # the longest line that is still easy to read


def _sprite(context: DrawContext, name: str, words: int) -> list[Line]:
    """Draw a picture as large as fits above so many lines of words."""
    return lines_of(
        largest(figure_of(FIGURES, name), context.width, context.height - words), context.solid
    )


def _panel(context: DrawContext, lines: list[Line], title: Text, caption: Text = "") -> Panel:
    centred = [centre(line, context.width) for line in lines]
    return Panel(
        centre_vertically(centred, context.height), context.say(title), context.say(caption)
    )


def surface_or_ending(context: DrawContext, view: View, summary: Summary) -> Panel:
    phase = view.phase
    art = _sprite(context, phase.ending if isinstance(phase, Ending) else "surface", 7)
    words = _("Score: {score}", score=summary.score) if phase.over else summary.situation
    heard, width = [] if phase.over else rumours_heard(view), min(context.width, _COLUMN)
    above = [*art, []] if context.large or len(heard) < 3 else []  # more rumours need its room
    lines = [*above, *prose(context.say(words), context.width, "gold")]
    told = [prose(context.say(rumour), width, "magic") for rumour in heard]
    while told and len(lines) + sum(map(len, told)) > context.height:
        del told[len(told) > 1]  # the oldest rumour goes first, and the keeper's strength last
    return _panel(context, [*lines, *chain.from_iterable(told)], phase.title)


def monster_preview(context: DrawContext, view: View) -> Panel:
    """Draw the monster ahead, on which it depends whether initiative is worth a point of Luck."""
    monster = foe(view)
    facts = context.say(join(monster_facts(view.content, monster), "; "))
    lines = [*_sprite(context, monster.picture, 6), *prose(facts, min(context.width, _COLUMN))]
    return _panel(context, lines, monster.name)
