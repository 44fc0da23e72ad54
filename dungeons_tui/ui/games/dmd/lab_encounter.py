"""Makes the rows of the lab's list in which a DmD encounter is put together."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.ai import lab_encounter
from dungeons_tui.games.dmd.ai.lab_encounter import MOST_NPCS, Encounter
from dungeons_tui.games.dmd.model.compendium import Kind
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.toolkit.dialogs import SearchDialog
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows, checkbox, option_value
from dungeons_tui.ui.toolkit.page import Page


def _summary(one: Kind | Creature) -> Text:
    return _("{hp} HP, Defence {defence}", hp=one.hp, defence=one.defence)


class EncounterRows:
    def __init__(self, page: Page, game: AnyGame, view: View | None) -> None:
        """Make the form.

        A player's view has the compendium without the adventure's own creatures.
        """
        self._page, self._view = page, view
        self._book = view.content.book if view else game.content.book
        self._top = self._book.top_level
        self._level = min(self._top, view.world.leader.level if view else 1)
        self._ambush = False
        self._on_the_table = lab_encounter.current_encounter(view) if view else ()
        self._bands: list[tuple[Creature, int]] = []
        self._take_from_the_table()

    def encounter(self) -> Encounter:
        npcs = tuple(one for one, count in self._bands for _each in range(count))
        return Encounter(npcs, self._level, self._ambush)

    def summary(self) -> Text:
        return join(describe.counted(one.name, n) for one, n in self._bands)

    def rows(self) -> Rows:
        rows: list[Row | Heading] = [Heading(_("Creatures"))]
        for at, (one, count) in enumerate(self._bands):
            side = _("ally") if one.side == "allies" else ""
            about = _("{numbers}. ← and → change how many.", numbers=_summary(one))
            adjust = partial(self._recount, at)
            label = join((one.name, side))
            rows.append(
                Row(("band", at), label, None, option_value(str(count)), about, adjust=adjust)
            )
        about = _("From the compendium. The battle is fought on an open field.")
        rows.append(Row("add", _("Add a creature"), self._pick, about=about))
        if self._view and self._view.seat.role == "gm":
            about = _("Whoever fights now, or would if a battle began, as they stand.")
            title, take = _("Those on the table"), self._take_from_the_table
            refusal = None if self._on_the_table else _("There is no enemy here.")
            rows.append(Row("table", title, take, about=about, refusal=refusal))
        level = option_value(str(self._level))
        return [
            *rows,
            Row("ambush", _("The enemies attack"), self._toggle, checkbox(self._ambush)),
            Row("level", _("Level of new heroes"), None, level, adjust=self._promote),
        ]

    def _take_from_the_table(self) -> None:
        alike = (
            evolve(one, id=0, number=0, at=(0, 0), met=False, tag="") for one in self._on_the_table
        )
        self._bands = [(one, len(list(band))) for one, band in groupby(alike)]

    def _toggle(self) -> None:
        self._ambush = not self._ambush

    def _promote(self, step: int) -> None:
        self._level = (self._level - 1 + step) % self._top + 1

    def _recount(self, at: int, step: int) -> None:
        one, count = self._bands[at]
        count = min(MOST_NPCS, count + step)
        self._bands[at : at + 1] = [(one, count)] if count else []

    async def _pick(self) -> None:
        def add(kind: Kind) -> None:
            self._bands.append((lab_encounter.make_npc(self._book, kind.id), 1))
            if menu := self._page.menu:
                menu.sync()
                menu.point_at(("band", len(self._bands) - 1))

        say = self._page.app.say
        rows = [
            Row(
                kind.id, kind.name, partial(add, kind), [(say(_summary(kind)), "quiet")], kind.about
            )
            for kind in self._book.creature
        ]
        await self._page.open(SearchDialog(_("Add a creature"), rows))
