"""Lets a hero take the relic from its keeper by a ruse, without a fight."""

from __future__ import annotations

from itertools import cycle, islice

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.monster_blows import MonsterBlow
from dungeons_tui.games.delve.combat.monster_turn import EndRound
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.retreat import cannot_leave
from dungeons_tui.games.delve.combat.state import battle_of, foe
from dungeons_tui.games.delve.items.inventory import remove_item
from dungeons_tui.games.delve.map.entering_rooms import Enter
from dungeons_tui.games.delve.model.monsters import Ruse, RuseCheck
from dungeons_tui.games.delve.model.world import Item, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.danger import depth_of
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.rolls import LUCKY_CHECKS, CheckRoll, luck_of, take_die
from dungeons_tui.games.delve.rules.stats import best_die
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.moves import multiplied
from dungeons_tui.games.delve.text.notes import Note


def _ruse(now: PlayOrView) -> Ruse:
    ruse = foe(now).ruse
    assert ruse is not None
    return ruse


def _bait_carrier(now: PlayOrView) -> int:
    bait = _ruse(now).bait
    return next((hero.id for hero in now.world.standing if Item(bait) in hero.pack), 0)


def _all_checks(now: PlayOrView) -> list[RuseCheck]:
    checks, more = _ruse(now).checks, depth_of(now.content, now.world.depth).ruse_checks
    return list(islice(cycle(checks), len(checks) + more))


@frozen
class Outwit(Personal, Action):
    """One hero tries the keeper's ruse, while the keeper has noticed nobody."""

    verb = Localized("outwit", "перехитрить")
    rolls = optional = True

    def checks(self, now: PlayOrView) -> list[RuseCheck]:
        return _all_checks(now)[bool(_bait_carrier(now)) :]

    def dice(self, now: PlayOrView) -> list[int]:
        return [best_die(now, now.world[self.who], check).sides for check in self.checks(now)]

    def chance_with_luck(self, now: PlayOrView) -> float:
        """Estimate the chance of passing every check, if Luck is spent on each failure."""
        luck, chance = float(luck_of(now.content, now.world[self.who])), 1.0
        for check, sides in zip(self.checks(now), self.dice(now), strict=True):
            fails = (now.content.numbers.needs - 1) / sides
            lucky = check in LUCKY_CHECKS and luck > 0
            chance, luck = chance * (1 - fails ** (1 + lucky)), luck - fails * lucky
        return chance

    def refusal(self, view: View) -> Text | None:
        if not foe(view).ruse or not view.world.room.relic:
            return _("There is no relic here that a ruse could win.")
        if not battle_of(view).initiative:
            return _("The keeper has seen the party. A ruse needs a passed initiative roll.")
        return unable_refusal(view, self.who) or cannot_leave(view)

    def label(self, view: View) -> Text:
        ruse = foe(view).ruse
        return ruse.name if ruse else self.verb

    def explain(self, view: View) -> Text:
        if not (ruse := foe(view).ruse):
            return ""
        rolls = zip(self.checks(view), self.dice(view), strict=True)
        terms = _(
            "To take the relic, pass: {checks}. A failure draws a blow of {die}.",
            checks=join(
                join((describe.CHECKS[one], describe.dice(die)), " ") for one, die in rolls
            ),
            die=multiplied(monster_attack_die(view, self.who) or foe(view).die, ruse.times),
        )
        bait = _("It costs: {item}.", item=view.content.names.get(ruse.bait, ""))
        rerollable = any(check in LUCKY_CHECKS for check in self.checks(view))
        lucky = rerollable and luck_of(view.content, view.world[self.who])
        luck = _("With Luck: about {chance}.", chance=percent(self.chance_with_luck(view)))
        return join((luck if lucky else "", terms, bait if _bait_carrier(view) else ""), " ")

    def run(self, play: Play) -> None:
        ruse, carrier = _ruse(play), _bait_carrier(play)
        play.phase = evolve(battle_of(play), initiative=0)
        play.emit(Note("ruse", play.world[self.who].name, things=(foe(play).id,)))
        if carrier:
            remove_item(play, carrier, ruse.bait)
            play.emit(Note("used", play.world[carrier].name, things=(ruse.bait,)))
        play.then(RuseStep(self.who, passed=int(bool(carrier))))


@frozen
class RuseStep(Personal):
    """This step sets up the next check of a ruse, or after the last one takes the relic."""

    passed: int = 0

    def run(self, play: Play) -> None:
        for check in _all_checks(play)[self.passed :][:1]:
            die = take_die(play, play.world[self.who], check)
            play.then(RuseRoll(self.who, check, die.sides, die.source, self.passed))
            return
        play.emit(Note("outwitted", things=(foe(play).id,)))
        play.go("over")
        play.then(Secure(), Enter(play.world.group.came_from, retreating=True))


@frozen
class RuseRoll(CheckRoll):
    passed: int = 0

    lucky = False

    def outcome(self, play: Play, success: bool, face: int) -> None:
        if success:
            play.then(RuseStep(self.who, self.passed + 1))
            return
        play.emit(Note("caught", play.world[self.who].name))
        blow: Step = MonsterBlow(self.who, in_the_back=True, times=_ruse(play).times)
        play.then(blow, EndRound())
