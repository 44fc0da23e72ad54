"""Shows the GM's own packs for DmD, a new one, and the example to copy."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.content.packs import FORMAT
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _, join
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, previews, wording
from dungeons_tui.ui.editor.file_list import FileList
from dungeons_tui.ui.editor.forms.record import PackEditor
from dungeons_tui.ui.editor.pack_draft import PackDraft
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Rows

_ROOM = 8  # lines that are worth a picture


class PackList(FileList[PackDraft]):
    HEADING = _("Homebrew packs")
    ABOUT = _(
        "A pack adds callings, creatures, items and spells to any campaign, or changes the game's "
        "own. It is chosen in the party builder."
    )
    NEW, NEW_NAME, OWN = _("New pack"), _("My pack"), _("Your packs")

    def __init__(self, game: AnyGame, session: Session | None) -> None:
        super().__init__(game, packs.own_folder(), packs.examples(game), session)

    def own_files(self) -> list[Path]:
        found = sorted(self.folder.glob(f"*{paths.SUFFIX}"))
        guest = self.session is not None and self.session.remote  # a link could lead anywhere
        return [
            p for p in found if not (guest and p.is_symlink()) and packs.may_be_for(self.game, p)
        ]

    def read(self, path: Path) -> PackDraft:
        draft = PackDraft(self.game, path)
        draft.is_remote = self.session is not None and self.session.remote
        return draft

    def create(self, path: Path) -> None:
        adventures.write(
            path, {"format": FORMAT, "game": self.game.id, "name": paths.title_of(path)}
        )

    async def edit(self, path: Path) -> None:
        await self.open(PackEditor(self.read(path)))

    def rows(self) -> Rows:
        return [self.new_row(), *self.file_rows()]

    def key_enabled(self, key: common.Key) -> bool:
        return key is not keys.START and super().key_enabled(key)

    def summary(self, found: PackDraft, width: int, height: int) -> list[Line]:
        say, lines = self.app.say, [*prose(self.app.say(found.root.about), min(width, 80)), []]
        for field in wording.PRINTED_LISTS:
            if entries := getattr(found.root, field):
                told = join((wording.LISTS[field][0], join(one.name for one in entries[:12])), ": ")
                lines += prose(say(told), width, "quiet", 2)
        room = height - len(lines) - 1
        art = previews.backdrop(self.app, found, None, width, room) if room >= _ROOM else []
        return [*lines, [], *art]
