"""What the table shows in place of the map: the Surface, a monster or the ending."""

from __future__ import annotations

from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.monster_blows import GUARDS
from dungeons_tui.games.delve.combat.moves import under_way
from dungeons_tui.games.delve.combat.state import Battle, foe, front
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.rules.rumours import rumours_heard
from dungeons_tui.games.delve.rules.stats import in_use
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.moves import conditions, warning
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.games.delve.text.summary import in_effect
from dungeons_tui.ui.art import drawn, row_of
from dungeons_tui.ui.games.delve.sheet import ART
from dungeons_tui.ui.screens.play.playback.cues import FOE, Pose
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, bar, centre, centre_vertically, prose
from dungeons_tui.ui.toolkit.pane import Panel

_COLUMN = 60  # the longest line that is still easy to read


def _sprite(context: DrawContext, name: str) -> list[Line]:
    return drawn(ART, name, context.large, context.solid)


def _panel(context: DrawContext, lines: list[Line], title: Text, caption: Text = "") -> Panel:
    centred = [centre(line, context.width) for line in lines]
    return Panel(
        centre_vertically(centred, context.height), context.say(title), context.say(caption)
    )


def surface_or_ending(context: DrawContext, view: View, summary: Summary) -> Panel:
    phase = view.phase
    art = _sprite(context, phase.ending if isinstance(phase, Ending) else "surface")
    words = _("Score: {score}", score=summary.score) if phase.over else summary.situation
    lines = [*art, [], *prose(context.say(words), context.width, "gold")]
    told: list[Line] = []
    for rumour in [] if phase.over else rumours_heard(view)[::-1]:
        more = prose(context.say(rumour), min(context.width, _COLUMN), "magic")
        if len(lines) + len(more) + len(told) > context.height:
            break
        told = [*more, *told]
    return _panel(context, [*lines, *told], phase.title)


def monster_preview(context: DrawContext, view: View) -> Panel:
    """Whether initiative is worth a point of Luck depends on the monster."""
    monster = foe(view)
    facts = context.say(join(monster_facts(view.content, monster), "; "))
    lines = [*_sprite(context, monster.picture), *prose(facts, min(context.width, _COLUMN))]
    return _panel(context, lines, monster.name)


def _last_that_fit(context: DrawContext, facts: list[Text], height: int) -> list[Line]:
    """Write a monster's facts, leaving out the first if need be: its HP and die show anyway."""
    for first in range(len(facts)):
        lines = prose(context.say(join(facts[first:], "; ")), min(context.width, _COLUMN), "quiet")
        if len(lines) <= height:
            return lines
    return []


def fight(context: DrawContext, view: View, battle: Battle, pose: Pose | None = None) -> Panel:
    say, content, monster = context.say, view.content, foe(view)
    column = min(context.width, _COLUMN)
    health = bar(battle.hp, monster.hp, min(monster.hp, 20), "bad")
    mark = [(" ", "plain"), pose.marks[FOE]] if pose and FOE in pose.marks else []
    lines = [
        *_sprite(context, monster.picture),
        [*health, (f" {battle.hp}/{monster.hp}", "strong"), *mark],
    ]
    for one in battle.stand_ins:
        name, left = say(content.names[one.source]), bar(one.hp, one.max_hp, min(one.max_hp, 6))
        lines.append([(f"{name} ", "magic"), *left, (f" {one.hp}", "plain")])
    special = view.world.standing and under_way(view) != "strike"
    lines += prose(say(warning(view)), context.width, "grave" if special else "bad")
    if built_up := list(conditions(view)):
        lines += prose(say(join(built_up, "; ")), column, "gold")
    gear = []
    if (who := front(view)) and not battle.stand_ins:
        hero = view.world[who]
        guards = (describe.item_name(content, one) for one in in_use(content, hero, *GUARDS))
        gear = prose(say(join((*guards, *in_effect(content, hero)))), column, "magic")
    facts = list(monster_facts(content, monster))
    lines += [*_last_that_fit(context, facts, context.height - len(lines) - len(gear)), *gear]
    if context.large and len(lines) + 9 <= context.height:
        party = tuple((h.calling if h.up else "grave", "") for h in reversed(view.world.company))
        lines += [[], *row_of(ART, party, column, 8, True, context.solid)]
    caption = _("Round {number}", number=battle.round) if battle.round else _("the opening")
    return _panel(context, lines, monster.name, caption)
