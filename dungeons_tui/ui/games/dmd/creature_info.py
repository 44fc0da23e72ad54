"""Describes a creature, from one line to a whole sheet, as far as the seat knows it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import Text, _, join, signed
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS
from dungeons_tui.games.dmd.model.world import Counter, Creature, View, knows
from dungeons_tui.games.dmd.rules import stats as rules_stats
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.games.dmd.text.events import list_goods
from dungeons_tui.games.dmd.text.summary import calling_and_level, conditions, health
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.portraits import Figure, Writer, illustrated
from dungeons_tui.ui.toolkit.lines import Line, abridged, bar, heading, prose, wrap

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp

ART = FIGURES
_FEWEST_SPARE = 8  # lines under a sheet that are worth filling


def picture_of(view: View, one: Creature) -> str:
    book = view.content.book
    kind = book.callings.get(one.kind) if one.hero else book.kinds.get(one.kind)
    return "grave" if one.dead else kind.picture if kind else ""


def numbers(view: View, one: Creature) -> Iterator[Text]:
    book = view.content.book
    if knows(view, one):
        yield _("mana {mana}/{most}", mana=one.mana, most=one.max_mana) if one.max_mana else ""
        yield _("Defence {value}", value=rules_stats.defence(book, one))
        yield _("speed {value}", value=rules_stats.speed(book, one))


def weapon(view: View, one: Creature) -> Text:
    book = view.content.book
    held = rules_stats.weapon(book, one)
    if not knows(view, one):
        return held.name if held else ""
    bonuses = rules_stats.attack_bonuses(book, one, rules_stats.attack_stat(book, one), True)
    name = rules_stats.weapon_name(book, one)
    hits = join((name, signed(sum(bonus.amount for bonus in bonuses))), " ")
    return join((hits, describe.damage(rules_stats.attack_damage(book, one))), ": ")


def one_line_summary(view: View, one: Creature) -> Text:
    return next(summaries(view, one))


def summaries(view: View, one: Creature) -> Iterator[Text]:
    """Sum a creature up ever more briefly, down to its name alone."""
    known = describe.affinities(rules_stats.affinities(view.content.book, one))
    facts = (health(view, one), *conditions(view, one), *numbers(view, one), weapon(view, one))
    told = [fact for fact in (*facts, *known) if fact]
    for count in range(len(told), 0, -1):
        yield join((one.label, join(told[:count])), ": ")
    yield one.label


def counter(view: View, one: Counter) -> Text:
    return join((view.content.book.name(one.name), f"{one.value}/{one.most}"), " ")


def portrait(
    app: DrawingApp, view: View, one: Creature, body: Writer, size: tuple[int, int]
) -> list[Line]:
    """Draw a creature's figure, health and numbers, with more to follow."""
    say, book, picture = app.say, view.content.book, picture_of(view, one)
    what = calling_and_level(book, one, one.name)
    hp = bar(one.hp, one.max_hp, min(one.max_hp, 12))

    def facts(width: int) -> list[Line]:
        return [
            [(say(what if one.hero else one.label), "strong")],
            [*hp, (" " + say(health(view, one)), "plain")],
            *prose(say(join(numbers(view, one), " · ")), width, "gold"),
            *prose(say(join(conditions(view, one))), width, "magic"),
        ]

    return illustrated(figure_of(ART, picture) if picture else None, facts, body, size, app.solid)


def stats(app: DrawingApp, view: View, one: Creature, width: int) -> list[Line]:
    lines: list[Line] = []
    for at, (stat, name) in enumerate(STATS.items()):
        if at % (4 if width >= 76 else 2) == 0:
            lines.append([])
        score = f"{one.score(stat):>2} ({signed(rules_stats.bonus(view.content.book, one, stat))})"
        lines[-1] += [(f"{app.say(name):<10}", "quiet"), (f"{score:<9}", "strong")]
    return lines


