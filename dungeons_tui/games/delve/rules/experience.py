"""Awards XP, shares it, and raises heroes to new levels."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, Play
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.text.notes import Note


def level_at(content: Content, xp: int) -> int:
    return 1 + sum(xp >= needed * XP_PARTS for needed in content.numbers.xp_levels)


def gain_xp(play: Play, who: int, parts: int) -> None:
    hero = play.world[who]
    calling, level = play.content.callings[hero.calling], level_at(play.content, hero.xp + parts)
    new = level - hero.level
    play.world = play.world.change(
        who,
        xp=hero.xp + parts,
        level=level,
        hp=hero.hp + new * calling.hp_per_level,
        mana=hero.mana + new * bool(calling.mana),
        luck=hero.luck + new,
    )
    if new:
        play.emit(Note("level", hero.name, number=level))


@frozen
class Insight(Personal):
    sides: int

    def run(self, play: Play) -> None:
        face = play.roll(self.sides)
        parts = face * XP_PARTS
        play.emit(
            Note("own-xp", play.world[self.who].name, number=parts, sides=self.sides, face=face)
        )
        gain_xp(play, self.who, parts)


def share_xp(play: Play, xp: int) -> None:
    heroes = play.world.standing
    if xp and heroes:
        each = xp * XP_PARTS // len(heroes)
        play.emit(Note("xp" if len(heroes) > 1 else "lone-xp", number=each))
        for hero in heroes:
            gain_xp(play, hero.id, each)
