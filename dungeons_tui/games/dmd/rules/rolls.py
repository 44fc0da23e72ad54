"""Checks and attack rolls are made with the d20, and a tie fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.enums import DIE, Roll, Stat
from dungeons_tui.games.dmd.model.world import Creature, Play
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.stats import Bonus
from dungeons_tui.games.dmd.text.events import AttackRoll, Check, D20Roll, Edge

MISS, HIT, CRITICAL = range(3)


@frozen
class RollModifiers:
    """These help or hinder a roll, besides the roller's own effects."""

    advantage: bool = False
    disadvantage: bool = False
    reroll: bool = False
    modifier: int = 0


NO_MODIFIERS = RollModifiers()


def roll_d20(
    play: Play,
    who: int,
    roll: Roll,
    bonuses: Sequence[Bonus],
    grade: Callable[[int], int],
    given: RollModifiers,
) -> D20Roll:
    """Rolls with advantage and rerolls applied. `grade` rates a face, and 0 is a failure."""
    one = play.world[who]
    effects = stats.effects(play.content.book, one)
    better = [effect.id for effect in effects if roll in effect.advantage]
    worse = [effect.id for effect in effects if roll in effect.disadvantage]
    lean = bool(better or given.advantage) - bool(worse or given.disadvantage)
    edges: tuple[Edge, ...] = ("", "advantage", "disadvantage")

    def alike() -> list[int]:
        return [grade(face) * 3 + (face > 1) + (face == DIE) for face in range(1, DIE + 1)]

    def die() -> int:
        return play.roll(DIE, alike)

    faces = [die(), die()] if lean else [die()]
    face = min(faces) if lean < 0 else max(faces)
    result = "success" if grade(face) else "failure"
    again = [e.id for e in effects if roll in e.reroll and e.reroll_on == result][:1]
    if rerolled := bool(again or given.reroll):
        faces.append(face := die())
    used = {*better, *worse, *again, *(bonus.source for bonus in bonuses)}
    if spent := {effect.id for effect in effects if effect.once and effect.id in used}:
        left = tuple(timed for timed in one.effects if timed.effect not in spent)
        play.world = play.world.put(evolve(one, effects=left))
    return D20Roll(tuple(faces), face, edges[lean], rerolled, tuple(bonuses))


def roll_for_check(
    play: Play, who: int, stat: Stat, difficulty: int | None, given: RollModifiers = NO_MODIFIERS
) -> D20Roll:
    """Rolls a check. With no difficulty yet, rerolls go by the adventure's usual one."""
    bonuses = stats.check_bonuses(play.content.book, play.world[who], stat, given.modifier)
    target = play.content.adventure.difficulty if difficulty is None else difficulty
    needed = target - sum(bonus.amount for bonus in bonuses)
    return roll_d20(
        play, who, stat, bonuses, lambda face: face == DIE or face > max(1, needed), given
    )


def verdict(stat: Stat, rolled: D20Roll, difficulty: int | None) -> Check:
    """Judges a check. A 20 passes and a 1 fails, whatever the numbers."""
    if rolled.face in (1, DIE):
        success, prefix = rolled.face == DIE, "critical-"
    else:
        success, prefix = rolled.total > (difficulty or 0), ""
    outcome = prefix + ("success" if success else "failure")
    return Check(outcome, success, stat, rolled, difficulty)


def check(play: Play, who: int, stat: Stat, difficulty: int, *, hidden: bool = False) -> bool:
    told = verdict(stat, roll_for_check(play, who, stat, difficulty), difficulty)
    report(play, evolve(told, secret=hidden), play.world[who])
    return told.success


def contest(play: Play, who: int, stat: Stat, other: Creature) -> bool:
    """Rolls a check against another creature's score in the same stat."""
    return check(play, who, stat, other.score(stat), hidden=has_secret_numbers(other))


@frozen
class BareCheck(Step):
    """This check has no consequence. It gives the odds of an action whose result is secret."""

    who: int
    stat: Stat
    difficulty: int

    def run(self, play: Play) -> None:
        check(play, self.who, self.stat, self.difficulty)


def has_secret_numbers(one: Creature) -> bool:
    return not (one.hero or one.disclosed)


def attack_roll(play: Play, who: int, whom: int, stat: Stat, means: str, *, armed: bool) -> int:
    """Rolls to hit, and returns MISS, HIT or CRITICAL. A 1 may hit, and a 20 may miss."""
    book, target = play.content.book, play.world[whom]
    own = None if armed else book.powers[means].to_hit
    bonuses = stats.attack_bonuses(book, play.world[who], stat, armed, own)
    defence, theirs = stats.defence(book, target), stats.effects(book, target)
    needed = defence - sum(bonus.amount for bonus in bonuses)

    def grade(face: int) -> int:
        return MISS if face <= needed else CRITICAL if face == DIE else HIT

    given = RollModifiers(any(e.exposed for e in theirs), any(e.guarded for e in theirs))
    rolled = roll_d20(play, who, "attack", bonuses, grade, given)
    result = grade(rolled.face)
    outcome = ("miss", "hit", "critical")[result]
    told = AttackRoll(
        outcome, bool(result), rolled, means, defence, secret=has_secret_numbers(target)
    )
    report(play, told, play.world[who], target)
    return result
