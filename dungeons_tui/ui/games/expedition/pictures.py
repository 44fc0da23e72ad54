"""Shows the picture at the top of the table: the town, the journey, a fight or the ending."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import STAGES, Character, Leg, View
from dungeons_tui.games.expedition.phases.fight import Boss, Fight
from dungeons_tui.games.expedition.phases.halt import Halt
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.ui.art import drawn, in_a_row, places_in_a_row, row_of
from dungeons_tui.ui.games.expedition.figures import ART, figure
from dungeons_tui.ui.screens.play.playback.cues import FOE, flash
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import (
    Line,
    Span,
    bar,
    cell_len,
    centre,
    fit,
    overwritten,
    prose,
    side_by_side,
    width_of,
)

_STOPS = ("town", "wilds", "traps", "horde", "lair", "treasure")
_BUILDINGS: dict[str, Text] = {
    "shop": _("Shop"),
    "tavern": _("Tavern"),
    "den": _("Dice den"),
    "alley": _("Back alley"),
    "gate": _("Gate"),
}
_SEVERITY: dict[str, Text] = {
    "deadly-obstacle": _("deadly"),
    "deadly-traps": _("deadly"),
    "minor-obstacle": _("minor"),
    "ordinary-traps": _("ordinary"),
}


def boss_picture(content: Content, faction: str, boss: str) -> str:
    """Name a Boss's picture. One from a pack may borrow that of its faction's first."""
    return f"boss-{content.bosses[boss].picture or content.factions[faction].bosses[0].picture}"


def _party(
    party: Sequence[Character],
    marks: Mapping[str, Span],
    context: DrawContext,
    width: int,
    rows: int,
) -> list[Line]:
    """Draw the party. A blow colours its target, and its number stands above."""
    figures = tuple((figure(one)(context.large), flash(marks, one.name)) for one in party)
    lines, size = list(in_a_row(figures, width, rows, context.solid)), len(figures[0][0][0])
    for left, one in zip(places_in_a_row(len(party), size, width), party, strict=True):
        if mark := marks.get(one.name):
            top = max(0, rows - (len(figure(one)(context.large)) + 1) // 2 - 1)
            lines[top] = overwritten(lines[top], left + size // 2 - 2, (f" {mark[0]} ", mark[1]))
    return lines


def _cells(texts: Sequence[Line], step: int, width: int) -> Line:
    return centre([span for text in texts for span in fit(centre(text, step), step)], width)


def town(context: DrawContext, lit: str, situation: Text) -> list[Line]:
    """Draw the town. The building of the highlighted choice has its name marked."""
    say, width, large = context.say, context.width, context.large
    step, names = min(width // len(_BUILDINGS), 30), tuple((name, "") for name in _BUILDINGS)
    art = row_of(ART, names, width, 12 if large else 4, large, context.solid, step)
    signs: list[Line] = [
        [(f"[{say(sign)}]", "title") if name == lit else (say(sign), "quiet")]
        for name, sign in _BUILDINGS.items()
    ]
    return [*art, _cells(signs, step, width), [], centre([(say(situation), "plain")], width)]


def _step(width: int) -> int:
    """Return the cells that each stop of the journey takes."""
    return min(width // len(_STOPS), 26)


def _road(say: Translator, view: View, width: int) -> Line:
    """Draw the stages by name, joined by a road that is solid as far as the party has come."""
    reached, halted, step = len(view.world.trip.legs), isinstance(view.phase, Halt), _step(width)
    names = [say(name) for name in (_("Town"), *describe.STAGE_NAMES.values())]
    names = [f"[{n}]" if at == reached and not halted else f" {n} " for at, n in enumerate(names)]
    line: Line = []
    for at, name in enumerate(names):
        gap = at * step + (step - cell_len(name)) // 2 - width_of(line)
        if at == reached + 1 and halted:
            line += [("━" * ((gap - 1) // 2), "gold"), ("◆", "title"), ("┄" * (gap // 2), "frame")]
        else:
            sign, tone = ("━", "gold") if at <= reached else ("┄", "frame")
            line.append(((sign if at else " ") * gap, tone))
        line.append((name, "title" if name[0] == "[" else "plain" if at <= reached else "quiet"))
    return centre(fit(line, step * len(names)), width)


def _result(say: Translator, view: View, leg: Leg, current: bool) -> Line:
    if leg.stage == "treasure":
        return [(f"+{view.world.trip.coins} ¤", "gold")] if view.world.trip.coins else []
    if current and leg.row in _SEVERITY:
        return [(say(_SEVERITY[leg.row]), "gold")]
    if leg.hp_lost:
        return [
            (say(_("−{hp} HP", hp=leg.hp_lost)), "bad"),
            (" " + "†" * leg.deaths if leg.deaths else "", "grave"),
        ]
    if current:
        return []
    row = view.content.rows.get(leg.row)
    absent = row is not None and not (row.times if leg.stage == "minions" else row.die)
    return [(say(_("none")), "quiet")] if absent else [(say(_("unhurt")), "good")]


def journey(context: DrawContext, view: View) -> list[Line]:
    say, width, large, trip = context.say, context.width, context.large, view.world.trip
    step = _step(width)
    stops = tuple((name, "" if at <= len(trip.legs) else "frame") for at, name in enumerate(_STOPS))
    art = row_of(ART, stops, width, 11 if large else 3, large, context.solid, step)
    halted = isinstance(view.phase, Halt)
    results = [_result(say, view, leg, leg is trip.legs[-1] and not halted) for leg in trip.legs]
    ahead: list[Line] = [[]] * (len(STAGES) - len(trip.legs))
    lines = [*art, _road(say, view, width), _cells([[], *results, *ahead], step, width)]
    if large:
        sights: list[Line] = [[(say(describe.sight(view, leg)), "quiet")] for leg in trip.legs]
        lines.append(_cells([[], *sights, *ahead], step, width))
        reason = trip.reason or view.content.scenery[trip.suggested_reason]
        lines.append(centre([(say(reason), "plain")], width))
    return lines


def fight(context: DrawContext, view: View, phase: Fight, marks: Mapping[str, Span]) -> list[Line]:
    say, width, large = context.say, context.width, context.large
    rows, middle = (13, 34) if large else (4, 24)
    trip, step = view.world.trip, len(figure(view.world.characters[0])(large)[0]) + 1
    # The party takes as much of the foes' half as it needs, up to the width of a Boss.
    most = width - middle - (36 if large else 18)
    ours = max((width - middle) // 2, min(most, step * len(view.world.characters) + 1))
    side = width - middle - ours
    struck = flash(marks, FOE)
    if isinstance(phase, Boss):
        boss = boss_picture(view.content, trip.faction, trip.boss)
        foes = [(boss, struck or ("frame" if phase.foe_down else ""))]
    else:
        shown = min(phase.needed, side // (8 if large else 6))
        standing = -(-(phase.needed - phase.wounds) * shown // max(1, phase.needed))
        foes = [("bones", "")] * (shown - standing) + [(f"minion-{trip.faction}", "")] * standing
        if struck and foes:  # the one that has just fallen
            foes[max(0, shown - standing - 1)] = (f"minion-{trip.faction}", struck)
    in_sight = view.world.characters[: max(1, ours // (9 if large else 5))]
    party = _party(in_sight[::-1], marks, context, ours, rows)
    blow: Line = [(" ", "plain"), (f" {marks[FOE][0]} ", marks[FOE][1])] if struck else []
    left = max(0, phase.needed - phase.wounds)
    to_go = _("wounds to go: {left}", left=left) if left else _("beaten: the last blows")
    board: list[Line] = [
        [(say(_("Round {number}", number=phase.round)), "quiet")],
        [(say(view.content.scenery[phase.foe(view)]), "grave")],
        [*bar(left, max(1, phase.needed), phase.needed, "bad"), *blow],
        [(say(to_go), "plain")],
    ]
    board = [[]] * ((rows - len(board) + 1) // 2) + [centre(line, middle) for line in board]
    scene = side_by_side(
        side_by_side(party, board, ours),
        row_of(ART, tuple(foes), side, rows, large, context.solid),
        ours + middle,
    )
    return [*scene, *([[]] if large else []), _road(say, view, width)]


def ending(context: DrawContext, name: str, title: Text, story: Text, score: int) -> list[Line]:
    art = drawn(ART, name, context.large, context.solid)
    indent = width_of(art[0]) + 4
    margin = max(2, (context.width - indent - 56) // 2)
    words: list[Line] = [
        [(context.say(title).upper(), "grave" if name == "defeat" else "title")],
        *prose(context.say(story), min(56, context.width - indent - margin)),
        [(context.say(_("Score: {score}", score=score)), "gold")],
    ]
    block = side_by_side(art, [[]] * (4 * context.large) + words, indent)
    return [[], *([(" " * margin, "plain"), *line] for line in block)]
