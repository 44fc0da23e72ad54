"""Makes the rows by which a location or a thing leads to the scenes that it sets off."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring import edits, record_edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at
from dungeons_tui.games.dmd.model.adventure import Line, Location, Placed, Scene, Structure
from dungeons_tui.ui.editor import wording
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms import references
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.prompts import ProsePrompt, as_stored
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Callback, Row
from dungeons_tui.ui.toolkit.page import Page


def first_line(
    draft: Draft, scene: Callable[[], Scene], then: Callable[[Address], Callback], title: Text
) -> Page:
    """Asks what a new scene tells, and adds it. Its id is only a suggestion."""

    def accept(typed: str) -> Callback:
        new, words = scene(), as_stored(typed)
        line = Line(Localized(words), new.subject if new.on in ("talk", "caught") else "")
        key = edits.new_id(Localized(new.id), draft.adventure.scenes)
        new = evolve(new, id=key, line=(line,) if words else ())
        adventure, address = record_edits.with_scene(draft.adventure, new)
        draft.replace(adventure)
        return then(address)

    return ProsePrompt(title, _("What is told:"), accept)


def _is_set_off_by(scene: Scene, here: Location, thing: object) -> bool:
    if isinstance(thing, Placed | Structure):
        subject = thing.tag if isinstance(thing, Placed) else thing.id
        return bool(subject) and scene.subject == subject
    return scene.location == here.id


def scene_row(form: PartForm[Any], on: Any) -> Row:
    """Return a row that leads to the scenes that this event sets off, or writes one."""
    draft, thing, label = form.draft, form.record, wording.EVENTS[on]
    here: Location = part_at(draft.root, form.address[:2])
    scenes = [
        (at, one)
        for at, one in enumerate(draft.adventure.scene)
        if one.on == on and _is_set_off_by(one, here, thing)
    ]

    def blank() -> Scene:
        if isinstance(thing, Placed):  # a creature may travel
            tag = references.tag_for(form, form.address)
            return Scene(f"{on} {tag}", on, subject=tag, repeats=on in ("talk", "caught"))
        if isinstance(thing, Structure):
            return Scene(f"{on} {thing.id}", on, here.id, thing.id, repeats=True)
        return Scene(f"{on} {here.id}", on, here.id)

    async def write() -> None:
        await form.open(first_line(draft, blank, lambda at: partial(form.open_part, at), label))

    async def choose() -> None:
        rows = [
            Row(at, one.id, partial(form.open_part, ("scene", at)), about=_opening_of(one))
            for at, one in scenes
        ]
        await form.open(Pick(label, [*rows, form.adding("new", _("New scene"), write)]))

    about: Text = _("A scene that is played then.")
    if on == "talk" and isinstance(thing, Placed) and thing.side == "enemies":
        about = _("An enemy may attack before anyone can talk to it. Make it an ally first.")
    value = form.brief(join(one.id for _at, one in scenes))
    return Row(("on", on), label, choose if scenes else write, value, about)


def _opening_of(scene: Scene) -> Text:
    return scene.line[0].text if scene.line else ""
