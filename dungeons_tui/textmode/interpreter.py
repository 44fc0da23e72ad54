"""Plays one seat's game as a conversation: a line comes in, and some lines go out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, takewhile

from dungeons_tui.campaign.campaign import REDO, UNDO, UNDO_AFRESH, Turn
from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import Translator
from dungeons_tui.content.rulebook import heading, ruling, search
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError, InvalidError, RefusedError
from dungeons_tui.engine.offers import STALE, Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.text import Localized, Text, _, fold, join, tidy_paragraphs
from dungeons_tui.history import recap
from dungeons_tui.history.paragraphs import paragraphs, told_together
from dungeons_tui.profile import hints
from dungeons_tui.seat.confirmations import confirmation
from dungeons_tui.seat.local import Session
from dungeons_tui.textmode import choices
from dungeons_tui.textmode.adventure_commands import ADVENTURE, AdventureCommands
from dungeons_tui.textmode.choices import Choice, ChoiceGroup
from dungeons_tui.textmode.ending_commands import EndingCommands
from dungeons_tui.textmode.forecast_command import ForecastCommand
from dungeons_tui.textmode.import_command import ImportCommand

TextCommand = tuple[Localized, Text, Callable[[str], None]]  # its word, its help and its callback
HELP, QUIT = Localized("help", "справка"), Localized("quit", "выход")
_YES = Localized("yes", "да")
_ARTICLES_READ = 3
_SPECIAL_KEY = re.compile(r"\x1b+(?:\[\[?+[0-?]*[ -/]*[@-~]|O[@-~])")
_HOW = _("Type a number, or an action in words. ? lists what else can be typed.")


def without_special_keys(line: str) -> str:
    """Drop what arrows, Home and the like have left in a line that a terminal could not edit."""
    return _SPECIAL_KEY.sub("", line)


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= grammar.MAX_DIGITS


class Interpreter:
    def __init__(
        self,
        session: Session,
        say: Translator,
        write: Callable[[str], None],
        hints_given: set[str] | None = None,
    ) -> None:
        """Make an interpreter. With no set of hints given, it gives none."""
        self.session, self._write, self._hints = session, write, hints_given
        self.say = say.knowing(session.genders)
        self.done = False
        self.ending = EndingCommands(session, self.tell, say.language)
        self.forecast = ForecastCommand(session, self.tell)
        self._listed: list[Choice] = []
        self._to_confirm: Callable[[], None] | None = None  # what waits for a "yes"
        self._begun = ""  # the lines so far, of a text that has several
        self._told = 0  # the last turn
        self._scene: object = None
        self._import = ImportCommand(session, self.tell, self._ask)

    def tell(self, *texts: Text) -> None:
        for text in texts:
            if said := self.say(text):
                for line in said.split("\n"):
                    self._write(line)

    def open(self) -> None:
        session = self.session
        self.tell(join((session.title, session.game.name), ". "), _HOW)
        if session.game.rules.notebook().new_evening() and len(list(islice(session.told(), 2))) > 1:
            self._recap("")
        self._print_news(list(islice(session.history(), 1)))
        self._party("")
        self.prompt()

    def take(self, line: str) -> None:
        try:
            if self._import.is_gathering:
                self._import.take(without_special_keys(line))
            elif (whole := self._gather(without_special_keys(line))) is not None:
                self._run_line(whole)
        except DungeonsError as error:
            hidden = isinstance(error, FileError) and self.session.remote
            self.tell(
                _("The host could not save that, so it was not done.") if hidden else error.text
            )
            if error.text == STALE:
                self.prompt()

    def _gather(self, line: str) -> str | None:
        """Collect the lines of one command.

        A line that ends with a backslash goes on in the next, after a line break.
        """
        text, self._begun = self._begun + line.rstrip("\r\n"), ""
        if text.rstrip().endswith("\\") and len(line) <= grammar.MAX_LENGTH:
            # What is too long already stays so, and is refused whole at its last line.
            self._begun = text.rstrip()[:-1][: grammar.MAX_LENGTH] + "\n"
            return None
        if len(text) > grammar.MAX_LENGTH:
            raise InvalidError(grammar.TOO_LONG)
        return tidy_paragraphs(text)

    def finish(self) -> None:
        """React to the end of the input, perhaps in the middle of a text of several lines."""
        if self._begun:
            self.take("")

    def _run_line(self, line: str) -> None:
        unsure, self._to_confirm = self._to_confirm, None
        word, rest, *_none = (*line.split(maxsplit=1), "", "")
        if unsure and fold(line) in (_YES.en, _YES.ru, _YES.en[0], _YES.ru[0]):
            unsure()
        elif unsure and (not line or fold(line) in ("no", "n", "нет", "н")):
            self.tell(_("It was not done."))
        elif not line or (line == "0" and not self._wants_a_die()):
            self.prompt()
        elif _is_number(line):
            self._choose(self._numbered(line))
        elif callback := self._find_command("/help" if line == "?" else word):
            callback(rest)
        elif word.startswith("/"):
            known = [f"/{self.say(name)}" for name, _about, _callback in self.commands()]
            raise grammar.unknown(word, _("Command"), known)
        else:
            action = self.session.game.parse(line, self.session.view)
            self._confirm_or_act(self.session.now.offer(action))

    def _wants_a_die(self) -> bool:
        return any(isinstance(one, DieWanted) for one in self.session.view.questions)

    def _numbered(self, typed: str) -> Choice:
        if not self._listed:
            raise InvalidError(_HOW)
        if not (_is_number(typed) and 0 < int(typed) <= len(self._listed)):
            raise InvalidError(_("Choose from 1 to {most}.", most=len(self._listed)))
        return self._listed[int(typed) - 1]

    def _choose(self, choice: Choice) -> None:
        if isinstance(choice, ChoiceGroup):
            self._list(choice.offers, explained=True)
            self.tell(join((0, _("Go back")), ". "))
        else:
            self._confirm_or_act(choice)

    def _confirm_or_act(self, offer: Offer) -> None:
        if offer.refusal is not None:
            raise RefusedError(offer.refusal)
        if asked := confirmation(offer):
            self._ask(partial(self._act, offer), asked.warning)
        else:
            self._act(offer)

    def _ask(self, callback: Callable[[], None], *about: Text) -> None:
        self._to_confirm = callback
        self.tell(*about, _("Type “yes” to go on, or “no”."))

    def _act(self, offer: Offer) -> None:
        self._step(partial(self.session.act, offer.action, offer.view))

    def print_news(self) -> None:
        """Print whatever has happened since the last telling."""
        self._print_news(list(takewhile(lambda t: t.number > self._told, self.session.history())))

    def _print_news(self, turns: list[Turn]) -> None:
        session = self.session
        self._told = max([self._told, *(turn.number for turn in turns)])
        self._print_turns(turns)
        self.tell(*session.notices)
        session.notices = []
        if self._hints is not None:
            events = [event for turn in turns for event in turn.events]
            if hint := hints.next_hint(session.game.id, session.view, events, self._hints):
                self.tell(_("Hint: {text}", text=hint))

    def _print_turns(self, turns: list[Turn]) -> None:
        content = self.session.view.content
        for turn in reversed(turns):
            self.tell(*(told_together(one, content) for one in paragraphs(turn.events)))

    def prompt(self) -> None:
        session, view = self.session, self.session.view
        summary = session.now.summary
        self._write("")
        if summary.ending:
            self._listed = []
            self.ending.greet()
            if session.may_revise:
                self.tell(_("Type /{command} to go on with this party.", command=ADVENTURE))
            self.tell(join((view.phase.title, _("Score: {score}", score=summary.score)), ". "))
            return
        if view.questions:
            self.tell(*(question.prompt(view) for question in view.questions))
        elif self._scene != (scene := session.game.seats.stage(view)):
            self._scene = scene
            self._look("")
        else:
            self.tell(summary.situation)
        allowed = [offer for offer in session.now.offers if offer.refusal is None]
        if self._wants_a_die():
            self._listed = list(allowed)  # a face is its own number
        else:
            self._list(allowed)
        self.tell(self.presence())

    def presence(self) -> Text:
        return self.session.presence()

    def _list(self, offers: Iterable[Offer], *, explained: bool = False) -> None:
        self._listed = choices.listed(list(offers))
        for number, choice in enumerate(self._listed, 1):
            self.tell(choices.choice_text(number, choice, explained))

    # Words that are not the game's.

    def commands(self) -> list[TextCommand]:
        return [
            (Localized("look", "вокруг"), _("The place, and what lies where"), self._look),
            (Localized("party", "отряд"), _("Everybody's health and goods"), self._party),
            (
                Localized("explain", "пояснить"),
                _("With a number: what that choice does"),
                self._explain,
            ),
            (
                Localized("coach", "совет"),
                _("The coach suggests a move, and says why"),
                self._coach,
            ),
            *self.forecast.commands(),
            (Localized("refused", "нельзя"), _("What cannot be done now, and why"), self._refused),
            (Localized("verbs", "глаголы"), _("How each action is written"), self._verbs),
            (Localized("rules", "правила"), _("With some words: look a rule up"), self._rules),
            (
                Localized("log", "летопись"),
                _("The last ten actions, or as many as you add"),
                self._log,
            ),
            (Localized("recap", "напомнить"), _("What happened last time"), self._recap),
            (
                Localized("notebook", "дневник"),
                _("The notebook's titles. With some words: the pages that have them"),
                self._notebook,
            ),
            *AdventureCommands(self.session, self.tell, self._step).commands(),
            *self._import.commands(),
            *self.ending.commands(),
            (UNDO, _("Undo the last action. With “afresh”, its dice are rolled anew"), self._undo),
            (REDO, _("Redo it"), lambda _rest: self._step(self.session.redo)),
            (HELP, _("This list"), self._help),
            (QUIT, _("Quit; everything is saved"), self._quit),
        ]

    def _find_command(self, word: str) -> Callable[[str], None] | None:
        """Find one of line mode's own commands.

        The slash may be left out, unless the game has the same verb.
        """
        if any(one.verb.is_typed_as(word) for one in self.session.game.verbs):
            return None
        word = word.removeprefix("/")
        return next((run for name, _about, run in self.commands() if name.is_typed_as(word)), None)

    def _help(self, _rest: str) -> None:
        self.tell(
            _("Type a choice's number, or its words in brackets. An empty line repeats the list."),
            _("End a line with \\ to go on in a new paragraph."),
        )
        for name, about, _callback in self.commands():
            self.tell(join(("/", name, ": ", about), ""))

    def _look(self, _rest: str) -> None:
        now = self.session.now
        self.tell(now.summary.situation, *now.game.rules.describe(now.view))

    def _party(self, _rest: str) -> None:
        for one in self.session.now.summary.members:
            name = one.introduced(as_leader=True)
            self.tell(join((name, join((one.health, *one.notes, *one.goods))), ": "))

    def _explain(self, rest: str) -> None:
        choice = self._numbered(rest)
        self.tell(choices.choice_text(int(rest), choice, explained=True))

    def _coach(self, _rest: str) -> None:
        now = self.session.now
        if (advice := now.advice) is None:
            raise RefusedError(_("This seat has nothing to decide now."))
        offer = now.offer(advice.action)
        caution = offer.action.caution(now.view) or ""
        self._ask(partial(self._act, offer), offer.title, advice.why, caution)

    def _refused(self, _rest: str) -> None:
        refused = (offer for offer in self.session.now.offers if offer.refusal is not None)
        reasons: list[Text] = [join((offer.title, offer.refusal or ""), ". ") for offer in refused]
        self.tell(*reasons or [_("Nothing matches.")])

    def _verbs(self, _rest: str) -> None:
        verbs = [grammar.usage(verb) for verb in self.session.game.verbs_now(self.session.view)]
        self.tell(*verbs or [_("This seat has nothing to decide now.")])

    def _rules(self, rest: str) -> None:
        found = search(self.session.game.rulebook(), rest)
        for article in found[:_ARTICLES_READ] if rest else ():
            rows = (join(row, ": ") for row in article.table)
            self.tell(heading(article), *article.paragraphs, *rows, *map(ruling, article.rulings))
        others = found[_ARTICLES_READ:] if rest else [one for one in found if one.kind == "rule"]
        self.tell(
            join(one.name for one in others) if found else _("Nothing in the rulebook matches.")
        )

    def _log(self, rest: str) -> None:
        count = min(int(rest), 1000) if _is_number(rest) else 10
        self._print_turns(list(islice(self.session.told(), count)))

    def _recap(self, _rest: str) -> None:
        session = self.session
        self.tell(*recap.previously(session.game, session.view, session.told(), self.say))
        reminders = session.game.rules.notebook().reminders(session.view)
        self.tell(*recap.section_lines(reminders, whole=False))

    def _notebook(self, rest: str) -> None:
        words, view = fold(rest).split(), self.session.view
        found = (
            (title, [one for one in articles if recap.matches(one, words, self.say)])
            for title, articles in self.session.game.rules.notebook().sections(view)
        )
        self.tell(*list(recap.section_lines(found, whole=bool(words))) or [_("Nothing matches.")])

    def _undo(self, rest: str) -> None:
        """Undo the last action, asking first at a hosted table.

        There it may not be the one that this player has in mind.
        """
        session = self.session
        afresh = Localized(UNDO_AFRESH.en.split()[-1], UNDO_AFRESH.ru.split()[-1])
        if rest and not afresh.is_typed_as(rest):
            raise grammar.unknown(rest, UNDO, [self.say(afresh)])
        undo = partial(session.undo, afresh=bool(rest))
        if not session.hosted or session.undo_refusal():
            self._step(undo)
            return
        number, told = session.next_undo()
        self._ask(
            partial(self._step, partial(undo, meant=number)), _("This would be undone:"), told
        )

    def _step(self, step: Callable[[], None]) -> None:
        step()
        self.print_news()
        self.prompt()

    def _quit(self, _rest: str) -> None:
        self.done = True
