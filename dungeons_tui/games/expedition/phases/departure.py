"""Defines the ways out of town: an ordinary trip, the Epic adventure, and a job from the board."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import ArgumentType, Number, OneOf, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.model.world import FRESH, Play, PlayOrView, Quest, Trip, View
from dungeons_tui.games.expedition.rules.actions import no_leader_refusal
from dungeons_tui.games.expedition.rules.party import settle_companions
from dungeons_tui.games.expedition.rules.twists import HOUSE_RULE, twists_of
from dungeons_tui.games.expedition.story.quests import last_seen, make_quest
from dungeons_tui.games.expedition.story.tale import tell_departure
from dungeons_tui.games.expedition.text import twists
from dungeons_tui.games.expedition.text.arguments import names
from dungeons_tui.games.expedition.text.events import Reason, SetOut

ROLL = "roll"
MAX_REASON = 200  # short enough to fit in an action's text with every character escaped
_FACTION = OneOf(
    _("FACTION"), lambda view: {ROLL: Localized("roll", "кубик"), **names(view.content.factions)}
)


class Departure(Action):
    """This is the base of the actions that begin a trip."""

    __slots__ = ()
    epic: ClassVar[bool] = False

    def caution(self, view: View) -> Text | None:
        fallen = [hero.name for hero in view.world.revivable]
        lost = _(
            "Neither revived nor replaced: {names}. After this no Elixir will help.",
            names=join(fallen),
        )
        return lost if fallen else None

    def set_out(self, play: Play, quest: Quest, why: str = "", face: int = 0) -> None:
        last, seen = play.world.trip, last_seen(play.world)
        trip = Trip(
            last.number + 1,
            quest.faction,
            quest.place,
            quest.minions,
            quest.boss,
            reason=why,
            suggested_reason=quest.reason,
            epic=self.epic,
            away=True,
            job=quest.job,
            twists=twists_of(play.content, quest) if HOUSE_RULE in play.world.house_rules else (),
        )
        settle_companions(play)
        characters = tuple(
            evolve(
                one, spent=FRESH, spells=(), haul=0, trips=one.trips + one.alive, buried=not one.hp
            )
            for one in play.world.characters
        )
        play.world = evolve(play.world, characters=characters, trip=trip, seen=seen, board=())
        play.emit(SetOut(trip.number, trip.place, trip.faction, face, self.epic))
        play.emit(Reason(trip.reason, trip.suggested_reason))
        tell_departure(play, last)
        for twist in () if quest.job else trip.twists:  # the board has told a job's
            play.emit(twists.Twisted(twist))
        play.go("depart")


@frozen
class Depart(Departure):
    verb = Localized("depart", "поход")
    explanation = _(
        "Obstacles, traps, minions, a Boss and treasure. Spells and healing are renewed."
    )
    faction: str = arg(_FACTION, ROLL)
    why: str = arg(ArgumentType(_("REASON")), "", rest=True)

    def refusal(self, view: View) -> Text | None:
        if len(self.why) > MAX_REASON:
            return _("A reason has at most {limit} characters.", limit=MAX_REASON)
        return no_leader_refusal(view)

    def label(self, view: View) -> Text:
        label = _("The Epic adventure") if self.epic else _("Set out")
        if self.faction == ROLL:
            return label
        return _("{label}: {foes}", label=label, foes=view.content.factions[self.faction].name)

    def reason(self, view: View) -> Text:
        return _("Who lives in the dungeon?")

    def run(self, play: Play) -> None:
        face = play.roll(len(play.content.faction)) if self.faction == ROLL else 0
        faction = play.content.faction[face - 1] if face else play.content.factions[self.faction]
        quest = make_quest(play, faction, last_seen(play.world))
        self.set_out(play, quest, self.why, face)


@frozen
class Epic(Depart):
    verb = Localized("epic", "эпик")
    epic = True

    def explain(self, view: View) -> Text:
        numbers = view.content.numbers
        return _(
            "The last trip: −{penalty} to rolls, damage ×{damage}, treasure ×{treasure}. "
            "Coming home victorious wins the campaign.",
            penalty=numbers.epic_penalty,
            damage=numbers.epic_damage,
            treasure=numbers.epic_treasure,
        )


@frozen
class TakeJob(Departure):
    verb = Localized("job", "заказ")
    number: int = arg(Number(_("NUMBER")))

    def quest(self, view: PlayOrView) -> Quest:
        return view.world.board[self.number - 1]

    def refusal(self, view: View) -> Text | None:
        if not view.world.board:
            return _("There are jobs only with the house rule “Jobs and twists”.")
        if not 1 <= self.number <= len(view.world.board):
            return _("The jobs are numbered from 1 to {last}.", last=len(view.world.board))
        return no_leader_refusal(view)

    def label(self, view: View) -> Text:
        if not 1 <= self.number <= len(view.world.board):
            return self.verb
        quest = self.quest(view)
        job = view.content.jobs[quest.job]
        return join((view.content.scenery[quest.boss], twists.terms(job)), ": ")

    def explain(self, view: View) -> Text:
        every = twists_of(view.content, self.quest(view))
        return join(twists.by_stage(view.content, every), " ")

    def run(self, play: Play) -> None:
        self.set_out(play, self.quest(play))


def job_offers(view: View) -> list[TakeJob]:
    return [TakeJob(number) for number in range(1, len(view.world.board) + 1)]
