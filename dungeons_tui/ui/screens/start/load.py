"""Lets a person open, rename, copy or delete a campaign."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from dungeons_tui.campaign import manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import DamagedError, FileError
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.state import PARTY, Seat
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.games.registry import screens_of
from dungeons_tui.ui.portraits import Figure, line_up
from dungeons_tui.ui.screens.history.menu_rows import history_rows
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, confirm
from dungeons_tui.ui.toolkit.lines import (
    Line,
    bar,
    centre,
    centre_vertically,
    heading,
    left_and_right,
    prose,
)
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.pane import Panel

_PREVIEWS_KEPT = 64
_SMALL_FIGURE = 4  # lines
_WAITING = ("warrior", "priest")  # drawn while there is no campaign


async def open_campaign(app: BaseApp, path: Path) -> None:
    async def restore() -> None:
        manage.restore(path)
        await open_campaign(app, path)

    try:
        campaign = Campaign.open(path)
    except DamagedError as error:
        if not manage.can_restore(path):
            raise
        yes = _("Restore the backup, and keep the damaged file too")
        await app.push_screen(confirm(paths.title_of(path), error.text, yes, restore))
    else:
        await app.as_host().start_session(campaign, None, reopened=True)


def _as_last_played(path: Path) -> tuple[Campaign, Seat]:
    campaign = Campaign.open(path, to_write=False)
    return campaign, campaign.seat(campaign.header.seat or "party")


class _Preview(NamedTuple):
    """Holds what the screen tells of a save. The campaign itself is too large to keep."""

    game: Text
    options: Options
    summary: Summary
    figures: list[Figure]


def _preview(app: BaseApp, path: Path) -> _Preview | FileError:
    try:
        campaign = Campaign.open(path, to_write=False)
    except FileError as error:
        return FileError(error.text)  # without the traceback, which holds the file's tables
    game, view = campaign.game, campaign.view(PARTY)
    figures = app.previews(game).figures(view)
    return _Preview(game.name, campaign.header.options, game.summary(view), figures)


class Load(Browser):
    app: BaseApp
    KEYS = keys.LOAD_SCREEN
    HEADING = _("Load")
    ABOUT = _("Your campaigns, the last played first.")
    EMPTY = _("There are no campaigns yet.")

    def __init__(self) -> None:
        super().__init__()
        self.menu.caption = _("last played")
        self._list()

    def _list(self) -> None:
        self._preview = lru_cache(_PREVIEWS_KEPT)(_preview)
        self.listed = [
            Row(
                path,
                paths.title_of(path),
                partial(self._open, path),
                [(f"{datetime.fromtimestamp(paths.last_played(path)):%Y-%m-%d}", "quiet")],
                subject=path,
            )
            for path in paths.saves()
        ]

    async def _open(self, path: Path) -> None:
        await open_campaign(self.app, path)

    def key_enabled(self, key: keys.Key) -> bool:
        return key is keys.BACK or bool(self.listed)

    def nothing(self, width: int) -> Panel:
        lines = prose(self.app.say(self.EMPTY), width, "quiet")
        if not self.has_class("-tall"):
            return Panel(lines)
        height, figures = self.reader.size.height, [figure_of(FIGURES, one) for one in _WAITING]
        party = line_up(figures, width, height - 6, self.app.solid)
        return Panel(
            centre_vertically([*party, [], *(centre(one, width) for one in lines)], height)
        )

    def explain(self, row: Row, width: int, height: int) -> Panel:
        path, say = row.subject, self.app.say
        found = self._preview(self.app, path)
        if isinstance(found, FileError):
            return Panel(prose(say(found.text), width, "bad"), say(row.label))
        lines = self._describe(path, found, min(width, 112))
        if (room := height - len(lines) - 1) >= _SMALL_FIGURE:
            lines = [*line_up(found.figures, min(width, 112), room, self.app.solid), [], *lines]
        return Panel(lines, say(row.label), say(found.game))

    def _describe(self, path: Path, preview: _Preview, width: int) -> list[Line]:
        say, options, summary = self.app.say, preview.options, preview.summary
        when = f"{datetime.fromtimestamp(paths.last_played(path)):%Y-%m-%d %H:%M}"
        modes = join(
            (_("Ironman") if options.ironman else "", _("Real dice") if options.real_dice else "")
        )
        lines = prose(say(summary.progress), width, "strong")
        if width > 60 and not summary.ending:
            lines += prose(say(summary.situation), width, "gold")
        lines += prose(say(_("Last played: {when}", when=when)), width, "quiet")
        lines += [*prose(say(modes), width, "magic"), [], heading(say(_("Party")), width)]
        for one in summary.members:
            name = [(one.name, "strong" if one.hp else "frame")]
            hp = (f" {one.hp}/{one.max_hp}", "plain")
            health = [*bar(one.hp, one.max_hp, min(one.max_hp, 8)), hp]
            lines.append(left_and_right(name, health, width))
            lines.append([("  " + say(join((one.description, *one.notes[:1]), " · ")), "quiet")])
        return lines

    async def action_manage(self) -> None:
        if row := self.menu.current:
            callbacks = (
                (keys.RENAME, self.action_rename),
                (keys.COPY, self.action_copy),
                (keys.DELETE, self.action_delete),
            )
            rows = [Row(key, key.help, callback) for key, callback in callbacks]
            past = history_rows(self, partial(_as_last_played, row.subject), screens_of)
            await self.open(Pick(row.label, rows + past))

    async def _ask_name(self, title: Text, callback: Callable[[Path, Path], None]) -> None:
        if (row := self.menu.current) is None:
            return

        def accept(name: str) -> None:
            to = paths.save_path(name)
            callback(row.subject, to)
            self._list()
            self.menu.sync()
            self.menu.point_at(to)

        await self.open(
            Ask(title, _("The new name:"), paths.title_of(row.subject), paths.MAX_NAME, accept)
        )

    async def action_rename(self) -> None:
        await self._ask_name(keys.RENAME.help, manage.rename)

    async def action_copy(self) -> None:
        await self._ask_name(keys.COPY.help, manage.copy)

    async def action_delete(self) -> None:
        if (row := self.menu.current) is None:
            return

        def delete() -> None:
            manage.delete(row.subject)
            self._list()

        question = _(
            "Delete “{name}” with its whole history? This cannot be undone.", name=row.label
        )
        if row.subject.is_symlink():
            question = _(
                "“{name}” is a link. Delete the link? The campaign that it leads to stays.",
                name=row.label,
            )
        await self.open(confirm(keys.DELETE.help, question, _("Yes, delete it"), delete))


class Host(Load):
    HEADING = _("Host a campaign")
    ABOUT = EMPTY = _(
        "Choose a campaign to run as the GM. For a new one, begin it and then press {key}.",
        key=keys.SEATS.name,
    )

    async def _open(self, path: Path) -> None:
        campaign = Campaign.open(path)
        try:
            await self.app.as_host().host(campaign)
        except DungeonsError:
            campaign.close()
            raise
