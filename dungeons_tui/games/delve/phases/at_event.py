"""In this phase an event waits for the party's choice. At a table, the players vote."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.records import Action, Event, Phase, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.items.equipment import Equip, Remove, gear_offers
from dungeons_tui.games.delve.items.inventory import Give, Light, trade_offers
from dungeons_tui.games.delve.model.content import Content, Option
from dungeons_tui.games.delve.model.world import Hero, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import leads, unable_refusal
from dungeons_tui.games.delve.rules.casting import Cast, Use, magic_offers
from dungeons_tui.games.delve.rules.future_knowledge import Forget, Recall, vision_offers
from dungeons_tui.games.delve.rules.guide import guide_of
from dungeons_tui.games.delve.rules.rolls import AskLuck
from dungeons_tui.games.delve.story.options import best_hero, event_here, obstacle_to
from dungeons_tui.games.delve.story.outcomes import Attempt
from dungeons_tui.games.delve.text.arguments import WHO
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.games.delve.text.stakes import stakes_for

LEAVE, ABSTAIN = "(leave)", "(abstain)"  # no option's id can have brackets


def _option_names(view: View) -> dict[str, Localized]:
    event = view.content.events.get(view.world.room.event) if view.world.group.at else None
    return {option.id: option.name for option in event.option} if event else {}


def _own_heroes(view: View) -> list[Hero]:
    return [hero for hero in view.world.standing if view.seat.runs(hero.id)]


def _voters(view: View) -> tuple[int, ...]:
    return tuple(hero.id for hero in _own_heroes(view)) if view.seat.role == "player" else ()


def at_a_table(view: View) -> bool:
    """Tell whether other players have heroes here, so that a choice is a vote."""
    return view.seat.role == "player" and len(_own_heroes(view)) < len(view.world.standing)


def can_leave(now: PlayOrView) -> bool:
    """Tell whether the party may walk on. It always may if none of the options is open to it."""
    event, heroes = event_here(now), now.world.standing
    return not event.forced or not any(best_hero(now, option, heroes) for option in event.option)


@frozen
class Voted(Event):
    name: str
    event: str
    option: str

    def tell(self, content: Content) -> Text:
        if self.option == ABSTAIN:
            return _("{name} leaves it to the others.", name=self.name)
        option = content.events[self.event].options.get(self.option)
        choice = option.name if option else _("Walk on")
        return _("{name} votes: {choice}.", name=self.name, choice=choice)


@frozen
class Ballot:
    voters: tuple[int, ...]  # all the heroes of one player, who has one vote
    option: str
    hero: int = 0  # who would carry it out


@frozen
class CastVote(Step):
    ballot: Ballot

    def run(self, play: Play) -> None:
        assert isinstance(play.phase, AtEvent)
        voters, name = self.ballot.voters, play.world[self.ballot.voters[0]].name
        others = (one for one in play.phase.ballots if not {*one.voters} & {*voters})
        play.phase = AtEvent((*others, self.ballot))
        play.emit(Voted(name, play.world.room.event, self.ballot.option))


def _backers(cast: Iterable[Ballot], option: str) -> tuple[int, ...]:
    return tuple(who for ballot in cast if ballot.option == option for who in ballot.voters)


def ballots(now: PlayOrView) -> list[Ballot]:
    """List the votes that stand. One for an option that its hero can no longer take does not."""
    assert isinstance(now.phase, AtEvent)
    cast = now.phase.ballots
    options, standing = event_here(now).options, {hero.id: hero for hero in now.world.standing}

    def stands(ballot: Ballot) -> bool:
        if ballot.option not in options:
            return ballot.option == ABSTAIN or (ballot.option == LEAVE and can_leave(now))
        hero = standing.get(ballot.hero)
        return hero is not None and not obstacle_to(
            now, hero, options[ballot.option], _backers(cast, ballot.option)
        )

    return [one for one in cast if standing.keys() & one.voters and stands(one)]


def yet_to_vote(now: PlayOrView) -> list[int]:
    voted = {who for ballot in ballots(now) for who in ballot.voters}
    return [hero.id for hero in now.world.standing if hero.id not in voted]


def _any_vote(now: PlayOrView) -> bool:
    return any(ballot.option != ABSTAIN for ballot in ballots(now))


def _count(play: Play) -> None:
    """Carry out the option with the most votes. The player whose turn it is breaks a tie."""
    assert isinstance(play.phase, AtEvent)
    cast = play.phase.ballots
    votes = [ballot for ballot in ballots(play) if ballot.option != ABSTAIN]
    tally, guide = Counter(one.option for one in votes), guide_of(play) or play.world.leader.id
    winner = max(votes, key=lambda one: (tally[one.option], guide in one.voters))
    play.phase = AtEvent()
    if winner.option == LEAVE:
        play.then(Leave())
        return
    willing = [play.world[one.hero] for one in votes if one.option == winner.option]
    hero = best_hero(play, event_here(play).options[winner.option], willing)
    assert hero is not None
    play.then(Attempt(hero.id, winner.option, _backers(cast, winner.option)))


class _Answer(Action):
    """Represents an answer to an event, which at a table is one player's vote."""

    __slots__ = ()

    def actors(self, view: View) -> tuple[int, ...]:
        return () if leads(view) else _voters(view)

    def vote(self, view: View, option: str, hero: int = 0) -> Step:
        voters = _voters(view) or (view.world.leader.id,)
        return CastVote(Ballot(voters, option, hero))


