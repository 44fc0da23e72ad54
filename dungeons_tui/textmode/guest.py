"""Serves a guest at a hosted table who has no screen."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Localized, Text, _, fold, join, tidy_text
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM, OPEN
from dungeons_tui.hosting.table import LEFT, HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.textmode.interpreter import (
    HELP,
    QUIT,
    Interpreter,
    TextCommand,
    without_special_keys,
)
from dungeons_tui.textmode.seat_commands import SeatCommands


def _first_word(text: str) -> tuple[str, str]:
    """Split off a name, which may be in quotes, and leave the rest just as it was typed."""
    name, pieces = next(iter(grammar.split(text)), ""), text.split()
    taken = max(1, len(name.split()))
    return name, " ".join(pieces[taken:])


class HostedInterpreter(Interpreter):
    session: HostedSession

    def __init__(
        self, session: HostedSession, settings: Settings, write: Callable[[str], None]
    ) -> None:
        given = session.admin.hints_given() if settings.hints else None
        super().__init__(session, translator(settings.spoken), write, given)
        self._settings, self._seats = settings, SeatCommands(session, self)
        self._heard = session.table.conversation.last

    def catch_up(self) -> None:
        """Print what others have done.

        The list is read out again only when this seat has something new to decide.
        """
        session = self.session
        before = session.table.turn(session.view)
        called = session.catch_up()
        self.print_news()
        self._print_talk()
        self._seats.print_proposals()
        moved = before != session.table.turn(session.view)
        if session.by_others and (called or moved):
            self.prompt()

    def take(self, line: str) -> None:
        super().take(line)
        self._print_talk()  # now, since catching up waits behind the lines that were sent ahead

    def _print_talk(self) -> None:
        table = self.session.table
        news = list(table.heard(self.session.guest, self._heard))
        self._heard = table.conversation.last
        self.tell(*(message.tell() for message in reversed(news)))

    def presence(self) -> Text:
        advice = _("You have no hero: type /hero or /companion.")
        return self.session.waiting_text(advice if self.session.needs_a_hero else "")

    def commands(self) -> list[TextCommand]:
        table, guest = self.session.table, self.session.guest
        chat = partial(table.say, guest, "chat")
        commands: list[TextCommand] = [
            (Localized("chat", "чат"), _("With some words: say them to everybody"), chat),
            (Localized("tell", "лично"), _("With a name and words: whisper"), self._whisper),
            (Localized("dice", "кубики"), _("Roll dice for all to see"), self._dice),
            (Localized("who", "кто"), _("Who is at the table"), self._who),
            (
                Localized("language", "язык"),
                _("Switch between English and Russian"),
                self._language,
            ),
        ]
        if guest.name == GM:
            commands += self._seats.for_the_gm()
        elif guest.name in table.seating.players:
            speak = _("With some words: speak in character")
            commands.append((Localized("speak", "реплика"), speak, self._speak))
            commands += self._seats.for_a_player()
        return [*super().commands(), *commands]

    def _whisper(self, rest: str) -> None:
        name, words = _first_word(rest)
        to = self._seats.named(name, [GM, *self.session.table.seating.players])
        self.session.table.say(self.session.guest, "whisper", words, to=to)

    def _dice(self, rest: str) -> None:
        self.session.table.say(self.session.guest, "roll", rest or "d20")

    def _speak(self, rest: str) -> None:
        table, guest = self.session.table, self.session.guest
        held = table.seating.held_by(guest.name)
        speaker = table.seating.characters()[held[-1]] if held else ""
        table.say(guest, "speech", rest, speaker=speaker)

    def _who(self, _rest: str) -> None:
        table, own = self.session.table, self.session.guest.name
        for name in table.seating.list.seats:
            line = table.invite_text(name) if own in (GM, name) else ""
            state = _("here") if table.at(name) else _("away")
            to_act = _("to act") if name in table.awaited else ""
            leads = _("Leader") if name == table.seating.leader != GM else ""
            bot = _("bot") if table.seating[name].bot else ""
            about = join((state, leads, bot, to_act, line))
            self.tell(join((table.seating.title(name), about), ": "))

    def _language(self, _rest: str) -> None:
        other = "en" if self.say.language == "ru" else "ru"
        self._settings = evolve(self._settings, language=other)
        self.say = translator(other).knowing(self.session.genders)
        self.session.admin.keep(self._settings)
        self.prompt()

    def leave(self) -> None:
        if self._hints is not None:
            self.session.admin.save_hints(self._hints)


class TextGuest:
    """Leads a remote guest in line mode from the lobby to the seat.

    `soon` runs a callback once the present one is over, so that no seat works inside another's.
    """

    def __init__(
        self,
        table: HostedTable,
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
        self._interpreter: HostedInterpreter | None = None

    @property
    def seat(self) -> str:
        return self._guest.name

    def say(self, text: Text) -> str:
        say = self._interpreter.say if self._interpreter else translator(self._settings.spoken)
        return say(text)

    def open(self) -> None:
        self._table.join(self._guest)
        if self.seat != OPEN:
            self._sit()
        else:
            self._invite()

    def _invite(self) -> None:
        options = self._table.campaign.game.party.options()
        example = options.ready_made[0][1][0]
        self._write(self.say(_("To ask to join, type your hero, as in {example}", example=example)))
        for trait in (trait for trait in options.traits if not trait.minor):
            self._write(self.say(join((trait.name, join(o.id for o in trait.options)), ": ")))

    def _sit(self) -> None:
        session = HostedSession(self._table, self._guest)
        self._interpreter = HostedInterpreter(session, self._settings, self._write)
        self._interpreter.open()
        session.catch_up()

    def catch_up(self) -> None:
        if self._guest not in self._table.guests:
            return
        if self._guest.answer:
            self._write(self.say(self._guest.answer))
            self._guest.answer = ""
        if self._interpreter:
            self._interpreter.catch_up()
        elif self.seat != OPEN:
            self._write(self.say(self._table.own_invite(self.seat)))
            self._sit()

    def take(self, line: str) -> None:
        if self._interpreter:
            self._interpreter.take(line)
            if self._interpreter.done:
                self._end(LEFT)
            return
        line = without_special_keys(line)
        if (word := fold(tidy_text(line)).removeprefix("/")) in (QUIT.en, QUIT.ru):
            self._end(LEFT)
        elif word in ("", "?", HELP.en, HELP.ru):
            self._invite()
        else:
            self._propose(tidy_text(line))

    def _propose(self, spec: str) -> None:
        try:
            SeatAdmin(self._table, self._guest).propose(spec)
        except DungeonsError as error:
            self._write(self.say(error.text))
        else:
            self._write(self.say(_("The GM has been asked.")))

    def close(self) -> None:
        if self._interpreter and self._guest in self._table.guests:
            self._interpreter.finish()
            with suppress(FileError):
                self._interpreter.leave()
        if self._interpreter:
            self._interpreter.forecast.cancel()
        self._table.leave(self._guest)
