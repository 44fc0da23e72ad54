"""Shows a character in full: for the hero sheet, and for previews in the builder and the shop."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import set_cell_size

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join, signed
from dungeons_tui.games.expedition.model.content import Content, Skill, Ware
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.rules.rolls import epic_penalty
from dungeons_tui.games.expedition.rules.stats import SKILLS, Bonus, stats_of, total
from dungeons_tui.games.expedition.rules.twists import from_these
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.rulebook import source_article, ware_effect
from dungeons_tui.games.expedition.text.summary import member
from dungeons_tui.ui.games.expedition.figures import figure
from dungeons_tui.ui.portraits import Writer, illustrated
from dungeons_tui.ui.toolkit.lines import (
    Line,
    bar,
    clip,
    heading,
    left_and_right,
    prose,
    width_of,
    wrap,
)

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp

_NAME = 13  # columns for the name of a roll
_TOWN_SKILLS = ("carousing", "gambling", "stealing")


class SkillCheck(NamedTuple):
    name: Text
    skill: Skill
    table: str


def _skill_checks(content: Content, one: Character) -> list[SkillCheck]:
    """Return the rolls that this character can make."""
    barred = {"pet": ("treasure", "gambling", "stealing"), "ally": ("treasure",)}.get(one.role, ())
    holy = stats_of(content, one).having("no_gambling")
    tests = []
    for skill in SKILLS:
        if skill == "battle":
            tests += [
                SkillCheck(describe.STAGE_NAMES[foe], skill, foe) for foe in ("minions", "boss")
            ]
        elif skill not in barred and not (holy and skill == "gambling"):
            tests.append(SkillCheck(describe.SKILL_NAMES[skill], skill, skill))
    return tests


def _bonuses(
    content: Content, one: Character, test: SkillCheck, twists: Sequence[str]
) -> tuple[Bonus, ...]:
    twisted = from_these(content, twists, test.table, lambda change: change.bonus)
    return stats_of(content, one).bonuses[test.skill] + twisted


def _chance(
    content: Content, one: Character, test: SkillCheck, extra: int = 0, twists: Sequence[str] = ()
) -> Fraction:
    """Return the chance of a table's best row, which is the figure beside the roll in play."""
    table = content.tables[test.table]
    ranks = table.ranks(total(_bonuses(content, one, test, twists)) + extra)
    return Fraction(ranks.count(len(table.rows) - 1), len(ranks))


def _meter(chance: Fraction, bar_tone: str, tone: str) -> Line:
    return [*bar(int(chance * 6), 6, 6, bar_tone), (f"{percent(chance):>5}", tone)]


def skill_table(
    say: Translator, content: Content, one: Character, width: int, trip: View | None = None
) -> list[Line]:
    """List a character's chances: anywhere, or on the `trip` that is under way."""
    lines = [heading(say(_("Chances")), width, say(_("success")))]
    twists = trip.world.trip.twists if trip else ()
    for test in _skill_checks(content, one):
        if trip and test.skill in _TOWN_SKILLS:
            continue
        penalty = epic_penalty(trip) if trip and test.skill != "treasure" else ()
        bonuses = _bonuses(content, one, test, twists) + penalty
        sum_ = total(bonuses)
        tone = "good" if sum_ > 0 else "bad" if sum_ < 0 else "plain"
        chance = _chance(content, one, test, total(penalty), twists)
        meter = _meter(chance, tone if sum_ else "quiet", tone)
        why = say(describe.bonus_list(content, bonuses))
        if width <= 42 or len(why) >= width - _NAME - width_of(meter):
            why = signed(sum_) if sum_ else ""
        left: Line = [(clip(say(test.name), _NAME), "plain"), (why, tone)]
        lines.append(left_and_right(left, meter, width))
    return lines


