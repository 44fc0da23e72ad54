"""Defines the die that is rolled for coins: for treasure, a theft or the tips of a Bard."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.model.world import Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.amounts import GainRoll, die_value, with_d3_note
from dungeons_tui.games.expedition.rules.rolls import Bonuses, spell_bonuses
from dungeons_tui.games.expedition.rules.stats import total
from dungeons_tui.games.expedition.text.events import Amount, Earned


@frozen
class Coins(GainRoll):
    takes_spells = "coins"
    die: int
    times: int = 1
    haul: bool = False  # may be taken as an item instead

    def bonuses(self, now: PlayOrView) -> Bonuses:
        return spell_bonuses(now.world[self.who], "coins")

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        sum_ = (die_value(face, self.die) + total(bonuses)) * self.times
        return Amount(self.die, face, sum_, bonuses, self.times)

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        amount = self.amount(play, face, bonuses)
        play.world = play.world.pay(self.who, amount.total)
        if self.haul:
            play.world = play.world.change(self.who, haul=amount.total)
        if play.world.trip.away:
            play.world = play.world.on_trip(coins=play.world.trip.coins + amount.total)
        play.emit(Earned(play.world[play.world[self.who].payer].name, amount))

    def reason(self, view: View) -> Text:
        return with_d3_note(_("{name}: coins.", name=view.world[self.who].name), self.die)
