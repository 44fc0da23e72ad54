"""Shows who is at the table. For the GM, also how to join it and every power over its seats."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from urllib.parse import urlsplit

from textual.app import ComposeResult

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.genders import bare_name
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.hosting.address import ABOUT_ADDRESS, read_address
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM, OPEN, WATCH
from dungeons_tui.hosting.server_protocol import ALL_INTERFACES, LOOPBACK, TableServer, is_loopback
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import Figure, line_up_if_room
from dungeons_tui.ui.screens.hosted import lobby
from dungeons_tui.ui.screens.hosted.qr_code import QrCode
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, confirm
from dungeons_tui.ui.toolkit.lines import Line, centre, centre_vertically, prose, width_of
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows, checkbox
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_ROOM_FOR_LINES = 120
_ROOM_FOR_THE_PARTY = 12  # lines
_READABLE = 72
_FOR_WHOM: dict[str, Text] = {
    WATCH: _("Any number of people may watch with this line:"),
    OPEN: _("With this line a newcomer makes a hero, whom you then admit:"),
}


class Seats(Page):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.MOVE, keys.BACK)
    HEADING = _("Seats and invites")
    ABOUT = _(
        "Who is here and whom the table is waiting for. The GM sends each friend the line of "
        "their seat, to paste into a terminal. Whoever has a line has that seat."
    )

    def __init__(self, table: HostedTable, guest: Guest) -> None:
        super().__init__()
        self._table, self._guest, self._admin = table, guest, SeatAdmin(table, guest)
        self._seats = table.seating
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = self._under_the_list
        self._party: tuple[object, list[Figure]] = (None, [])  # and the state that it is of
        self.menu.title = table.campaign.title

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self.menu
        yield Pane(self._detail, id="detail", classes="ruled")

    def on_resize(self) -> None:
        self.redraw()  # a wide row has room for its invite

    def _under_the_list(self, width: int, spare: int) -> list[Line]:
        """Draw the party, and tell how to use the page."""
        if spare < _ROOM_FOR_THE_PARTY:
            return []
        campaign = self._table.campaign
        if self._party[0] is not campaign.state:
            view = campaign.view(self._seats.seat(self._guest.name))
            self._party = campaign.state, self.app.previews(campaign.game).figures(view)
        told = [centre(line, width) for line in prose(self.app.say(self.ABOUT), _READABLE, "quiet")]
        art = line_up_if_room(self._party[1], width, spare - len(told) - 1, self.app.solid)
        return centre_vertically([[], *art, *told], spare)

    @property
    def _as_gm(self) -> bool:
        return self._guest.name == GM

    def _detail(self, width: int, _height: int) -> Panel:
        row, say = self.menu.current, self.app.say
        if row is None:
            return Panel([])
        lines = prose(say(row.about), width - 1)
        if row.subject:  # on a line of its own, with no frame beside it, so that it can be selected
            lines += prose(self._table.join_line(row.subject), width - 1, "title")
            if link := self._table.join_link(row.subject):
                lines += prose(link, width - 1, "title")
        return Panel([[(" ", "plain"), *line] for line in lines], say(row.label))

    def rows(self) -> Rows:
        asking = [guest for guest in self._table.guests if guest.proposal] if self._as_gm else []
        shared = (OPEN, WATCH) if self._as_gm else (WATCH,)
        return [
            *([Heading(_("Asking to join"))] if asking else []),
            *map(self._proposal_row, asking),
            Heading(_("Seats")),
            *map(self._seat, (*self._seats.players, *shared, GM)),
            *(self._hosting() if self._as_gm else self._own()),
        ]

    def _status(self, name: str) -> Line:
        table, say, here = self._table, self.app.say, len(self._table.at(name))
        state: Text = _("here") if here else _("away")
        if name in (WATCH, OPEN):
            state = _("{number} here", number=here)
        return [
            (say(_("to act")) + "  " if name in table.awaited else "", "title"),
            (f"★ {say(_('Leader'))}  " if name == self._seats.leader != GM else "", "gold"),
            (say(_("bot")) + "  " if self._seats[name].bot else "", "magic"),
            (f"{say(state):>8}", "good" if here else "quiet"),
        ]

    def _seat(self, name: str) -> Row:
        title, status = self._seats.title(name), self._status(name)
        if not (self._as_gm or name == self._guest.name) or name not in self._table.invites():
            return Row(name, title, value=status)
        if not self._as_gm:
            return self._own_seat(name, title, status)
        about = _FOR_WHOM.get(name, _("Send this line to the player, and to nobody else:"))
        choose = partial(self._pick, title, partial(self._powers, name))
        if self.app.size.width >= _ROOM_FOR_LINES:
            line = self._table.join_line(name)
            status = [(line, "title"), (" " * max(2, 36 - width_of(status)), "plain"), *status]
        return Row(name, title, choose, status, about, subject=name)

    def _own_seat(self, name: str, title: Text, status: Line) -> Row:
        if self._table.join_link(name):
            choose = partial(self._pick, title, partial(self._ways_to_share, name))
            about = _("Your own invite, for a terminal and for a browser:")
        else:
            choose = partial(self._copy, self._table.join_line, name)
            about = _("Your own invite. Enter copies it, if your terminal allows that:")
        return Row(name, title, choose, status, about, subject=name)

    async def _pick(self, title: Text, rows: partial[Iterator[Row]]) -> None:
        await self.open(Pick(title, list(rows())))

    async def _copy(self, invite_of: Callable[[str], str], name: str) -> None:
        self.flash(await self.app.copy(invite_of(name)))

    def _ways_to_share(self, name: str) -> Iterator[Row]:
        table = self._table
        yield Row("copy", _("Copy the line"), partial(self._copy, table.join_line, name))
        if table.join_link(name):
            yield Row("link", _("Copy the link"), partial(self._copy, table.join_link, name))
            yield Row("code", _("Show the link as a QR code"), partial(self._show_code, name))

    async def _show_code(self, name: str) -> None:
        link = partial(self._table.join_link, name)
        local = is_loopback(urlsplit(link()).hostname or "")
        warning = _("The table is open to this machine only, so a phone cannot reach it.")
        await self.open(QrCode(self._seats.title(name), link, warning if local else ""))

    def _powers(self, name: str) -> Iterator[Row]:
        seats, admin = self._seats, self._admin
        yield from self._ways_to_share(name)
        if name in seats.players:
            bot = seats[name].bot
            label = _("Take it back from the bot") if bot else _("Hand it to a bot")
            about = _("The bot plays until the player joins again. It never decides for the party.")
            yield Row("bot", label, partial(admin.hand_to_bot, name, not bot), about=about)
            yield Row("lead", _("Make this player the Leader"), partial(admin.make_leader, name))
            for who in seats.held_by(name):
                label = _("Give {name} to another player…", name=seats.characters()[who])
                yield Row(who, label, partial(self._pick, label, partial(self._takers, who, name)))
        about = _("The old line stops working. Whoever is connected stays.")
        yield Row("reissue", _("Reissue the invite"), partial(admin.reissue, name), about=about)
        if name != GM:
            about = _("Disconnects this seat and reissues its invite. Its heroes stay in the game.")
            ask = confirm(seats.title(name), about, _("Yes, remove"), partial(admin.remove, name))
            yield Row("remove", _("Remove from the table"), partial(self.open, ask), about=about)

    def _takers(self, who: int, holder: str) -> Iterator[Row]:
        for name in (name for name in self._seats.players if name != holder):
            yield Row(name, self._seats.title(name), partial(self._admin.reassign, who, name))
        yield Row(None, _("A new seat"), partial(self._admin.reassign, who))

    def _proposal_row(self, guest: Guest) -> Row:
        game, spec = self._table.campaign.game, guest.proposal
        name, *chosen = game.party.hero_parts(spec)
        name = bare_name(name)
        options = zip(game.party.options().traits, chosen, strict=False)
        told = [(t, o) for t, key in options for o in t.options if o.id == key]
        about = join((join((trait.name, option.name), ": ") for trait, option in told), "; ")
        answers = [
            Row("yes", _("Admit"), partial(self._admin.admit, guest, spec)),
            Row("no", _("Turn down"), partial(self._admin.decline, guest)),
        ]
        summary = self.app.say(join(option.name for trait, option in told if not trait.minor))
        return Row(
            guest, name, lambda: self.open(Pick(name, answers, about)), [(summary, "quiet")], about
        )

    def _hosting(self) -> Iterator[Row | Heading]:
        paused, server = self._seats.list.paused, self._table.server
        about = _("While it is paused only you can act. Everybody can still talk.")
        yield Heading(_("The table"))
        yield Row(
            "pause", _("Pause"), partial(self._admin.pause, not paused), checkbox(paused), about
        )
        if server is None:
            return
        if not self._guest.remote:
            shut = is_loopback(server.bind)
            where = self.app.say(_("this machine only") if shut else _("the network"))
            about = _("Friends on other machines can join only when it is open to the network.")
            yield Row(
                "bind", _("Open to"), self._rebind, [(f"{where} ({server.bind})", "strong")], about
            )
            ask = partial(self._ask_port, _("Port"), server.port, partial(self._move, server))
            yield Row("port", _("Port"), ask, [(str(server.port), "strong")])
        address = [(self._seats.list.address, "strong")]
        yield Row("address", _("Address in the lines"), self._ask_address, address, ABOUT_ADDRESS)
        about = _("On a first visit ssh shows a fingerprint. It must be this one.")
        yield Row("key", _("Host key"), value=[(server.fingerprint, "quiet")], about=about)
        yield from self._links(server)

    def _links(self, server: TableServer) -> Iterator[Row]:
        page = server.web
        if not self._guest.remote:
            about = _("Gives each seat a link as well, for a friend who has no terminal.")
            switch = partial(self._switch_links, server)
            yield Row("web", _("Links for browsers"), switch, checkbox(bool(page)), about)
            if page:
                label = _("Port for browsers")
                ask = partial(self._ask_port, label, page.port, server.open_web)
                yield Row("web-port", label, ask, [(str(page.port), "strong")])
        if page and page.fingerprint:
            warning = _("Browsers warn that it is self-signed. Its SHA-256 must be this one:")
            start: Line = [(f"{page.fingerprint[:16]}…", "quiet")]
            whole = join((warning, page.fingerprint), "\n")
            yield Row("certificate", _("Certificate"), value=start, about=whole)

    async def _switch_links(self, server: TableServer) -> None:
        await (server.close_web() if server.web else server.open_web())
        self._table.changed()

    async def _rebind(self) -> None:
        server = self._table.server
        assert server is not None
        if not is_loopback(server.bind):
            await server.listen(LOOPBACK, server.port)
            return
        question = _("Anybody who can reach this machine will be able to try an invite.")
        open_up = partial(server.listen, ALL_INTERFACES, server.port)
        await self.open(confirm(_("Open to"), question, _("Yes, open it to the network"), open_up))

    async def _move(self, server: TableServer, port: int) -> None:
        await server.listen(server.bind, port)
        self._seats.revise(port=server.port)

    async def _ask_port(
        self, title: Text, port: int, move: Callable[[int], Awaitable[None]]
    ) -> None:
        async def accept(typed: str) -> None:
            if not re.fullmatch("[0-9]{1,5}", typed.strip()) or not 0 < int(typed) < 65536:
                raise InvalidError(_("A port is a number from 1 to 65535."))
            await move(int(typed))

        await self.open(Ask(title, "", str(port), 5, accept))

    async def _ask_address(self) -> None:
        def accept(typed: str) -> None:
            self._seats.revise(address=read_address(typed))

        await self.open(Ask(_("Address in the lines"), "", self._seats.list.address, 253, accept))

    def _own(self) -> Iterator[Row | Heading]:
        admin, name = self._admin, self._guest.name
        if name not in self._seats.players:
            return
        on = self._seats[name].rolls_itself
        about: Text = _(
            "Rolls that leave you no choice are made for you. Real dice are always yours."
        )
        yield Heading(_("Your seat"))
        yield Row(
            "auto", _("Roll automatically"), partial(admin.roll_for_me, not on), checkbox(on), about
        )
        if admin.has_no_living_hero():
            about = _("The GM has been asked.") if self._guest.proposal else self._guest.answer
            yield Row("next", _("Make your next hero"), self._next_hero, about=about)
            for who in admin.free_companions():
                label = _("Run a companion: {name}", name=self._seats.characters()[who])
                yield Row(("run", who), label, partial(admin.run_companion, who))

    async def _next_hero(self) -> None:
        def propose(hero: Sequence[str]) -> None:
            self._admin.propose(self._table.campaign.game.party.hero_spec(hero))

        hero = lobby.some_hero(self._table, self.app.say.language)
        await self.open(lobby.hero_editor(self._table, hero, propose))
