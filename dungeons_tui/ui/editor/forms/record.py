"""Shows each kind of record as a form with that kind's rows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from dungeons_tui.content.records import ReadyParty
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.dmd.model import adventure as story
from dungeons_tui.games.dmd.model import compendium as rules
from dungeons_tui.ui.editor import map_marks, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.forms import (
    contents,
    entries,
    heroes,
    location,
    map_objects,
    notebook,
    scenes,
)
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.saving import IdleSaver, leave
from dungeons_tui.ui.toolkit.menu import Rows

LAYOUTS: dict[type, tuple[Text, Callable[[PartForm[Any]], Rows]]] = {
    story.Adventure: (_("Adventure"), contents.adventure),
    story.Location: (_("Location"), location.location),
    story.Placed: (_("Creature"), map_objects.creature),
    story.Structure: (_("Structure"), map_objects.structure),
    story.Cache: (_("Things on the ground"), map_objects.cache),
    story.Exit: (_("Exit"), map_objects.exit_),
    story.Lock: (_("Lock"), map_objects.lock),
    story.Trap: (_("Trap"), map_objects.trap),
    story.Note: (_("Note"), map_objects.note),
    story.Scene: (_("Scene"), scenes.scene),
    story.Line: (_("A line"), scenes.line),
    story.Option: (_("Option"), scenes.option),
    story.Test: (_("Check"), scenes.check),
    story.Quest: (_("Quest"), notebook.quest),
    story.Handout: (_("Handout"), notebook.handout),
    story.RandomTable: (_("Random table"), notebook.table),
    story.TableRow: (_("A result"), notebook.table_row),
    rules.Kind: (_("A creature of your own"), entries.creature),
    rules.Stage: (_("A stage"), entries.stage),
    rules.Feature: (_("A note for the GM"), entries.feature),
    rules.Item: (_("An item of your own"), entries.item),
    rules.Power: (_("Power"), entries.power),
    rules.Effect: (_("Effect"), entries.effect),
    rules.Recipe: (_("Recipe"), entries.recipe),
    Homebrew: (_("Homebrew pack"), contents.pack),
    rules.Calling: (_("Calling"), heroes.calling),
    rules.Level: (_("A level"), heroes.level),
    rules.Numbers: (_("The rules' numbers"), heroes.numbers),
    ReadyParty: (_("A ready-made party"), heroes.ready_party),
}


class RecordForm(PartForm[Any]):
    def __init__(self, document: Document[Any], address: Address) -> None:
        super().__init__(document, address, RecordForm)
        self._kind, self._layout = LAYOUTS[type(self.record)]

    def rows(self) -> Rows:
        """List the form's rows. The heading also names the entry that the record is a part of."""
        document, record = self.document, self.record
        inside = len(self.address) > 2
        owner = (
            wording.title_of(document, part_at(document.root, self.address[:2])) if inside else ""
        )
        self.HEADING = join((owner, self._kind), " › ")  # type: ignore[misc]
        if isinstance(record, MapObject):
            self.menu.title = map_marks.name_of(self.draft, record)
        else:
            self.menu.title = wording.title_of(document, record) or self._kind
        return self._layout(self)


class PackEditor(RecordForm):
    """Edits a pack, which has no map, so its first form is what saves it."""

    def __init__(self, document: Document[Homebrew]) -> None:
        super().__init__(document, ())
        document.changed = IdleSaver(self, document).restart

    def save_before_exit(self) -> None:
        self.document.save()

    def on_unmount(self) -> None:
        self.save_before_exit()

    async def action_back(self) -> None:
        await leave(self, self.document, self.close)
