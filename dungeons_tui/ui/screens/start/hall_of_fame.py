"""Shows the hall of fame: each game's ended campaigns, its records and its feats."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from dungeons_tui.campaign.hall_of_fame import FameEntry, read_in_order
from dungeons_tui.campaign.hall_records import FeatStatus, class_records, feat_statuses, result_line
from dungeons_tui.content.feats import feats_of
from dungeons_tui.content.files import DATA, exists
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.registry import GAMES
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import centred_figure
from dungeons_tui.ui.screens.reading_browser import ReadingBrowser
from dungeons_tui.ui.toolkit.lines import Line, heading, left_and_right, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_MARKS = {"victory": ("✓", "gold"), "retired": ("•", "good"), "defeat": ("†", "bad")}
_WIDEST = 72  # of a table, so that the eye can follow its rows


class HallOfFame(ReadingBrowser):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.SWITCH, keys.MOVE, keys.BACK)
    HEADING = _("Hall of fame")
    ABOUT = _(
        "Every campaign that has ended, the best score first: ✓ victory, • retirement, † defeat. "
        "Enter copies a campaign's result. Records and feats are counted from these campaigns."
    )

    def __init__(self) -> None:
        super().__init__()
        self.menu.caption = _("score")
        self._rows: list[Row | Heading] = []
        hall = read_in_order()
        for game in dict.fromkeys((*GAMES, *(entry.game for entry in hall))):
            entries = sorted((one for one in hall if one.game == game), key=lambda one: -one.score)
            rows = [self._row(place, one) for place, one in enumerate(entries, 1)]
            if game in GAMES and GAMES[game].has_daily:
                rows = [*self._summary_rows(game, entries), *rows]
            if rows:
                self._rows += [Heading(GAMES[game].name if game in GAMES else game), *rows]
        self.menu.sync()
        if hall:
            self.menu.point_at(hall[-1])

    def _summary_rows(self, game: str, entries: list[FameEntry]) -> list[Row]:
        feats = feat_statuses(feats_of(GAMES[game]), entries)
        earned = sum(feat.first is not None for feat in feats)
        count: Line = [(f"{earned}/{len(feats)}", "good" if earned else "quiet")]
        return [
            Row((game, "records"), _("Records"), subject=partial(self._records, entries)),
            Row(
                (game, "feats"),
                _("Feats"),
                value=count,
                subject=partial(self._feats, feats),
            ),
        ]

    def _row(self, place: int, entry: FameEntry) -> Row:
        return Row(
            entry,
            f"{place}. {self.app.say(entry.campaign)}",
            partial(self._copy, entry),
            [(f"{entry.score} ", "plain"), _MARKS[entry.ending]],
            subject=partial(self._campaign, entry),
        )

    async def _copy(self, entry: FameEntry) -> None:
        self.flash(await self.app.copy(self.app.say(result_line(entry))))

    def rows(self) -> Rows:
        return self._rows

    def explain(self, row: Row, width: int, height: int) -> Panel:
        draw: Callable[[int, int], Panel] = row.subject
        return draw(width, height)

    def _campaign(self, entry: FameEntry, width: int, height: int) -> Panel:
        say, lines = self.app.say, []
        if entry.game in GAMES:
            own = f"{entry.game}/art.toml"
            sheet = own if exists(DATA / own) else FIGURES
            room = height - len(entry.heroes) - 12
            lines = centred_figure(figure_of(sheet, entry.ending), width, room, self.app.solid)
        lines += [[], heading(say(_("Result")), width, say(_("Enter copies it")))]
        lines += [*prose(say(result_line(entry)), width, "gold"), []]
        lines.append(heading(say(_("Party")), width))
        lines += [line for hero in entry.heroes for line in prose(say(say(hero)), width, indent=2)]
        if entry.feats:
            lines += [[], heading(say(_("Feats")), width)]
            lines += prose(say(join(feat.name for feat in entry.feats)), width, "good")
        return Panel(lines, say(entry.campaign), say(entry.day))

    def _records(self, entries: list[FameEntry], width: int, _height: int) -> Panel:
        say, records, width = self.app.say, class_records(entries), min(width, _WIDEST)
        if not records:
            empty = _(
                "The walls are bare. Win, retire or fall, and your party will be remembered here."
            )
            return Panel(prose(say(empty), width, "quiet"), say(_("Records")))
        depths = sorted({depth for record in records for depth in record.best})
        about = (
            _("The best score with each class at each depth. ✓ is a victory.")
            if any(depths)
            else _("The best score with each class in the party. ✓ is a victory.")
        )
        cell = max(5, min(9, (width - 14) // (len(depths) + 1)))
        titles = [f"{depth or say(_('score'))} " for depth in depths] + [say(_("won"))]
        header: Line = [(f"{title:>{cell}}", "quiet") for title in titles]
        lines = [*prose(say(about), width, "quiet"), [], left_and_right([], header, width)]
        for record in records:
            cells: Line = []
            for best in map(record.best.get, depths):
                won = best is not None and best.ending == "victory"
                text = f"{best.score}{'✓' if won else ' '}" if best else "· "
                cells.append((f"{text:>{cell}}", "gold" if won else "plain" if best else "frame"))
            cells.append((f"{record.won}/{record.played}".rjust(cell), "quiet"))
            lines.append(left_and_right([(say(record.hero_class.name), "strong")], cells, width))
        return Panel(lines, say(_("Records")))

    def _feats(self, feats: list[FeatStatus], width: int, _height: int) -> Panel:
        say, width, lines = self.app.say, min(width, _WIDEST), []
        for feat in feats:
            name: Line = [("✓ ", "good") if feat.first else ("· ", "frame")]
            name.append((say(feat.name), "gold" if feat.first else "strong"))
            day: Line = [(say(feat.first.day), "quiet")] if feat.first else []
            lines.append(left_and_right(name, day, width))
            lines += (
                [("  ", "plain"), *line] for line in prose(say(feat.about), width - 2, "quiet")
            )
        return Panel(lines, say(_("Feats")))
