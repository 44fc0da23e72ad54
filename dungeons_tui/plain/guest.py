"""A guest at a hosted table who has no screen."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile

from attrs import evolve

from dungeons_tui.campaign.settings import Settings
from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Text, Words, _, fold, join, tidy
from dungeons_tui.hosting.gathering import Gathering, Guest
from dungeons_tui.hosting.invites import GM, OPEN
from dungeons_tui.hosting.stewardship import Steward
from dungeons_tui.plain.teller import Order, Teller
from dungeons_tui.ui.hosted.seats import line_for, own_invite
from dungeons_tui.ui.hosted.sitting import HostedSitting


class HostedTeller(Teller):
    sitting: HostedSitting

    def __init__(
        self, sitting: HostedSitting, settings: Settings, write: Callable[[str], None]
    ) -> None:
        given = sitting.steward.hints_given() if settings.hints else None
        super().__init__(sitting, translator(settings.spoken), write, given)
        self._settings = settings
        self._heard = next(sitting.talk(), None)

    def catch_up(self) -> None:
        """The list is read out again only when this seat has something new to decide."""
        sitting = self.sitting
        before = (sitting.game.stage(sitting.view), sitting.view.questions)
        called = sitting.catch_up()
        self.recount()
        news = list(takewhile(lambda remark: remark is not self._heard, sitting.talk()))
        self._heard = news[0] if news else self._heard
        self.tell(*(remark.tell() for remark in reversed(news)))
        moved = before != (sitting.game.stage(sitting.view), sitting.view.questions)
        if sitting.by_others and (called or moved):
            self.prompt()

    def orders(self) -> list[Order]:
        table, guest, steward = self.sitting.table, self.sitting.guest, self.sitting.steward
        talk = partial(table.say, guest)
        orders: list[Order] = [
            (
                Words("chat", "чат"),
                _("With some words: say them to everybody"),
                partial(talk, "chat"),
            ),
            (Words("tell", "лично"), _("With a name and words: whisper"), self._whisper),
            (
                Words("dice", "кубики"),
                _("Roll dice for all to see"),
                lambda d: talk("roll", d or "d20"),
            ),
            (Words("who", "кто"), _("Who is at the table"), self._who),
            (Words("language", "язык"), _("Switch between English and Russian"), self._language),
        ]
        if guest.name == GM:
            paused = table.seating.list.paused
            orders += [
                (
                    Words("pause", "пауза"),
                    _("Pause, or go on"),
                    lambda _rest: steward.pause(not paused),
                ),
                (Words("admit", "впустить"), _("Admit whoever asked first"), self._admit),
            ]
        elif guest.name in table.seating.players:
            orders += [
                (Words("auto", "авто"), _("Roll automatically, or stop doing so"), self._auto),
                (Words("hero", "герой"), _("With a name and class: your next hero"), self._hero),
            ]
        return [*super().orders(), *orders]

    def _whisper(self, rest: str) -> None:
        table, (name, *words) = self.sitting.table, grammar.split(rest) or [""]
        seats = [GM, *table.seating.players]
        known = {seat: (seat, self.say(table.seating.title(seat))) for seat in seats}
        to = next((seat for seat, names in known.items() if fold(name) in map(fold, names)), None)
        if to is None:
            raise grammar.unknown(name, _("Seat"), seats)
        table.say(self.sitting.guest, "whisper", " ".join(words), to=to)

    def _who(self, _rest: str) -> None:
        table, own = self.sitting.table, self.sitting.guest.name
        for name in table.seating.list.seats:
            line = line_for(table, name) if own in (GM, name) else ""
            state = _("here") if table.at(name) else _("away")
            to_act = _("to act") if name in table.awaited else ""
            self.tell(join((table.seating.title(name), join((state, to_act, line))), ": "))

    def _language(self, _rest: str) -> None:
        other = "en" if self.say.language == "ru" else "ru"
        self._settings, self.say = evolve(self._settings, language=other), translator(other)
        self.sitting.steward.keep(self._settings)
        self.prompt()

    def _admit(self, _rest: str) -> None:
        if not (asking := [guest for guest in self.sitting.table.guests if guest.proposal]):
            raise RefusedError(_("Nobody is waiting for that answer."))
        self.sitting.steward.admit(asking[0], asking[0].proposal)

    def _auto(self, _rest: str) -> None:
        on = not self.sitting.table.seating[self.sitting.guest.name].rolls_itself
        self.sitting.steward.roll_for_me(on)
        self.tell(join((_("Roll automatically"), _("Yes") if on else _("No")), ": "))

    def _hero(self, rest: str) -> None:
        self.sitting.steward.propose(rest)
        self.tell(_("The GM has been asked."))

    def leave(self) -> None:
        if self._hints is not None:
            self.sitting.steward.keep_hints(self._hints)


class PlainGuest:
    """`soon` runs a deed once the present one is over, so that no seat works inside another's."""

    def __init__(
        self,
        table: Gathering,
        seat: str,
        language: str,
        write: Callable[[str], None],
        soon: Callable[[Callable[[], None]], object],
        end: Callable[[Text], None],
    ) -> None:
        usual = Settings(language=language if language in LANGUAGES else "auto")
        self._settings = table.seating[seat].settings or usual
        self._table, self._write, self._end = table, write, end
        self._guest = Guest(seat, partial(soon, self.catch_up), end)
        self._teller: HostedTeller | None = None

    @property
    def seat(self) -> str:
        return self._guest.name

    def say(self, text: Text) -> str:
        return (self._teller.say if self._teller else translator(self._settings.spoken))(text)

    def open(self) -> None:
        self._table.join(self._guest)
        if self.seat != OPEN:
            self._sit()
            return
        options = self._table.campaign.game.party_options()
        example = options.ready_made[0][1][0]
        self._write(self.say(_("To ask to join, type your hero, as in {example}", example=example)))
        for trait in (trait for trait in options.traits if not trait.minor):
            self._write(self.say(join((trait.name, join(o.id for o in trait.options)), ": ")))

    def _sit(self) -> None:
        sitting = HostedSitting(self._table, self._guest)
        self._teller = HostedTeller(sitting, self._settings, self._write)
        self._teller.open()
        sitting.catch_up()

    def catch_up(self) -> None:
        if self._guest not in self._table.guests:
            return
        if self._guest.answer:
            self._write(self.say(self._guest.answer))
            self._guest.answer = ""
        if self._teller:
            self._teller.catch_up()
        elif self.seat != OPEN:
            self._write(self.say(own_invite(self._table, self.seat)))
            self._sit()

    def take(self, line: str) -> None:
        if self._teller:
            self._teller.take(line)
            if self._teller.done:
                self._end(_("You have left the table. The same line brings you back."))
            return
        try:
            Steward(self._table, self._guest).propose(tidy(line))
        except DungeonsError as error:
            self._write(self.say(error.text))
        else:
            self._write(self.say(_("The GM has been asked.")))

    def close(self) -> None:
        if self._teller and self._guest in self._table.guests:
            with suppress(FileError):
                self._teller.leave()
        self._table.leave(self._guest)
