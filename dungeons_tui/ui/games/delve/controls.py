"""Handles Delve's keys, which walk the map or move in the list."""

from __future__ import annotations

from collections.abc import Hashable

from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot, back_row_would_act_again
from dungeons_tui.games.delve.combat.finishing import Finish
from dungeons_tui.games.delve.combat.moves import under_way
from dungeons_tui.games.delve.combat.retreat import Retreat, Slip
from dungeons_tui.games.delve.combat.ruses import Outwit
from dungeons_tui.games.delve.combat.state import Battle, lead_of
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.at_event import AtEvent, Choose
from dungeons_tui.games.delve.phases.exploring import Explore, Go, Home, MultiStepMove
from dungeons_tui.games.delve.phases.fight import Wait
from dungeons_tui.games.delve.phases.obstacles import Back, Cross, Obstacle
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.casting import Cast, Use
from dungeons_tui.games.delve.rules.rumours import keepers_strength
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve import keys as delve_keys
from dungeons_tui.ui.games.delve.choices import choices, lock_rows, reasons_to_stay, spell_rows
from dungeons_tui.ui.games.delve.overrides import DelveOverrides
from dungeons_tui.ui.games.delve.view import LEGEND, DelveView
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.party_controls import PartyControls
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row, Rows

with on_first_use():
    from dungeons_tui.games.delve.ai import events as event_values
    from dungeons_tui.games.delve.ai import risk
    from dungeons_tui.ui.games.delve import bestiary, inventory
    from dungeons_tui.ui.games.delve import shop as delve_shop
    from dungeons_tui.ui.screens.play import shop

_WAYS = {
    **dict(zip(("up", "right", "down", "left"), grid.WAYS, strict=True)),
    **dict(zip(delve_keys.STEP.keys, grid.WAYS, strict=True)),
}

_ON_THE_MAP = (
    delve_keys.STEP,
    delve_keys.TO_LIST,
    keys.EXPLORE,
    delve_keys.TRAVEL,
    delve_keys.HOME,
    delve_keys.ONWARD,
)


def keeper_ahead(view: View, action: Action) -> dict[Hashable, Text]:
    """Warn before the party first walks into the lair."""
    world = view.world
    spots = action.spots(view) if isinstance(action, Go | MultiStepMove) else []
    if not world.keeper or world.lair not in spots or world.keeper in world.bestiary:
        return {}
    death = percent(risk.risk_before_fight(view, world, world.keeper).death)
    odds = _("A hero would fall there about {risk} of the time.", risk=death)
    return {(world.dungeon, world.keeper): join((keepers_strength(view), odds), " ")}


