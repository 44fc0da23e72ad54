"""The hall of fame."""

from __future__ import annotations

from dungeons_tui.campaign.hall_of_fame import FameEntry, read_entries
from dungeons_tui.content.files import DATA, exists
from dungeons_tui.engine.text import _
from dungeons_tui.games.registry import GAMES
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.lines import centre, heading, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_MARKS = {"victory": ("★", "gold"), "retired": ("•", "good"), "defeat": ("†", "bad")}


class HallOfFame(Browser):
    KEYS = (keys.MOVE, keys.BACK)
    HEADING = _("Hall of fame")
    ABOUT = _(
        "Every campaign that has ended, the best score first: ★ victory, • retirement, † defeat."
    )

    def __init__(self) -> None:
        super().__init__()
        self.menu.caption = _("score")
        self._rows: list[Row | Heading] = []
        hall = read_entries()
        for game in dict.fromkeys((*GAMES, *(entry.game for entry in hall))):
            if ranked := [entry for entry in hall if entry.game == game]:
                self._rows.append(Heading(GAMES[game].name if game in GAMES else game))
                self._rows += (self._row(place, one) for place, one in enumerate(ranked, 1))

    def _row(self, place: int, entry: FameEntry) -> Row:
        return Row(
            (entry.game, place),
            f"{place}. {self.app.say(entry.campaign)}",
            value=[(f"{entry.score} ", "plain"), _MARKS[entry.ending]],
            subject=entry,
        )

    def rows(self) -> Rows:
        return self._rows

    def nothing(self, width: int) -> Panel:
        empty = _(
            "The walls are bare. Win, retire or fall, and your party will be remembered here."
        )
        return Panel(prose(self.app.say(empty), width, "quiet"))

    def explain(self, row: Row, width: int, height: int) -> Panel:
        entry: FameEntry = row.subject
        say, lines = self.app.say, []
        if entry.game in GAMES:
            own = f"{entry.game}/art.toml"
            sheet = own if exists(DATA / own) else "figures.toml"
            art = drawn(sheet, entry.ending, height > 30, self.app.solid)
            lines = [centre(line, width) for line in art]
        lines += [[], *prose(say(entry.progress), width, "strong")]
        lines += [[(say(_("Score: {score}", score=entry.score)), "gold")], []]
        lines.append(heading(say(_("Party")), width))
        lines += [line for hero in entry.heroes for line in prose(say(say(hero)), width, indent=2)]
        return Panel(lines, say(entry.campaign), say(entry.day))