@frozen
class Choose(_Answer):
    verb = Localized("choose", "выбрать")
    rolls = optional = True
    option: str = arg(OneOf(_("OPTION"), _option_names))
    who: int = arg(WHO, 0)  # by default, the one who is best at it

    def _option(self, view: View) -> Option:
        return event_here(view).options[self.option]

    def volunteers(self, view: View) -> list[Hero]:
        """List whom this seat may send: its own heroes, and those whom their players offer."""
        if not _own_heroes(view):
            return view.world.standing
        offered = [one.hero for one in ballots(view) if one.option == self.option]
        return [h for h in view.world.standing if view.seat.runs(h.id) or h.id in offered]

    def hero(self, view: View) -> Hero:
        if self.who:
            return view.world[self.who]
        option, heroes = self._option(view), self.volunteers(view)
        best = best_hero(view, option, heroes) or best_hero(view, option, view.world.standing)
        return best or max(heroes, key=lambda hero: (hero.calling in option.classes, hero.hp))

    def refusal(self, view: View) -> Text | None:
        hero, option = self.hero(view), self._option(view)
        payers = (*_voters(view), *_backers(ballots(view), option.id)) if at_a_table(view) else ()
        if refusal := unable_refusal(view, hero.id) or obstacle_to(view, hero, option, payers):
            return refusal
        if hero not in self.volunteers(view):
            return _("{name} could, if their player offers it first.", name=hero.name)
        return None

    def label(self, view: View) -> Text:
        return self._option(view).name

    def explain(self, view: View) -> Text:
        hero = self.hero(view)
        named = len(view.world.standing) > 1 and self.refusal(view) is None
        return join((hero.name if named else "", stakes_for(view, self._option(view), hero)), ". ")

    def step_for(self, view: View) -> Step:
        who = self.hero(view).id
        return self.vote(view, self.option, who) if at_a_table(view) else Attempt(who, self.option)

    def step_for_odds(self, view: View) -> Step:
        return Attempt(self.hero(view).id, self.option, harm_only=True)


@frozen
class Leave(_Answer):
    verb = Localized("leave", "уйти")
    title = _("Walk on")

    def refusal(self, view: View) -> Text | None:
        return None if can_leave(view) else _("There is no walking away from this one.")

    def explain(self, view: View) -> Text:
        if event_here(view).fleeting:
            return _("It costs nothing, but the chance will not come back.")
        return _("It costs nothing, and the party may come back to this.")

    def step_for(self, view: View) -> Step:
        return self.vote(view, LEAVE) if at_a_table(view) else self

    def run(self, play: Play) -> None:
        gone = event_here(play).fleeting
        play.world = play.world.in_room(event="") if gone else play.world.in_room(event_left=True)
        play.emit(Note("walked-on"))
        play.go("over")


@frozen
class Abstain(_Answer):
    verb = Localized("abstain", "воздержаться")
    title = _("Leave it to the others")

    def actors(self, view: View) -> tuple[int, ...]:
        return _voters(view)

    def refusal(self, view: View) -> Text | None:
        return None if view.seat.role == "player" else _("No other player has a hero here.")

    def step_for(self, view: View) -> Step:
        return self.vote(view, ABSTAIN)


@frozen
class Decide(Action):
    """The Leader closes the vote, so that nobody has to wait for an absent player."""

    verb = Localized("decide", "решить")
    title = _("Count the votes now")

    def refusal(self, view: View) -> Text | None:
        return None if _any_vote(view) else _("Nobody has voted yet.")

    def explain(self, view: View) -> Text:
        names = join(view.world[who].name for who in yet_to_vote(view))
        return _("Without waiting for: {names}.", names=names)

    def run(self, play: Play) -> None:
        _count(play)


@frozen
class AtEvent(Phase):
    title = _("Event")
    # No `switch`: an event is answered before another group can come upon it.
    verbs = (
        *(Choose, Leave, Abstain, Decide),
        *(Cast, Use, Equip, Remove, Give, Light, Recall, Forget, AskLuck),
    )
    ballots: tuple[Ballot, ...] = ()

    def enter(self, play: Play) -> None:
        play.emit(Note("event", things=(play.world.room.event,)))

    def advance(self, play: Play) -> None:
        if _any_vote(play) and not yet_to_vote(play):
            _count(play)

    def actions(self, view: View) -> Iterable[Action]:
        yield from (Choose(option.id) for option in event_here(view).option)
        yield Leave()
        if at_a_table(view):
            yield Abstain()
        if self.ballots:
            yield Decide()
        yield from magic_offers(view)
        yield from gear_offers(view)
        yield from (one for one in trade_offers(view) if isinstance(one, Give | Light))
        yield from vision_offers(view)