class DelveControls(PartyControls[DelveView]):
    KEYS = delve_keys.PLAY
    ABOUT = join(
        (
            _(
                "In a quiet room the arrows walk, and {key} or Enter leads to the list of "
                "everything else. "
                "In a fight the back row acts first, and the front fighter's blow ends the "
                "round. In the party list ◆ is mana, ♣ is Luck and L is the level.",
                key=delve_keys.TO_LIST.name,
            ),
            LEGEND,
        ),
        " ",
    )
    view: View

    def __init__(self, game_view: DelveView) -> None:
        super().__init__(game_view, DelveOverrides(game_view.page))
        game_view.in_list = False
        self._pointer = game_view.pointer

    def showing(self) -> Hashable:
        return super().showing(), self._pointer.spot

    def choices(self) -> Rows:
        if self._pointer.spot:
            return self._pointer.rows()
        return choices(
            self.page,
            self.action_target,
            self.action_shop,
            self.action_inventory,
            self.action_spells,
        )

    def is_spell(self, action: Action) -> bool:
        return isinstance(action, Cast | Use)

    def spell_rows(self) -> Rows:
        return spell_rows(self.page)

    def reasons_to_stop(self, action: Action) -> dict[Hashable, Text]:
        if not isinstance(action, Explore):
            return keeper_ahead(self.view, action)
        world = self.view.world
        dead = (world[who] for who in world.group.members if not world[who].hp)
        deaths: dict[Hashable, Text] = {one.id: _("{name} is dead.", name=one.name) for one in dead}
        return deaths | reasons_to_stay(self.session.now) | keeper_ahead(self.view, action)

    def on_selected(self) -> None:
        self.menu.point_under(self.page.member.name)

    def on_row_clicked(self) -> None:
        self.game_view.in_list = self.game_view.exploring and not self._pointer.spot

    def on_new_turn(self, anew: bool, resting: object) -> None:
        world = self.view.world
        if anew:
            self.game_view.in_list = False
        if self.own:
            self.select_own()
        elif self.page.member.id not in world.group.members or isinstance(self.view.phase, Battle):
            self.session.selected = world.leader.id
        super().on_new_turn(anew, resting)
        if (row := self.menu.current) and row.refusal is not None:
            self.menu.rewind()
        if self.game_view.exploring and (world.group.relic or reasons_to_stay(self.session.now)):
            self._leave_the_explore_row()
        if anew and isinstance(self.view.phase, AtEvent):
            self._leave_a_rash_option()
        if anew and isinstance(self.view.phase, Obstacle):
            self._prefer(Back(), to_deadly=Cross())
        if isinstance(self.view.phase, Battle):
            self._point_in_a_fight(self.view.phase, anew)
            if self.menu.current and self.menu.current.key == "pack" != resting:
                self.menu.point_at(Attack(lead_of(self.view)))  # a player waits there
        if anew or (self.menu.current and self.menu.current.key != resting):
            self.avoid_risky_row(Retreat, Slip, Outwit)

    def _leave_the_explore_row(self) -> None:
        """Point at what is left in the room, or else at the way home."""
        if self.menu.current and isinstance(self.menu.current.key, Explore):
            allowed = {row.key for row in self.menu.choices if row.refusal is None}
            self.menu.point_at(next((k for k in ("chest", "take", Home()) if k in allowed), None))

    def _prefer(self, free: Action, *, to_deadly: Action) -> None:
        """Point at a way out that costs nothing, if the usual move could kill."""
        odds = (
            self.session.now.offer(free).refusal is None and self.session.now.offer(to_deadly).odds
        )
        if odds and odds.death:
            self.menu.point_at(free)

    def _point_in_a_fight(self, battle: Battle, anew: bool) -> None:
        """Move off the attack where it would risk a life for nothing, or waste an action."""
        attack = Attack(lead_of(self.view))
        if anew and battle.initiative:
            self._prefer(Retreat(), to_deadly=attack)
        elif anew and under_way(self.view) == "parry":
            self._prefer(Wait(), to_deadly=attack)
        elif back_row_would_act_again(self.view) and not self.own:
            sure = (odds := self.session.now.offer(attack).odds) and odds.success == 1
            self.menu.point_at(attack if sure else Wait())

    def _leave_a_rash_option(self) -> None:
        """Point at the first option that can kill nobody and is not a plain waste."""
        wasteful = event_values.wasteful_options(self.view)
        offers = (row.subject for row in self.menu.choices if isinstance(row.subject, Offer))
        safe = (one.action for one in offers if one.refusal is None and not one.risky)
        sensible = (one for one in safe if not (isinstance(one, Choose) and one.option in wasteful))
        self.menu.point_at(next(sensible, None))

    def prepare(self) -> None:
        self.menu.active = not self.game_view.walking or bool(self._pointer.spot)
        if self._pointer.spot:
            self.menu.point_at(self.menu.choices[0].key)
            self.menu.title = _("Travel to…")
        elif self.game_view.exploring:
            self.menu.title = self.view.content.names[self.view.world.room.place]

    def menu_extras(self) -> list[Row]:
        return super().menu_extras() + [
            Row(key, key.help, callback)
            for key, callback in (
                (keys.INVENTORY, self.action_inventory),
                (delve_keys.BESTIARY, self.action_bestiary),
            )
        ]

    def key_enabled(self, key: keys.Key) -> bool | None:
        if key in _ON_THE_MAP:
            return self.game_view.exploring
        if key is keys.SHOP:
            return isinstance(self.view.phase, Surface) and not self.view.questions
        if key is delve_keys.FINISH:
            return self.session.now.offer(Finish()).refusal is None
        if key is delve_keys.SHOOT:
            return self._next_shot() is not None
        if key is delve_keys.FRONT_ATTACK:
            return isinstance(self.view.phase, Battle) and not self.view.questions
        return self.menu.active if key is keys.CHOOSE else super().key_enabled(key)

    async def _on_the_map(self, action: Action) -> None:
        if self.game_view.exploring:
            await self.do(action)

    async def action_step(self, key: str) -> None:
        if self._pointer.spot:
            self._pointer.step(_WAYS[key])
        elif picks := lock_rows(self.page, _WAYS[key]):
            await self.page.open(Pick(_("The door is locked."), picks))
        else:
            await self._on_the_map(Go(_WAYS[key]))

    async def action_move(self, key: str) -> None:
        if self.game_view.walking and key in _WAYS:
            await self.action_step(key)
        else:
            self.game_view.in_list = self.game_view.exploring
            self.page.action_move(key)

    async def action_sideways(self, key: str) -> None:
        if self.game_view.walking:
            await self.action_step(key)
        else:
            (self.page.action_next if key == "right" else self.page.action_previous)()

    async def action_switch(self) -> None:
        if self._pointer.spot:
            await self._pointer.open_the_list()
        else:
            self.game_view.in_list = self.game_view.exploring and not self.game_view.in_list

    async def action_choose(self) -> None:
        at_hand = self.menu.current and self.menu.current.key in ("chest", "take")
        if self.game_view.walking and not (self._pointer.spot or at_hand):
            self.game_view.in_list = True
        else:
            await self.page.action_choose()

    async def action_back(self) -> None:
        if self._pointer.spot:
            self._pointer.spot = ""
        elif self.game_view.exploring and self.game_view.in_list:
            self.game_view.in_list = False
        else:
            await self.page.action_back()

    async def action_explore(self) -> None:
        await self._on_the_map(Explore())

    async def action_onward(self) -> None:
        await self._on_the_map(Explore(relic=True))

    async def action_home(self) -> None:
        await self._on_the_map(Home())

    def pings(self) -> list[Row]:
        return self._pointer.pings()

    def action_target(self) -> None:
        if self.game_view.exploring:
            self.game_view.in_list = False
            self._pointer.next()

    async def picture_clicked(self, column: int, line: int) -> None:
        """Point at a clicked room. A second click travels there."""
        spot = self.game_view.room_map.spot_at(column, line)
        if spot == self._pointer.spot:
            await self.page.action_choose()
        elif self.game_view.exploring:
            self.game_view.in_list = False
            self._pointer.spot = spot if self._pointer.can_point_at(spot) else ""

    def action_zoom(self, step: int) -> None:
        self.game_view.room_map.zoom(step)

    def action_pan(self, key: str) -> None:
        right, down = keys.PANS[key]
        self.game_view.room_map.pan(right // 2, down // 2)

    async def action_attack(self) -> None:
        if self.key_enabled(delve_keys.FRONT_ATTACK):
            await self.do(Attack())

    def _next_shot(self) -> Shoot | None:
        """Find the first hero who may shoot now, with their best bow."""
        if not isinstance(self.view.phase, Battle):
            return None
        shots = (Shoot(hero.id) for hero in self.view.world.standing)
        return next((one for one in shots if self.session.now.offer(one).refusal is None), None)

    async def action_shoot(self) -> None:
        if shot := self._next_shot():
            await self.do(shot)

    async def action_finish(self) -> None:
        if isinstance(self.view.phase, Battle):
            await self.do(Finish())

    async def action_shop(self) -> None:
        if self.key_enabled(keys.SHOP):
            await self.page.open(
                shop.Shop(self.session, delve_shop.DelveShop(self.app, self.session))
            )

    async def action_inventory(self) -> None:
        await self.page.open(inventory.Inventory(self.session))

    async def action_bestiary(self) -> None:
        await self.page.open(bestiary.Bestiary(self.view))
