"""Awards XP, shares it, and raises heroes to new levels."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, Play
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.text.notes import Note


def level_at(content: Content, xp: int) -> int:
    return 1 + sum(xp >= needed * XP_PARTS for needed in content.numbers.xp_levels)


def _add_xp(play: Play, who: int, parts: int) -> int:
    """Give XP to a hero, and return the level that it brings, or 0."""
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
    return level if new else 0


def gain_xp(play: Play, parts: int, *heroes: int) -> None:
    """Give XP to each of these heroes. A level that the whole party reaches is told once."""
    levels = [_add_xp(play, who, parts) for who in heroes]
    if levels[0] and len(play.world.heroes) == levels.count(levels[0]) > 1:
        play.emit(Note("party-level", number=levels[0]))
        return
    for who, level in zip(heroes, levels, strict=True):
        if level:
            play.emit(Note("level", play.world[who].name, number=level))


@frozen
class Insight(Personal):
    sides: int

    def run(self, play: Play) -> None:
        face = play.roll(self.sides)
        parts = face * XP_PARTS
        play.emit(
            Note("own-xp", play.world[self.who].name, number=parts, sides=self.sides, face=face)
        )
        gain_xp(play, parts, self.who)


def share_xp(play: Play, xp: int) -> None:
    heroes = play.world.standing
    if xp and heroes:
        each = xp * XP_PARTS // len(heroes)
        play.emit(Note("xp" if len(heroes) > 1 else "lone-xp", number=each))
        gain_xp(play, each, *(hero.id for hero in heroes))
