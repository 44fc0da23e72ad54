"""The GM writes random tables, and rolls on those and on the adventure's."""

from __future__ import annotations

import re

from attrs import frozen

from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Flag, OneOf, arg
from dungeons_tui.engine.refusals import too_many
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.games.dmd.authoring.validation import MOST_FACES, TABLE_SIZE
from dungeons_tui.games.dmd.model.adventure import RandomTable, TableRow
from dungeons_tui.games.dmd.model.notebook import MOST_PAGES, Page, of_kind, replaced
from dungeons_tui.games.dmd.model.world import Play, PlayOrView, View
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.story.writing import set_writings
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Narration, Note

_ROW = re.compile("(?:([1-9][0-9]{0,8})[x×х] +)?(.+)")  # the last of the three is Cyrillic


def typed_rows(text: str) -> tuple[TableRow, ...]:
    """Reads a row from each line, or from between semicolons if there is only one line."""
    parts = (_ROW.fullmatch(part.strip()) for part in text.split("\n" if "\n" in text else ";"))
    return tuple(TableRow(Localized(row[2]), int(row[1] or 1)) for row in parts if row)


def is_rollable(rows: tuple[TableRow, ...]) -> bool:
    return len(rows) > 1 and sum(row.weight for row in rows) <= MOST_FACES


def tables(now: PlayOrView) -> dict[str, RandomTable]:
    """Returns the adventure's tables by id, and the GM's own by name."""
    own = (
        RandomTable(page.title.en, page.title, typed_rows(page.text.en))
        for page in of_kind(now.world.writings, "table")
    )
    return {**now.content.adventure.tables, **{table.id: table for table in own}}


@frozen
class Chart(GmAction):
    """This writes a random table for the whole campaign, or with no rows deletes it."""

    verb = Localized("chart", "таблица")
    title = _("Write a random table")
    outside_undo = True
    private = True
    name: str = arg(arguments.TITLE)
    rows: str = arg(arguments.PROSE, "", rest=True)

    def replaces(self, now: PlayOrView) -> Page | None:
        pages = of_kind(now.world.writings, "table")
        return next((page for page in pages if fold(page.title.en) == fold(self.name)), None)

    def caution(self, view: View) -> Text | None:
        return None if self.rows else _("The table is deleted. Undo will not bring it back.")

    def refusal(self, view: View) -> Text | None:
        old = self.replaces(view)
        if not (is_rollable(typed_rows(self.rows)) or (old and not self.rows)):
            return join((self.name, TABLE_SIZE), ": ")
        full = not old and len(of_kind(view.world.writings, "table")) >= MOST_PAGES
        return too_many(MOST_PAGES) if full else None

    def run(self, play: Play) -> None:
        name, pages, old = Localized(self.name), play.world.writings, self.replaces(play)
        new = [Page("table", name, Localized(self.rows), True, readers=())] if self.rows else []
        set_writings(play, replaced(pages, old, *new))
        play.emit(Note("charted" if new else "uncharted", name, audience=()))


@frozen
class Draw(GmAction):
    """This rolls on a random table in secret. Aloud, the row is told and its scene played."""

    verb = Localized("draw", "вытянуть")
    title = _("Roll on a random table")
    table: str = arg(OneOf(_("TABLE"), lambda view: {k: t.name for k, t in tables(view).items()}))
    aloud: bool = arg(Flag(Localized("aloud", "вслух")), False)

    def label(self, view: View) -> Text:
        return _("Roll on it, and tell the players") if self.aloud else _("Roll on it in secret")

    def reason(self, view: View) -> Text:
        return tables(view)[self.table].name

    def refusal(self, view: View) -> Text | None:
        table = tables(view).get(self.table)
        return None if table and is_rollable(table.row) else join((self.table, TABLE_SIZE), ": ")

    def run(self, play: Play) -> None:
        row = scenes.draw(play, tables(play)[self.table])
        if self.aloud:
            play.emit(Narration(row.text))
            if row.scene:
                play.then(scenes.Enact(row.scene, play.world.leader.id))
