"""Forecasts the test party's chance in the fight that is being stocked, in another process."""

from __future__ import annotations

import asyncio
from collections import Counter
from functools import partial

from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.text import Text, join
from dungeons_tui.games.dmd.authoring import trials
from dungeons_tui.games.dmd.combat.flow import StartBattle
from dungeons_tui.games.dmd.model.adventure import Placed
from dungeons_tui.games.dmd.model.enums import distance
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.simulation.forecast_pool import forecasts
from dungeons_tui.simulation.forecast_text import forecast_texts
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.editor import trying
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.screens.play.forecast import PAUSE_SECONDS
from dungeons_tui.ui.toolkit.lines import clip
from dungeons_tui.ui.toolkit.page import Page

_NEAR = 6  # cells from the cursor
_FIGURES = 62  # the columns of the top line that the names of the foes cannot have


class FightForecast:
    """Keeps `draft.forecast` true of the foe that is nearest to the cursor."""

    def __init__(self, page: Page, draft: Draft) -> None:
        self._page, self._draft = page, draft
        self._followed: object = None

    def _foe(self) -> Placed | None:
        draft, app = self._draft, self._page.app
        if not (isinstance(app, BaseApp) and app.settings.forecasts):
            return None
        heroes = draft.party.size(draft.trial_compendium)
        foe = trials.nearest_foe(draft.adventure, draft.here, draft.cursor, heroes)
        return foe if foe and distance(foe.at, draft.cursor) <= _NEAR else None

    def follow(self) -> None:
        """Begin anew if anything that the fight depends on has changed."""
        draft, foe, say = self._draft, self._foe(), self._page.app.say
        wanted = foe and (foe, draft.here, draft.party, draft.book, draft.adventure.level, say)
        if wanted != self._followed:
            self._followed, draft.forecast = wanted, ""
            self._page.workers.cancel_node(self._page)
            if foe:
                self._page.run_worker(partial(self._watch, foe))  # type: ignore[arg-type]

    async def _watch(self, foe: Placed) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        page, draft = self._page, self._draft
        heroes = trying.heroes_of(page, draft)
        fight = trials.fight(draft.trial_compendium, draft.adventure, draft.here, foe, heroes)
        if not fight.foes:  # it is walled in
            return
        counted = Counter(one.name for one in fight.foes).items()
        names: Text = join(describe.counted(name, n) for name, n in counted)
        title = clip(page.app.say(names), max(12, page.app.size.width - _FIGURES)).rstrip()
        challenge = Challenge(title, StartBattle(draft.party.first))
        async for figures in forecasts(fight.game, fight.view, challenges=[challenge]):
            draft.forecast = forecast_texts(*figures[0], fight.game.coach.loss)[1]
            if isinstance(shown := page.app.screen, Page):
                shown.redraw()
