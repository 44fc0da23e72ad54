"""What the table shows in place of the map: the Surface, a monster or the ending."""

from __future__ import annotations

from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.monster_blows import GUARDS
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.state import Battle, foe, front, is_summon
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.stats import in_use
from dungeons_tui.games.delve.text import describe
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


def surface_or_ending(context: DrawContext, phase: Surface | Ending, summary: Summary) -> Panel:
    art = _sprite(context, phase.ending if isinstance(phase, Ending) else "surface")
    words = _("Score: {score}", score=summary.score) if phase.over else summary.situation
    return _panel(
        context, [*art, [], *prose(context.say(words), context.width, "gold")], phase.title
    )


def monster_preview(context: DrawContext, view: View) -> Panel:
    """Whether initiative is worth a point of Luck depends on the monster."""
    monster = foe(view)
    facts = context.say(join(monster_facts(view.content, monster), "; "))
    lines = [*_sprite(context, monster.picture), *prose(facts, min(context.width, _COLUMN))]
    return _panel(context, lines, monster.name)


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
    if blow := _next_blow(view, battle):
        lines += prose(say(blow), context.width, "bad")
    lines += prose(say(join(monster_facts(content, monster), "; ")), column, "quiet")
    if (who := front(view)) and not battle.stand_ins:
        hero = view.world[who]
        guards = (describe.item_name(content, one) for one in in_use(content, hero, *GUARDS))
        lines += prose(say(join((*guards, *in_effect(content, hero)))), column, "magic")
    if context.large:
        party = tuple((h.calling if h.up else "grave", "") for h in reversed(view.world.company))
        lines += [[], *row_of(ART, party, column, 8, True, context.solid)]
    caption = _("Round {number}", number=battle.round) if battle.round else _("the opening")
    return _panel(context, lines, monster.name, caption)


def _next_blow(view: View, battle: Battle) -> Text:
    who = front(view)
    if not who and not (battle.stand_ins and is_summon(view, battle.stand_ins[0])):
        return ""
    if battle.lost_attacks or not monster_attack_die(view, who):
        return _("It will miss its next attack.")
    target: Text = view.world[who].name if who else view.content.names[battle.stand_ins[0].source]
    return _(
        "It strikes {name} for {die}.",
        name=target,
        die=describe.dice(monster_attack_die(view, who)),
    )
