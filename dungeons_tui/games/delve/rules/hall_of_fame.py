"""Says what the hall of fame keeps of an ended campaign: its score, classes, depth and feats."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.content.feats import earned
from dungeons_tui.engine.reports import Standing
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, View, World


class Counts(NamedTuple):
    """Holds what a feat may ask about."""

    victory: int
    relics: int
    depth: int  # the deepest from which the relic has come home
    heroes: int
    fallen: int
    level: int  # the highest
    casters: int  # heroes who know a spell
    monsters: int  # kinds in the bestiary
    rooms: int  # explored in the last dungeon
    gold: int


def standing(view: View) -> Standing:
    world = view.world
    depth = max(1, world.depth)  # a campaign from before there were depths has none
    went_on = 0 < world.relics < world.dungeon  # to a dungeon whose relic is still there
    won_at = max(1, world.last_depth if went_on else depth) if world.relics else 0
    counts = Counts(
        victory=view.phase.ending == "victory",
        relics=world.relics,
        depth=won_at,
        heroes=len(world.heroes),
        fallen=sum(not hero.up for hero in world.heroes),
        level=max(hero.level for hero in world.heroes),
        casters=sum(bool(hero.spells) for hero in world.heroes),
        monsters=len(world.bestiary),
        rooms=world.explored,
        gold=sum(hero.gold for hero in world.heroes if hero.up),
    )
    return Standing(
        classes=tuple(hero.calling for hero in world.heroes),
        depth=won_at if counts.victory else depth,
        feats=earned(view.content.feat, counts._asdict()),
        marks="".join("@" if hero.up else "†" for hero in world.heroes),
    )


def score(content: Content, world: World) -> int:
    """Work out the score. The fallen keep their XP, so that one lost game can beat another."""
    deeds = sum(hero.xp // XP_PARTS + hero.gold * hero.up for hero in world.heroes)
    return world.relics * content.numbers.relic_score + deeds
