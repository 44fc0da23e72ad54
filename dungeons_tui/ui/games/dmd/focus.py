"""Tracks what a DmD screen is looking at: the acting creature, its location and the cursor."""

from __future__ import annotations

from dungeons_tui.engine.state import GM
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, View, own_heroes, plays
from dungeons_tui.ui.games.dmd.map import tokens
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.map.top_view import nearest_cell
from dungeons_tui.ui.games.dmd.story_pages import StoryPages
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.menu import Menu


class Focus:
    """Holds who acts and what is pointed at. The controls change it, and the view draws it."""

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        self.app, self.session, self.menu = page.app, page.session, menu
        self.cursor: Cell | None = None  # with none, the arrows walk
        self.in_list = True  # only the controls give the keys to the map
        self.aiming: Aim | None = None
        self.story_pages: StoryPages | None = None
        self.marked: tuple[int, ...] = ()  # the GM's group

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def actor(self) -> Creature:
        world = self.view.world
        turn = world.find(world.fight.turn)
        if turn and plays(self.view, turn):
            return turn
        one = world.find(self.session.selected)
        if one and (one.hero or one.follows or one.place == world.stage):  # not one left behind
            return one
        return (own_heroes(self.view) or world.heroes)[0]

    @property
    def speaker(self) -> Creature:
        """Return who speaks: words need no turn, so it is a player's own even out of turn."""
        ids = self.view.seat.heroes
        own_ones = filter(None, map(self.view.world.find, ids))
        return self.actor if self.actor.id in ids else next(own_ones, self.actor)

    @property
    def acting(self) -> int:
        """Return the marked creature, which in a battle has the turn as far as this seat knows."""
        return self.view.world.fight.turn if self.view.world.fighting else self.actor.id

    @property
    def place(self) -> str:
        """Return the location in sight, which for a split party is the selected hero's."""
        view, one = self.view, self.actor
        follows = view.seat != GM and not view.world.fighting and one in own_heroes(view)
        return one.place if follows else view.world.stage

    @property
    def free_to_act(self) -> bool:
        return not (self.view.questions or self.view.phase.over or self.story_pages)

    @property
    def choosing(self) -> bool:
        """Tell whether the list has the usual choices: nothing is being asked, told or aimed."""
        return self.free_to_act and not self.aiming

    @property
    def on_map(self) -> bool:
        """Tell whether the arrows belong to the map."""
        return self.free_to_act and not self.in_list and has_grid(self.view, self.place)

    @property
    def unread(self) -> bool:
        return self.story_pages is not None and self.story_pages.unread(self.app.say, self.app.size)

    def can_play(self, one: Creature) -> bool:
        world = self.view.world
        its_turn = world.fight.turn == one.id or not world.fighting
        seat = self.view.seat
        own = seat.role in ("gm", "party") or one.id in seat.heroes
        return own and its_turn and one.up and one.place == self.place

    @property
    def group(self) -> list[Creature]:
        """Return those whom the GM has marked, and who are still in the game."""
        return [one for one in map(self.view.world.find, self.marked) if one]

    def under_the_cursor(self) -> Creature | None:
        return tokens.standing_at(self.view, self.place, self.cursor) if self.cursor else None

    def point_at(self, cell: Cell) -> None:
        self.cursor = nearest_cell(grid_of(self.view, self.place).rows, *cell)
        self.in_list = False
        self.rewind_list()

    def rewind_list(self) -> None:
        """Go to the first row, even a refused one, so that Enter never does something else."""
        self.menu.sync()
        self.menu.rewind()
        if self.cursor and self.menu.choices and (self.aiming or self.cursor != self.actor.at):
            self.menu.point_at(self.menu.choices[0].key)

    def aim(self, aim: Aim) -> None:
        self.aiming = aim
        self.point_at(aim.targets[0] if aim.targets else self.cursor or self.actor.at)
