"""Draws the parts of a finished run's story, each for the room that it has."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.run_story import Rolled
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.history import ending_text as words
from dungeons_tui.history.ending import Ending, HeroRecord, Leg, Luck
from dungeons_tui.history.paragraphs import paragraphs
from dungeons_tui.ui.screens.play.playback import dice
from dungeons_tui.ui.screens.play.playback.cues import Roll
from dungeons_tui.ui.toolkit.lines import (
    Line,
    cell_len,
    clip,
    heading,
    left_and_right,
    prose,
    side_by_side,
    wrap,
)

_COLUMNS = (_("foes"), _("dealt"), _("taken"))
_FIRST_STOPS, _LAST_STOPS = 2, 4  # of a route that is told in a paragraph
_ROOMY = 20  # lines in which the dice can be drawn
_DIE = 9  # the columns of a small die


def heroes(say: Translator, ending: Ending, width: int, *, roomy: bool) -> list[Line]:
    """List what each hero did, and under it what brought them down."""
    titles = [say(title) for title in _COLUMNS]
    sizes = [max(4, cell_len(title)) + 1 for title in titles]

    def columns(cells: Sequence[object], tone: str) -> Line:
        return [(f"{cell!s:>{size}}", tone) for cell, size in zip(cells, sizes, strict=True)]

    lines = [left_and_right([(say(_("Party")), "title")], columns(titles, "quiet"), width)]
    most = max(1, *(hero.dealt for hero in ending.heroes))
    for hero in ending.heroes:
        down = words.is_down(hero)
        name: Line = [(say(hero.name), "bad" if down else "strong")]
        if roomy and hero.dealt:
            stroke = "━" * ceil(10 * hero.dealt / most)  # not a bar, which would pass for health
            name = [(clip(name[0][0], 14), name[0][1]), (stroke, "gold")]
        lines.append(left_and_right(name, columns(_numbers(hero), "plain"), width))
        if roomy and hero.member:
            lines += prose("  " + say(hero.member.description), width, "quiet", 2)
        if fate := say(words.fate(hero)):
            lines += prose(f"  {'† ' * down}{fate}", width, "bad" if down else "quiet", 4)
        lines += [[]] * roomy
    return lines


def _numbers(hero: HeroRecord) -> tuple[int, ...]:
    return hero.kills, hero.dealt, hero.taken


def foes(say: Translator, ending: Ending, width: int, *, roomy: bool) -> list[Line]:
    if not ending.kills:
        return []
    lines = [heading(say(words.FOES), width, str(sum(count for _foe, count in ending.kills)))]
    if not roomy:
        return lines + prose(say(words.counted(ending.kills)), width)
    for foe, count in ending.kills:
        tally: Line = [("■" * min(count, 16), "good"), (f"{count:>3}", "plain")]
        lines.append(left_and_right([(say(foe), "plain")], tally, width))
    return lines


def _marks(leg: Leg) -> Line:
    marks = [("✓", "good")] * leg.won + [("†", "bad")] * bool(leg.falls)
    return [(" ", "plain"), *marks] if marks else []


def short_route(say: Translator, route: Sequence[Leg], width: int) -> list[Line]:
    """Tell the route in a paragraph. A long one loses its middle."""
    stops: list[Line] = [[(say(leg.name), "plain"), *_marks(leg)] for leg in route]
    if len(stops) > _FIRST_STOPS + _LAST_STOPS + 1:
        stops[_FIRST_STOPS:-_LAST_STOPS] = [[("…", "quiet")]]
    spans = [span for stop in stops for span in ((" → ", "quiet"), *stop)][1:]
    return [heading(say(words.ROUTE), width), *wrap(spans, width)] if route else []


def long_route(say: Translator, route: Sequence[Leg], width: int, height: int) -> list[Line]:
    """Draw the route as a line of stops, with gaps between them if it is short."""
    blocks = []
    for leg in route:
        block: list[Line] = [[("● ", "bad" if leg.falls else "gold"), (say(leg.name), "strong")]]
        for text, tone in words.happenings(leg):
            block += [[("│ ", "frame"), *line] for line in prose(say(text), width - 2, tone, 2)]
        blocks.append(block)
    gap: list[Line] = [[("│", "frame")]] * (sum(len(block) + 1 for block in blocks) <= height)
    return [line for block in blocks for line in (*gap, *block)][len(gap) :]


def last_moments(
    say: Translator, ending: Ending, content: object, width: int, height: int
) -> list[Line]:
    """Fill spare lines with the end of the log, in whole paragraphs."""
    lines: list[Line] = []
    for events in reversed(list(paragraphs(ending.last_events))):
        told = wrap(((say(one.tell(content)) + " ", one.tone()) for one in events), width, 2)
        if len(told) + len(lines) + 2 > height:
            break
        lines[:0] = told
    return [[], heading(say(_("The last moments")), width), *lines] if len(lines) > 2 else []


def luck(say: Translator, ending: Ending, width: int, height: int, solid: bool) -> list[Line]:
    roomy, lines = height >= _ROOMY, list[Line]()
    if ending.luck is None:
        return prose(say(_("Not one die was rolled.")), width, "quiet")
    if ending.luck.luckier_than is not None:
        lines += _gauge(say, ending.luck, width)
    lines += prose(say(words.against_the_odds(ending.luck)), width, "quiet")
    for title, roll in ((words.BEST, ending.best), (words.WORST, ending.worst)):
        if roll:
            lines += (
                _large_roll(say, title, roll, width, solid) if roomy else _roll(say, roll, width)
            )
    if (rows := min(12, height - len(lines) - 3)) >= 3:
        title = _("How the d{sides} fell", sides=len(ending.faces))
        lines += [[], heading(say(title), width), *_histogram(ending.faces, width, rows)]
    return lines


def _gauge(say: Translator, luck: Luck, width: int) -> list[Line]:
    share = luck.luckier_than or 0
    tone = "good" if share >= 1 / 2 else "bad"
    track = ["─"] * width
    track[width // 2] = "┬"
    at = round(share * (width - 1))
    scale: Line = [("".join(track[:at]), "frame"), ("◆", tone), ("".join(track[at + 1 :]), "frame")]
    return [*prose(say(words.luck_verdict(luck)), width, tone), scale]


def _roll(say: Translator, roll: Rolled, width: int) -> list[Line]:
    mark = ("▲ ", "good") if roll.success else ("▼ ", "bad")
    what = say(join((roll.who, roll.what), ": "))
    lines = wrap([mark, (f"[{roll.face}] {what}", "plain")], width, 2)
    odds = say(words.roll_odds(roll))
    return [*lines, [(f"  {odds}", "quiet")]] if odds else lines


def _large_roll(say: Translator, title: Text, roll: Rolled, width: int, solid: bool) -> list[Line]:
    tone = "good" if roll.success else "bad"
    die = dice.drawn(Roll((roll.sides,), (roll.face,), tone), _DIE, 3, solid, say(dice.LETTER))
    told: list[Line] = [
        [(say(roll.who), "strong")],
        [(say(roll.what), "plain")],
        [(say(words.roll_odds(roll)), tone)],
    ]
    return [[], heading(say(title), width), *side_by_side(die, told, _DIE + 2)]


def _histogram(faces: Sequence[int], width: int, rows: int) -> list[Line]:
    each, most = max(1, width // len(faces)), max(faces)
    halves = [-(-2 * rows * times // most) for times in faces]
    lines: list[Line] = []
    for level in range(2 * rows, 0, -2):
        signs = ("█" if half >= level else "▄" if half == level - 1 else " " for half in halves)
        lines.append([("".join((sign * max(1, each - 1)).ljust(each) for sign in signs), "magic")])
    step = 1 if each > 2 else 5
    labels = (
        str(face).center(each - 1).ljust(each * step) for face in range(step, len(faces) + 1, step)
    )
    return [*lines, [((" " * each * (step - 1) + "".join(labels)).rstrip(), "quiet")]]
