"""Changes who has which seat. Each operation checks the asker's rights itself."""

from __future__ import annotations

from dungeons_tui.engine import state
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.genders import bare_name
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM, OPEN, SHARED, new_token
from dungeons_tui.hosting.table import PAUSED, HostedTable
from dungeons_tui.profile.settings import Settings

_LONGEST_SPEC = 400


class SeatAdmin:
    """Makes the changes to the seating that one guest may ask for."""

    def __init__(self, table: HostedTable, guest: Guest) -> None:
        self._table, self._guest, self._seats = table, guest, table.seating

    def _as_gm(self, player: str | None = None) -> None:
        if self._table.seat(self._guest) != state.GM:
            raise RefusedError(GM_ONLY)
        if player is not None and player not in self._seats.players:
            raise RefusedError(_("That is not a player's seat."))

    def _announce(self, change: Text) -> None:
        self._table.announce(change, self._guest.name)
        self._table.changed()

    def _hand_over(self, who: int, name: str) -> None:
        self._seats.give(who, name)
        self._announce(_("{name} has a new player.", name=self._seats.characters()[who]))

    def pause(self, paused: bool) -> None:
        self._as_gm()
        self._seats.revise(paused=paused)
        self._announce(PAUSED if paused else _("The game goes on."))

    def hand_to_bot(self, name: str, bot: bool) -> None:
        self._as_gm(name)
        self._seats.change(name, bot=bot)
        told = _("A bot now plays {name}.") if bot else _("The bot hands {name} back.")
        self._announce(told.filled(name=self._seats.title(name)))

    def make_leader(self, name: str) -> None:
        self._as_gm(name)
        self._seats.revise(leader=name)
        self._seats.absent.discard(name)
        self._announce(_("{name} now decides for the party.", name=self._seats.title(name)))

    def reassign(self, who: int, name: str = "") -> None:
        """Give a hero to another player, or to a new seat if none is named."""
        self._as_gm(name or None)
        game, world = self._table.campaign.game, self._table.campaign.state.world
        self._hand_over(who, name or self._seats.add(game.seats.roster(world).get(who, "player")))

    def reissue(self, name: str) -> None:
        """Give a seat a new invite.

        The old invite stops working. Whoever is connected stays, and the next to come is taken for
        another person.
        """
        self._as_gm()
        self._seats.change(name, token=new_token(), reissued=name not in SHARED)
        if not self._table.at(name):
            self._seats.vacate(name)
        self._table.changed()

    def remove(self, name: str) -> None:
        """Remove a seat.

        Everybody in that seat is shown out, and cannot come back by the old invite.
        """
        self._as_gm()
        if name == GM:
            raise RefusedError(_("That is not a player's seat."))
        self._seats.change(name, settings=None, rolls_itself=False, hints=())
        self.reissue(name)
        for guest in self._table.at(name):
            self._table.disconnect(guest, _("The GM has removed you from the table."))
        self._table.changed()

    def admit(self, newcomer: Guest, spec: str) -> None:
        """Let a newcomer in. `spec` is the hero that the GM has looked at."""
        self._as_gm()
        table, campaign = self._table, self._table.campaign
        if newcomer not in table.guests or newcomer.proposal != spec:
            raise RefusedError(_("Nobody is waiting for that answer."))
        before = campaign.game.seats.heroes(campaign.state.world)
        campaign.act(campaign.game.party.recruit(spec), state.GM)
        heroes = campaign.game.seats.heroes(campaign.state.world)
        who = next(who for who in heroes if heroes[who] != before.get(who))
        newcomer.proposal = ""
        if newcomer.name == OPEN:
            newcomer.name = self._seats.add(heroes[who])
        self._seats.give(who, newcomer.name)
        table.played(GM)

    def decline(self, newcomer: Guest) -> None:
        self._as_gm()
        newcomer.proposal, newcomer.answer = "", _("The GM has not taken this hero.")
        self._table.changed()

    def has_no_living_hero(self) -> bool:
        """Tell whether this is a player with no living hero."""
        campaign, name = self._table.campaign, self._guest.name
        if name not in self._seats.players:
            return False
        return not campaign.game.seats.living(campaign.state.world) & {*self._seats.held_by(name)}

    def propose(self, spec: str) -> None:
        guest, campaign = self._guest, self._table.campaign
        if guest.name != OPEN and not self.has_no_living_hero():
            raise RefusedError(_("You have a living hero."))
        if len(spec) > _LONGEST_SPEC:
            raise InvalidError(
                _("A hero is described in at most {limit} characters.", limit=_LONGEST_SPEC)
            )
        name = bare_name(campaign.game.party.hero_parts(spec)[0])
        again, guest.proposal, guest.answer = guest.proposal, spec, ""
        if not again:
            asks = _("{name} asks to join the party.", name=name)
            self._table.announce(asks, guest.name, to=GM)
        self._table.changed()

    def free_companions(self) -> list[int]:
        campaign = self._table.campaign
        run = {who for name in self._seats.players for who in self._seats[name].heroes}
        companions = campaign.game.seats.companions(campaign.state.world)
        return [who for who in companions if who not in run]

    def run_companion(self, who: int) -> None:
        if not self.has_no_living_hero() or who not in self.free_companions():
            raise RefusedError(_("Only a player whose hero has died can take a free companion."))
        self._hand_over(who, self._guest.name)

    def roll_for_me(self, on: bool) -> None:
        if self._guest.name in self._seats.players:
            self._seats.change(self._guest.name, rolls_itself=on)
            self._table.changed()

    def hints_given(self) -> set[str]:
        return set(self._seats[self._guest.name].hints)

    def save_hints(self, given: set[str]) -> None:
        if self._guest.name not in SHARED:
            self._seats.change(self._guest.name, hints=tuple(sorted(given)))

    def keep(self, settings: Settings) -> None:
        """Store a seat's preferences. An invite that several share keeps nobody's preferences."""
        if self._guest.name not in SHARED:
            self._seats.change(self._guest.name, settings=settings)
