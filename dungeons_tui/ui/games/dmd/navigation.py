"""Moves about a DmD screen: the arrows walk, point or go through the list."""

from __future__ import annotations

from collections.abc import Sequence

from dungeons_tui.engine.play import DieWanted
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.commands import Commands
from dungeons_tui.ui.games.dmd.map import aiming

_IN_THE_LIST = {"j": "down", "k": "up", "2": "down", "8": "up"}


class Navigation:
    def __init__(self, commands: Commands, *, walks: bool) -> None:
        """Set up the keys of the map. `walks` tells whether free play can do without a cursor."""
        self._commands, self._page, self._walks = commands, commands.page, walks
        self.focus, self.menu = commands.focus, commands.focus.menu

    @property
    def view(self) -> View:
        return self.focus.view

    def key_enabled(self, key: keys.Key) -> bool:
        """Tell whether the key for the next target, the list or the cursor works now."""
        if not (self.focus.free_to_act and has_grid(self.view, self.focus.place)):
            return False
        return key is not own.SWITCH or not self.focus.aiming

    def footer_keys(self, listed: Sequence[keys.Key]) -> Sequence[keys.Key]:
        """List the footer's keys. Esc and the side arrows are named for what they do now."""
        first, *rest = listed
        if keys.MENU not in rest:
            return listed
        listing = self.focus.free_to_act and not (self.focus.on_map or self.view.world.fighting)
        if listing and len(self.view.seat.heroes) != 1:
            rest.insert(0, keys.NEXT_HERO)
        if self.backs_out:
            rest.remove(keys.MENU)
            rest.insert(0 if self.focus.aiming else len(rest), keys.BACK)
        return first, *rest

    def reset_cursor(self, anew: bool) -> None:
        """Put the cursor where it should wait.

        In a battle the cursor waits on the nearest foe, and on the actor once it has acted.
        """
        view, one = self.view, self.focus.actor
        if not view.world.fighting:
            self.focus.cursor, self.focus.in_list = None, self.focus.in_list and not anew
        elif not self.focus.can_play(one):
            self.focus.cursor, self.focus.in_list = None, False
        elif anew or self.focus.cursor is not None or self.focus.in_list:
            foes = offers.foes_of(view, one) if view.world.fight.action else []
            near = (
                foe
                for foe in foes
                if self._commands.offer(aiming.best_attack(view, one, foe)).refusal is None
            )
            self.focus.cursor, self.focus.in_list = next((foe.at for foe in near), one.at), False

    async def step(self, key: str) -> None:
        question = next(iter(self.view.questions), None)
        if key.isdigit() and isinstance(question, DieWanted):
            await self._page.action_digit(key)
        elif key.isdigit() and isinstance(question, Choosing) and not self.focus.unread:
            if 0 < int(key) <= len(question.answers):
                await self._commands.do(Choose(int(key)))
        elif not self.focus.on_map:
            self._move_in_the_list(_IN_THE_LIST.get(key, key))
        elif key in own.WAYS:
            focus, one = self.focus, self.focus.actor
            (x, y), (right, down) = focus.cursor or one.at, own.WAYS[key]
            if focus.cursor or key in own.JUMPS or not focus.can_play(one):
                focus.point_at((x + right, y + down))
            else:
                await self._commands.do(aiming.stepping(self.view, one, (x + right, y + down)))

    def _move_in_the_list(self, key: str) -> None:
        if key in keys.MOVE.keys:
            self.menu.move(key)
        elif key in ("left", "right", "h", "l") and self.focus.free_to_act:
            self._select(1 if key in ("right", "l") else -1)

    def _select(self, step: int) -> None:
        (self._page.action_next if step > 0 else self._page.action_previous)()

    def next_hero(self, step: int) -> None:
        """Select the next or the previous hero. A cursor that is on the map goes along.

        While aiming only the cursor moves, since the selected hero is the one who acts.
        """
        focus = self.focus
        if not focus.free_to_act:
            return
        if not focus.aiming:
            self._select(step)
            one = self.view.world[self._page.member.id]
            if focus.on_map and focus.cursor and one.place == focus.place:
                focus.point_at(one.at)
        elif cells := [one.at for one in self.view.world.party if one.place == focus.place]:
            self._point_along(cells, step)

    def next_target(self) -> None:
        """Point at the next target. From the creature that acts, that is its nearest foe."""
        focus, one = self.focus, self.focus.actor
        if not self.key_enabled(own.TARGET):
            return
        if focus.aiming:
            self._point_along(focus.aiming.targets, 1)
        else:
            self._point_along(aiming.points_of_interest(self.view, one, focus.place), 1)

    def _point_along(self, stops: Sequence[Cell], step: int) -> None:
        here = None if self.focus.in_list else self.focus.cursor
        if stops:
            at = stops.index(here) + step if here in stops else min(step, 0)
            self.focus.point_at(stops[at % len(stops)])

    def enter_the_list(self) -> None:
        self.focus.in_list = True
        if self.menu.current and self.menu.current.key == "list":
            self.menu.move("down")

    def switch(self) -> None:
        if self.key_enabled(own.SWITCH) and self.focus.in_list:
            self.focus.in_list = False
            self.focus.rewind_list()
        elif self.key_enabled(own.SWITCH):
            self.enter_the_list()

    def toggle_cursor(self) -> None:
        if self.key_enabled(own.CURSOR) and self.focus.cursor is None:
            self.focus.point_at(self.focus.actor.at)
        elif self.key_enabled(own.CURSOR):
            self.focus.cursor, self.focus.aiming, self.focus.in_list = None, None, False

    @property
    def backs_out(self) -> bool:
        """Tell whether Esc has something to leave before it opens the menu."""
        focus = self.focus
        if focus.story_pages or focus.aiming or (focus.in_list and self.key_enabled(own.SWITCH)):
            return True
        may_walk = self._walks and focus.free_to_act and not self.view.world.fighting
        return may_walk and focus.cursor is not None

    def back_out(self) -> None:
        if self.focus.story_pages:
            self.focus.story_pages = None
        elif self.focus.aiming:
            self.focus.aiming = None
            self.focus.rewind_list()
        elif self.focus.in_list:
            self.switch()
        else:
            self.focus.cursor = None
