"""Shows the forms of quests, handouts and random tables."""

from __future__ import annotations

from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring.validation import MOST_FACES
from dungeons_tui.games.dmd.model.adventure import Handout, Quest, RandomTable, TableRow
from dungeons_tui.ui.editor.forms import values
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.forms.scenes import scene_link
from dungeons_tui.ui.editor.prompts import (
    text_prompt,
)
from dungeons_tui.ui.toolkit.menu import Rows


def quest(form: PartForm[Quest]) -> Rows:
    return [form.name_row(), form.words("about", _("Description")), *form.last_rows()]


def handout(form: PartForm[Handout]) -> Rows:
    return [form.name_row(), form.words("text", _("Text")), *values.art(form), *form.last_rows()]


def table(form: PartForm[RandomTable]) -> Rows:
    def add(text: Localized) -> None:
        form.append("row", TableRow(text))

    ask = form.opening(text_prompt, form.record.name, _("What is told:"), add)
    return [
        *form.parts("row", lambda row: f"×{row.weight}" if row.weight > 1 else ""),
        form.adding("row", _("A result"), ask),
        form.name_row(),
        *form.last_rows(),
    ]


def table_row(form: PartForm[TableRow]) -> Rows:
    return [
        form.words("text", _("Text"), needed=True),
        form.number(
            "weight", _("How often"), 1, MOST_FACES, _("So many faces of the die are its.")
        ),
        scene_link(
            form, "scene", _("Leads to"), _("It is played after the text."), form.record.text
        ),
        *form.last_rows(),
    ]
