"""Shows the hall of fame: each game's ended campaigns, its records and its feats."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from dungeons_tui.campaign.hall_of_fame import FameEntry, read_in_order
from dungeons_tui.campaign.hall_records import (
    ClassRecord,
    FeatStatus,
    class_records,
    feat_statuses,
    result_line,
)
from dungeons_tui.content.feats import feats_of
from dungeons_tui.content.files import DATA, exists
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.portraits import Figure, centred_figure, largest
from dungeons_tui.ui.screens.reading_browser import ReadingBrowser
from dungeons_tui.ui.toolkit.lines import Line, centre_vertically, heading, prose, side_by_side
from dungeons_tui.ui.toolkit.menu import Heading, Row
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.sprites import lines_of

_MARKS = {"victory": ("✓", "gold"), "retired": ("•", "good"), "defeat": ("†", "bad")}
_NARROWEST_CARD, _LOWEST_CARD = 48, 5  # with a picture
_WORDS = 28  # columns of a card that its picture must leave


class _Card(NamedTuple):
    """Shows one record or feat. Until it is earned, its picture is only an outline."""

    figure: Figure
    name: Text
    told: list[tuple[Text, str]]  # each with its tone
    earned: bool


def _figure(game: str, name: str) -> Figure:
    own = f"{game}/art.toml"
    return figure_of(own if exists(DATA / own) else FIGURES, name)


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
        self.listed: list[Row | Heading] = []
        hall = read_in_order()
        for game in dict.fromkeys((*GAMES, *(entry.game for entry in hall))):
            entries = sorted((one for one in hall if one.game == game), key=lambda one: -one.score)
            rows = [self._row(place, one) for place, one in enumerate(entries, 1)]
            if game in GAMES and GAMES[game].has_daily:
                rows = [*self._summary_rows(game, entries), *rows]
            if rows:
                self.listed += [Heading(GAMES[game].name if game in GAMES else game), *rows]
        self.menu.sync()
        if hall:
            self.menu.point_at(hall[-1])

    def _summary_rows(self, game: str, entries: list[FameEntry]) -> list[Row]:
        feats = feat_statuses(feats_of(GAMES[game]), entries)
        earned = sum(feat.first is not None for feat in feats)
        count: Line = [(f"{earned}/{len(feats)}", "good" if earned else "quiet")]
        records, wall = partial(self._records, game, entries), partial(self._feats, game, feats)
        return [
            Row((game, "records"), _("Records"), subject=records),
            Row((game, "feats"), _("Feats"), value=count, subject=wall),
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

    def explain(self, row: Row, width: int, height: int) -> Panel:
        draw: Callable[[int, int], Panel] = row.subject
        return draw(width, height)

    def _campaign(self, entry: FameEntry, width: int, height: int) -> Panel:
        say, lines = self.app.say, []
        if entry.game in GAMES:
            room = height - len(entry.heroes) - 12
            lines = centred_figure(_figure(entry.game, entry.ending), width, room, self.app.solid)
        lines += [[], heading(say(_("Result")), width, say(_("Enter copies it")))]
        lines += [*prose(say(result_line(entry)), width, "gold"), []]
        lines.append(heading(say(_("Party")), width))
        lines += [line for hero in entry.heroes for line in prose(say(say(hero)), width, indent=2)]
        if entry.feats:
            lines += [[], heading(say(_("Feats")), width)]
            lines += prose(say(join(feat.name for feat in entry.feats)), width, "good")
        return Panel(lines, say(entry.campaign), say(entry.day))

    def _records(self, game: str, entries: list[FameEntry], width: int, height: int) -> Panel:
        say, records = self.app.say, {one.hero_class.id: one for one in class_records(entries)}
        names = {one.id: one.name for one in load_game(game).rulebook("class")}
        names |= {key: record.hero_class.name for key, record in records.items()}
        cards = [
            _Card(_figure(game, key), name, self._record(records.get(key)), key in records)
            for key, name in names.items()
        ]
        about = prose(say(_("The best score with each class in the party. ✓ is a victory.")), width)
        return Panel(self._wall(about, cards, width, height), say(_("Records")))

    def _record(self, record: ClassRecord | None) -> list[tuple[Text, str]]:
        if record is None:
            return [(_("No record yet"), "quiet")]
        tally = _("Won {won} of {played}", won=record.won, played=record.played)
        told: list[tuple[Text, str]] = [(tally, "quiet")]
        for depth, best in sorted(record.best.items()):
            where = _("Depth {number}", number=depth) if depth else _("Score")
            score = f"{best.score} {_MARKS[best.ending][0]} · {best.campaign}"
            told.append(
                (join((where, score), ": "), "gold" if best.ending == "victory" else "plain")
            )
        return told

    def _feats(self, game: str, feats: list[FeatStatus], width: int, height: int) -> Panel:
        cards = []
        for feat in feats:
            told: list[tuple[Text, str]] = [(feat.about, "quiet")]
            if feat.first:
                told.append((f"✓ {feat.first.day}", "good"))
            cards.append(_Card(_figure(game, "victory"), feat.name, told, feat.first is not None))
        return Panel(self._wall([], cards, width, height), self.app.say(_("Feats")))

    def _wall(self, top: list[Line], cards: list[_Card], width: int, height: int) -> list[Line]:
        """Lay out cards: in two columns with pictures if they fit, and otherwise as a list."""
        pairs, column = -(-len(cards) // 2), width // 2
        each = (height - len(top)) // max(1, pairs)
        if column < _NARROWEST_CARD or each < _LOWEST_CARD:
            return top + [line for card in cards for line in self._words(card, width)]
        blocks = []
        for card in cards:
            picture = largest(card.figure, column - _WORDS, each - 1)
            art = lines_of(picture, self.app.solid, "" if card.earned else "frame")
            indent = len(picture[0]) + 2
            words = centre_vertically(self._words(card, column - indent - 1), len(art))
            block = centre_vertically([[], *side_by_side(art, words, indent)], each)
            blocks.append(block + [[]] * (each - len(block)))
        rows = zip_longest(blocks[::2], blocks[1::2], fillvalue=list[Line]())
        return top + [line for left, right in rows for line in side_by_side(left, right, column)]

    def _words(self, card: _Card, width: int) -> list[Line]:
        say = self.app.say
        told = (line for text, tone in card.told for line in prose(say(text), width - 2, tone))
        name = prose(say(card.name), width, "gold" if card.earned else "strong")
        return [*name, *([("  ", "plain"), *line] for line in told)]
