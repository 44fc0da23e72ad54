"""Scenes. One that only tells a text is edited here; a richer one is shown as the file has it."""

from __future__ import annotations

from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring import edits, validation
from dungeons_tui.games.dmd.model.adventure import Line as Speech
from dungeons_tui.games.dmd.model.adventure import Placed, Scene, Structure
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import LANGUAGES
from dungeons_tui.ui.editor.draft import CODEC, Draft
from dungeons_tui.ui.editor.forms.base import TEXT_LIMIT, EditorPage, Form, Prompt, required
from dungeons_tui.ui.editor.map_marks import name_of
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows, checkbox
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel

EVENTS: dict[str, Text] = {
    "call": _("When called"),
    "enter": _("On entering"),
    "talk": _("When talked to"),
    "use": _("When used"),
    "victory": _("After a victory"),
    "defeat": _("After a defeat"),
    "theft": _("After a theft"),
    "caught": _("When caught stealing"),
    "rest": _("After a rest"),
    "craft": _("After crafting"),
    "try": _("When an attempt succeeds"),
}
_IN_THE_FILE = _("This scene does more than tell a text, so it is edited in the file.")


def _as_in_the_file(page: Page, scene: Scene, width: int) -> list[Line]:
    rows = readable_toml({"scene": [CODEC.write(scene)]}).splitlines()
    return [line for row in rows for line in prose(page.app.say(row), width, "quiet", 2)]


def scene_row(page: EditorPage, on: Any, thing: Placed | Structure | None = None) -> Row:
    """Leads to the scene that this event sets off in this location, or writes one."""
    draft = page.draft
    subject = "" if thing is None else thing.tag if isinstance(thing, Placed) else thing.id
    fitting = (
        one
        for one in draft.adventure.scene
        if (one.on, one.subject, one.area) == (on, subject, ())
        and one.location in (draft.key, "" if thing else draft.key)
        and bool(subject) == bool(thing)
    )
    scene = next(fitting, None)
    about: Text = _("A text that is told then. It may end the adventure in victory.")
    if isinstance(thing, Placed) and thing.side == "enemies":
        about = _("An enemy may attack before anyone can talk to it. Make it an ally first.")
    if scene is None:
        prompt = partial(Prompt, EVENTS[on], _("What is told:"), limit=TEXT_LIMIT)
        write = partial(_write, page, on, thing)
        return Row(on, EVENTS[on], lambda: page.open(prompt(write)), page.brief(""), about)
    told: Text = scene.line[0].text if scene.line else scene.id
    form = partial(SceneForm, draft, scene.id)
    return Row(on, EVENTS[on], lambda: page.open(form()), page.brief(told), about, subject=told)


def _write(page: EditorPage, on: Any, thing: Placed | Structure | None, typed: str) -> Callback:
    draft, words = page.draft, Localized(required(typed))
    adventure, subject, speaker = draft.adventure, "", ""
    if isinstance(thing, Placed):
        name = Localized(page.app.say(name_of(draft, thing)))
        subject = speaker = thing.tag or edits.new_id(name, validation.tags_of(adventure))
        adventure = edits.with_location(adventure, edits.alter(draft.here, thing, tag=subject))
    elif thing:
        subject = thing.id
    key = edits.new_id(Localized(f"{on} {subject or draft.key}"), adventure.scenes)
    location = "" if isinstance(thing, Placed) else draft.key  # a creature may travel
    line = (Speech(words, speaker),)
    scene = Scene(key, on, location, subject, repeats=thing is not None, line=line)
    draft.change(evolve(adventure, scene=(*adventure.scene, scene)))
    return lambda: page.open(SceneForm(draft, key))


class SceneForm(Form[Scene]):
    HEADING = _("Scene")

    def __init__(self, draft: Draft, key: str) -> None:
        self._key = key
        super().__init__(draft)
        self.menu.title, self.menu.caption = EVENTS[self.record.on], key

    def fetch(self) -> Scene:
        return self.draft.adventure.scenes[self._key]

    def store(self, changes: dict[str, Any]) -> None:
        new, scenes = self.changed(changes), self.draft.adventure.scene
        self.draft.amend(scene=tuple(new if one.id == new.id else one for one in scenes))

    def _remove(self) -> None:
        self.draft.amend(scene=tuple(o for o in self.draft.adventure.scene if o.id != self._key))

    def rows(self) -> Rows:
        scene, remove = self.record, self.removal(_("Delete it"), self._remove)
        if not edits.is_simple(scene):
            path = str(self.draft.path)
            return [Row("back", _("Close"), self.close, about=_IN_THE_FILE, subject=path), remove]
        speech = scene.line[0] if scene.line else Speech(NO_TEXT)

        def reword(**changes: Any) -> None:
            self.change(line=(evolve(speech, **changes),))

        text = Row("text", _("Text"), about=_("What is told:"))
        tongue = Row("language", _("Language"), about=_("Only those who know it understand."))
        return [
            self.words_row(speech.text, lambda w: reword(text=w), text, needed=True, long=True),
            self.choice_row(speech.language, lambda to: reword(language=to), tongue, LANGUAGES),
            self.switch("repeats", _("Every time"), _("Otherwise it is told only once.")),
            Row(
                "ending",
                _("Ends in victory"),
                partial(self.change, ending="" if scene.ending else "victory"),
                checkbox(bool(scene.ending)),
                _("The adventure is won once this has been told."),
            ),
            Heading(""),
            remove,
        ]

    def preview(self, width: int, height: int) -> list[Line]:
        return [] if edits.is_simple(self.record) else _as_in_the_file(self, self.record, width)


class Scenes(EditorPage):
    HEADING = _("Scenes")
    ABOUT = _(
        "Every scene of the adventure. A new one is written in the form of what sets it off: "
        "a location, a creature or a structure. Choices, checks and flags are written in the file."
    )

    def rows(self) -> Rows:
        return [
            Heading(self.draft.here.name),
            scene_row(self, "enter"),
            scene_row(self, "victory"),
            Heading(_("Scenes"), len(self.draft.adventure.scene)),
            *(
                Row(
                    one.id + ":",
                    one.id,
                    partial(self._open, one),
                    self.brief(EVENTS[one.on]),
                    subject=one,
                )
                for one in self.draft.adventure.scene
            ),
        ]

    async def _open(self, scene: Scene) -> None:
        await self.open(SceneForm(self.draft, scene.id))

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, scene = self.app.say, row.subject
        if not isinstance(scene, Scene):
            lines = [
                *prose(say(scene or row.about), width),
                [],
                *prose(say(self.ABOUT), width, "quiet"),
            ]
            return Panel(lines, say(row.label))
        where = self.draft.adventure.locations[scene.location].name if scene.location else ""
        lines = prose(say(join((EVENTS[scene.on], where, scene.subject), " · ")), width, "strong")
        if not edits.is_simple(scene):
            lines += prose(say(_IN_THE_FILE), width, "magic")
        for speech in scene.line:
            lines += [[], *prose(say(speech.text), width)]
        return Panel(lines, say(scene.id))
