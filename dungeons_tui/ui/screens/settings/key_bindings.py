"""Shows the settings' page of keys, and the dialog that waits for a new one."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from string import ascii_letters

from textual import events

from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.key_conflicts import MovableKeys
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Dialog, confirm
from dungeons_tui.ui.toolkit.guide import key_lines
from dungeons_tui.ui.toolkit.keymap import normalise_key, reserved_refusal
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, abridged, heading, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_LEFT_TO_THE_DIALOG = ("up", "down", "enter", "escape", "f1", "ctrl+c")


class KeyBindings(Browser):
    app: BaseApp
    KEYS = (keys.REMAP, keys.MOVE, keys.RESET, keys.BACK)
    HEADING = _("Keys")
    ABOUT = _(
        "Choose a shortcut, and press its new key. One key may do different things on different "
        "screens. The arrows, Enter, Esc, Tab, digits and F1 always keep their meanings."
    )

    @cached_property
    def _movable(self) -> MovableKeys:
        return self.app.movable_keys()

    def rows(self) -> Rows:
        keymap = self.app.keymap
        rows: list[Row | Heading] = [Heading(_("Skipped in the file"))] if keymap.skipped else []
        for id, why in keymap.skipped.items():
            about = join((why, _("Enter removes the entry.")), " ")
            rows.append(Row(("skipped", id), id, partial(self._forget, id), [("✗", "bad")], about))
        for title, group in self._movable.groups:
            rows.append(Heading(title))
            for key in group:
                mark = [("• ", "gold")] if key.id in keymap.moved else []
                value = [*mark, (keymap.name(key.name), "strong")]
                rows.append(Row(key.id, key.help, partial(self._ask, key), value, subject=key))
        refusal = None if self.app.settings.keys else _("No key has been moved.")
        reset = Row("all", _("Reset all keys"), self._reset_all, about=self.ABOUT, refusal=refusal)
        return [*rows, Heading(""), reset]

    def explain(self, row: Row, width: int, height: int) -> Panel:
        key, say = row.subject, self.app.say
        if key is None:
            return super().explain(row, width, height)
        screens: dict[str, list[Text]] = {}  # by what it does there
        for screen, own, _taken in self._movable.uses(key.id):
            screens.setdefault(say(own.help), []).append(screen)
        lines: list[Line] = []
        for does, names in screens.items():
            where = _("Everywhere") if key in keys.EVERYWHERE else join(names)
            lines += [*prose(does, width), *prose(say(where), width, "quiet"), []]
        lines += prose(say(_("Usual key: {key}", key=key.shown)), width, "quiet")
        lines += prose(say(_("Id in the file: {id}", id=key.id)), width, "quiet")
        lines += abridged(self._neighbours(key, width), width, height - len(lines))
        return Panel(lines, self.app.keymap.shown(key))

    def _neighbours(self, key: Key, width: int) -> list[Line]:
        """Tell which letters a shortcut could move to, and what has the others on its screens."""
        say, keymap = self.app.say, self.app.keymap
        near = [one for _screen, _own, taken in self._movable.uses(key.id) for one in taken]
        used = {name for one in near for name in keymap.shown(one).split()}
        free = " ".join(letter for letter in ascii_letters if letter not in used)
        others = {keymap.shown(one): one for one in near if one.id != key.id}
        return [
            [],
            heading(say(_("Free letters")), width),
            *prose(free, width, "good"),
            [],
            heading(say(_("Taken on the same screens")), width),
            *key_lines(self.app, others.values(), width)[1:],
        ]

    def key_enabled(self, key: Key) -> bool:
        row = self.menu.current
        if key is keys.RESET:
            return row is not None and row.key in self.app.keymap.chosen
        return row is not None and row.refusal is None

    async def _ask(self, key: Key) -> None:
        await self.open(NewKey(key, partial(self._put, key)))

    def _put(self, key: Key, new: str) -> None:
        """Move a shortcut to a new key. No key, or its usual one, resets it."""
        entry = {key.id: new} if new and new != normalise_key(key.keys[0]) else {}
        moved = {id: old for id, old in self.app.keymap.moved.items() if id != key.id} | entry
        if why := (entry and reserved_refusal(new)) or self._movable.conflict(key.id, moved):
            raise RefusedError(why)
        # Skipped entries stay in the file, after those that hold.
        rest = {id: old for id, old in self.app.settings.keys.items() if id != key.id}
        chosen = {id: old for id, old in self.app.keymap.chosen.items() if id != key.id}
        self.app.change_settings(keys=chosen | entry | rest)

    def _forget(self, id: str) -> None:
        entries = self.app.settings.keys
        self.app.change_settings(keys={one: entries[one] for one in entries if one != id})

    async def _reset_all(self) -> None:
        question = _("Every shortcut goes back to its usual key.")
        reset = partial(self.app.change_settings, keys={})
        await self.open(confirm(_("Reset all keys"), question, _("Yes, reset them"), reset))

    async def action_reset(self) -> None:
        if self.key_enabled(keys.RESET) and (row := self.menu.current):
            await self.attempt(partial(self._put, row.subject, ""))


class NewKey(Dialog):
    ABOUT = KeyBindings.ABOUT

    def __init__(self, key: Key, put: Callable[[str], None]) -> None:
        super().__init__(_("Press the new key"), key.help)
        self._key, self._put = key, put

    def rows(self) -> Rows:
        about = _("A letter, a sign, Space, F2–F12, or Ctrl with a letter.")
        now, usual = self.app.say(self._key.name), str(self._key.name)
        rows = [Row("keep", _("Leave it on {key}", key=now), self.close, about=about)]
        if self._key.id in self.app.keymap.moved:
            reset = partial(self._try, "")
            rows.append(Row("reset", _("Put it back on {key}", key=usual), reset, about=about))
        return rows

    def taken_keys(self) -> tuple[Key, ...]:
        """Take no shortcuts, since this dialog needs the key that was really pressed."""
        return super().taken_keys() if self.too_small_to_draw else ()

    @property
    def typing(self) -> bool:
        return True

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if await super().intercept(event):
            return True
        assert isinstance(event, events.Key)
        self.problem = ""
        if self.too_small_to_draw or event.key in _LEFT_TO_THE_DIALOG:
            return False
        self._try(normalise_key(event.key))
        return True

    def _try(self, new: str) -> None:
        try:
            self._put(new)
        except DungeonsError as error:
            self.problem = self.app.explain(error)
        else:
            self.close()
