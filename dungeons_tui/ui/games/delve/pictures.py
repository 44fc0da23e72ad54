"""What the table shows in place of the map: the Surface, a monster or the ending."""

from __future__ import annotations

from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.flow import GUARDS, threat
from dungeons_tui.games.delve.combat.state import Battle, foe, front, is_summon
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.stats import in_use
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.games.delve.text.summary import in_effect
from dungeons_tui.ui.games.delve.sheet import ART
from dungeons_tui.ui.toolkit.draw_context import Easel
from dungeons_tui.ui.toolkit.lines import Line, bar, centre, midway, prose
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.sprites import drawn, row_of

_COLUMN = 60  # the longest line that is still easy to read


def _sprite(easel: Easel, name: str) -> list[Line]:
    return drawn(ART, name, easel.large, easel.solid)


def _panel(easel: Easel, lines: list[Line], title: Text, caption: Text = "") -> Panel:
    centred = [centre(line, easel.width) for line in lines]
    return Panel(midway(centred, easel.height), easel.say(title), easel.say(caption))


def outside(easel: Easel, phase: Surface | Ending, summary: Summary) -> Panel:
    art = _sprite(easel, phase.ending if isinstance(phase, Ending) else "surface")
    words = _("Score: {score}", score=summary.score) if phase.over else summary.situation
    return _panel(easel, [*art, [], *prose(easel.say(words), easel.width, "gold")], phase.title)


def sighting(easel: Easel, view: View) -> Panel:
    """Whether initiative is worth a point of Luck depends on the monster."""
    monster = foe(view)
    facts = easel.say(join(monster_facts(view.content, monster), "; "))
    lines = [*_sprite(easel, monster.picture), *prose(facts, min(easel.width, _COLUMN))]
    return _panel(easel, lines, monster.name)


def fight(easel: Easel, view: View, battle: Battle) -> Panel:
    say, content, monster = easel.say, view.content, foe(view)
    column = min(easel.width, _COLUMN)
    health = bar(battle.hp, monster.hp, min(monster.hp, 20), "bad")
    lines = [*_sprite(easel, monster.picture), [*health, (f" {battle.hp}/{monster.hp}", "strong")]]
    for one in battle.stand_ins:
        name, left = say(content.names[one.source]), bar(one.hp, one.max_hp, min(one.max_hp, 6))
        lines.append([(f"{name} ", "magic"), *left, (f" {one.hp}", "plain")])
    if blow := _next_blow(view, battle):
        lines += prose(say(blow), easel.width, "bad")
    lines += prose(say(join(monster_facts(content, monster), "; ")), column, "quiet")
    if (who := front(view)) and not battle.stand_ins:
        hero = view.world[who]
        guards = (describe.item_name(content, one) for one in in_use(content, hero, *GUARDS))
        lines += prose(say(join((*guards, *in_effect(content, hero)))), column, "magic")
    if easel.large:
        party = tuple((h.calling if h.up else "grave", "") for h in reversed(view.world.company))
        lines += [[], *row_of(ART, party, column, 8, True, easel.solid)]
    caption = _("Round {number}", number=battle.round) if battle.round else _("the opening")
    return _panel(easel, lines, monster.name, caption)


def _next_blow(view: View, battle: Battle) -> Text:
    who = front(view)
    if not who and not (battle.stand_ins and is_summon(view, battle.stand_ins[0])):
        return ""
    if battle.lost_attacks or not threat(view, who):
        return _("It will miss its next attack.")
    target: Text = view.world[who].name if who else view.content.names[battle.stand_ins[0].source]
    return _("It strikes {name} for {die}.", name=target, die=describe.dice(threat(view, who)))
