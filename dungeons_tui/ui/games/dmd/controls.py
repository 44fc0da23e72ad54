"""Handles a DmD player's keys and list of choices."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from typing import ClassVar

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.items.gathering import loot_actions
from dungeons_tui.games.dmd.items.shop import merchants
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.map.movement import Explore
from dungeons_tui.games.dmd.model.world import View, key_of
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.games.dmd.text.summary import turn_left
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import choices, story_pages
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.commands import Commands
from dungeons_tui.ui.games.dmd.map import aiming
from dungeons_tui.ui.games.dmd.navigation import Navigation
from dungeons_tui.ui.games.dmd.prompts import relabelled
from dungeons_tui.ui.games.dmd.story_pages import StoryPages
from dungeons_tui.ui.games.dmd.view import LEGEND, DmdView
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.controls import Controls
from dungeons_tui.ui.screens.play.low_health import badly_hurt
from dungeons_tui.ui.toolkit.dialogs import confirm
from dungeons_tui.ui.toolkit.menu import Row, Rows

with on_first_use():
    from dungeons_tui.ui.games.dmd import adventures
    from dungeons_tui.ui.screens.start import role_choice

_MORE_SIGNS = _(
    "The cursor names any other sign. In the list of creatures, * marks one under an effect. "
    "The chances against a foe show once its numbers are known, as after sizing it up."
)

_ACTION_KEYS = {own.ATTACK, own.END, own.EXPLORE, own.POWERS, own.SHOP, own.INVENTORY}


class DmdControls(Controls[DmdView]):
    view: View
    KEYS = own.PLAY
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

    def __init__(self, game_view: DmdView) -> None:
        super().__init__(game_view)
        self.focus, session = game_view.focus, self.session
        self.focus.in_list = False
        self.commands = Commands(self.page, self.focus)
        self.navigation = Navigation(self.commands, walks=own.CURSOR in self.KEYS)
        self._told = 0 if not session.notices or session.view.questions else self._latest()
        self._general: tuple[Hashable, list[Row]] = (None, [])
        self._stage: object = None
        self._undisturbed = False
        self._last_powers: dict[int, AimedPower] = {}  # by creature

    def _latest(self) -> int:
        return next((turn.number for turn in self.session.history()), 0)

    # The list.

    def row(self, offer: Offer, label: Text = "") -> Row:
        return self.commands.row(offer, label)

    def showing(self) -> Hashable:
        focus = self.focus
        aim = focus.aiming and id(focus.aiming)
        return focus.actor.id, focus.cursor, aim, focus.story_pages, focus.unread

    def answers(self) -> Rows:
        if self.focus.unread:
            return [Row("read", _("Read on"), self._read_on)]
        rows = super().answers()
        if self.focus.story_pages and not rows:
            return [Row("read", _("Go on"), self._read_on)]
        return [self._numbered(row) if isinstance(row, Row) else row for row in rows]

    def _numbered(self, row: Row) -> Row:
        if not isinstance(row.key, Choose):
            return row
        number, mark = row.key.number, "✓" if row.key.answer(self.view).taken else ""
        return relabelled(row, lambda label: join((number, label, mark), " "))

    def _read_on(self) -> None:
        if self.focus.story_pages and self.focus.unread:
            self.focus.story_pages.turn_the_page(self.app.say, self.app.size)
        else:
            self.focus.story_pages = None

    def choices(self) -> Rows:
        if self.focus.aiming and self.focus.cursor:
            action = self.focus.aiming.at(self.focus.cursor)
            nobody = Row("nobody", self.focus.aiming.title, refusal=_("Choose a target."))
            return [self.commands.row_of(action) if action else nobody]
        if self._general[0] != (showing := (self.session.now, self.focus.actor.id, self.app.say)):
            self._general = (showing, self.general_rows())
        pointed = self.cell_rows() if self.focus.cursor else []
        above = [row.subject for row in pointed if row.subject]
        others = (row for row in self._general[1] if row.subject not in above)
        return [*choices.asked_rows(self.commands), *pointed, *others]

    def cell_rows(self) -> list[Row]:
        if self.focus.cursor is None or not self.focus.can_play(self.focus.actor):
            return []
        rows = choices.for_the_cell(
            self.commands, aiming.suggested(self.view, self.focus.actor, self.focus.cursor)
        )
        if self.view.world.fighting and rows and rows[0].refusal is not None:
            rows[:0] = choices.nearer_rows(self.commands, self.focus.actor, self.focus.cursor)
        may_choose = self.view.world.fight.action or not self.view.world.fighting
        if self.focus.cursor == self.focus.actor.at and may_choose and self._general[1]:
            rows.append(Row("list", _("Choose an action…"), self.action_switch))
        return rows

    def general_rows(self) -> list[Row]:
        view, one = self.view, self.focus.actor
        playing = self.focus.can_play(one)
        if not playing and view.seat.role in ("player", "watch"):
            return choices.while_waiting(self.commands, self.action_log, self.action_sheet)
        if not view.world.fighting:
            return list(choices.in_free_play(self.commands, one, self.action_spells))
        if playing:
            return list(choices.in_battle(self.commands, one))
        return self.commands.rows_of((flow.PlaySide(), flow.GiveUp()))

    def pings(self) -> list[Row]:
        cell = self.focus.cursor or self.focus.actor.at
        if not has_grid(self.view, self.focus.place) or min(cell) < 0:
            return []
        ping = partial(self.session.ping, key_of(cell), self.focus.place, key_of(cell))
        return [Row("ping", _("Point at {spot} on the map", spot=key_of(cell)), ping)]

    def caption(self) -> Text:
        # A power's name needs the whole title.
        return turn_left(self.view) if self.view.world.fighting and self.focus.choosing else ""

    def ways_on(self) -> list[Row]:
        if not self.session.may_revise:
            about = _("If the GM begins another adventure, you go along.")
            return [Row("on", _("Wait for the GM"), about=about)]
        about = _("Another adventure for the same heroes, with all that they have.")
        return [Row("on", _("Go on to another adventure"), self.open_adventures, about=about)]

    async def open_adventures(self) -> None:
        await self.page.open(adventures.Adventures(self.page))

    def menu_extras(self) -> list[Row]:
        rows = [choices.keyed(own.INVENTORY, _("Inventory"), self.action_inventory)]
        rows.append(choices.keyed(own.NOTEBOOK, _("Notebook"), self.action_notebook))
        if self.session.may_revise:
            rows.append(Row("adventures", _("Adventures"), self.open_adventures))
        if self.view.seat == PARTY:
            sit = partial(self.change_seat, True)
            ask = confirm(_("Run it as the GM"), role_choice.RUN, _("Yes, show me everything"), sit)
            rows.append(Row("seat", _("Run it as the GM"), partial(self.page.open, ask)))
        return [evolve(row, about="") for row in rows]

    async def change_seat(self, to_gm: bool) -> None:
        self.session.change_seat(GM if to_gm else PARTY)
        self.session.recap()
        await self.app.show_play_screen(self.session)

    # Spells and items.

    def spell_rows(self) -> Rows:
        return choices.power_rows(self.commands, self.focus.actor) if self._playing else ()

    def repeated(self) -> Action | None:
        used = self._last_powers.get(self.focus.actor.id)
        return self.commands.again(used) if used and self._playing else None

    async def action_repeat(self) -> None:
        """Repeat the last power.

        An area is shown first, as those who stand in it will have changed.
        """
        used = self.repeated()
        if isinstance(used, AimedPower) and used.power(self.view).radius:
            await self.commands.use((Cast if isinstance(used, Cast) else Use)(used.who, used.what))
        else:
            await super().action_repeat()

    # Following the game.

    def reasons_to_stop(self, action: Action) -> dict[Hashable, Text]:
        if not isinstance(action, Explore):
            return {}
        view, one = self.view, self.focus.actor
        here = {hero.id for hero in view.world.party if hero.place == one.place}
        reasons = badly_hurt(member for member in self.page.members if member.id in here)
        for errand in loot_actions(view, one):
            reasons[one.place, errand.spot(view)] = _("There is loot that nobody has taken.")
        return reasons

    def on_acted(self, action: Action) -> None:
        if isinstance(action, AimedPower):
            self._last_powers[action.who] = action
        if not action.outside_undo and self.commands.is_turn_spent():  # talk ends no turn
            self.session.act(EndTurn(self.focus.actor.id))

    def on_row_clicked(self) -> None:
        self.focus.in_list = self.focus.in_list or self.focus.cursor is None

    def on_change(self) -> None:
        focus, view, turn = self.focus, self.view, next(self.session.history(), None)
        stage = (self.session.game.seats.stage(view), view.questions)
        # Another's move leaves alone what this player is aiming at or reading.
        self._undisturbed, self._stage = self.session.by_others and stage == self._stage, stage
        if not self._undisturbed:
            focus.aiming = focus.story_pages = None
        news = turn is not None and turn.number > self._told
        self._told = max(self._told, turn.number if turn else 0)
        if turn and news and story_pages.overflows(self.app.say, view, turn, self.app.size):
            focus.story_pages = StoryPages(turn, self.session, len(super().answers()))
        if focus.cursor and not (
            has_grid(view, focus.place) and focus.cursor in grid_of(view, focus.place)
        ):
            focus.cursor = None

    def on_new_turn(self, anew: bool, resting: object) -> None:
        world, own_ids = self.view.world, self.view.seat.heroes
        if own_ids and anew:
            standing = (one.id for one in map(world.find, own_ids) if one and one.up)
            turn = world.fight.turn
            self.session.selected = turn if turn in own_ids else next(standing, own_ids[0])
        elif world.fighting and not own_ids:
            self.session.selected = self.focus.actor.id
        elif not (self.focus.actor.up or own_ids):
            self.session.selected = world.leader.id
        if self._undisturbed:
            return
        self.reset_cursor(anew)
        super().on_new_turn(anew or not self.focus.in_list, resting)

    def reset_cursor(self, anew: bool) -> None:
        self.navigation.reset_cursor(anew)

    def prepare(self) -> None:
        reading, view, focus, menu = self.game_view.reading, self.view, self.focus, self.menu
        if reading or self.page.has_class("-reading"):  # even None again lays it out anew
            menu.styles.height = story_pages.list_height(len(menu.rows)) if reading else None
        menu.active = not focus.on_map or focus.cursor is not None
        if view.questions and not focus.unread:
            if isinstance(view.questions[0], Choosing):  # other questions are too long for a title
                menu.title, menu.preface = menu.preface, ""
        elif reading:
            menu.title = menu.preface = ""
        elif not view.phase.over:
            menu.title = focus.aiming.title if focus.aiming else focus.actor.label
            advice = _("Aim with {key} or arrows, then Enter.", key=own.TARGET.name)
            menu.preface = advice if focus.aiming else ""
        if view.world.asked and view.seat != GM and focus.choosing:
            menu.preface = _("The GM asks for a check: press {key}.", key=own.RESPOND.name)

    # Keys.

    def footer_keys(self) -> Sequence[keys.Key]:
        return self.navigation.footer_keys(self.KEYS)

    def key_enabled(self, key: keys.Key) -> bool | None:
        if key in (own.TARGET, own.SWITCH, own.CURSOR):
            return self.navigation.key_enabled(key)
        if key is own.RESPOND:
            return bool(self.view.world.asked)
        if key not in _ACTION_KEYS:
            return super().key_enabled(key)
        world, playing, one = self.view.world, self._playing, self.focus.actor
        when = {
            own.ATTACK: playing and world.fight.action,
            own.END: playing and world.fighting,
            own.EXPLORE: playing and has_grid(self.view, self.focus.place) and not world.fighting,
            own.POWERS: playing and bool(offers.usable(self.view, one)),
            own.SHOP: playing and not world.fighting and bool(merchants(self.view, one.place)),
            own.INVENTORY: self.focus.free_to_act,
        }
        return when[key]

    @property
    def _playing(self) -> bool:
        return self.focus.free_to_act and self.focus.can_play(self.focus.actor)

    async def action_shop(self) -> None:
        if self.key_enabled(own.SHOP):
            await self.commands.open_shop()

    async def action_attack(self) -> None:
        if self.key_enabled(own.ATTACK):
            pointed, one = self.focus.under_the_cursor(), self.focus.actor
            hostile = [pointed] if pointed and pointed.hp and pointed.side != one.side else []
            if foes := hostile or offers.foes_of(self.view, one):
                await self.do(aiming.best_attack(self.view, one, foes[0]))

    async def action_end_turn(self) -> None:
        if self.key_enabled(own.END):
            await self.do(EndTurn(self.focus.actor.id))

    async def action_explore(self) -> None:
        if self.key_enabled(own.EXPLORE):
            await self.do(Explore(self.focus.actor.id))

    async def action_try(self) -> None:
        await self.commands.attempt()

    async def action_respond(self) -> None:
        if self.view.world.asked:
            await self.commands.respond(self.view.world.asked[0])

    async def action_notebook(self) -> None:
        await self.commands.open_notebook()

    async def action_say(self) -> None:
        await self.commands.speak_as(self.focus.speaker)

    async def action_inventory(self) -> None:
        await self.commands.open_inventory()

    async def action_step(self, key: str) -> None:
        await self.navigation.step(key)

    def action_zoom(self, step: int) -> None:
        self.game_view.top_view.zoom(step)

    def action_pan(self, key: str) -> None:
        self.game_view.top_view.pan(*keys.PANS[key])

    async def picture_clicked(self, column: int, line: int) -> None:
        """Point at a clicked cell. A second click does the highlighted thing there."""
        focus, cell = self.focus, self.game_view.top_view.cell_at(column, line)
        if cell is None or not (focus.free_to_act and has_grid(self.view, focus.place)):
            return
        if cell == focus.cursor and focus.on_map:
            await self.action_choose()
        else:
            focus.point_at(cell)

    def member_clicked(self, who: int) -> None:
        """Select a hero. In a battle, or for anybody else, point at the token."""
        focus, one = self.focus, self.view.world[who]
        if one.hero and not self.view.world.fighting:
            super().member_clicked(who)
        elif one.place == focus.place and focus.free_to_act and has_grid(self.view, one.place):
            focus.point_at(one.at)

    def action_next(self) -> None:
        self.navigation.next_hero(1)

    def action_previous(self) -> None:
        self.navigation.next_hero(-1)

    def action_target(self) -> None:
        self.navigation.next_target()

    def action_switch(self) -> None:
        self.navigation.switch()

    def action_cursor(self) -> None:
        self.navigation.toggle_cursor()

    async def action_choose(self) -> None:
        if self.focus.on_map and self.focus.cursor is None:
            self.navigation.enter_the_list()
        else:
            await self.page.action_choose()

    async def action_back(self) -> None:
        if self.navigation.backs_out:
            self.navigation.back_out()
        else:
            await self.page.action_back()
