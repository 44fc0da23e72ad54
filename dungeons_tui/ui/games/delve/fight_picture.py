"""Draws a fight: what the monster is about to do, the monster, and the party that faces it."""

from __future__ import annotations

from collections.abc import Mapping

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.delve.combat import moves
from dungeons_tui.games.delve.combat.state import Battle, foe, front
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.rules.stats import max_hp
from dungeons_tui.games.delve.text.moves import WORDS, conditions, warning
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.games.delve.text.summary import supplies
from dungeons_tui.ui.art import FIGURES, figure_of, sprite
from dungeons_tui.ui.portraits import largest
from dungeons_tui.ui.screens.play.playback.cues import FOE, Pose, flash
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import (
    Line,
    Span,
    bar,
    centre,
    centre_vertically,
    columns,
    fit,
    heading,
    prose,
    side_by_side,
)
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.sprites import doubled, lines_of

Marks = Mapping[str, Span]

_HERO = 14  # columns for a hero's figure and name
_FACTS = 5  # lines
_WORDS = 14  # lines that a large picture keeps for what is written


def _announcement(context: DrawContext, view: View) -> list[Line]:
    """Draw the coming move as a band across the picture. Anything but a plain blow is red."""
    told, width = context.say(warning(view)), context.width
    if not told:
        return []
    move = moves.under_way(view)
    tone = "enemy" if move == "strike" else "threat"
    texts = ["".join(text for text, _tone in line).strip() for line in prose(told, width - 2)]
    if context.large:
        name = context.say(WORDS[move].name).upper() if move else ""
        texts = [f"▼  {name}  ▼", *texts] if name and move != "strike" else texts
    band: list[Line] = [[(text.center(width), tone)] for text in texts]
    edge = "panel" if move == "strike" else "bad"
    return [[("▄" * width, edge)], *band, [("▀" * width, edge)]] if context.large else band


def _marked(line: Line, mark: Span | None) -> Line:
    return [*line, (" ", "plain"), (f" {mark[0]} ", mark[1])] if mark else line


def _monster(
    context: DrawContext, view: View, battle: Battle, marks: Marks, width: int, height: int
) -> list[Line]:
    """Draw the monster above its health, and what has built up in the fight."""
    monster = foe(view)
    health = [*bar(battle.hp, monster.hp, min(monster.hp, width - 14, 30), "bad")]
    lines = [_marked([*health, (f" {battle.hp}/{monster.hp}", "strong")], marks.get(FOE))]
    lines += prose(context.say(join(conditions(view), "; ")), width, "gold")
    picture = largest(figure_of(FIGURES, monster.picture), width, height)
    figure = lines_of(picture, context.solid, flash(marks, FOE))
    return [centre(line, width) for line in (*figure, *lines)]


def _stand_ins(context: DrawContext, view: View, battle: Battle) -> list[Line]:
    return [
        [
            (f"{context.say(view.content.names[one.source])} ", "magic"),
            *bar(one.hp, one.max_hp, min(one.max_hp, 6)),
            (f" {one.hp}", "plain"),
        ]
        for one in battle.stand_ins
    ]


def _aimed_at(view: View, battle: Battle) -> tuple[int, ...]:
    move = moves.under_way(view) if view.world.standing and not battle.lost_attacks else ""
    return moves.targets(view, move) if move else ()


