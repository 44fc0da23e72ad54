"""Runs the fights with the minions and the Boss. Foes never roll: a hero's miss is their hit."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.expedition.combat.rounds import Everyone, Help, Round, RoundRoll
from dungeons_tui.games.expedition.model.content import FURY_ROUND, Row
from dungeons_tui.games.expedition.model.world import Leg, Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.rules.actions import no_leader_refusal
from dungeons_tui.games.expedition.rules.rolls import Bonuses, CheckRoll, unmodified_roll
from dungeons_tui.games.expedition.rules.stats import Bonus, stats_of
from dungeons_tui.games.expedition.rules.twists import from_twists, twist_total, wounds_needed
from dungeons_tui.games.expedition.story.tale import tell, tell_boss, tell_boss_beaten
from dungeons_tui.games.expedition.text.events import Met, Wounded
from dungeons_tui.games.expedition.text.notes import LAST_BLOWS, Note, NoteId
from dungeons_tui.games.expedition.text.twists import at_stage


def fight_of(now: PlayOrView) -> Fight:
    assert isinstance(now.phase, Fight)
    return now.phase


@frozen
class Attack(RoundRoll):
    verb = Localized("attack", "атаковать")
    title = _("Attack")
    deed = "attack"
    earns_help = True

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        fight, bonuses = fight_of(now), super().extra_bonuses(now)
        if fight.round > 1:
            return bonuses
        return bonuses + from_twists(now, fight.table, lambda change: change.opening)

    def gain(self, view: View) -> Text:
        if fight_of(view).foe_down:
            return _("The foe needs no more wounds.")
        wounds = stats_of(view.content, view.world[self.who]).wounds
        return n_("Success: {n} wound.", "Success: {n} wounds.", wounds)

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        super().outcome(play, row, success)
        if success:
            fight = fight_of(play)
            dealt = stats_of(play.content, play.world[self.who]).wounds
            wounds = min(fight.needed, fight.wounds + dealt)
            play.phase = evolve(fight, wounds=wounds)
            play.emit(Wounded(fight.foe(play), wounds, fight.needed))
            felled = fight.wounds < wounds == fight.needed
            if felled and fight.waiting(play):
                play.emit(Note("last-blows"))
            if felled and isinstance(fight, Boss):
                play.world = play.world.on_trip(slayer=play.world[self.who].name)


@frozen
class Defend(RoundRoll):
    verb = Localized("defend", "защищаться")
    title = _("Defend yourself")
    deed = "defend"

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        twisted = from_twists(now, fight_of(now).table, lambda change: change.defend)
        return (*super().extra_bonuses(now), Bonus("defend", now.content.numbers.defend), *twisted)

    def gain(self, view: View) -> Text:
        return _("Success: no harm to either side.")


@frozen
class Flee(Action):
    verb = Localized("flee", "бежать")
    title = _("Flee")
    explanation = _("Everyone gets home safely. The dead and their goods are left behind for good.")

    def refusal(self, view: View) -> Text | None:
        fight = fight_of(view)
        if fight.round == 1 or fight.rolled:
            return _("The party may flee only between rounds, after at least one.")
        if fight.round <= (last := 1 + twist_total(view, fight.table, lambda change: change.hold)):
            return _("There is no way out until round {round} is over.", round=last)
        return no_leader_refusal(view)

    def caution(self, view: View) -> Text | None:
        fallen = [hero.name for hero in view.world.revivable]
        lost = _("Left behind for good, with all their goods: {names}.", names=join(fallen))
        return lost if fallen else None

    def run(self, play: Play) -> None:
        play.emit(Note("fled"))
        play.world = play.world.on_trip(fled=True)
        for body in play.world.characters:
            if not body.alive:
                if body.coins or body.items:
                    play.emit(Note("abandoned", body.name, coins=body.coins, wares=body.items))
                play.world = play.world.change(body.id, coins=0, items=(), buried=True)
                play.world = play.world.spend(body.id, items=())
        play.go("flee")


@frozen(slots=False)
class Fight(Round):
    fighting = True
    skill = "battle"
    verbs = (Everyone, Attack, Defend, Help, Flee, *FREE_VERBS)
    beaten: ClassVar[NoteId]

    needed: int = 0
    wounds: int = 0
    round: int = 1

    @property
    def foe_down(self) -> bool:
        return self.wounds >= self.needed

    def foe(self, now: PlayOrView) -> str:
        return now.world.trip.minions

    def die(self, now: PlayOrView) -> int:
        return now.content.tables[self.table].rows[0].die

    def own_roll(self, who: int) -> CheckRoll:
        return Attack(who)

    def defence(self, now: PlayOrView, who: int, asked: bool) -> CheckRoll | None:
        return Defend(who) if asked or self.foe_down else None

    def tally(self, now: PlayOrView) -> Hashable:
        # The wounds matter only if the foe could fall in this round.
        others = (stats_of(now.content, now.world[who]) for who in self.waiting(now))
        most = self.wounds + sum(traits.wounds for traits in others)
        return self.wounds if most >= self.needed else -1

    def begin(self, play: Play, wounds_a_hero: int) -> None:
        needed = wounds_needed(play, self.table, wounds_a_hero)
        play.phase = evolve(self, needed=needed)
        play.emit(Met(self.foe(play), needed))

    def extra_damage(self, now: PlayOrView) -> Bonuses:
        late = self.round >= FURY_ROUND
        return from_twists(now, self.table, lambda change: change.damage + change.fury * late)

    def missed(self, play: Play, who: int) -> None:
        self._heal(play, twist_total(play, self.table, lambda change: change.drain))
        theft = twist_total(play, self.table, lambda change: change.theft)
        if stolen := min(theft, play.world.purse(who)):
            play.world = play.world.pay(who, -stolen)
            play.emit(Note("robbed", play.world[play.world[who].payer].name, coins=stolen))

    def _heal(self, play: Play, most: int) -> None:
        """Close some of the foe's wounds. A foe that is down stays down."""
        fight = fight_of(play)
        if not fight.foe_down and (healed := min(most, fight.wounds)):
            play.phase = evolve(fight, wounds=fight.wounds - healed)
            play.emit(Note("foe-healed", number=healed))

    def win(self, play: Play) -> None:
        play.emit(Note(self.beaten))
        play.go("won")

    def advance(self, play: Play) -> None:
        if self.waiting(play):
            return
        if self.foe_down:
            self.win(play)
        else:
            play.phase = evolve(self, rolled=(), helpers=(), helped=(), round=self.round + 1)
            if self.round % 2 == 0:
                self._heal(play, twist_total(play, self.table, lambda change: change.regrowth))
            play.emit(Note("round", number=self.round + 1))

    def actions(self, view: View) -> Iterable[Action]:
        yield Everyone()
        for one in view.world.living:
            yield Attack(one.id)
            yield Defend(one.id)
            yield from self.help_offers(view, one.id)
        yield from free_offers(view)
        yield Everyone(defend=True)
        yield Flee()

    def situation(self, view: View) -> Text:
        standing = _(
            "{foe}, round {round}: wounds {wounds} of {needed}.",
            foe=view.content.scenery[self.foe(view)],
            round=self.round,
            wounds=self.wounds,
            needed=self.needed,
        )
        twists = at_stage(view.content, view.world.trip.twists, self.table)
        return join((standing, LAST_BLOWS if self.foe_down else twists), " ")


@frozen
class Minions(Fight):
    title = _("Minions")
    table = "minions"
    beaten = "minions-beaten"

    def enter(self, play: Play) -> None:
        row = unmodified_roll(play, "horde-luck")
        play.world = play.world.reach(Leg("minions", row.id))
        if row.times:
            tell(play, "minions", play.world.trip.minions)
            self.begin(play, row.times)
        else:
            tell(play, "silence")
            play.go("won")


@frozen
class Boss(Fight):
    title = _("Boss")
    table = "boss"
    beaten = "boss-beaten"

    def foe(self, now: PlayOrView) -> str:
        return now.world.trip.boss

    def enter(self, play: Play) -> None:
        play.world = play.world.reach(Leg("boss"))
        tell_boss(play)
        self.begin(play, 1)

    def win(self, play: Play) -> None:
        play.world = evolve(play.world.on_trip(won=True), bosses=play.world.bosses + 1)
        tell_boss_beaten(play)
        super().win(play)
