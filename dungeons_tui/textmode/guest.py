"""A guest at a hosted table who has no screen."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, Words, _, fold, join, tidy
from dungeons_tui.hosting.admin import Steward
from dungeons_tui.hosting.invites import GM, OPEN
from dungeons_tui.hosting.table import Gathering, Guest
from dungeons_tui.profile.settings import Settings
from dungeons_tui.seat.hosted import HostedSitting
from dungeons_tui.textmode.interpreter import HELP, QUIT, Order, Teller
from dungeons_tui.textmode.seat_commands import SeatOrders
from dungeons_tui.ui.screens.hosted.seats import line_for, own_invite


def _first_word(text: str) -> tuple[str, str]:
    """A name, which may be in quotes, and the rest just as it was typed."""
    name, pieces = next(iter(grammar.split(text)), ""), text.split()
    taken = max(1, len(name.split()))
    return name, " ".join(pieces[taken:])


class HostedTeller(Teller):
    sitting: HostedSitting

    def __init__(
        self, sitting: HostedSitting, settings: Settings, write: Callable[[str], None]
    ) -> None:
        given = sitting.steward.hints_given() if settings.hints else None
        super().__init__(sitting, translator(settings.spoken), write, given)
        self._settings, self._seats = settings, SeatOrders(sitting, self)
        self._heard = sitting.table.conversation.last

    def catch_up(self) -> None:
        """The list is read out again only when this seat has something new to decide."""
        sitting = self.sitting
        before = (sitting.game.stage(sitting.view), sitting.view.questions)
        called = sitting.catch_up()
        self.recount()
        news = list(sitting.table.heard(sitting.guest, self._heard))
        self._heard = sitting.table.conversation.last
        self.tell(*(remark.tell() for remark in reversed(news)))
        self._seats.read_out_proposals()
        moved = before != (sitting.game.stage(sitting.view), sitting.view.questions)
        if sitting.by_others and (called or moved):
            self.prompt()

    def presence(self) -> Text:
        advice = _("You have no hero: type /hero or /companion.")
        return self.sitting.whose_move(advice if self.sitting.needs_a_hero else "")

    def orders(self) -> list[Order]:
        table, guest = self.sitting.table, self.sitting.guest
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
            orders += self._seats.for_the_gm()
        elif guest.name in table.seating.players:
            orders += [
                (Words("speak", "реплика"), _("With some words: speak in character"), self._speak),
                *self._seats.for_a_player(),
            ]
        return [*super().orders(), *orders]

    def _whisper(self, rest: str) -> None:
        name, words = _first_word(rest)
        to = self._seats.named(name, [GM, *self.sitting.table.seating.players])
        self.sitting.table.say(self.sitting.guest, "whisper", words, to=to)

    def _speak(self, rest: str) -> None:
        table, guest = self.sitting.table, self.sitting.guest
        held = table.seating.held_by(guest.name)
        speaker = table.seating.characters()[held[-1]] if held else ""
        table.say(guest, "speech", rest, speaker=speaker)

    def _who(self, _rest: str) -> None:
        table, own = self.sitting.table, self.sitting.guest.name
        for name in table.seating.list.seats:
            line = line_for(table, name) if own in (GM, name) else ""
            state = _("here") if table.at(name) else _("away")
            to_act = _("to act") if name in table.awaited else ""
            leads = _("Leader") if name == table.seating.leader != GM else ""
            bot = _("bot") if table.seating[name].bot else ""
            about = join((state, leads, bot, to_act, line))
            self.tell(join((table.seating.title(name), about), ": "))

    def _language(self, _rest: str) -> None:
        other = "en" if self.say.language == "ru" else "ru"
        self._settings, self.say = evolve(self._settings, language=other), translator(other)
        self.sitting.steward.keep(self._settings)
        self.prompt()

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
        else:
            self._invite()

    def _invite(self) -> None:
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
        elif (word := fold(tidy(line)).removeprefix("/")) in (QUIT.en, QUIT.ru):
            self._end(_("You have left the table. The same line brings you back."))
        elif word in ("", "?", HELP.en, HELP.ru):
            self._invite()
        else:
            self._propose(tidy(line))

    def _propose(self, spec: str) -> None:
        try:
            Steward(self._table, self._guest).propose(spec)
        except DungeonsError as error:
            self._write(self.say(error.text))
        else:
            self._write(self.say(_("The GM has been asked.")))

    def close(self) -> None:
        if self._teller and self._guest in self._table.guests:
            self._teller.finish()
            with suppress(FileError):
                self._teller.leave()
        self._table.leave(self._guest)
