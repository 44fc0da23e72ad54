"""The table of DmD: the grid or the side view, the order of turns, the choices and the log."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import ClassVar

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.map.movement import Explore
from dungeons_tui.games.dmd.model.world import key_of
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules.powers import AimedPower
from dungeons_tui.games.dmd.story.requests import Try
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.games.dmd.text.summary import turn_left
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import choices, creature_info, story_pages
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.inventory import DmdShop, Inventory
from dungeons_tui.ui.games.dmd.map import aiming, tokens
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.map.picture import LocationPicture
from dungeons_tui.ui.games.dmd.navigation import MAP_KEYS, MapScreen
from dungeons_tui.ui.games.dmd.story_pages import StoryPages
from dungeons_tui.ui.games.dmd.tracker import TurnTracker
from dungeons_tui.ui.screens.play.shop import Shop
from dungeons_tui.ui.screens.start import role_choice
from dungeons_tui.ui.toolkit.dialogs import Pick, confirm
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.pane import Pane, Panel

LAST_KEYS = (keys.SHEET, keys.MAP_LOG, keys.RULEBOOK, keys.COMMAND, keys.PALETTE, keys.SAVE_AS)
LEGEND = _(
    "On the map: ++ door, +# locked door, »» exit, ! items, † fallen; "
    "• within reach, ◆ the path, ×× a power's area."
)
_MORE_SIGNS = _(
    "The cursor names any other sign. In the list of creatures, * marks one under an effect. "
    "The chances against a foe show once its numbers are known, as after sizing it up."
)
_ACTION_KEYS = {own.ATTACK, own.END, own.EXPLORE, own.POWERS, own.INVENTORY}


class DmdScreen(MapScreen):
    KEYS: ClassVar[tuple[keys.Key, ...]] = (
        *MAP_KEYS, own.ATTACK, own.END, own.EXPLORE, own.POWERS, own.INVENTORY, keys.MENU,
        keys.UNDO, keys.REDO, own.CURSOR, own.TRY, own.SAY, *LAST_KEYS,
    )  # fmt: skip
    HEADING = _("The table")
    ABOUT: ClassVar[Text] = join(
        (
            _(
                "In free play the arrows lead the party; walk into people and things to deal with "
                "them. In a battle they move a cursor, and Enter does the highlighted thing for "
                "its cell: walk there, or attack. {key} leads to the list of everything else.",
                key=own.SWITCH.name,
            ),
            LEGEND,
            _MORE_SIGNS,
        ),
        " ",
    )
    FRAMED = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._told = 0 if not session.notices or session.view.questions else self._latest()
        self._general: tuple[Hashable, list[Row]] = (None, [])
        self._location_picture = LocationPicture(self)
        self._stage: object = None
        self._undisturbed = False

    def _latest(self) -> int:
        return next((turn.number for turn in self.session.history()), 0)

    # What is drawn.

    def banner(self) -> tuple[Text, Text]:
        role = _("GM") if self.view.seat == GM else ""
        right = join((_("Ironman") if self.session.ironman else "", role), " · ")
        return join((self.session.title, self.view.phase.title), " · "), right

    def tracker(self) -> Pane:
        return TurnTracker(lambda: self.view, lambda: self.acting, self.under_the_cursor)

    def picture(self, width: int, height: int) -> Panel:
        return self._location_picture.draw(width, height)

    def sheet(self, width: int, height: int) -> list[Line]:
        return creature_info.sheet(
            self.app, self.view, self.view.world[self.member.id], width, height
        )

    def hint(self) -> Text:
        if not self.on_map:
            return ""
        if self.cursor is None:
            return _(
                "The arrows walk. Tab points at things, {list} opens the list, {key} explores.",
                list=own.SWITCH.name,
                key=own.EXPLORE.name,
            )
        one, row = self.under_the_cursor(), self.menu.current
        what = (
            creature_info.one_line_summary(self.view, one)
            if one
            else join(tokens.described(self.view, self.place, self.cursor))
        )
        offered = row.refusal or row.about if row and isinstance(row.subject, Offer) else ""
        return join((what, offered), " · ")

    def extra_lines(self, width: int) -> list[Line]:
        say, view = self.app.say, self.view
        if one := self.under_the_cursor():
            return prose(say(creature_info.one_line_summary(view, one)), width, "gold") + prose(
                say(one.about), width, "quiet"
            )
        if not has_grid(view, self.place):
            return []  # a side view has its description under its picture
        cell = tokens.described(view, self.place, self.cursor) if self.cursor else ()
        here = view.content.location(self.place)
        about = join(cell) if self.cursor else join((here.name, here.about), ": ")
        return prose(say(about), width, "gold") + prose(say(LEGEND), width, "quiet")

    def topic(self) -> str:
        return "battle" if self.view.world.fighting else "overview"

    # The list.

    def showing(self) -> Hashable:
        reading = (self.story_pages, self.unread)
        return (self.actor.id, self.cursor, self.aiming and id(self.aiming), reading)

    def answers(self) -> Rows:
        if self.unread:
            return [Row("read", _("Read on"), self._read_on)]
        rows = super().answers()
        if self.story_pages and not rows:
            return [Row("read", _("Go on"), self._read_on)]
        return [self._numbered(row) if isinstance(row, Row) else row for row in rows]

    def _numbered(self, row: Row) -> Row:
        if not isinstance(row.key, Choose):
            return row
        mark = "✓" if row.key.answer(self.view).taken else ""
        return evolve(row, label=join((row.key.number, row.label, mark), " "))

    def _read_on(self) -> None:
        if self.story_pages and self.unread:
            self.story_pages.turn_the_page(self.app.say, self.app.size)
        else:
            self.story_pages = None

    def choices(self) -> Rows:
        if self.aiming and self.cursor:
            action = self.aiming.at(self.cursor)
            nobody = Row("nobody", self.aiming.title, refusal=_("Choose a target."))
            return [self.row(self.offer(action)) if action else nobody]
        if self._general[0] != (showing := (self.session.now, self.actor.id)):
            self._general = (showing, self.general_rows())
        pointed = self.cell_rows() if self.cursor else []
        above = [row.subject for row in pointed if row.subject]
        return [*pointed, *(row for row in self._general[1] if row.subject not in above)]

    def cell_rows(self) -> list[Row]:
        if self.cursor is None or not self.can_play(self.actor):
            return []
        rows = choices.for_the_cell(self, aiming.suggested(self.view, self.actor, self.cursor))
        if self.cursor == self.actor.at and (
            self.view.world.fight.action or not self.view.world.fighting
        ):
            rows.append(Row("list", _("Choose an action…"), self.action_switch))
        return rows

    def general_rows(self) -> list[Row]:
        view, one = self.view, self.actor
        if self.can_play(one):
            return list(
                (choices.in_battle if view.world.fighting else choices.in_free_play)(self, one)
            )
        if view.seat.role in ("player", "watch"):
            return choices.while_waiting(self)
        if not view.world.fighting:
            return list(choices.in_free_play(self, one))
        return [self.row(self.offer(action)) for action in (flow.PlaySide(), flow.GiveUp())]

    def pings(self) -> list[Row]:
        cell = self.cursor or self.actor.at
        if not has_grid(self.view, self.place) or min(cell) < 0:
            return []
        ping = partial(self.session.ping, key_of(cell), self.place, key_of(cell))
        return [Row("ping", _("Point at {spot} on the map", spot=key_of(cell)), ping)]

    def caption(self) -> Text:
        choosing = self.free_to_act and not self.aiming  # a power's name needs the whole title
        return turn_left(self.view) if self.view.world.fighting and choosing else ""

    def refresh_sides(self) -> None:
        turn, stage = (
            next(self.session.history(), None),
            (self.stage(self.view), self.view.questions),
        )
        # Another's move leaves alone what this player is aiming at or reading.
        self._undisturbed, self._stage = self.session.by_others and stage == self._stage, stage
        if not self._undisturbed:
            self.aiming = self.story_pages = None
        news = turn is not None and turn.number > self._told
        self._told = max(self._told, turn.number if turn else 0)
        if turn and news and story_pages.overflows(self.app.say, self.view, turn, self.app.size):
            self.story_pages = StoryPages(turn, self.session, len(super().answers()))
        if self.cursor and not (
            has_grid(self.view, self.place) and self.cursor in grid_of(self.view, self.place)
        ):
            self.cursor = None

    def on_new_turn(self, anew: bool, resting: object) -> None:
        world, own_ids = self.view.world, self.view.seat.heroes
        if own_ids and anew:
            standing = (one.id for one in map(world.find, own_ids) if one and one.up)
            turn = world.fight.turn
            self.session.selected = turn if turn in own_ids else next(standing, own_ids[0])
        elif world.fighting and not own_ids:
            self.session.selected = self.actor.id
        elif not (self.actor.up or own_ids):
            self.session.selected = world.leader.id
        if self._undisturbed:
            return
        self.reset_cursor(anew)
        super().on_new_turn(anew or not self.in_list, resting)

    def prepare(self) -> None:
        super().prepare()
        reading, view = self.story_pages is not None, self.view
        if reading or self.has_class("-reading"):  # even None again would lay the screen out anew
            self.menu.styles.height = (
                story_pages.list_height(len(self.menu.rows)) if reading else None
            )
            self._detail_pane.styles.height = 2 if reading else None
        self.set_class(reading, "-reading")
        self.set_class(view.world.fighting, "-battle")
        self.menu.active = not self.on_map or self.cursor is not None
        if view.questions and not self.unread:
            if isinstance(view.questions[0], Choosing):  # other questions are too long for a title
                self.menu.title, self.menu.preface = self.menu.preface, ""
        elif reading:
            self.menu.title = self.menu.preface = ""
        elif not view.phase.over:
            self.menu.title = self.aiming.title if self.aiming else self.actor.label
            self.menu.preface = _("Point with the arrows, and press Enter.") if self.aiming else ""

    def menu_extras(self) -> list[Row]:
        rows = [choices.keyed(own.INVENTORY, _("Inventory"), self.action_inventory)]
        if self.view.seat == PARTY:
            sit = partial(self.change_seat, True)
            ask = confirm(_("Run it as the GM"), role_choice.RUN, _("Yes, show me everything"), sit)
            rows.append(Row("seat", _("Run it as the GM"), partial(self.open, ask)))
        return [evolve(row, about="") for row in rows]

    async def change_seat(self, to_gm: bool) -> None:
        self.session.change_seat(GM if to_gm else PARTY)
        self.session.recap()
        await self.app.show_play_screen(self.session)

    # Keys.

    def key_enabled(self, key: keys.Key) -> bool:
        if key not in _ACTION_KEYS:
            return super().key_enabled(key)
        world, playing = self.view.world, self.free_to_act and self.can_play(self.actor)
        when = {
            own.ATTACK: playing and world.fight.action,
            own.END: playing and world.fighting,
            own.EXPLORE: playing and has_grid(self.view, self.place) and not world.fighting,
            own.POWERS: playing and bool(self.actor.powers),
            own.INVENTORY: self.free_to_act,
        }
        return when[key]

    async def use(self, bare: AimedPower) -> None:
        power, view = bare.power(self.view), self.view
        if power.aim == "self" and not (power.radius and view.world.fighting):
            await self.do(bare)
        elif power.aim == "self":  # to show its area first
            self.aim(Aim(bare.label(view), lambda _cell: bare, (self.actor.at,)))
        elif view.world.fighting or (power.aim == "cell" and has_grid(view, self.place)):
            self.aim(aiming.with_power(view, bare))
        else:
            await self.pick(bare.label(view), offers.aimed_uses(view, bare))

    async def action_powers(self) -> None:
        if self.key_enabled(own.POWERS):
            one = self.actor
            rows = [choices.power_row(self, one, bare) for bare in offers.usable(self.view, one)]
            await self.open(Pick(_("Spells and abilities"), rows))

    async def action_attack(self) -> None:
        if self.key_enabled(own.ATTACK):
            pointed, one = self.under_the_cursor(), self.actor
            foes = (
                [pointed]
                if pointed and pointed.hp and pointed.side != one.side
                else offers.foes_of(self.view, one)
            )
            if foes:
                await self.do(aiming.best_attack(self.view, one, foes[0]))

    async def action_end_turn(self) -> None:
        if self.key_enabled(own.END):
            await self.do(EndTurn(self.actor.id))

    async def action_explore(self) -> None:
        if self.key_enabled(own.EXPLORE):
            await self.do(Explore(self.actor.id))

    async def action_try(self) -> None:
        if refusal := self.offer(Try(self.speaker.id, "")).refusal:
            self.flash(refusal)
        else:
            await self.ask_text(
                self.speaker.label, _("I try to…"), "try", self.word_for(self.speaker)
            )

    async def action_say(self) -> None:
        await self.speak_as(self.speaker)

    async def action_inventory(self) -> None:
        self.session.selected = self.speaker.id
        await self.open(Inventory(self.session))

    async def action_shop(self) -> None:
        await self.open(Shop(self.session, DmdShop(self.app, self.session)))
