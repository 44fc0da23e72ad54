"""Does what DmD's keys and rows ask of the acting creature, beyond taking one offer."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.combat.changing_sides import Betray, Surrender
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules.powers import AimedPower
from dungeons_tui.games.dmd.story.requests import Try, is_worth_trying
from dungeons_tui.ui.games.dmd.focus import Focus
from dungeons_tui.ui.games.dmd.map import aiming
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.prompts import Prompts
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.dialogs import choose_one

with on_first_use():
    from dungeons_tui.ui.games.dmd import inventory, level_up
    from dungeons_tui.ui.games.dmd import shop as dmd_shop
    from dungeons_tui.ui.games.dmd.notebook import screen as notebook
    from dungeons_tui.ui.screens.play import shop


class Commands(Prompts):
    """Aims powers, asks for words and opens screens, for the creature in focus."""

    def __init__(self, page: CampaignPage, focus: Focus) -> None:
        super().__init__(page)
        self.focus = focus

    async def use(self, bare: AimedPower) -> None:
        power, view = bare.power(self.view), self.view
        if power.aim == "self" and not (power.radius and view.world.fighting):
            await self.do(bare)
        elif power.aim == "self":  # to show its area first
            self.focus.aim(Aim(bare.label(view), lambda _cell: bare, (self.focus.actor.at,)))
        elif view.world.fighting or (power.aim == "cell" and has_grid(view, self.focus.place)):
            self.focus.aim(aiming.with_power(view, bare))
        else:
            await self._ask_whom(bare)

    async def _ask_whom(self, bare: AimedPower) -> None:
        if rows := self.rows_of(offers.aimed_uses(self.view, bare)):
            await choose_one(self.page, bare.label(self.view), rows)
        else:
            self.page.flash(_("There is nobody to aim it at."))

    def again(self, used: AimedPower) -> AimedPower:
        """Aim a power as before. If its foe has fallen, turn it on the nearest that it reaches."""
        view = self.view
        fallen = used.whom and not ((foe := view.world.find(used.whom)) and foe.hp)
        if not (fallen and used.power(view).aim == "enemy"):
            return used
        uses = offers.aimed_uses(view, used)
        return next((use for use in uses if self.offer(use).refusal is None), used)

    def is_turn_spent(self) -> bool:
        """Tell whether whoever has the turn can do nothing more in it, except change sides."""
        fight, one = self.view.world.fight, self.focus.actor
        if fight.action or fight.turn != one.id or self.view.questions:
            return False
        moves = offers.in_battle(self.view, one)
        allowed = {type(move) for move in moves if self.offer(move).refusal is None}
        return allowed - {Surrender, Betray} == {EndTurn}

    async def attempt(self) -> None:
        speaker = self.focus.speaker
        if refusal := self.offer(Try(speaker.id, "")).refusal:
            self.page.flash(refusal)
        elif not is_worth_trying(self.view, speaker):
            self.page.flash(_("With no GM, nothing here would come of it."))
        else:
            await self.ask_text(speaker.label, _("I try to…"), "try", self.word_for(speaker))

    async def open_inventory(self) -> None:
        self.session.selected = self.focus.speaker.id
        await self.page.open(inventory.Inventory(self.session))

    async def open_level_up(self) -> None:
        await self.page.open(level_up.LevelUp(self.session))

    async def open_notebook(self) -> None:
        await self.page.open(notebook.Notebook(self.page))

    async def open_shop(self) -> None:
        await self.page.open(shop.Shop(self.session, dmd_shop.DmdShop(self.page.app, self.session)))
