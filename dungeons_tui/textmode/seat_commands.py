"""Defines the words to type for what the screen of seats does."""

from __future__ import annotations

from collections.abc import Iterable

from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.naming import closest
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.textmode.interpreter import Interpreter, TextCommand


class SeatCommands:
    def __init__(self, session: HostedSession, interpreter: Interpreter) -> None:
        self._table, self._guest, self._admin = session.table, session.guest, session.admin
        self._seats, self._interpreter = session.table.seating, interpreter
        self._read: list[tuple[Guest, str]] = []  # the proposals that the GM has heard

    def for_the_gm(self) -> list[TextCommand]:
        return [
            (Localized("pause", "пауза"), _("Pause, or go on"), self._pause),
            (Localized("admit", "впустить"), _("Admit whoever asked first"), self._admit),
            (Localized("decline", "отказать"), _("Turn down whoever asked first"), self._decline),
            (
                Localized("bot", "бот"),
                _("With a seat: hand it to a bot, or take it back"),
                self._bot,
            ),
            (
                Localized("appoint", "назначить"),
                _("With a seat: make it the Leader"),
                self._appoint,
            ),
            (
                Localized("reassign", "передать"),
                _("With a character and a seat: move them there, or with no seat to a new one"),
                self._reassign,
            ),
            (Localized("reissue", "обновить"), _("With a seat: reissue its invite"), self._reissue),
            (Localized("kick", "выгнать"), _("With a seat: remove it from the table"), self._kick),
        ]

    def for_a_player(self) -> list[TextCommand]:
        return [
            (Localized("auto", "авто"), _("Roll automatically, or stop doing so"), self._auto),
            (Localized("hero", "герой"), _("With a name and class: your next hero"), self._hero),
            (
                Localized("companion", "спутник"),
                _("With a name: run that companion, once your hero has died"),
                self._companion,
            ),
        ]

    def named(self, typed: str, seats: Iterable[str]) -> str:
        """Find the seat that a word names.

        A seat's own name comes before another's title, which changes with its heroes.
        """
        say, seats, wanted = self._interpreter.say, list(seats), fold(typed)
        found = closest(typed, seats, lambda seat: (seat,))
        found += (seat for seat in seats if fold(say(self._seats.title(seat))) == wanted)
        if not found:
            raise grammar.unknown(typed, _("Seat"), seats)
        return found[0]

    def _seat(self, rest: str, seats: Iterable[str]) -> str:
        return self.named(" ".join(grammar.split(rest)), seats)

    def _character(self, typed: str) -> int:
        names = {who: self._interpreter.say(name) for who, name in self._seats.characters().items()}
        if found := closest(typed, names, lambda who: (names[who],)):
            return found[0]
        raise grammar.unknown(typed, _("Name"), list(names.values()))

    def print_proposals(self) -> None:
        guests = self._table.guests if self._guest.name == GM else ()
        asking = [(guest, guest.proposal) for guest in guests if guest.proposal]
        for _guest, spec in (one for one in asking if one not in self._read):
            self._interpreter.tell(_("The hero: {spec}. Type /admit or /decline.", spec=spec))
        self._read = asking

    def _first_to_ask(self) -> tuple[Guest, str]:
        if not self._read:
            raise RefusedError(_("Nobody is waiting for that answer."))
        return self._read[0]

    def _admit(self, _rest: str) -> None:
        self._admin.admit(*self._first_to_ask())
        self.print_proposals()

    def _decline(self, _rest: str) -> None:
        self._admin.decline(self._first_to_ask()[0])
        self.print_proposals()

    def _pause(self, _rest: str) -> None:
        self._admin.pause(not self._seats.list.paused)

    def _bot(self, rest: str) -> None:
        name = self._seat(rest, self._seats.players)
        self._admin.hand_to_bot(name, not self._seats[name].bot)

    def _appoint(self, rest: str) -> None:
        self._admin.make_leader(self._seat(rest, self._seats.players))

    def _reassign(self, rest: str) -> None:
        character, *seat = grammar.split(rest) or [""]
        who = self._character(character)
        self._admin.reassign(who, self.named(" ".join(seat), self._seats.players) if seat else "")

    def _reissue(self, rest: str) -> None:
        self._admin.reissue(name := self._seat(rest, self._seats.list.seats))
        self._tell_line(name)

    def _kick(self, rest: str) -> None:
        self._admin.remove(name := self._seat(rest, self._seats.list.seats))
        self._tell_line(name)

    def _tell_line(self, name: str) -> None:
        line: Text = join((self._seats.title(name), self._table.invite_text(name)), ": ")
        self._interpreter.tell(line)

    def _auto(self, _rest: str) -> None:
        on = not self._seats[self._guest.name].rolls_itself
        self._admin.roll_for_me(on)
        self._interpreter.tell(join((_("Roll automatically"), _("Yes") if on else _("No")), ": "))

    def _hero(self, rest: str) -> None:
        self._admin.propose(rest)
        self._interpreter.tell(_("The GM has been asked."))

    def _companion(self, rest: str) -> None:
        self._admin.run_companion(self._character(" ".join(grammar.split(rest))))
