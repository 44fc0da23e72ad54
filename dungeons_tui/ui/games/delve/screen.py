"""The table of Delve: the Surface, the room grid and the combat tracker, as play moves on."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.attacks import Attack
from dungeons_tui.games.delve.combat.retreat import Retreat, Slip
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.gm.overrides import FIELDS, Grant, Revoke, value_of
from dungeons_tui.games.delve.gm.stock_rooms import Stock
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Initiative
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.phases.exploring import (
    Explore,
    Exploring,
    Go,
    Home,
    Travel,
    what_is_at,
)
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.rolls import luck_of
from dungeons_tui.games.delve.rules.stats import has_light, max_mana
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.rulebook import rule_article
from dungeons_tui.games.delve.text.summary import xp_note
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve import keys as delve_keys
from dungeons_tui.ui.games.delve import pictures
from dungeons_tui.ui.games.delve.choices import choices
from dungeons_tui.ui.games.delve.inventory import Bestiary, DelveShop, Inventory
from dungeons_tui.ui.games.delve.map import RoomMap, sign
from dungeons_tui.ui.games.delve.sheet import full_sheet
from dungeons_tui.ui.games.delve.stock_rooms import choose_room
from dungeons_tui.ui.screens.play.gm_overrides import OverridableScreen, opens_dialog
from dungeons_tui.ui.screens.play.shop import Shop
from dungeons_tui.ui.screens.play.tracker import Combatant, Side
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_WAYS = {
    **dict(zip(("up", "right", "down", "left"), grid.WAYS, strict=True)),
    **dict(zip(delve_keys.STEP.keys, grid.WAYS, strict=True)),
}
_TOPICS = {"surface": "overview", "exploring": "rooms", "obstacle": "obstacles", "fight": "fights"}
_LEGEND = _(
    "On the map: ⌂ entrance, ? unexplored, # locked door, M monster, ^ trap, ≈ obstacle, "
    "$ chest, ! items, ★ the relic."
)
_ON_THE_MAP = (
    delve_keys.STEP,
    delve_keys.TO_LIST,
    keys.EXPLORE,
    delve_keys.TRAVEL,
    delve_keys.HOME,
)


class DelveScreen(OverridableScreen):
    KEYS = (
        keys.CHOOSE,
        keys.MOVE,
        delve_keys.SIDEWAYS,
        keys.DIGIT,
        delve_keys.STEP,
        delve_keys.TO_LIST,
        keys.EXPLORE,
        keys.OVERRIDE,
        delve_keys.FRONT_ATTACK,
        keys.SHOP,
        keys.INVENTORY,
        keys.MENU,
        keys.UNDO,
        keys.REDO,
        delve_keys.HOME,
        delve_keys.TRAVEL,
        delve_keys.BESTIARY,
        keys.SHEET,
        keys.MAP_LOG,
        keys.RULEBOOK,
        keys.COMMAND,
        keys.PALETTE,
        keys.SAVE_AS,
    )
    HEADING = _("The table")
    ABOUT = join(
        (
            _(
                "In a quiet room the arrows walk, and Tab or Enter leads to the list of everything "
                "else. In a fight the back row acts first, and the front fighter's blow ends the "
                "round. In the party list ◆ is mana, ★ is Luck and L is the level."
            ),
            _LEGEND,
        ),
        " ",
    )
    FRAMED = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._room_map = RoomMap()
        self._in_list = False
        self._sides: list[Side] = []

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def _exploring(self) -> bool:
        return isinstance(self.view.phase, Exploring) and not self.view.questions

    @property
    def _walking(self) -> bool:
        """Whether the arrows belong to the map."""
        return self._exploring and not self._in_list

    def banner(self) -> tuple[Text, Text]:
        world = self.view.world
        relic = _("carrying the relic") if world.group.relic else ""
        purse = describe.gold(sum(hero.gold for hero in world.company))
        light = _("lit") if world.group.at and has_light(self.view) else ""
        right = join((_("Ironman") if self.session.ironman else "", relic, light, purse), " · ")
        return join((self.session.title, self.session.now.summary.progress), " · "), right

    def picture(self, width: int, height: int) -> Panel:
        view, large = self.view, width >= 60 and height >= 24
        context = DrawContext(self.app.say, width, height, self.app.solid, large)
        world, phase = view.world, view.phase
        if isinstance(phase, Battle):
            return pictures.fight(context, view, phase)
        if any(isinstance(getattr(q, "roll", None), Initiative) for q in view.questions):
            return pictures.monster_preview(context, view)
        if isinstance(phase, Surface | Ending):
            return pictures.surface_or_ending(context, phase, self.session.now.summary)
        taken = world.relics >= world.dungeon or any(group.relic for group in world.groups)
        goal = "" if taken else _("relic {spot}", spot=grid.format_spot(world.lair))
        lines = self._room_map.draw(world, width, height, self.session.pinged(str(world.dungeon)))
        return Panel(
            lines, grid.format_spot(world.group.at), context.say(goal), active=self._walking
        )

    def choices(self) -> Rows:
        return choices(self)

    def sides(self) -> list[Side]:
        return self._sides

    def _status(self, hero: Hero) -> Line:
        content = self.view.content
        if not hero.up:
            return [(self.app.say(_("stone")), "bad")] if hero.stone else []
        if hero.id not in self.view.world.group.members:
            return [(self.app.say(_("away")), "quiet")]
        mana = f"◆{hero.mana} " if max_mana(content, hero) else ""
        return [
            (mana, "magic"),
            (f"★{luck_of(content, hero)} ", "gold"),
            (self.app.say(_("L{level}", level=hero.level)), "quiet"),
        ]

    def refresh_sides(self) -> None:
        party = []
        for one in self.members:
            hero = self.view.world[one.id]
            # The other notes are in its status.
            brief = evolve(one, notes=(xp_note(self.view.content, hero),))
            party.append(Combatant(brief, self._status(hero)))
        self._sides = [Side(_("Marching order"), party)]

    def on_new_turn(self, anew: bool, resting: object) -> None:
        world = self.view.world
        if anew:
            self._in_list = False
        if self.own:
            self.select_own()
        elif self.member.id not in world.group.members or isinstance(self.view.phase, Battle):
            self.session.selected = world.leader.id
        super().on_new_turn(anew, resting)
        if (row := self.menu.current) and row.refusal is not None:
            self.menu.rewind()
        if anew or (self.menu.current and self.menu.current.key != resting):
            self.avoid_risky_row(Retreat, Slip)

    def prepare(self) -> None:
        super().prepare()
        self.menu.active = not self._walking
        if self._exploring:
            self.menu.title = self.view.content.names[self.view.world.room.place]

    def sheet(self, width: int, height: int) -> list[Line]:
        return full_sheet(self.app, self.view, self.member.id, width, height)

    def hint(self) -> Text:
        return _LEGEND if self._walking else ""

    def topic(self) -> str:
        return _TOPICS.get(self.view.phase.kind, "relic")

    def caption(self) -> Text:
        """Against a strong monster "success 0%" would read as a sure miss."""
        usual = super().caption()
        blows = self.view.phase.kind == "fight" and not self.view.questions
        return _("kill  death") if usual and blows else usual

    def extra_lines(self, width: int) -> list[Line]:
        view, say = self.view, self.app.say
        if not self._exploring:
            rule = next(rule for rule in view.content.rule if rule.id == self.topic())
            return prose(
                say(rule_article(view.content, "rule", rule).paragraphs[0]), width, "quiet"
            )
        about = view.content.places[view.world.room.place].about
        return [*prose(say(about), width, "gold"), [], *prose(say(_LEGEND), width, "quiet")]

    def menu_extras(self) -> list[Row]:
        return super().menu_extras() + [
            Row(key, key.help, callback)
            for key, callback in (
                (keys.INVENTORY, self.action_inventory),
                (delve_keys.BESTIARY, self.action_bestiary),
            )
        ]

    def values(self, who: int) -> Iterable[tuple[str, Localized, int]]:
        hero = self.view.world[who]
        fields = (key for key in FIELDS if key != "mana" or max_mana(self.view.content, hero))
        return ((field, FIELDS[field], value_of(hero, field)) for field in fields)

    def grants(self, who: int) -> Iterable[tuple[Action, Text, Text]]:
        wares = self.view.content.wares.values()
        return ((Grant(who, ware.id), ware.name, ware.about) for ware in wares)

    def revocations(self, who: int) -> Iterable[Action]:
        hero = self.view.world[who]
        things = (*(item.id for item in hero.items), *(f"scroll-{one}" for one in hero.spells))
        return (Revoke(who, thing) for thing in dict.fromkeys(things))

    def own_overrides(self) -> list[Row]:
        about = _("See what the rooms nearby hold, and put in a monster, a trap or treasure.")
        return [opens_dialog(Stock.title, partial(choose_room, self), about)]

    def key_enabled(self, key: keys.Key) -> bool:
        if key in _ON_THE_MAP:
            return self._exploring
        if key is keys.SHOP:
            return isinstance(self.view.phase, Surface) and not self.view.questions
        if key is delve_keys.FRONT_ATTACK:
            return isinstance(self.view.phase, Battle) and not self.view.questions
        return not self._walking if key is keys.CHOOSE else super().key_enabled(key)

    async def _on_the_map(self, action: Action) -> None:
        if self._exploring:
            await self.take(self.session.now.offer(action))

    async def action_step(self, key: str) -> None:
        await self._on_the_map(Go(_WAYS[key]))

    async def action_move(self, key: str) -> None:  # type: ignore[override]
        if self._walking and key in _WAYS:
            await self.action_step(key)
        else:
            self._in_list = self._exploring
            super().action_move(key)

    async def action_sideways(self, key: str) -> None:
        if self._walking:
            await self.action_step(key)
        else:
            (self.action_next if key == "right" else self.action_previous)()

    def action_switch(self) -> None:
        if self._exploring:
            self._in_list = not self._in_list
        else:
            self.action_next()

    async def action_choose(self) -> None:
        if self._walking:
            self._in_list = True
        else:
            await super().action_choose()

    async def action_back(self) -> None:
        if self._exploring and self._in_list:
            self._in_list = False
        else:
            await super().action_back()

    async def action_explore(self) -> None:
        await self._on_the_map(Explore())

    async def action_home(self) -> None:
        await self._on_the_map(Home())

    @staticmethod
    def _known_spots(view: View) -> list[str]:
        """Rooms where something was left come first, then the nearest."""
        world = view.world
        x, y = grid.coordinates(world.group.at)

        def rank(spot: str) -> tuple[bool, int]:
            east, north = grid.coordinates(spot)
            return sign(spot, world.rooms[spot])[0] == " ", abs(east - x) + abs(north - y)

        return sorted(world.rooms, key=rank)

    def pings(self) -> list[Row]:
        view, label = self.view, _("Point at a room…")

        def row(spot: str) -> Row:
            ping = partial(self.session.ping, grid.format_spot(spot), str(view.world.dungeon), spot)
            return Row(spot, join((grid.format_spot(spot), what_is_at(view, spot)), " "), ping)

        def pick() -> Pick:
            here = view.world.group.at
            around = (grid.neighbour(here, way) for way in grid.WAYS)
            return Pick(label, list(map(row, dict.fromkeys((*around, *self._known_spots(view))))))

        return [Row("ping", label, lambda: self.open(pick()))] if view.world.group.at else []

    async def action_travel(self) -> None:
        if not self._exploring:
            return
        world, rows = self.view.world, []
        for spot in (spot for spot in self._known_spots(self.view) if spot != world.group.at):
            offer = self.session.now.offer(Travel(*grid.coordinates(spot)))
            rows.append(
                Row(spot, offer.label, partial(self.take, offer), [sign(spot, world.rooms[spot])])
            )
        if rows:
            await self.open(Pick(_("Travel to…"), rows))
        else:
            self.flash(_("No safe way there is known."))

    async def action_attack(self) -> None:
        if self.key_enabled(delve_keys.FRONT_ATTACK):
            await self.take(self.session.now.offer(Attack()))

    async def action_shop(self) -> None:
        if self.key_enabled(keys.SHOP):
            await self.open(Shop(self.session, DelveShop(self.app, self.session)))

    async def action_inventory(self) -> None:
        await self.open(Inventory(self.session))

    async def action_bestiary(self) -> None:
        await self.open(Bestiary(self.view))
