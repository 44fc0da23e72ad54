"""What the screen of seats does, as words to type."""

from __future__ import annotations

from collections.abc import Iterable

from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.naming import closest
from dungeons_tui.engine.text import Text, Words, _, fold, join
from dungeons_tui.hosting.invites import GM
from dungeons_tui.hosting.table import Guest
from dungeons_tui.seat.hosted import HostedSitting
from dungeons_tui.textmode.interpreter import Order, Teller
from dungeons_tui.ui.screens.hosted.seats import line_for


class SeatOrders:
    def __init__(self, sitting: HostedSitting, teller: Teller) -> None:
        self._table, self._guest, self._steward = sitting.table, sitting.guest, sitting.steward
        self._seats, self._teller = sitting.table.seating, teller
        self._read: list[tuple[Guest, str]] = []  # the proposals that the GM has heard

    def for_the_gm(self) -> list[Order]:
        return [
            (Words("pause", "пауза"), _("Pause, or go on"), self._pause),
            (Words("admit", "впустить"), _("Admit whoever asked first"), self._admit),
            (Words("decline", "отказать"), _("Turn down whoever asked first"), self._decline),
            (Words("bot", "бот"), _("With a seat: hand it to a bot, or take it back"), self._bot),
            (Words("appoint", "назначить"), _("With a seat: make it the Leader"), self._appoint),
            (
                Words("reassign", "передать"),
                _("With a character and a seat: move them there, or with no seat to a new one"),
                self._reassign,
            ),
            (Words("reissue", "обновить"), _("With a seat: reissue its invite"), self._reissue),
            (Words("kick", "выгнать"), _("With a seat: remove it from the table"), self._kick),
        ]

    def for_a_player(self) -> list[Order]:
        return [
            (Words("auto", "авто"), _("Roll automatically, or stop doing so"), self._auto),
            (Words("hero", "герой"), _("With a name and class: your next hero"), self._hero),
            (
                Words("companion", "спутник"),
                _("With a name: run that companion, once your hero has died"),
                self._companion,
            ),
        ]

    def named(self, typed: str, seats: Iterable[str]) -> str:
        """A seat's own name comes before another's title, which changes with its heroes."""
        say, seats, wanted = self._teller.say, list(seats), fold(typed)
        found = closest(typed, seats, lambda seat: (seat,))
        found += (seat for seat in seats if fold(say(self._seats.title(seat))) == wanted)
        if not found:
            raise grammar.unknown(typed, _("Seat"), seats)
        return found[0]

    def _seat(self, rest: str, seats: Iterable[str]) -> str:
        return self.named(" ".join(grammar.split(rest)), seats)

    def _character(self, typed: str) -> int:
        names = {who: self._teller.say(name) for who, name in self._seats.characters().items()}
        if found := closest(typed, names, lambda who: (names[who],)):
            return found[0]
        raise grammar.unknown(typed, _("Name"), list(names.values()))

    def read_out_proposals(self) -> None:
        guests = self._table.guests if self._guest.name == GM else ()
        asking = [(guest, guest.proposal) for guest in guests if guest.proposal]
        for _guest, spec in (one for one in asking if one not in self._read):
            self._teller.tell(_("The hero: {spec}. Type /admit or /decline.", spec=spec))
        self._read = asking

    def _first_to_ask(self) -> tuple[Guest, str]:
        if not self._read:
            raise RefusedError(_("Nobody is waiting for that answer."))
        return self._read[0]

    def _admit(self, _rest: str) -> None:
        self._steward.admit(*self._first_to_ask())
        self.read_out_proposals()

    def _decline(self, _rest: str) -> None:
        self._steward.turn_down(self._first_to_ask()[0])
        self.read_out_proposals()

    def _pause(self, _rest: str) -> None:
        self._steward.pause(not self._seats.list.paused)

    def _bot(self, rest: str) -> None:
        name = self._seat(rest, self._seats.players)
        self._steward.hand_to_bot(name, not self._seats[name].bot)

    def _appoint(self, rest: str) -> None:
        self._steward.make_leader(self._seat(rest, self._seats.players))

    def _reassign(self, rest: str) -> None:
        character, *seat = grammar.split(rest) or [""]
        who = self._character(character)
        self._steward.reassign(who, self.named(" ".join(seat), self._seats.players) if seat else "")

    def _reissue(self, rest: str) -> None:
        self._steward.reissue(name := self._seat(rest, self._seats.list.seats))
        self._tell_line(name)

    def _kick(self, rest: str) -> None:
        self._steward.remove(name := self._seat(rest, self._seats.list.seats))
        self._tell_line(name)

    def _tell_line(self, name: str) -> None:
        line: Text = join((self._seats.title(name), line_for(self._table, name)), ": ")
        self._teller.tell(line)

    def _auto(self, _rest: str) -> None:
        on = not self._seats[self._guest.name].rolls_itself
        self._steward.roll_for_me(on)
        self._teller.tell(join((_("Roll automatically"), _("Yes") if on else _("No")), ": "))

    def _hero(self, rest: str) -> None:
        self._steward.propose(rest)
        self._teller.tell(_("The GM has been asked."))

    def _companion(self, rest: str) -> None:
        self._steward.run_companion(self._character(" ".join(grammar.split(rest))))
