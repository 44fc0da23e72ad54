"""Defines the monster's turn: the move that it announced, and the end of the round."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat import moves
from dungeons_tui.games.delve.combat.monster_blows import MonsterBlow, regain, resist
from dungeons_tui.games.delve.combat.state import battle_of, end_fight, foe, front, next_round
from dungeons_tui.games.delve.model.monsters import Move
from dungeons_tui.games.delve.model.world import Play, View
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.stats import buffs, without_buff
from dungeons_tui.games.delve.text.moves import StageBegun, announcement
from dungeons_tui.games.delve.text.notes import Note


def announce(play: Play) -> None:
    """Warn of the coming move in the log, unless it is a plain blow."""
    if play.world.standing and (move := moves.under_way(play)) and move != "strike":
        play.emit(announcement(play, move))


@frozen
class MonsterTurn(Step):
    """The monster acts, and the round ends."""

    target: int = 0  # by default, whoever its move is aimed at

    def merge_key(self, play: Play) -> Hashable:
        return play.world.heroes, evolve(battle_of(play), hp=0)  # its wounds do not weaken it

    def run(self, play: Play) -> None:
        battle, monster, who = battle_of(play), foe(play), self.target or front(play)
        # An ambush, or the answer to a failed charm, is a plain blow. The move is still to come.
        unplanned = bool(self.target) or not battle.round
        special = not battle.lost_attacks and moves.uses_special(play, who)
        play.then(
            EndRound(moved=bool(monster.moves or monster.shifts) and not (unplanned or special))
        )
        if battle.cloud or "spores" in monster.moves:
            play.then(Choke())
        if battle.lost_attacks:  # Slow's goes first
            play.phase = evolve(battle, skips=False, enslaved=battle.lost_attacks - 1)
            play.emit(Note("skips", things=(monster.id,)))
        elif special:
            assert monster.special
            play.phase = evolve(battle, special_used=True)
            play.emit(Note(monster.special, things=(monster.id,)))
            resist(play, who)
        elif unplanned:
            play.then(MonsterBlow(who))
        else:
            _make(play, moves.next_move(play))


def _make(play: Play, move: Move) -> None:
    battle, aimed, itself = battle_of(play), moves.targets(play, move), (foe(play).id,)
    if move == "steal":
        _steal(play, aimed[0])
    elif move == "flee":
        _flee(play)
    elif move == "spores":
        play.phase = evolve(battle, cloud=min(moves.MOST_GROWTH, battle.cloud + 1))
    elif not aimed or (move == "parry" and not battle.provoked):
        play.emit(Note("skips", things=itself))
    elif move == "echo":
        play.then(MonsterBlow(aimed[0], move=move, face=battle.hardest))
    elif moves.MOVES[move].aim == "all":
        play.then(Sweep(move))
    else:
        play.then(*([Recover(move)] if move in ("mend", "rally", "sprout") else []))
        play.then(MonsterBlow(aimed[0], move=move, times=moves.multiplier(play, move)))


def _steal(play: Play, who: int) -> None:
    battle, hero = battle_of(play), play.world[who]
    if who in battle.braced or not hero.gold:
        play.emit(Note("kept-purse", hero.name))
        return
    play.phase = evolve(battle, stolen=battle.stolen + hero.gold)
    play.world = play.world.change(who, gold=0)
    play.emit(Note("robbed", hero.name, number=hero.gold))


def _flee(play: Play) -> None:
    play.emit(Note("fled", number=battle_of(play).stolen, things=(foe(play).id,)))
    end_fight(play)
    play.world = play.world.in_room(monster="", wanderer=False)
    play.agenda = (Secure(),)
    play.go("over")


@frozen
class Sweep(Step):
    """The monster rolls once, and strikes everyone."""

    move: Move

    def reason(self, view: View) -> Text:
        return _("{monster} strikes.", monster=foe(view).name)

    def run(self, play: Play) -> None:
        face, aimed = play.roll(foe(play).die), moves.targets(play, self.move)
        play.then(*(MonsterBlow(who, move=self.move, face=face) for who in aimed))


@frozen
class Choke(Step):
    """The cloud of spores hurts every hero who has nothing against poison."""

    def run(self, play: Play) -> None:
        if cloud := battle_of(play).cloud:
            choking = (hero.id for hero in play.world.standing if moves.chokes(play, hero.id))
            play.then(
                *(MonsterBlow(who, past_double=True, move="spores", face=cloud) for who in choking)
            )


@frozen
class Recover(Step):
    """This step gives the monster what follows its blow: HP, guards or a head."""

    move: Move

    def run(self, play: Play) -> None:
        battle, itself = battle_of(play), (foe(play).id,)
        if self.move == "rally":
            play.phase = evolve(battle, guards=moves.guards_called(play))
            play.emit(Note("rallied", number=moves.guards_called(play)))
        elif battle.burnt:
            play.phase = evolve(battle, heads=max(0, battle.heads - 1))
            play.emit(Note("head-burnt" if battle.heads else "seared", things=itself))
        elif self.move == "mend":
            regain(play, moves.mending(foe(play)))
        elif battle.heads < moves.MOST_GROWTH:
            play.phase = evolve(battle, heads=battle.heads + 1)
            play.emit(Note("sprouted", things=itself))


@frozen
class EndRound(Step):
    moved: bool = False  # the monster goes on to its next move

    def run(self, play: Play) -> None:
        for hero in play.world.standing:
            for buff in buffs(play.content, hero, "invulnerable"):
                play.world = play.world.put(without_buff(hero, buff))
        battle = battle_of(play)
        play.phase = evolve(battle.unanswered(), turn=battle.turn + self.moved)
        _next_stage(play)
        next_round(play)
        announce(play)


def _next_stage(play: Play) -> None:
    """Begin the next stage if the monster is hurt enough. It waits for a new round, to be seen."""
    battle, monster = battle_of(play), foe(play)
    for stage in monster.stages[battle.stage :][:1]:
        if not stage.rises and battle.hp * 100 <= monster.hp * stage.hp:
            play.phase = evolve(battle, stage=battle.stage + 1, turn=0)
            play.emit(StageBegun(monster.id, battle.stage + 1))
