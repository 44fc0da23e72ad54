"""The bestiary lists the monsters that the party has met."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.text.moves import explained
from dungeons_tui.games.delve.text.rulebook import monster_article
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.games.delve.previews import figures
from dungeons_tui.ui.portraits import centred_figure, line_up
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel


class Bestiary(Browser):
    KEYS = (keys.MOVE, keys.BACK)
    RUNS_ON = True
    HEADING = _("Bestiary")
    ABOUT = _("Every monster that the party has met or foreseen.")

    def __init__(self, view: View) -> None:
        super().__init__()
        self._content, self._party = view.content, figures(view)
        content, world = view.content, view.world
        met = [as_met(content, world, key) for key in content.monsters if key in world.bestiary]
        unmet = [one for one in content.monster if one.id not in world.bestiary]
        more = sum(one.min_depth <= world.depth for one in unmet)
        self.menu.caption = f"{len(met)}/{len(met) + more}"
        here = world.room.monster if world.group.at else ""
        met.sort(key=lambda one: one.id != here)
        self._rows = [
            Row(one.id, one.name, value=[("◆" * one.level, "bad")], subject=one) for one in met
        ]

    def rows(self) -> Rows:
        return self._rows

    def backdrop(self, width: int, height: int) -> list[Line]:
        return line_up(self._party, width, height, self.app.solid)

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("The party has met no monster yet.")), width, "quiet"))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        return prose(self.app.say(monster_article(self._content, row.subject).paragraphs[0]), width)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        summary, about, *more = map(
            self.app.say, monster_article(self._content, row.subject).paragraphs
        )
        words = [
            *prose(summary, width),
            *prose(about, width, "quiet"),
            *(line for text in more for line in prose(text, width)),
        ]
        for text in explained(row.subject) if height > 30 else ():
            words += prose(self.app.say(text), width, "magic", 2)
        figure, room = figure_of(FIGURES, row.subject.picture), max(11, height - len(words) - 1)
        art = centred_figure(figure, width, room if height > 17 else 0, self.app.solid)
        return Panel([*art, *words], self.app.say(row.label))