def _party(
    context: DrawContext, view: View, battle: Battle, marks: Marks, width: int, height: int
) -> list[Line]:
    """Draw the heroes with the front fighter last. An arrow hangs over whoever is aimed at."""
    heroes, aimed, blocks = view.world.company[::-1], _aimed_at(view, battle), []
    step = min(width // len(heroes), 2 * _HERO)
    for hero in heroes:
        picture = sprite(FIGURES, hero.calling if hero.up else "grave", step >= _HERO - 2)
        if step >= 2 * _HERO - 2 and height >= len(picture) + 1:
            picture = doubled(picture)
        most, mark = max_hp(view.content, hero), marks.get(hero.name)
        above = _marked([], mark) if mark else [("▼", "grave")] * (hero.id in aimed)
        blocks.append(
            [
                above,
                *lines_of(picture, context.solid, flash(marks, hero.name)),
                [*bar(hero.hp, most, max(1, min(most, step - 5, 10))), (f" {hero.hp}", "strong")],
            ]
        )
    names = columns([[[(hero.name, "plain")]] for hero in heroes], step)
    return [centre(line, width) for line in (*columns(blocks, step), *names)]


def _facts(context: DrawContext, view: View, width: int, height: int) -> list[Line]:
    """List the monster's figures. Its level and damage stay, however small the panel."""
    # Its health and a passing immunity are under its picture.
    always = view.content.monsters[foe(view).id].immune
    monster = evolve(foe(view), immune=always, shifts=())
    kind, _hp, damage, *more = monster_facts(view.content, monster)
    shorter = (
        prose(context.say(join((kind, damage, *more[at:]), "; ")), width, "quiet")
        for at in range(len(more) + 1)
    )
    return next((lines for lines in shorter if len(lines) <= height), [])


def _face_to_face(context: DrawContext, view: View, battle: Battle, marks: Marks) -> list[Line]:
    """Put the party on the left and the monster on the right, each above its own figures."""
    say, right = context.say, min(context.width // 2, 52)
    left, room = context.width - right - 2, context.height - _WORDS + 1
    party = _party(context, view, battle, marks, left, room)
    monster = _monster(context, view, battle, marks, right, room)
    figures = [len(party) - 2, len(monster) - 1 - _condition_lines(context, view, right)]
    party, monster = (
        [[]] * (max(figures) - rows) + block
        for rows, block in zip(figures, (party, monster), strict=True)
    )
    ours = _stand_ins(context, view, battle)
    for hero in view.world.standing:
        if guards := say(join(supplies(view.content, hero))):
            ours += prose(f"{hero.name}: {guards}", left, "magic", 2)
    ours = [heading(say(_("Party")), left), *ours] if ours else []
    theirs = [heading(say(foe(view).name), right), *_facts(context, view, right, _FACTS)]
    return [*side_by_side(party, monster, left + 2), *side_by_side(ours, theirs, left + 2)]


def _condition_lines(context: DrawContext, view: View, width: int) -> int:
    return len(prose(context.say(join(conditions(view), "; ")), width))


def _stacked(
    context: DrawContext, view: View, battle: Battle, marks: Marks, room: int
) -> list[Line]:
    """Draw the monster, and under a rule the hero who is being hit, or else the one in front."""
    width, world = context.width, view.world
    hit = [hero.id for hero in world.company if hero.name in marks]
    ours = _stand_ins(context, view, battle)
    if who := next(iter(hit), 0 if ours else front(view)):
        hero = world[who]
        name = _marked([(hero.name, "strong")], marks.get(hero.name))
        guards = context.say(join(supplies(view.content, hero)))
        ours.append(fit([*name, (f": {guards}" if guards else "", "magic")], width))
    ours = [heading(context.say(_("In front")), width), *ours] if ours else []
    monster = _monster(context, view, battle, marks, width, room - len(ours) - 4)
    spare = room - len(monster) - len(ours)
    if spare < 0:  # the picture gives way to the words
        return [*monster[-spare:], *ours]
    facts = [centre(line, width) for line in _facts(context, view, width, spare)]
    lines = centre_vertically([*monster, *facts], room - len(ours))
    return [*lines, *[[]] * (room - len(ours) - len(lines)), *ours]


def fight(context: DrawContext, view: View, battle: Battle, pose: Pose | None = None) -> Panel:
    band, marks = _announcement(context, view), pose.marks if pose else {}
    room = context.height - len(band)
    if context.large:
        lines = centre_vertically(_face_to_face(context, view, battle, marks), room)
    else:
        lines = _stacked(context, view, battle, marks, room)
    caption = _("Round {number}", number=battle.round) if battle.round else _("the opening")
    return Panel([*band, *lines], context.say(foe(view).name), context.say(caption))
