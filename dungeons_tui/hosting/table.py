"""Runs a live table, which takes every seat's actions one at a time, in the order they come."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import Context
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeons_tui.campaign.background import warm_up
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import in_both_languages
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import Seat, State, View
from dungeons_tui.engine.text import Localized, Text, _, join, tidy_text
from dungeons_tui.hosting import chat
from dungeons_tui.hosting.chat import ChatMessage
from dungeons_tui.hosting.conversation import Conversation
from dungeons_tui.hosting.guest import ChatRateLimit, Guest
from dungeons_tui.hosting.invites import GM, OPEN, SHARED, WATCH
from dungeons_tui.hosting.seating import Seating
from dungeons_tui.hosting.server_protocol import TableServer, join_line, join_link
from dungeons_tui.storage.identity import table_folder

IDLE_SECONDS = 1.5  # after which the snapshot catches up with the journal
PACE_SECONDS = 0.5  # before a move that is made for somebody, so that people can follow it
PING_SECONDS = 8.0
LEADER_SECONDS = 60.0  # for which the table waits for a Leader who is offline
PAUSED = _("The GM has paused the game.")
LEFT = _("You have left the table. The same line brings you back.")
_NOTICES_KEPT = 50  # of those that one seat has caused

_log = logging.getLogger(__name__)


class HostedTable:
    def __init__(self, campaign: Campaign, *, remote_gm: bool) -> None:
        warm_up(campaign.game)  # before there is anybody to keep waiting
        self.campaign = campaign
        self.folder = table_folder(campaign)
        self.seating = Seating(campaign, self.folder / "invites.toml")
        for name in self.seating.list.seats:  # each seat's log is indexed now, for the same reason
            next(campaign.told_after(self.seating.seat(name), 0), None)
        self.remote_gm = remote_gm
        self.guests: list[Guest] = []
        self.awaited = self.seating.awaited()
        self.conversation = Conversation(self.folder / "talk.toml")
        self.server: TableServer | None = None  # the server, for the screen that shows how to join
        self.ping: ChatMessage | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._speakers: dict[str, ChatRateLimit] = {}  # by person
        self._left_talking: list[ChatRateLimit] = []  # watchers who may be back at once
        self._missed = ""  # the offline Leader whom the table is waiting for

    # Coming and going.

    def invites(self) -> dict[str, str]:
        seats = self.seating.list.seats.items()
        return {name: invite.token for name, invite in seats if name != GM or self.remote_gm}

    def join_line(self, name: str) -> str:
        """Return the command that joins a seat, or just its token if there is no server."""
        token, address = self.seating[name].token, self.seating.list.address
        return join_line(self.server, token, address) if self.server else token

    def join_link(self, name: str) -> str:
        """Return the link that joins a seat in a browser, or "" if there are no links."""
        page = self.server.web if self.server else None
        return join_link(page, self.seating[name].token) if page else ""

    def invite_text(self, name: str) -> Text:
        """Return every way to join a seat, for a line of text."""
        line, link = self.join_line(name), self.join_link(name)
        return _("{line} or {link}", line=line, link=link) if link else line

    def own_invite(self, name: str) -> Text:
        return _(
            "This is your own invite. Keep it, to come back: {line}", line=self.invite_text(name)
        )

    def seat_for(self, token: str) -> str | None:
        name = self.seating.list.seat_for(token)
        return None if name == GM and not self.remote_gm else name

    def at(self, name: str) -> list[Guest]:
        return [guest for guest in self.guests if guest.name == name]

    def person(self, guest: Guest) -> str:
        seated = guest in self.guests and guest.name not in SHARED
        return self.seating.person(guest.name) if seated else guest.stranger

    def join(self, guest: Guest) -> None:
        """Seat a guest.

        A seat of one's own has one connection: a new one takes the place of the old.
        """
        if guest.name not in SHARED:
            for old in self.at(guest.name):
                self.guests.remove(old)
                old.dismiss(_("Your seat was taken up from another terminal."))
            self.seating.vacate(guest.name)
            self.seating.absent.discard(guest.name)
            with suppress(FileError):
                self.seating.change(guest.name, bot=False)
            self._tell_presence(guest, _("{name} is at the table.", name=self._title(guest)))
        elif guest.name == WATCH:
            still_counted = (one for one in self._left_talking if one.lately)
            self._left_talking = sorted(still_counted, key=lambda one: one.lately)
            if self._left_talking:  # nothing tells a new watcher from one who has come back
                guest.speaker = self._left_talking.pop()
        self.guests.append(guest)
        self.changed()

    def leave(self, guest: Guest) -> None:
        if guest not in self.guests:
            return
        self.guests.remove(guest)
        if guest.name not in SHARED:
            self.seating.vacate(guest.name)
            self._tell_presence(guest, _("{name} has left the table.", name=self._title(guest)))
        elif guest.name == WATCH:
            self._left_talking.append(guest.speaker)
        self.changed()

    def _title(self, guest: Guest) -> Text:
        return self.seating.title(guest.name)

    def _tell_presence(self, guest: Guest, text: Text) -> None:
        """Tell the table that a guest has come or gone.

        Only the last two are kept, so that a bad line does not scroll everybody's log.
        """
        self.conversation.add_notice(self._notice(text), f"presence of {guest.name}", 2)

    def disconnect(self, guest: Guest, why: Text) -> None:
        self.leave(guest)
        guest.dismiss(why)

    def close(self) -> None:
        guests, self.guests = self.guests, []
        for guest in guests:
            guest.dismiss(_("The host has closed the table. Your invite will work next time too."))
        for timer in self._timers.values():
            timer.cancel()
        self._save()

    def move_to(self, path: Path) -> None:
        """Go on in another file. Invites and talk come along, and the old save gets new ones."""
        old, self.campaign = self.campaign, self.campaign.move(path)
        self.seating.follow(self.campaign)
        with suppress(FileError):  # a failing disk may be the very reason for the move
            old.close()
        self.changed()

    # Playing.

    def seat(self, guest: Guest) -> Seat:
        return self.seating.seat(guest.name if guest in self.guests else WATCH)

    def _check(self, guest: Guest) -> Seat:
        if self.seating.list.paused and guest.name != GM:
            raise RefusedError(PAUSED)
        return self.seat(guest)

    def turn(self, view: View[Any, Any]) -> object:
        """Return the stage and the questions that an action chosen in this view answers."""
        return self.campaign.game.seats.stage(view), view.questions

    def is_stale(self, action: Action, seen: View[Any, Any], now: View[Any, Any]) -> bool:
        """Tell whether the turn or question that it answers has passed, or its words have."""
        game = self.campaign.game
        if seen.world is now.world and seen.questions == now.questions:
            return False
        if type(action) not in game.any_time(now) and self.turn(seen) != self.turn(now):
            return True
        try:
            return game.parse(grammar.write(action, seen), now) != action
        except DungeonsError:
            return True

    def act(self, guest: Guest, action: Action, seen: View[Any, Any]) -> None:
        seat = self._check(guest)
        if self.is_stale(action, seen, self.campaign.view(seat)):
            raise RefusedError(STALE)
        if action.outside_undo and guest.name != GM:  # it is talk, though the game records it
            self._speaker(guest).check()
            self.campaign.act(action, seat)
            self._speaker(guest).count()
        else:
            self.campaign.act(action, seat)
        self.played(guest.name)

    def undo(self, guest: Guest, afresh: bool = False) -> str:
        seat, name = self._check(guest), self._title(guest)
        whose = self.seating.title_of_actor(self.campaign.next_undo(seat)[1])
        told_of_it, before = self._told_of_last_action(), self.campaign.state
        text = self.campaign.undo(seat, afresh=afresh)
        told = _("{name} undoes an action by {whose}.", name=name, whose=whose)
        dice = _("The dice will be rolled afresh.") if afresh else ""
        self._announce_step(join((told, dice), " "), guest, told_of_it, before)
        return text

    def redo(self, guest: Guest) -> str:
        seat, name, before = self._check(guest), self._title(guest), self.campaign.state
        text = self.campaign.redo(seat)
        whose = self.seating.title_of_actor(self.campaign.next_undo(seat)[1])
        told = _("{name} redoes an action by {whose}.", name=name, whose=whose)
        self._announce_step(told, guest, self._told_of_last_action(), before)
        return text

    def _told_of_last_action(self) -> set[str]:
        """Return the seats whose log tells of the action that undo would take back."""
        number = self.campaign.next_number_for("undo")
        return {
            name
            for name in self.seating.list.seats
            for turn in islice(self.campaign.told(self.seating.seat(name), number + 1), 1)
            if turn.number == number
        }

    def _announce_step(self, text: Text, by: Guest, told: set[str], before: State[Any]) -> None:
        """Announce an undo or redo to those who were told of the action or see what it changes.

        It does not say what the action was, since a part of that may be a secret.
        """
        campaign, seats = self.campaign, self.seating
        unaware = {
            name
            for name in seats.list.seats.keys() - {*told, GM, by.name}
            if campaign.game.view(before, seats.seat(name)) == campaign.view(seats.seat(name))
        }
        notice = self._notice(text)
        if unaware:
            aware = seats.list.seats.keys() - unaware
            people = {seats.person(name) for name in aware - {*SHARED}}
            people |= {self.person(guest) for guest in self.guests if guest.name in aware}
            notice = evolve(notice, heard_by=tuple(people))
        self.conversation.add_notice(notice, by.name, _NOTICES_KEPT)
        self.played(by.name)

    def played(self, name: str) -> None:
        with suppress(FileError):  # the action stands, and its hero is seated at the next try
            self.seating.assign_new_heroes(name)
        self._later("save", IDLE_SECONDS, self._save)
        self.changed()

    def changed(self) -> None:
        self.awaited = self.seating.awaited()
        self._watch_absent_leader()
        if self._played_by_bot():
            self._later("move", PACE_SECONDS, self._play_for_absent)
        self._notify_all()

    def _notify_all(self) -> None:
        for guest in self.guests:
            guest.notify()

    def _watch_absent_leader(self) -> None:
        """Keep the time for which players who are here have waited for a Leader who is not."""
        seats = self.seating
        leader, missed = seats.leader, ""
        if leader != GM and not (self.at(leader) or seats.list.paused) and seats.awaits_leader():
            missed = leader if any(self.at(name) for name in seats.fit_to_lead()) else ""
        if missed != self._missed:
            self._missed = missed
            if missed:
                self._later("leader", LEADER_SECONDS, self._pass_the_lead)
            else:
                self._timers["leader"].cancel()

    def _pass_the_lead(self) -> None:
        seats = self.seating
        seats.absent = {name for name in seats.players if not self.at(name)}
        self.announce(
            _(
                "{name} decides for the party until {leader} is back.",
                name=seats.title(seats.leader),
                leader=seats.title(self._missed),
            )
        )
        self.changed()

    def _played_by_bot(self) -> list[str]:
        seats = self.seating
        going = self.guests and not seats.list.paused  # nobody plays to an empty room
        own_dice = self.campaign.header.options.real_dice
        return [
            name
            for name in (self.awaited if going else ())
            if seats[name].bot or (seats[name].rolls_itself and not own_dice and self.at(name))
        ]

    def _play_for_absent(self) -> None:
        campaign, game = self.campaign, self.campaign.game
        for name in self._played_by_bot():
            view = campaign.view(seat := self.seating.seat(name))
            action = (
                game.coach.stand_in(view, campaign.bot_rng())
                if self.seating[name].bot
                else game.seats.routine_roll(view)
            )
            if action is None:
                continue
            try:
                campaign.act_for_bot(action, seat)
            except DungeonsError as error:
                _log.warning("No move could be made for %r: %r", name, error.text)
            else:
                self.played(name)
                return

    def _later(self, job: str, seconds: float, callback: Callable[[], None]) -> None:
        """Call back after a delay, in place of this job's earlier timer.

        It runs in a context of its own, or the timer would keep the caller's app alive.
        """
        if timer := self._timers.get(job):
            timer.cancel()
        self._timers[job] = asyncio.get_running_loop().call_later(
            seconds, callback, context=Context()
        )

    def _save(self) -> None:
        self._try_to_save(self.campaign.save)
        self._save_talk()

    def _save_talk(self) -> None:
        if self.conversation.unsaved:
            self._try_to_save(lambda: self.conversation.save(self.folder / "talk.toml"))

    def _try_to_save(self, save: Callable[[], None]) -> None:
        try:
            save()
        except FileError as error:
            _log.warning("Saving failed: %r", error.text)
            self.announce(_("The host could not save. The journal holds every action."), to=GM)
            for guest in self.at(GM):
                guest.notify()

    # Talking.

    def announce(self, text: Text, cause: str = GM, *, to: str = "") -> None:
        """Tell the table something. `cause` is the seat that brought it about."""
        self.conversation.add_notice(self._notice(text, to), cause, _NOTICES_KEPT)

    def _notice(self, text: Text, to: str = "") -> ChatMessage:
        heard_by = (self.seating.person(to),) if to else ()
        after = self.campaign.journal.last
        return ChatMessage("notice", after, Localized(), in_both_languages(text), heard_by)

    def heard(self, guest: Guest, since: int = 0) -> Iterator[ChatMessage]:
        """Yield what a seat may read, the latest first.

        `since` is an earlier `conversation.last`.
        """
        return self.conversation.heard_by(self.person(guest), since)

    def _speaker(self, guest: Guest) -> ChatRateLimit:
        if guest.name in SHARED:
            return guest.speaker
        person = self.person(guest)
        return self._speakers.setdefault(person, ChatRateLimit(person))

    def say(
        self,
        guest: Guest,
        kind: chat.Kind,
        text: str,
        *,
        to: str = "",
        speaker: Text = "",
        **ping: Any,
    ) -> None:
        """Send a remark. `speaker` is the character who says it, in speech."""
        if guest not in self.guests or guest.name == OPEN:
            raise RefusedError(_("The GM has not admitted you yet."))
        text = grammar.within_limit(_("TEXT"), tidy_text(text), chat.LONGEST)
        sender = self._speaker(guest)
        sender.check()
        text = chat.rolled(text) if kind == "roll" else text
        sender.count()
        message = ChatMessage(
            kind,
            self.campaign.journal.last,
            in_both_languages(speaker or self._title(guest)),
            Localized(text),
            (self.person(guest), self.seating.person(to)) if to else (),
            in_both_languages(self.seating.title(to)) if to else Localized(),
            author=sender.author,
            **ping,
        )
        if not self.conversation.unsaved:  # later talk does not put this off
            self._later("talk", IDLE_SECONDS, self._save_talk)
        self.conversation.add(message)
        if kind == "ping":
            self.ping = message
            self._later("ping", PING_SECONDS, self._clear_ping)
        self._notify_all()

    def _clear_ping(self) -> None:
        self.ping = None
        self._notify_all()
