"""Runs the course of a fight: the heroes' actions, and the monster's defeat."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.combat.monster_turn import MonsterTurn
from dungeons_tui.games.delve.combat.state import (
    RoundAction,
    RoundActionKind,
    battle_of,
    end_fight,
    foe,
    front,
)
from dungeons_tui.games.delve.items.gains import Loot, share_gold
from dungeons_tui.games.delve.model.world import Play
from dungeons_tui.games.delve.rules.danger import monster_xp
from dungeons_tui.games.delve.rules.healing import heal
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.stats import buffs, without_buff
from dungeons_tui.games.delve.text.events import Fate, Overcome
from dungeons_tui.games.delve.text.moves import Risen
from dungeons_tui.games.delve.text.notes import Note


def spend(play: Play, who: int, kind: RoundActionKind) -> None:
    """Count a hero's action. The front fighter's ends the round, after whatever it does."""
    hero, battle = play.world[who], evolve(battle_of(play), initiative=0)
    if extra := buffs(play.content, hero, "extra-action"):
        play.world, play.phase = play.world.put(without_buff(hero, extra[0])), battle
        return
    play.phase = evolve(battle, deeds=(*battle.deeds, RoundAction(who, kind)))
    if battle.round and front(play) == who:
        play.then(MonsterTurn())


def _rises(play: Play) -> bool:
    """Begin the monster's next life, if it has one. Rising takes its attack for this round."""
    battle, monster = battle_of(play), foe(play)
    for number, stage in enumerate(monster.stages, 1):
        if stage.rises and number > battle.stage:
            hp = max(1, monster.hp * stage.hp // 100)
            play.phase = evolve(battle, hp=hp, stage=number, turn=0, skips=True)
            play.emit(Risen(monster.id, number))
            return True
    return False


def defeat_monster(play: Play, fate: Fate, slayer: int = 0) -> None:
    if fate in ("slain", "banished") and _rises(play):
        return
    content, monster, room = play.content, foe(play), play.world.room
    level = content.level[monster.level - 1]
    play.emit(Overcome(monster.id, fate))
    drinks = slayer and content.callings[play.world[slayer].calling].undead
    if drinks and content.natures[monster.nature].living:
        heal(play, slayer, level.drained)
    if stolen := battle_of(play).stolen:
        play.emit(Note("recovered"))
        share_gold(play, stolen)
    end_fight(play)
    play.world = play.world.in_room(monster="", wanderer=False)
    loot = () if room.wanderer else (Loot(monster.id),)
    xp = 0 if fate == "petrified" else monster_xp(content, play.world, monster)
    play.agenda = (*loot, Secure(xp))
    play.go("over")
