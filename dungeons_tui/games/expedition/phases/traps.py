"""Defines traps: one roll for each traveller, made by themselves or by a Trailblazer."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.combat.rounds import Everyone, Round, RoundRoll, round_of
from dungeons_tui.games.expedition.model.world import Leg, Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.phases.trip import meet_hazard
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal
from dungeons_tui.games.expedition.rules.rolls import CheckRoll, unmodified_roll, with_consumables
from dungeons_tui.games.expedition.story.tale import tell
from dungeons_tui.games.expedition.text.arguments import ITEM, WHOM


@frozen
class Dodge(RoundRoll):
    verb = Localized("dodge", "пройти")
    title = _("Go through")
    deed = "dodge"
    item: str = arg(ITEM, "")


@frozen
class Cover(RoundRoll):
    """A Trailblazer rolls for a comrade, who gets through whatever the result."""

    verb = Localized("cover", "провести")
    deed = "cover"
    optional = True
    target: int = arg(WHOM)
    item: str = arg(ITEM, "")

    def other(self, now: PlayOrView) -> str:
        return now.world[self.target].name

    def refusal(self, view: View) -> Text | None:
        rolled, target = round_of(view).rolled, view.world[self.target]
        if refusal := dead_refusal(view.world[self.who], target):
            return refusal
        if self.who not in rolled:
            return _("A Trailblazer must first get through alone.")
        if self.target in rolled:
            return _("{name} is through already.", name=target.name)
        return self.item_refusal(view)

    def label(self, view: View) -> Text:
        return self.with_item(view, _("Clear the way for {name}", name=self.other(view)))

    def gain(self, view: View) -> Text:
        return _("Either way {name} gets through unhurt.", name=self.other(view))

    def mark(self, play: Play, success: bool) -> None:
        play.phase = evolve(round_of(play), rolled=(*round_of(play).rolled, self.target))


@frozen
class Blaze(Personal, Action):
    """A Trailblazer rolls for everyone still waiting, and stops at the first wound."""

    verb = Localized("blaze", "вести")
    title = _("Be the Trailblazer")
    explanation = _("Rolls for everyone in turn and takes all the risk. Stops at the first wound.")
    rolls = True
    optional = True

    def refusal(self, view: View) -> Text | None:
        if round_of(view).waiting(view) == [self.who]:
            return _("There is nobody else to lead through.")
        return dead_refusal(view.world[self.who])

    def run(self, play: Play) -> None:
        play.then(BlazeOn(self.who, play.world[self.who].hp))


@frozen
class BlazeOn(Personal):
    hp: int

    def merge_key(self, play: Play) -> Hashable:
        return play.world[self.who].hp

    def run(self, play: Play) -> None:
        roll = round_of(play).roll_for(play, self.who)
        if roll and play.world[self.who].hp == self.hp:
            play.then(roll, self)


@frozen
class Traps(Round):
    title = _("Traps")
    table = "traps"
    skill = "traps"
    verbs = (Everyone, Dodge, Cover, Blaze, *FREE_VERBS)

    def enter(self, play: Play) -> None:
        play.world = play.world.reach(Leg("traps"))
        row = unmodified_roll(play, "trap-luck")
        meet_hazard(play, row)
        if not row.die:
            tell(play, "no-traps")
            play.go("passed")

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll | None:
        if who not in self.rolled:
            return Dodge(who)
        # The frailest first, since a Trailblazer may have to stop.
        frailest = min(self.waiting(now), key=lambda other: now.world[other].hp, default=0)
        return Cover(who, frailest) if frailest else None

    def actions(self, view: View) -> Iterable[Action]:
        yield Everyone()
        for one in view.world.living:
            yield from with_consumables(view, Dodge(one.id))
            yield Blaze(one.id)
            for target in self.waiting(view):
                if target != one.id:
                    yield from with_consumables(view, Cover(one.id, target))
        yield from free_offers(view)
