"""Offers the packs that a new campaign can have: one's own, the examples, and any other file."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dungeons_tui.campaign import packs
from dungeons_tui.content.files import FileError, read_authored_toml
from dungeons_tui.content.overlay import clean_id
from dungeons_tui.content.packs import Pack, header_of
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.registry import GAMES
from dungeons_tui.storage import paths
from dungeons_tui.ui.toolkit.dialogs import Ask, Dialog
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox

_LONGEST_PATH = 500


class PackPicker(Dialog):
    def __init__(
        self, game: AnyGame, chosen: dict[Path, Pack], take: Callable[[dict[Path, Pack]], None]
    ) -> None:
        """Make the picker. `take` refuses a choice that is not sound."""
        super().__init__(_("Packs"))
        self._game, self._chosen, self._take = game, chosen, take
        self._found: dict[Path, Pack] = {}
        for path in (*packs.own_packs(), *packs.examples(game)):
            try:
                pack = read_authored_toml(path)
            except FileError:  # it is listed, and ticking it tells the cause
                pack = {}
            if clean_id(str(pack.get("game"))) not in GAMES.keys() - {game.id}:
                self._found[path] = pack
        self._found |= chosen

    def rows(self) -> Rows:
        folder = _("Packs in {path} are listed here.", path=str(packs.own_folder()))
        return [
            *(self._row(path, pack) for path, pack in self._found.items()),
            Row("file", _("Another file…"), self._ask_path, about=folder),
            Row("done", _("Done"), self.close),
        ]

    def _row(self, path: Path, pack: Pack) -> Row:
        cover = header_of(pack)
        name = cover.name if "name" in pack else paths.title_of(path)
        about = join((cover.about, f"({paths.title_of(path)})"), " ")
        return Row(path, name, partial(self._toggle, path), checkbox(path in self._chosen), about)

    def _toggle(self, path: Path) -> None:
        chosen = dict(self._chosen)
        if chosen.pop(path, None) is None:
            chosen[path] = read_authored_toml(path)  # afresh: its author may have just mended it
        self._take(chosen)
        self._chosen = chosen
        self._found |= chosen

    async def _ask_path(self) -> None:
        def accept(typed: str) -> None:
            # A file that is dragged into a terminal comes in quotes.
            name = os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111 (never raises)
            if (path := packs.locate(self._game, name).absolute()) not in self._chosen:
                self._toggle(path)

        await self.open(Ask(_("Packs"), _("The pack's file:"), "", _LONGEST_PATH, accept))
