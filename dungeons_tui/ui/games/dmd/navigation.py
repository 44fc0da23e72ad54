"""Who acts, and whether the arrows walk, point or go through the list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.state import GM
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, own_heroes, plays
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.map import aiming, tokens
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.prompts import DmdPage
from dungeons_tui.ui.games.dmd.story_pages import StoryPages
from dungeons_tui.ui.screens.play.screen import PlayScreen

MAP_KEYS = (
    keys.CHOOSE,
    own.STEP,
    own.DIAGONAL,
    own.JUMP,
    own.DIGIT,
    own.NEXT,
    own.PREVIOUS,
    own.SWITCH,
)
_IN_THE_LIST = {"j": "down", "k": "up", "2": "down", "8": "up"}


class MapScreen(DmdPage, PlayScreen):
    WALKS: ClassVar[bool] = True  # whether free play can do without a cursor

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor: Cell | None = None  # with none, the arrows walk
        self.in_list = False
        self.aiming: Aim | None = None
        self.story_pages: StoryPages | None = None

    @property
    def actor(self) -> Creature:
        world = self.view.world
        turn = world.find(world.fight.turn)
        if turn and plays(self.view, turn):
            return turn
        return world.find(self.session.selected) or (own_heroes(self.view) or world.heroes)[0]

    @property
    def speaker(self) -> Creature:
        """Words need no turn, so a player speaks for their own even while another acts."""
        ids = self.view.seat.heroes
        own_ones = filter(None, map(self.view.world.find, ids))
        return self.actor if self.actor.id in ids else next(own_ones, self.actor)

    @property
    def acting(self) -> int:
        """Who is marked. In a battle it is whoever has the turn, as far as this seat knows."""
        return self.view.world.fight.turn if self.view.world.fighting else self.actor.id

    @property
    def place(self) -> str:
        """A split party's screen follows the selected hero."""
        view, one = self.view, self.actor
        follows = view.seat != GM and not view.world.fighting and one in own_heroes(view)
        return one.place if follows else view.world.stage

    @property
    def free_to_act(self) -> bool:
        return not (self.view.questions or self.view.phase.over or self.story_pages)

    @property
    def on_map(self) -> bool:
        """Whether the arrows belong to the map."""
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

    def under_the_cursor(self) -> Creature | None:
        return tokens.standing_at(self.view, self.place, self.cursor) if self.cursor else None

    def key_enabled(self, key: keys.Key) -> bool:
        if key not in (own.NEXT, own.SWITCH, own.CURSOR):
            return super().key_enabled(key)
        if not (self.free_to_act and has_grid(self.view, self.place)):
            return False
        if key is own.CURSOR:
            return True
        return key is own.NEXT or not self.aiming

    def footer_keys(self) -> Sequence[keys.Key]:
        """Esc and the side arrows are named for what they do now."""
        first, *rest = self.KEYS
        if keys.MENU not in rest:
            return self.KEYS
        if self.free_to_act and not (self.on_map or self.view.world.fighting):
            rest.insert(0, keys.NEXT_HERO)
        if self._backs_out:
            rest.remove(keys.MENU)
            rest.insert(0 if self.aiming else len(rest), keys.BACK)
        return first, *rest

    def reset_cursor(self, anew: bool) -> None:
        """In a battle the cursor waits on the nearest foe, and on the actor once it has acted."""
        view, one = self.view, self.actor
        if not view.world.fighting:
            self.cursor, self.in_list = None, self.in_list and not anew
        elif not self.can_play(one):
            self.cursor, self.in_list = None, False
        elif anew or self.cursor is not None or self.in_list:
            foes = offers.foes_of(view, one) if view.world.fight.action else []
            near = (
                foe
                for foe in foes
                if self.offer(aiming.best_attack(view, one, foe)).refusal is None
            )
            self.cursor, self.in_list = next((foe.at for foe in near), one.at), False

    def point_at(self, cell: Cell) -> None:
        grid = grid_of(self.view, self.place)
        self.cursor = (
            max(0, min(cell[0], grid.width - 1)),
            max(0, min(cell[1], grid.height - 1)),
        )
        self.in_list = False
        self._to_the_top()

    def _to_the_top(self) -> None:
        """Onto the first row, even a refused one, so that Enter never does something else."""
        self.menu.sync()
        self.menu.rewind()
        if self.cursor and self.menu.choices and (self.aiming or self.cursor != self.actor.at):
            self.menu.point_at(self.menu.choices[0].key)

    async def action_step(self, key: str) -> None:
        question = next(iter(self.view.questions), None)
        if key.isdigit() and isinstance(question, DieWanted):
            await self.action_digit(key)
        elif key.isdigit() and isinstance(question, Choosing) and not self.unread:
            if 0 < int(key) <= len(question.answers):
                await self.do(Choose(int(key)))
        elif not self.on_map:
            self._move_in_the_list(_IN_THE_LIST.get(key, key))
        elif key in own.WAYS:
            (x, y), (right, down) = self.cursor or self.actor.at, own.WAYS[key]
            if self.cursor or key in own.JUMPS or not self.can_play(self.actor):
                self.point_at((x + right, y + down))
            else:
                await self.do(aiming.stepping(self.view, self.actor, (x + right, y + down)))

    def _move_in_the_list(self, key: str) -> None:
        if key in keys.MOVE.keys:
            self.menu.move(key)
        elif key in ("left", "right", "h", "l") and self.free_to_act:
            (self.action_next if key in ("right", "l") else self.action_previous)()

    def _cycle(self, step: int) -> None:
        if not self.key_enabled(own.NEXT):
            self._move_in_the_list("right" if step > 0 else "left")
            return
        if self.aiming:
            stops: list[Cell | None] = list(self.aiming.targets or (self.cursor,))
        else:
            stops = [*aiming.points_of_interest(self.view, self.actor, self.place), None]
        here = None if self.in_list else self.cursor or self.actor.at
        at = stops.index(here) + step if here in stops else min(step, 0)
        if cell := stops[at % len(stops)]:
            self.point_at(cell)
        else:
            self._enter_the_list()

    def action_target(self) -> None:
        self._cycle(1)

    def action_target_before(self) -> None:
        self._cycle(-1)

    def _enter_the_list(self) -> None:
        self.in_list = True
        if self.menu.current and self.menu.current.key == "list":
            self.menu.move("down")

    def action_switch(self) -> None:
        if self.key_enabled(own.SWITCH) and self.in_list:
            self.in_list = False
            self._to_the_top()
        elif self.key_enabled(own.SWITCH):
            self._enter_the_list()

    def action_cursor(self) -> None:
        if self.key_enabled(own.CURSOR) and self.cursor is None:
            self.point_at(self.actor.at)
        elif self.key_enabled(own.CURSOR):
            self.cursor, self.aiming, self.in_list = None, None, False

    async def action_choose(self) -> None:
        if self.on_map and self.cursor is None:
            self._enter_the_list()
        else:
            await super().action_choose()

    @property
    def _backs_out(self) -> bool:
        """Whether Esc has something to leave before it opens the menu."""
        if self.story_pages or self.aiming or (self.in_list and self.key_enabled(own.SWITCH)):
            return True
        may_walk = self.WALKS and self.free_to_act and not self.view.world.fighting
        return may_walk and self.cursor is not None

    async def action_back(self) -> None:
        if not self._backs_out:
            await super().action_back()
        elif self.story_pages:
            self.story_pages = None
        elif self.aiming:
            self.aiming = None
            self._to_the_top()
        elif self.in_list:
            self.action_switch()
        else:
            self.cursor = None

    def aim(self, aim: Aim) -> None:
        self.aiming = aim
        self.point_at(aim.targets[0] if aim.targets else self.cursor or self.actor.at)
