"""Says who sits at a game: its characters, the players who speak for them, and whose turn it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Generic

from dungeons_tui.engine import grammar
from dungeons_tui.engine.naming import closest
from dungeons_tui.engine.play import answerable
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import GM, PARTY, THE_LEADER, WATCH, C, Seat, State, View, W
from dungeons_tui.engine.text import Text, _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game

SEATS = {"gm": GM, "party": PARTY, "watch": WATCH}


class SeatRules(ABC, Generic[W, C]):
    """Tells who plays whom in a game. By default all are heroes, and the first one leads."""

    def __init__(self, game: Game[W, C]) -> None:
        self.game = game

    @abstractmethod
    def roster(self, world: W) -> Mapping[int, str]:
        """Return the party's characters by id."""

    def controllers(self, world: W, actors: tuple[int, ...]) -> set[int]:
        """Return the heroes whose players speak for these characters; with none, the Leader."""
        return set(actors) or {min(self.roster(world))}

    def living(self, world: W) -> set[int]:
        """Return the heroes who have not died."""
        return set(self.heroes(world))

    def name_of(self, view: View[W, C], who: int) -> Text:
        return self.roster(view.world)[who]

    def heroes(self, world: W) -> dict[int, str]:
        """Return the characters that each have a seat. The rest of the roster are companions."""
        roster = self.roster(world).items()
        return {who: name for who, name in roster if self.controllers(world, (who,)) == {who}}

    def companions(self, world: W) -> Mapping[int, Text]:
        """Return the living ones that a player whose hero has died could run."""
        return {}

    def stage(self, view: View[W, C]) -> Hashable:
        """Return the turn that an action answers. One chosen at another stage is stale."""
        return view.phase.kind

    def awaited(self, state: State[W]) -> set[int]:
        """Return the characters who must act before play goes on, or THE_LEADER, or THE_GM."""
        return {THE_LEADER}

    def leader_may_go_on(self, state: State[W]) -> bool:
        """Tell whether the Leader could move the game on without those who are awaited."""
        return False

    def asked(self, view: View[W, C]) -> set[int]:
        """Tell whose answers the open questions wait for."""
        answers = (next(iter(question.actions(view))) for question in answerable(view))
        return {who for answer in answers for who in answer.actors(view) or (THE_LEADER,)}

    def routine_roll(self, view: View[W, C]) -> Action | None:
        """Return a roll that this player's characters have to make anyway."""
        return None

    def speaks_for(self, view: View[W, C], actors: tuple[int, ...]) -> bool:
        """Tell whether a player may act for these characters or, with none, for the party."""
        seat = view.seat
        if not actors and seat.leads is not None:
            return seat.leads
        others = tuple(who for who in actors if who not in seat.heroes)
        if any(who in seat.lent for who in others):
            return False
        return bool(actors and not others) or self.controllers(view.world, others) <= {*seat.heroes}

    def named(self, state: State[W], name: str) -> Seat:
        """Return the seat that a user means by gm, party, watch or a hero's name."""
        seats = {**SEATS}
        for who, known in self.heroes(state.world).items():
            seats[known] = Seat("player", (who,))
        if found := closest(name, seats, lambda known: (known,)):
            return seats[found[0]]
        raise grammar.unknown(name, _("Seat"), list(seats))