def party_chances(
    say: Translator,
    content: Content,
    party: Sequence[Character],
    width: int,
    twists: Sequence[str] = (),
) -> list[Line]:
    """Tabulate each hero's chance at each stage of a trip that has these twists."""
    cell = min(16, (width - _NAME) // len(party))
    names = "".join(set_cell_size(one.name, cell - 1).rstrip().rjust(cell) for one in party)
    lines = [heading(say(_("Chances")), width, say(_("success"))), [(" " * _NAME + names, "quiet")]]
    for test in _skill_checks(content, party[0])[:6]:
        chances = [_chance(content, one, test, twists=twists) for one in party]
        line: Line = [(clip(say(test.name), _NAME), "plain")]
        for chance in chances:
            tone = "good" if chance == max(chances) > min(chances) else "quiet"
            meter = _meter(chance, tone, tone) if cell > 12 else [(percent(chance), tone)]
            line += [(" " * (cell - width_of(meter)), "plain"), *meter]
        lines.append(line)
    return lines


def portrait(
    app: DrawingApp,
    content: Content,
    one: Character,
    notes: Sequence[Text],
    body: Writer,
    size: tuple[int, int],
) -> list[Line]:
    """Draw a character's figure, name and health, with more to follow."""
    most = stats_of(content, one).max_hp
    health = " " + app.say(_("{hp}/{max_hp} HP", hp=one.hp, max_hp=most))

    def facts(width: int) -> list[Line]:
        return [
            [(app.say(describe.description(content, one)), "strong")],
            [*bar(one.hp, most, min(most, 12)), (health, "plain")],
            *prose(app.say(join(notes, " · ")), width, "gold"),
        ]

    return illustrated(figure(one), facts, body, size, app.solid)


def full_sheet(app: DrawingApp, view: View, who: int, width: int, height: int) -> list[Line]:
    one = view.world[who]
    facts = member(view.content, view.world, one)
    owner = _("follows {name}", name=view.world[one.owner].name) if one.owner else ""
    notes = (_("Leader") if facts.leader else "", owner, *facts.notes)

    def body(column: int) -> list[Line]:
        origin = _race_and_class(app.say, view.content, one, column)
        return chances_and_goods(app.say, view, one, column) + origin

    return portrait(app, view.content, one, notes, body, (width, height))


def chances_and_goods(say: Translator, view: View, one: Character, width: int) -> list[Line]:
    content = view.content
    lines = skill_table(say, content, one, width, view if view.world.trip.away else None)
    lines.append(heading(say(_("Goods")), width))
    owned = one.items + one.upgrades
    for ware, name in zip(dict.fromkeys(owned), describe.counted(content, owned), strict=True):
        effect = ware_effect(content, content.wares[ware])
        lines += wrap([(say(name) + ". ", "magic"), (say(effect), "plain")], width, 2)
    if not owned:
        lines.append([(say(_("Nothing yet.")), "quiet")])
    return lines


def _race_and_class(say: Translator, content: Content, one: Character, width: int) -> list[Line]:
    lines = [heading(say(_("Race and class")), width)]
    for source in stats_of(content, one).sources:
        if not isinstance(source, Ware):
            effects, about = map(say, source_article(content, "", source).paragraphs)
            name = (say(source.name) + ": ", "magic")
            lines += wrap([name, (effects + ". ", "plain"), (about, "quiet")], width, 2)
    return lines


def advice(say: Translator, content: Content, one: Character, ware: Ware, width: int) -> list[Line]:
    """Return what a purchase would change for this character."""
    before = stats_of(content, one)
    remark: Text = ""
    if ware.only_for and ware.only_for != one.hero_class:
        remark = _("It would do nothing for {name}.", name=one.name)
    elif ware.kind == "gear" and ware.id in one.items:
        remark = _("A second one would add nothing.")
    elif ware.effects.bonus and all(before.from_gear[skill] for skill in ware.effects.bonus):
        cap = content.numbers.item_cap
        remark = _("It would add nothing: items give at most +{cap} to a roll.", cap=cap)
    if remark:
        return prose(say(remark), width, "gold")
    chance = partial(_chance, content, one)
    changes = [
        (test.name, percent(chance(test)), percent(chance(test, bonus)))
        for test in _skill_checks(content, one)
        if (bonus := ware.effects.bonus.get(test.skill))
    ]
    if ware.effects.hp:
        changes.append((_("Health"), str(before.max_hp), str(before.max_hp + ware.effects.hp)))
    return [[(f"{say(name)}: {old} → ", "plain"), (new, "good")] for name, old, new in changes]
