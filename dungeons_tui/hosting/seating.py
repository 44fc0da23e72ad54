"""Keeps the seats of a hosted table, and the characters that each holds."""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import FileError
from dungeons_tui.engine import state
from dungeons_tui.engine.state import THE_GM, THE_LEADER, Seat
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.hosting import invites
from dungeons_tui.hosting.invites import GM, OPEN, WATCH, GuestList, Invite

_NAMES: dict[str, Text] = {GM: _("GM"), WATCH: _("Watcher"), OPEN: _("Newcomer")}


class Seating:
    def __init__(self, campaign: Campaign, file: Path) -> None:
        self._campaign, self._file = campaign, file
        self.list = invites.read_guest_list(file)
        self.absent: set[str] = set()  # Leaders for whom the table has stopped waiting
        standing = {name: Invite(name) for name in (GM, WATCH, OPEN)}  # type: ignore[arg-type]
        self.revise(seats={**standing, **self.list.seats})
        self.assign_new_heroes()
        for name, invite in self.list.seats.items():
            last = campaign.journal.last  # a journal that was lost numbers its entries anew
            self.change(name, taken_over=tuple((who, min(n, last)) for who, n in invite.taken_over))
            self.vacate(name)

    def __getitem__(self, name: str) -> Invite:
        return self.list.seats[name]

    def revise(self, **changes: Any) -> None:
        """Change the seating.

        It is written first, so a withdrawn token cannot return with a restart.
        """
        revised: GuestList = evolve(self.list, **changes)
        if revised != self.list:
            invites.write_private(self._file, revised)
            self.list = revised

    def follow(self, campaign: Campaign) -> None:
        """Follow the campaign to where it has moved."""
        self._campaign = campaign

    def change(self, name: str, **changes: Any) -> None:
        self.revise(seats={**self.list.seats, name: evolve(self[name], **changes)})

    def person(self, name: str) -> str:
        """Name whoever holds a seat now, as whispers do."""
        mark = self[name].holder
        return invites.person_in(name, mark) if mark else name

    def vacate(self, name: str) -> None:
        """Mark a seat as empty. If its invite was reissued, the next to come is somebody else."""
        if not self[name].reissued:
            return
        taken_over = tuple((who, self._campaign.journal.last) for who in self[name].heroes)
        invite = evolve(
            self[name], holder=invites.new_mark(), reissued=False, taken_over=taken_over
        )
        self.list = evolve(self.list, seats={**self.list.seats, name: invite})
        with suppress(FileError):  # then the file still says `reissued`, and this is done again
            invites.write_private(self._file, self.list)

    @property
    def players(self) -> list[str]:
        return [name for name, invite in self.list.seats.items() if invite.role == "player"]

    def characters(self) -> dict[int, Text]:
        game, world = self._campaign.game, self._campaign.state.world
        return {**game.seats.heroes(world), **game.seats.companions(world)}

    def held_by(self, name: str) -> tuple[int, ...]:
        known = self.characters()
        return tuple(who for who in self[name].heroes if who in known)

    def holder_of(self, who: int) -> str | None:
        """Find the seat that runs a character. A companion that nobody runs goes with its owner."""
        game, world = self._campaign.game, self._campaign.state.world
        for ids in ({who}, game.seats.controllers(world, (who,))):
            if found := [name for name in self.players if ids & {*self[name].heroes}]:
                return found[0]
        return None

    def fit_to_lead(self) -> list[str]:
        return [name for name in self.players if self.held_by(name) and not self[name].bot]

    def awaits_leader(self) -> bool:
        campaign = self._campaign
        seats, now = campaign.game.seats, campaign.state
        return not campaign.over and (
            THE_LEADER in seats.awaited(now) or seats.leader_may_go_on(now)
        )

    @property
    def leader(self) -> str:
        """Return the GM's choice, or else the Leader's player, but never a bot or an absentee."""
        game, world = self._campaign.game, self._campaign.state.world
        people = self.fit_to_lead()
        people = [name for name in people if name not in self.absent] or people
        in_game = (self.holder_of(who) for who in game.seats.controllers(world, ()))
        return next((name for name in (self.list.leader, *in_game, *people) if name in people), GM)

    def seat(self, name: str) -> Seat:
        if name == GM:
            return state.GM
        held = self.held_by(name)
        if not held:
            return state.WATCH
        game, world = self._campaign.game, self._campaign.state.world
        theirs = {who for other in self.players if other != name for who in self[other].heroes}
        run = (who for who in game.seats.companions(world) if who in theirs)
        lent = tuple(who for who in run if game.seats.controllers(world, (who,)) <= {*held})
        return Seat("player", held, name == self.leader, lent, self[name].taken_over)

    def title(self, name: str) -> Text:
        if name in _NAMES:
            return _NAMES[name]
        known, held = self.characters(), self.held_by(name)
        return join((known[who] for who in held), " + ") if held else name

    def title_of_actor(self, name: str) -> Text:
        """Return the title of a seat that the journal names by its role or by its first hero."""
        return {**_NAMES, "party": _("Party"), "player": _("Player")}.get(name, name)

    def awaited(self) -> list[str]:
        if self._campaign.over:
            return []
        special = {THE_GM: GM, THE_LEADER: self.leader}
        waited = sorted(self._campaign.game.seats.awaited(self._campaign.state))
        return list(dict.fromkeys(special.get(who) or self.holder_of(who) or GM for who in waited))

    def give(self, who: int, name: str) -> None:
        had = self.holder_of(who)
        seats = {
            other: evolve(invite, heroes=tuple(one for one in invite.heroes if one != who))
            for other, invite in self.list.seats.items()
        }
        seats[name] = evolve(seats[name], heroes=(*seats[name].heroes, who))
        if had not in (None, name):
            taken_over = {**dict(seats[name].taken_over), who: self._campaign.journal.last}
            seats[name] = evolve(seats[name], taken_over=tuple(taken_over.items()))
        self.revise(seats=seats)

    def add(self, title: str) -> str:
        names = (title if n == 1 else f"{title} {n}" for n in count(1))
        name = next(name for name in names if name not in self.list.seats)
        self.revise(seats={**self.list.seats, name: Invite("player")})
        return name

    def assign_new_heroes(self, maker: str = "") -> None:
        """Give each new hero to the player who made it, or else a seat of its own."""
        heroes = self._campaign.game.seats.heroes(self._campaign.state.world)
        seated = {who for invite in self.list.seats.values() for who in invite.heroes}
        for who in [who for who in heroes if who not in seated]:
            self.give(who, maker if maker in self.players else self.add(heroes[who]))
