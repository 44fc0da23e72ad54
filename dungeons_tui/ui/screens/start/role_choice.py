"""Asks the question that opens a game with a GM: play it, or run it?"""

from __future__ import annotations

from functools import partial

from dungeons_tui.engine.state import GM, PARTY, Seat
from dungeons_tui.engine.text import _
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import line_up_if_room
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.lines import centre_vertically, heading, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

PLAY = _(
    "You lead the heroes, and the app is the GM: it tells the story, plays the NPCs "
    "and keeps its secrets."
)
RUN = _(
    "You are the GM: you see the whole map and every secret, move everybody, "
    "and may change anything."
)


class RoleChoice(Browser):
    app: BaseApp
    RUNS_ON = True
    HEADING = _("Play it or run it?")
    ABOUT = _("The choice is remembered. The game menu can change it later.")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def rows(self) -> Rows:
        return [
            Row("party", _("Play it"), partial(self._choose_role, PARTY), about=PLAY),
            Row("gm", _("Run it as the GM"), partial(self._choose_role, GM), about=RUN),
        ]

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, blurb = self.app.say, self._session.game.blurb()
        full_width, width = width, min(width, 90)
        lines = prose(say(row.about), width, "magic")
        if blurb:
            lines += [[], heading(say(blurb.name), width), *prose(say(blurb.paragraphs[0]), width)]
        lines += [[], *prose(say(self.ABOUT), width, "quiet")]
        party = self.app.previews(self._session.game).figures(self._session.view)
        art = line_up_if_room(party, full_width, height - len(lines), self.app.solid)
        return Panel(centre_vertically([*art, *lines], height - 4), say(row.label))

    async def _choose_role(self, seat: Seat) -> None:
        unread = self._session.notices  # this page has no log to show them in
        self._session.change_seat(seat)
        self._session.notices[:0] = unread
        await self.app.show_play_screen(self._session)

    async def action_back(self) -> None:
        await self.app.leave_table()
