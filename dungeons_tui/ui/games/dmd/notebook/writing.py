"""These dialogs add to the notebook, and say what can be done with each of its pages."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.gm import notebook as gm
from dungeons_tui.games.dmd.gm.random_tables import Chart, Draw
from dungeons_tui.games.dmd.model.notebook import Page, PageKind, of_kind
from dungeons_tui.games.dmd.model.world import Creature, own_heroes
from dungeons_tui.games.dmd.story import writing
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.ui.games.dmd.prompts import Prompts
from dungeons_tui.ui.toolkit.dialogs import Pick, SearchDialog
from dungeons_tui.ui.toolkit.menu import Callback, Row

_FIRST_LINE = _("The first line is its title.")
_ROWS = _("One result on each line. “3x Wolves” comes up three times as often.")


def _whole_text(page: Page) -> str:
    return "\n".join(filter(None, (page.title.en, page.text.en)))


class NotebookDialogs(Prompts):
    """Makes the rows that write in the notebook, for the seat's rights."""

    def adding(self, kind: PageKind) -> list[Row]:
        """Returns the rows that add a page to a section."""
        view = self.view
        if view.seat.role == "watch" or view.phase.over:
            return []
        if kind == "note":
            about = _("Only you and your seat's next holder read these. Undo leaves them alone.")
            write = partial(self.ask_prose, _("Write a note"), _FIRST_LINE, "write")
            return [self._new(_("Write a note"), write, about)]
        if kind == "background":
            about = _("Where the hero comes from. Only its player and the GM read it.")
            blank = (one for one in own_heroes(view) if not writing.background_of(view, one.id))
            return [self._new(one.label, partial(self._background, one), about) for one in blank]
        for_the_gm: dict[PageKind, tuple[Text, Callback, Text]] = {
            "quest": (gm.GiveQuest.title, self.quest, _("Everybody reads it.")),
            "handout": (gm.HandOut.title, self._readers, _("For the party, or for one hero.")),
            "person": (gm.Introduce.title, self._person, _("Those who speak are added anyway.")),
            "table": (Chart.title, self._table, _ROWS),
        }
        return (
            [self._new(*for_the_gm[kind])] if view.seat.role == "gm" and kind in for_the_gm else []
        )

    def _new(self, label: Text, callback: Callback, about: Text) -> Row:
        return Row(
            ("new", self.page.app.say(label)), join(("+", label), " "), callback, about=about
        )

    def changing(self, page: Page, number: int) -> list[Row]:
        """Returns what can be done with a page, which has this number in its section."""
        view = self.view
        if view.phase.over:
            return []
        if page.kind == "note":
            title, text = _("Change the note"), _whole_text(page)
            edit = partial(self.ask_prose, title, _FIRST_LINE, "rewrite", str(number), text=text)
            return [Row("edit", title, edit), self.row_of(writing.Strike(number))]
        if page.kind == "background" and (one := view.world.find(page.owner)):
            return [Row("edit", _("Change the text"), partial(self._background, one))]
        if view.seat.role != "gm":
            return []
        if page.kind == "quest":
            labels = {
                "done": _("It is done"),
                "failed": _("It has failed"),
                "open": _("Open it again"),
            }
            return [
                Row(status, label, partial(self.command, "resolve", str(number), status))
                for status, label in labels.items()
                if status != page.status
            ]
        if page.kind == "person":
            say, name = self.page.app.say, page.title.spellings("en")
            edit = partial(self.ask_prose, page.title, "", "person", name, text=say(page.text))
            return [Row("edit", _("Change the text"), edit)]
        return self._table_rows(page.source) if page.kind == "table" else []

    def _table_rows(self, key: str) -> list[Row]:
        rows = self.rows_of(Draw(key, aloud) for aloud in (False, True))
        for page in of_kind(self.view.world.writings, "table"):
            if page.title.en == key:
                edit = partial(self.ask_prose, key, _ROWS, "chart", key, text=page.text.en)
                rows.append(Row("edit", _("Change the text"), edit))
                rows.append(self.row_of(Chart(key), _("Delete the table")))
        return rows

    async def _titled(self, title: Text, then: Callable[[str], Awaitable[None]]) -> None:
        """Asks for a page's title, and then for its text."""

        def named(typed: str) -> Callback:
            return partial(then, arguments.TITLE.read(typed, self.view))

        await self.ask_first(title, _("Its title:"), arguments.TITLE.limit, named)

    async def _background(self, one: Creature) -> None:
        old = writing.background_of(self.view, one.id)
        title, question = _("Background: {name}", name=one.label), _("The GM reads it too.")
        text = old.text.en if old else ""
        await self.ask_prose(title, question, "background", self.word_for(one), text=text)

    async def quest(self) -> None:
        own = partial(self.ask_prose, gm.GiveQuest.title, _FIRST_LINE, "quest")
        offers = {
            one: self.offer(gm.GiveQuest(one.id)) for one in self.view.content.adventure.quest
        }
        rows = [
            Row(one.id, one.name, partial(self.page.take, offer), about=one.about)
            for one, offer in offers.items()
            if offer.refusal is None
        ]
        await self._prepared_or_new(gm.GiveQuest.title, rows, own)

    async def _prepared_or_new(
        self, title: Text, prepared: list[Row], new: Callable[[], Awaitable[None]]
    ) -> None:
        own = Row(None, _("Type in a new one…"), new)
        await (self.page.open(SearchDialog(title, prepared, last=own)) if prepared else new())

    async def _readers(self) -> None:
        party = self.view.world.party
        rows = [Row("all", _("The whole party"), partial(self.handout, party))]
        rows += (Row(one.id, one.label, partial(self.handout, [one])) for one in party)
        await self.page.open(Pick(gm.HandOut.title, rows))

    async def handout(self, readers: Sequence[Creature]) -> None:
        whom, title = self.word_for_several(readers), gm.HandOut.title
        names = _("It is for: {names}", names=join(one.label for one in readers))
        rows = [
            Row(one.id, one.name, partial(self.command, "handout", whom, one.id), about=one.text)
            for one in self.view.content.adventure.handout
        ]
        own = partial(
            self._titled, title, lambda name: self.ask_prose(name, names, "handout", whom, name)
        )
        await self._prepared_or_new(title, rows, own)

    async def _person(self) -> None:
        question = _("What the party knows of them:")
        await self._titled(
            gm.Introduce.title, lambda name: self.ask_prose(name, question, "person", name)
        )

    async def _table(self) -> None:
        async def rows(name: str) -> None:
            old = Chart(name).replaces(self.view)
            await self.ask_prose(name, _ROWS, "chart", name, text=old.text.en if old else "")

        await self._titled(Chart.title, rows)
