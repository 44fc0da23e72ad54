"""Lets a campaign go on to another adventure, or back to an earlier one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from dungeons_tui.campaign import adventures as files
from dungeons_tui.campaign import revising
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.text import Text, _, n_
from dungeons_tui.games.dmd.adventures import interface
from dungeons_tui.games.dmd.adventures.switching import Revisit, known_adventures, leaving_refusal
from dungeons_tui.games.dmd.model.world import AdventureState, View
from dungeons_tui.seat import adventures
from dungeons_tui.storage import paths
from dungeons_tui.ui.editor.importing import file_picker
from dungeons_tui.ui.games.dmd.creature_info import party_figures
from dungeons_tui.ui.games.dmd.gm import live_editor
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_LONGEST_PATH = 500
_ENDINGS: dict[str, Text] = {
    "victory": _("Victory"),
    "defeat": _("Defeat"),
    "retired": _("Retirement"),
}
_GOES_ALONG = _("Heroes, followers, gear, coins and the notebook go along. It can be undone.")


class Adventures(Browser):
    RUNS_ON = True
    HEADING = _("Adventures")
    ABOUT = _(
        "Begin another adventure with the same party, or go back to one that it has left. "
        "Choosing the changed file of an adventure that the campaign has brings that up to date."
    )

    def __init__(self, page: CampaignPage) -> None:
        super().__init__()
        self._page, self._session = page, page.session
        self._is_gm = page.session.view.seat.role == "gm"
        self._covers: dict[Path, files.Cover | Text] = {}
        self._look_for_files()

    def _look_for_files(self) -> None:
        self._covers = {
            path: self._read_cover(path) for path in adventures.available(self._session)
        }

    def _read_cover(self, path: Path) -> files.Cover | Text:
        try:
            return files.cover_of(path)
        except FileError as error:
            return adventures.cause(self._session, path, error)

    def on_screen_resume(self) -> None:
        self._look_for_files()  # one may have been imported
        self.redraw()

    def rows(self) -> Rows:
        view = self._session.view
        known, refusal = known_adventures(view), leaving_refusal(view)
        names = {one.name for one in known}
        covers = self._covers.items()
        had = {path for path, one in covers if isinstance(one, files.Cover) and one.name in names}
        others = (path for path in self._covers if path not in had)
        random = _("A camp and two stocked maps for the party's level, with a leader to beat.")
        return [
            Heading(_("Go on to")),
            *(self._file_row(path, refusal) for path in sorted(others, key=self._misfit)),
            Row("random", _("A random adventure…"), self._choose_style, [], random, refusal),
            *([] if self._session.remote else [Row("file", _("Another file…"), self._ask_path)]),
            *([file_picker.row(self, self._session), self._editor_row()] if self._is_gm else []),
            Heading(_("In this campaign")),
            *(self._known_row(number, one) for number, one in enumerate(known, 1)),
        ]

    def _editor_row(self) -> Row:
        async def write() -> None:
            from dungeons_tui.ui.editor.adventure_list import AdventureList

            game = self._session.game
            await self.open(AdventureList(game.before_adventure or game, self._session))

        about = _("Write the next adventure or a pack. Players see nothing of it.")
        return Row("editor", _("Adventure editor"), write, about=about)

    def _misfit(self, path: Path) -> tuple[bool, int]:
        """Rank an adventure for the party.

        Those nearest to the party's level come first, and those above it last.
        """
        cover = self._covers[path]
        level = cover.level if isinstance(cover, files.Cover) else 0
        return level > self._level, abs(level - self._level)

    @property
    def _level(self) -> int:
        view: View = self._session.view
        return min(one.level for one in view.world.heroes)

    def _is_in_play(self, one: AdventureState) -> bool:
        view = self._session.view
        return one.id == view.world.adventure and not view.phase.over

    def _file_row(self, path: Path, refusal: Text | None) -> Row:
        cover = self._covers[path]
        if not isinstance(cover, files.Cover):
            return Row(path, paths.title_of(path), refusal=cover)
        level: Line = [(self.app.say(_("level {level}", level=cover.level)), "quiet")]
        level = level if cover.level else []
        begin = partial(self._revise, adventures.from_file(self._session, path))
        return Row(path, cover.name, begin, level, refusal=refusal, subject=cover)

    def _known_row(self, number: int, one: AdventureState) -> Row:
        def choose() -> Pick:
            return Pick(one.name, [*self._journeys(number, one), *self._changes(number, one)])

        word = _("in play") if self._is_in_play(one) else _ENDINGS.get(one.ending, _("unfinished"))
        standing: Line = [(self.app.say(word), "quiet")]
        return Row(number, one.name, lambda: self.open(choose()), standing, subject=one)

    def _journeys(self, number: int, one: AdventureState) -> Iterator[Row]:
        if self._is_in_play(one):
            return
        yield self._revisit_row(Revisit(str(number)))
        places = [
            self._revisit_row(Revisit(str(number), key), name) for key, name in one.places.items()
        ]
        title = _("Go to one of its places…")
        yield Row("places", title, lambda: self.open(Pick(one.name, places)))

    def _revisit_row(self, action: Revisit, label: Text = "") -> Row:
        offer = self._session.now.offer(action)

        async def go() -> None:
            self.close()
            await self._page.take(offer)

        about = "" if label else action.explain(offer.view)
        return Row(action, label or offer.label, go, about=about, refusal=offer.refusal)

    def _changes(self, number: int, one: AdventureState) -> Iterator[Row]:
        session = self._session
        if self._is_gm:
            edit = partial(live_editor.open_editor, self, session, one, self.close)
            yield Row("edit", _("Open it in the editor"), edit, about=live_editor.ABOUT)
        merging = _("New and edited content arrives, and what play has changed stays.")
        for path, cover in self._covers.items():
            if isinstance(cover, files.Cover) and cover.name == one.name:
                merge = partial(self._revise, adventures.from_file(session, path, into=str(number)))
                label = _("Bring it up to date from “{name}”", name=paths.title_of(path))
                yield Row(path, label, merge, about=merging)
                again = partial(self._revise, adventures.from_file(session, path, again=True))
                label = _("Play “{name}” anew", name=paths.title_of(path))
                yield Row(
                    (path, "again"), label, again, [], _GOES_ALONG, leaving_refusal(session.view)
                )
        if not session.remote:
            label = _("Bring it up to date from another file…")
            yield Row("file", label, partial(self._ask_path, str(number)), about=merging)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, lines, subject = self.app.say, list[Line](), row.subject
        if isinstance(subject, files.Cover):
            lines += [*prose(say(subject.about), min(width, 80)), []] if say(subject.about) else []
            level, own = subject.level, self._level
            levels = _(
                "It is written for level {level}. The party's is {own}.", level=level, own=own
            )
            tone = "bad" if own < level else "strong"
            lines += prose(say(levels), width, tone) if subject.level else []
            lines += [[], *prose(say(_GOES_ALONG), width, "quiet")]
        elif isinstance(subject, AdventureState):
            count = n_(
                "The party has been to {n} place:",
                "The party has been to {n} places:",
                len(subject.places),
            )
            lines += prose(say(count), width, "strong")
            lines += [
                line for name in subject.places.values() for line in prose(f"· {say(name)}", width)
            ]
        else:
            lines += prose(say(row.about), width)
        refusal = [] if row.refusal is None else [*prose(say(row.refusal), width, "bad"), []]
        return Panel(refusal + lines, say(row.label))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        about = row.subject.about if isinstance(row.subject, files.Cover) else row.about
        return prose(self.app.say(about), width)

    def backdrop(self, width: int, height: int) -> list[Line]:
        return line_up(party_figures(self._session.view), width, height, self.app.solid)

    async def _revise(self, prepare: revising.Prepare) -> None:
        await self._session.revise(prepare)
        self.close()

    async def _choose_style(self) -> None:
        rows = [
            Row(style, name, partial(self._revise, partial(revising.generated, style=style)))
            for style, name in interface.STYLES.items()
        ]
        await self.open(Pick(_("A random adventure"), rows))

    async def _ask_path(self, into: str = "") -> None:
        async def accept(typed: str) -> None:
            path = adventures.located(self._session, typed)
            await self._session.revise(adventures.from_file(self._session, path, into=into))
            ask.close()
            self.close()

        ask = Ask(self.HEADING, _("The adventure's file:"), "", _LONGEST_PATH, accept)
        await self.open(ask)
