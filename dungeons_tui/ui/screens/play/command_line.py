"""Offers two ways to act by typing: the command line, and the palette of what can be done now."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from dungeons_tui.campaign.campaign import REDO, UNDO, UNDO_AFRESH
from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.offers import STALE, Offer
from dungeons_tui.engine.text import Localized, Text, _, fold
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.offer_rows import odds_columns
from dungeons_tui.ui.toolkit.dialogs import Dialog, SearchDialog
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, left_and_right, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows

_UNKNOWN_VERB = _("There is no such action. An empty line lists those that are possible now.")


class Palette(SearchDialog):
    HEADING = _("Palette")
    ABOUT = _("Everything that can be done now. Type a few letters to narrow the list.")

    def __init__(self, rows: Sequence[Row]) -> None:
        allowed = [row for row in rows if row.refusal is None]
        super().__init__(_("What can be done now"), allowed)
        self.nothing = _("Nothing like that can be done now.")

    def names(self, row: Row) -> tuple[Text, Text]:
        if isinstance(row.subject, Offer):
            return row.subject.action.verb, row.subject.text
        return row.label, translator("en")(row.label)  # as the manual calls it


class CommandLine(Dialog):
    KEYS = (keys.RUN, keys.COMPLETE, keys.MOVE, keys.BACK)
    HEADING = _("Command line")
    ABOUT = _(
        "Type an action as text, such as “buy Mira lantern”, in English or Russian words. "
        "Put a name with spaces in quotes."
    )
    STEADY_ROWS = 8

    def __init__(
        self,
        session: Session,
        take: Callable[[Offer], Awaitable[None]],
        undo: Callable[..., Awaitable[None]],
        redo: Callback,
    ) -> None:
        super().__init__(_("Command line"))
        self.field: Field = Field(limit=grammar.MAX_LENGTH, paragraphs=True)
        self.placeholder = _("Type an action; Tab completes")
        self._session, self._take = session, take
        self._steps: dict[Localized, Callback] = {
            UNDO: undo,
            UNDO_AFRESH: partial(undo, afresh=True),
            REDO: redo,
        }
        self._typed_at = session.view
        self._browsing = False  # the arrows were used, so Enter takes the highlighted word

    @property
    def _now(self) -> CachedView:
        return self._session.now

    def _split(self) -> tuple[list[str], str]:
        """Return the finished words, and the one being typed."""
        words, text = grammar.split(self.field.value), self.field.value
        return (words, "") if not words or text.endswith(" ") else (words[:-1], words[-1])

    def rows(self) -> Rows:
        words, start = self._split()
        view, say = self._now.view, self.app.say
        verbs = self._now.game.verbs_now(view)
        options = grammar.next_words(words, verbs, view) + ([] if words else [UNDO, REDO])
        usages = {} if words else {verb.verb: grammar.usage(verb) for verb in verbs}
        rows = {}
        for option in options:
            forms = (say(option), option.en, option.ru)
            word = next((f for f in forms if fold(f).startswith(fold(start.lstrip("\"'")))), None)
            if word:
                rest = say(usages.get(option, "")).partition(" ")[2]
                rows[word] = Row(word, word, value=[(rest, "quiet")] if rest else [])
        return list(rows.values())

    def _offer(self) -> Offer:
        return self._now.offer(self._now.game.parse(self.field.value, self._now.view))

    def about(self, width: int) -> list[Line]:
        say = self.app.say
        if self.problem:
            return prose(say(self.problem), width, "bad")
        try:
            offer = self._offer()
        except DungeonsError:
            return prose(say(self._usage()), width, "quiet")
        if offer.refusal is not None:
            return prose(say(offer.refusal), width, "bad")
        title = left_and_right([(say(offer.title), "strong")], odds_columns(say, offer), width)
        return [title, *prose(say(offer.action.explain(offer.view)), width, "quiet")]

    def _usage(self) -> Text:
        words = self._split()[0]
        try:
            return grammar.usage(grammar.find_verb(words[0], self._now.game.verbs)) if words else ""
        except DungeonsError:
            return _UNKNOWN_VERB

    def _no_verb(self) -> bool:
        try:
            grammar.find_verb(grammar.split(self.field.value)[0], self._now.game.verbs)
        except DungeonsError:
            return True
        return False

    def key_enabled(self, key: keys.Key) -> bool:
        return bool(self.menu.rows) if key is keys.COMPLETE else True

    def typed(self) -> None:
        super().typed()
        self._browsing, self._typed_at = False, self._now.view
        self.menu.sync()
        self.menu.rewind()

    def action_move(self, key: str) -> None:
        super().action_move(key)
        self._browsing = True

    def action_complete(self) -> None:
        if row := self.menu.current:
            self.field.value = " ".join(map(grammar.quote, [*self._split()[0], str(row.key)])) + " "
            self.field.action_end()
            self.typed()

    def _meant_another(self, seen: AnyView) -> bool:
        try:
            return self._session.is_stale(self._now.game.parse(self.field.value, seen), seen)
        except DungeonsError:
            return True

    async def action_choose(self) -> None:
        if self._browsing or not self.field.value.strip():
            self.action_complete()
            return
        typed = " ".join(fold(self.field.value).split())
        callback = next((d for w, d in self._steps.items() if typed in (w.en, w.ru)), None)
        if callback is None:
            try:
                offer = self._offer()
            except DungeonsError as error:
                self.problem = _UNKNOWN_VERB if self._no_verb() else error.text
                return
            if offer.refusal is not None:
                return
            seen, self._typed_at = self._typed_at, self._now.view
            if seen is not offer.view and self._meant_another(seen):
                self.problem = STALE  # the text stays, and a second Enter takes it
                return
            callback = partial(self._take, offer)
        await self.closing(callback)()
