"""Shows how the scenes lead to each other, and where the story breaks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import addresses
from dungeons_tui.games.dmd.authoring.addresses import Address
from dungeons_tui.games.dmd.authoring.outline import Branch, Outline
from dungeons_tui.games.dmd.model.adventure import Scene
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, new_entries, previews, trying, wording
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import EditorPage, FormMaker
from dungeons_tui.ui.editor.prompts import name_prompt
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_DEEPEST = 6  # indentation
_SIGNS = {"option": "▸", "success": "✓", "failure": "✗", "next": "→", "draw": "?"}
_DEAD_END = _("A dead end: it changes nothing, and nothing follows it.")


class OutlinePage(EditorPage):
    KEYS = (
        common.CHOOSE, common.MOVE, keys.NEXT_FLAW, keys.TRY, keys.EARLIER, keys.LATER, common.UNDO,
        common.REDO, common.BACK,
    )  # fmt: skip
    HEADING = _("Story outline")
    ABOUT = _(
        "Under each scene are those that it leads to: ▸ by an option, ✓ ✗ by a check, → at once, "
        "? by a random table. ↑ marks one that is shown in full elsewhere. Of the scenes that wait "
        "for the same event, the first whose conditions hold is played."
    )

    def __init__(self, draft: Draft, form_at: FormMaker) -> None:
        super().__init__(draft)
        self._form_at = form_at
        self._outline = Outline(draft.adventure)
        self._rows: Rows = ()

    def on_mount(self) -> None:
        self.menu.sync()
        if tree := self._outline.trees.get(self.draft.key):
            self.menu.point_at(tree[0].scene.id)

    def rows(self) -> Rows:
        adventure = self.draft.adventure
        if self._outline.adventure is not adventure or not self._rows:
            self._outline = Outline(adventure)
            self._rows = list(self._listed())
            self.menu.title, self.menu.caption = _("Scenes"), len(adventure.scene)
        return self._rows

    def _listed(self) -> Iterator[Row | Heading]:
        places = self.draft.adventure.locations
        ask = self.opening(name_prompt, _("New scene"), self._add)
        yield Row(None, join(("+", _("New scene")), " "), ask)
        for home, tree in self._outline.trees.items():
            other = _("Anywhere") if home == "" else _("Nothing sets these off")
            yield Heading(places[home].name if home else other)
            yield from (self._row((home, at), branch) for at, branch in enumerate(tree))

    def _row(self, place: object, branch: Branch) -> Row:
        scene, link = branch.scene, branch.link
        lead = f"{' ' * min(branch.depth, _DEEPEST)}{_SIGNS[link.how]} " if link else ""
        key = place if branch.again else scene.id
        value = partial(self._mark, branch)
        return Row(key, lead + scene.id, partial(self._open, scene), value, subject=branch)

    def _mark(self, branch: Branch) -> Line:
        scene, outline = branch.scene, self._outline
        if branch.again:
            return [("↑", "quiet")]
        if outline.why_unreachable(scene):
            return self.brief(_("unreachable"), "bad")
        if outline.is_dead_end(scene):
            return self.brief(_("dead end"), "gold")
        if scene.ending:
            return self.brief(wording.ENDINGS[scene.ending], "good")
        if scene.id in outline.sprung:
            return self.brief(_("Trap"))
        return [] if scene.on == "call" else self.brief(wording.EVENTS[scene.on])

    def _address(self, scene: Scene) -> Address:
        return "scene", self.draft.adventure.scene.index(scene)

    async def _open(self, scene: Scene) -> None:
        await self.open(self._form_at(self.draft, self._address(scene)))

    def _add(self, name: str) -> Callback:
        address = new_entries.add(self.draft, "scene", name)
        self.menu.sync()
        self.menu.point_at(new_entries.id_at(self.draft, address))
        return self.opening(self._form_at, self.draft, address)

    @property
    def _scene(self) -> Scene | None:
        row = self.menu.current
        return row.subject.scene if row and row.subject else None

    def _flaw(self, scene: Scene) -> Text | None:
        outline = self._outline
        return outline.why_unreachable(scene) or (_DEAD_END if outline.is_dead_end(scene) else None)

    def _summary(self, width: int) -> list[Line]:
        outline, scenes = self._outline, self.draft.adventure.scene
        lost, dead = (
            sum(map(bool, map(f, scenes))) for f in (outline.why_unreachable, outline.is_dead_end)
        )
        won, lost_cause = _("A victory can be reached."), _("No way leads to a victory.")
        facts = (
            (won, "good") if outline.can_be_won else (lost_cause, "bad"),
            (_("Unreachable scenes: {n}", n=lost), "bad" if lost else "quiet"),
            (_("Dead ends: {n}", n=dead), "gold" if dead else "quiet"),
        )
        lines = [line for text, tone in facts for line in prose(self.app.say(text), width, tone)]
        return [*lines, [], *prose(self.app.say(self.ABOUT), min(width, 90), "quiet")]

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, branch = self.app.say, row.subject
        if branch is None:
            return Panel(self._summary(width), say(self.draft.adventure.name))
        scene, sources = branch.scene, self._outline.sources[branch.scene.id]
        tone = "bad" if self._outline.why_unreachable(scene) else "gold"
        lines = prose(say(self._flaw(scene) or ""), width, tone)
        if branch.link and say(branch.link.words):
            lines += prose(f"▸ {say(branch.link.words)}", width, "quiet")
        lines += [[]] * bool(lines) + previews.lines_of(self.app, self.draft, scene, width, height)
        if sources:
            origin = _("Comes from: {scenes}", scenes=join(sources))
            lines += [[], *prose(say(origin), width, "quiet")]
        return Panel(lines, say(scene.id))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        if row.subject is None or row.subject.again:
            return []
        return previews.excerpt(self.app, self.draft, row.subject.scene, width)

    def _rivals(self, scene: Scene) -> list[int]:
        """Return the places of the scenes that may wait for this one's event, itself too."""
        return [
            at
            for at, one in enumerate(self.draft.adventure.scene)
            if one.on == scene.on != "call"
            and len({one.subject, scene.subject} - {""}) < 2
            and len({one.location, scene.location} - {""}) < 2
        ]

    def key_enabled(self, key: common.Key) -> bool:
        if key is keys.NEXT_FLAW:
            return any(map(self._flaw, self.draft.adventure.scene))
        if key in (keys.EARLIER, keys.LATER):
            return self._scene is not None and len(self._rivals(self._scene)) > 1
        return self._scene is not None if key is keys.TRY else super().key_enabled(key)

    def action_reorder(self, step: int) -> None:
        if (scene := self._scene) and (rivals := self._rivals(scene)):
            address = self._address(scene)
            if 0 <= (to := rivals.index(int(address[1])) + step) < len(rivals):
                self.draft.replace(addresses.moved(self.draft.adventure, address, rivals[to]))

    def action_next_flaw(self) -> None:
        rows = self.menu.choices
        at = [row is self.menu.current for row in rows].index(True) + 1
        for row in (*rows[at:], *rows[:at]):
            if row.subject and not row.subject.again and self._flaw(row.subject.scene):
                self.menu.point_at(row.key)
                return

    async def action_try(self) -> None:
        if scene := self._scene:
            await self.attempt(partial(trying.try_draft, self, self.draft, scene))
