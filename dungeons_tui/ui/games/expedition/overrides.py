"""Says what a GM can change by hand in Expedition."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.gm.overrides import (
    FIELDS,
    Grant,
    Result,
    Revoke,
    grantable,
    value_of,
)
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.text.rulebook import row_about, ware_effect
from dungeons_tui.ui.screens.play.gm_overrides import GmOverrides, opens_dialog
from dungeons_tui.ui.toolkit.dialogs import SearchDialog
from dungeons_tui.ui.toolkit.menu import Row


class ExpeditionOverrides(GmOverrides):
    @property
    def view(self) -> View:
        return self.session.view

    def values(self, who: int) -> Iterable[tuple[str, Localized, int]]:
        one = self.view.world[who]
        fields = FIELDS if one.role == "hero" else ("hp",)
        return ((field, FIELDS[field], value_of(one, field)) for field in fields)

    def grants(self, who: int) -> Iterable[tuple[Action, Text, Text]]:
        content = self.view.content
        wares = (content.wares[key] for key in grantable(content))
        return ((Grant(who, ware.id), ware.name, ware_effect(content, ware)) for ware in wares)

    def revocations(self, who: int) -> Iterable[Action]:
        one = self.view.world[who]
        return (Revoke(who, ware) for ware in dict.fromkeys(one.items + one.upgrades))

    def own_overrides(self) -> list[Row]:
        about = _("The next roll on that table gives it. Players are told then.")
        return [opens_dialog(Result.title, self._choose_result, about)]

    async def _choose_result(self) -> None:
        rows = [self.gm_action_row(Result())] if self.view.world.chosen else []
        for table in self.view.content.table:
            for row in table.rows:
                label, about = join((table.name, row.name), ": "), row_about(self.view.content, row)
                mark = [("✓", "good")] if row.id in self.view.world.chosen else []
                rows.append(evolve(self.gm_action_row(Result(row.id), label, about), value=mark))
        await self.page.open(SearchDialog(Result.title, rows))
