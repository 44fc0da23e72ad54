"""Tells the story of a finished run, and offers to play again."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.campaign.hall_records import result_line
from dungeons_tui.content.files import DATA, exists
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.registry import load_game
from dungeons_tui.history import ending_text
from dungeons_tui.seat.finished_run import FinishedRun, Rematch
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import line_up_if_room
from dungeons_tui.ui.screens.ending import panels
from dungeons_tui.ui.screens.start.hall_of_fame import HallOfFame
from dungeons_tui.ui.screens.start.party_builder import Builder
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, abridged, heading, prose, side_by_side, width_of
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel, ScrollPane

_MOVE = Key("move", ("up", "down", "home", "end"), "↑↓", _("Move through the list"))
_SCROLL = Key("move", ("pagedown", "pageup"), "PgDn PgUp", _("Scroll the story"), _("scroll"))
_TONES = {"victory": "gold", "retired": "magic", "defeat": "bad"}
_ROOMY = 26  # lines in which each hero and each foe can have more than one
_REACTION_SECONDS = 0.6  # an Enter that comes sooner was meant to open the story, not to leave it


class EndingScreen(Page):
    app: BaseApp
    KEYS = (keys.CHOOSE, _MOVE, _SCROLL, keys.BACK)
    HEADING = _("The story of the run")
    ABOUT = _(
        "What this seat knows of the run. A hero's columns are the foes that they finished off, "
        "and the damage that they dealt and took. ▲ is the least likely success, and ▼ the least "
        "likely failure. Luck counts each die as it first fell, before any reroll."
    )

    def __init__(
        self,
        session: Session,
        run: FinishedRun,
        ways_on: Sequence[Row],
        replay: Row,
        *,
        unasked: bool,
    ) -> None:
        """Make the screen.

        `ways_on` are the play screen's rows for going on with the same campaign.
        """
        super().__init__()
        self._session, self._run, self._ways_on, self._replay = session, run, ways_on, replay
        self._deaf_until = time.monotonic() + _REACTION_SECONDS * unasked
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.title = _("What next?")
        self._party = ScrollPane(self._paint_party, id="deeds", classes="boxed")
        self._route = ScrollPane(self._paint_route, id="route", classes="boxed")

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield Pane(self._banner, id="banner")
        with Container(id="story"):
            yield self._party
            yield self._route
            with Container(id="aside"):
                yield Pane(self._paint_luck, id="luck", classes="boxed")
                yield self.menu

    def prepare(self) -> None:
        super().prepare()
        self.menu.styles.height = (
            min(len(self.menu.rows), 6 if self.app.size.height < 30 else 8) + 2
        )

    def drop_outdated_messages(self) -> None:
        """Close the story if somebody else at a hosted table has undone the ending."""
        super().drop_outdated_messages()
        if not self._session.view.phase.over:
            self.close()

    async def action_choose(self) -> None:
        if time.monotonic() >= self._deaf_until:
            await super().action_choose()

    def on_resize(self) -> None:
        self.redraw()

    def rows(self) -> Rows:
        rows = [evolve(row, choose=self.closing(row.choose)) for row in self._ways_on]
        rows += (
            Row(one.setup, one.label, partial(self._again, one)) for one in self._run.rematches
        )
        sharing = [Row("copy", _("Copy the result"), self._copy)] if self._run.entry else []
        sharing.append(self._replay)
        if self._session.hosted:
            return [*rows, *sharing, Row("back", _("Back to the table"), self.close)]
        return [
            *rows,
            Row("new", _("With a new party"), self._new_party),
            *sharing,
            Row("fame", _("Hall of fame"), lambda: self.open(HallOfFame())),
            Row("title", _("Title screen"), self.app.leave_table),
        ]

    async def _again(self, rematch: Rematch) -> None:
        app = self.app
        campaign = self._run.begin(rematch, app.say.language)
        await app.leave_table()
        await app.as_host().start_session(campaign, None, reopened=False)

    async def _new_party(self) -> None:
        app = self.app
        await app.leave_table()
        await app.push_screen(Builder(load_game(self._run.game.id)))

    async def _copy(self) -> None:
        if entry := self._run.entry:
            self.flash(await self.app.copy(self.app.say(result_line(entry))))

    def action_move(self, key: str) -> None:
        for pane in (self._party, self._route) if key in _SCROLL.keys else (self.menu,):
            pane.move(key)

    def titles(self) -> tuple[Text, Text]:
        return join((self.HEADING, self._session.title), " · "), self._run.game.name

    def _banner(self, width: int, height: int) -> Panel:
        run, say = self._run, self.app.say
        summary, own = run.ending.summary, f"{run.game.id}/art.toml"
        sheet, tone = own if exists(DATA / own) else "figures.toml", _TONES[summary.ending or ""]
        art = [
            [(" ", "plain"), *line]
            for line in drawn(sheet, summary.ending or "", height > 7, self.app.solid)
        ]
        left = max(map(width_of, art)) + 2
        room = width - left - 1
        score = say(_("Score: {score}", score=summary.score))
        title = (
            " ".join(say(run.view.phase.title).upper())
            if height > 7
            else say(run.view.phase.title).upper()
        )
        band = f"  {title}".ljust(room - len(score) - 2) + f"{score}  "
        told: list[Line] = [[(band, f"paper/{tone}")]]
        if height > 7:
            told = [[], [("▄" * room, tone)], *told, [("▀" * room, tone)]]
        told += prose(say(run.daily_result or summary.progress), room, "strong")
        told += prose(say(run.feats), room, "good")
        return Panel(side_by_side(art, abridged(told, room, height), left))

    def _paint_party(self, width: int, height: int) -> Panel:
        say, ending, roomy = self.app.say, self._run.ending, height >= _ROOMY
        blocks = [
            panels.heroes(say, ending, width, roomy=roomy),
            [] if self._route.display else panels.short_route(say, ending.route, width),
            panels.foes(say, ending, width, roomy=roomy),
        ]
        gap: list[Line] = [[]] * (not roomy and sum(map(len, blocks)) + 2 <= height)
        lines = [line for block in blocks if block for line in (*gap, *block)][len(gap) :]
        party = self.app.previews(self._run.game).figures(self._run.view)
        return Panel([*line_up_if_room(party, width, height - len(lines), self.app.solid), *lines])

    def _paint_route(self, width: int, height: int) -> Panel:
        run, say = self._run, self.app.say
        rows, key = run.game.rules.chapters().text_map(run.view, say)
        lines = panels.long_route(say, run.ending.route, width, height - len(rows))
        if rows and max(map(len, rows)) <= width:
            lines += [[], heading(say(_("Where it ended")), width)]
            lines += [*([(row, "plain")] for row in rows), *prose(say(key), width, "quiet")]
        lines += panels.last_moments(say, run.ending, run.view.content, width, height - len(lines))
        return Panel(lines, say(ending_text.ROUTE))

    def _paint_luck(self, width: int, height: int) -> Panel:
        say = self.app.say
        return Panel(
            panels.luck(say, self._run.ending, width, height, self.app.solid), say(ending_text.LUCK)
        )


async def show_ending(
    page: Page, session: Session, ways_on: Sequence[Row], replay: Row, *, unasked: bool = False
) -> None:
    """Read the journal off the event loop, and open the story."""
    run = FinishedRun(session)
    await page.app.in_thread(run.read)
    await page.open(EndingScreen(session, run, ways_on, replay, unasked=unasked))