def belongings(app: DrawingApp, view: View, one: Creature, width: int) -> list[Line]:
    book, content = view.content.book, view.content
    own = (counter(view, c) for c in one.counters if c.name not in book.powers)
    rows = (
        (_("In hand"), weapon(view, one)),
        (_("Worn"), list_goods(content, one.worn, 0)),
        (_("Pack"), list_goods(content, one.pack, one.coins)),
        (_("Languages"), join(LANGUAGES[language] for language in one.languages)),
        (_("Counters"), join(own)),
        (_("Affinities"), join(describe.affinities(rules_stats.affinities(book, one)), "; ")),
    )
    said = ((app.say(title), app.say(text)) for title, text in rows)
    spans = ([(f"{title}: ", "quiet"), (text, "plain")] for title, text in said if text)
    return [line for row in spans for line in wrap(row, width, 2)]


def powers(app: DrawingApp, view: View, one: Creature, width: int) -> list[Line]:
    say, book = app.say, view.content.book
    left = {c.name: f" {c.value}/{c.most}" for c in one.counters}
    rows = [
        *((key, describe.power_summary(book, book.powers[key])) for key in one.powers),
        *(
            (effect.id, describe.effect_summary(book, effect))
            for effect in rules_stats.effects(book, one)
        ),
    ]
    lines = [heading(say(_("Spells, abilities and effects")), width)] if rows else []
    for key, summary in rows:
        name = f"{say(book.name(key))}{left.get(key, '')}: "
        lines += wrap([(name, "magic"), (say(summary), "plain")], width, 2)
    return lines


def gm_notes(app: DrawingApp, view: View, one: Creature, width: int) -> list[Line]:
    """Draws what only the GM reads: the stages still to come, and the stat block's own text."""
    say, book = app.say, view.content.book
    if one.hero or view.seat.role != "gm" or (kind := book.kinds.get(one.kind)) is None:
        return []
    coming = (describe.stage_summary(book, s) for s in kind.stage if s.trait not in one.traits)
    lines = [line for text in coming for line in prose(say(text), width, "gold")]
    for feature in kind.feature:
        first, *rest = map(say, feature.text.spellings(say.language).split("\n"))
        lines += wrap([(f"{say(feature.name)}: ", "strong"), (first, "plain")], width, 2)
        lines += (line for text in rest for line in wrap([(f"  {text}", "plain")], width, 2))
    return [heading(say(_("For the GM")), width), *lines] if lines else []


def sheet(app: DrawingApp, view: View, one: Creature, width: int, height: int) -> list[Line]:
    kind = view.content.book.kinds.get(one.kind)
    about = app.say(one.about) or app.say(kind.about if kind and not one.hero else "")

    def body(column: int) -> list[Line]:
        return [
            *prose(about, column, "quiet"),
            *(stats(app, view, one, column) if knows(view, one) else []),
            *belongings(app, view, one, column),
            *powers(app, view, one, column),
            *gm_notes(app, view, one, column),
        ]

    return portrait(app, view, one, body, (width, height))


def gm_sheet(app: DrawingApp, view: View, one: Creature, width: int, height: int) -> list[Line]:
    """Draw a sheet and, if there is room, the numbers of the others who are in its location."""
    lines = sheet(app, view, one, width, height)
    others = [other for other in view.world.inside(one.place) if other.id != one.id and other.hp]
    told = [
        line
        for other in sorted(others, key=lambda other: other.side == one.side)[:height]
        for line in prose(app.say(one_line_summary(view, other)), width, "quiet", 2)
    ]
    if not told or (spare := height - len(lines) - 2) < _FEWEST_SPARE:
        return lines
    title = heading(app.say(view.content.location(one.place).name), width)
    return [*lines, [], title, *abridged(told, width, spare)]


def party_figures(view: View) -> list[Figure]:
    return [figure_of(ART, picture_of(view, one)) for one in view.world.heroes]


def is_stat_block(pasted: str) -> bool:
    """Tell whether a paste has too many numbers to be a creature's name."""
    return len(re.findall(r"\d+", pasted)) > 1
