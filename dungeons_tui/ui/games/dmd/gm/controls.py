"""Handles the GM's keys and list of choices in DmD."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from attrs import evolve

from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.gm import checks, creatures, rulings
from dungeons_tui.games.dmd.gm.hazards import HazardActs
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.map.movement import Travel
from dungeons_tui.games.dmd.model.world import Creature
from dungeons_tui.games.dmd.story.scenes import Choosing
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import choices
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.controls import DmdControls
from dungeons_tui.ui.games.dmd.gm import choices as gm_choices
from dungeons_tui.ui.games.dmd.gm.dialogs import GmDialogs, names
from dungeons_tui.ui.games.dmd.gm.players_view import PLAYERS_VIEW
from dungeons_tui.ui.games.dmd.view import LEGEND, DmdView
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.toolkit.dialogs import choose_one
from dungeons_tui.ui.toolkit.menu import Row, Rows

with on_first_use():
    from dungeons_tui.ui.editor.importing import file_picker

_TOOLS = _("The GM's tools")


class GmControls(DmdControls):
    """Adds a key for whatever a GM does often, and plays whichever creature is selected."""

    KEYS = own.GM
    HEADING = _("The GM's table")
    ABOUT = join(
        (
            _(
                "The arrows move a cursor, and Enter does the highlighted thing. The list has "
                "either your tools, or the moves of whoever is selected or has the turn. "
                "The keys for a creature work on the one under the "
                "cursor. Dim cells are out of the party's sight, hidden creatures are marked * "
                "in the order, and § is a note."
            ),
            LEGEND,
        ),
        " ",
    )

    def __init__(self, game_view: DmdView) -> None:
        super().__init__(game_view)
        game_view.for_the_gm = True
        self.ask = GmDialogs(self.page, self.focus)
        self._had_action = False  # whether the main action was unspent at the last change
        self._tools: tuple[object, list[Row]] = (None, [])
        self._switched_from: bool | None = None  # the usual list, while the other is asked for

    @property
    def subject(self) -> Creature:
        return self.focus.under_the_cursor() or self.focus.actor

    @property
    def group(self) -> list[Creature]:
        return self.focus.group or [self.subject]

    @property
    def _tools_are_usual(self) -> bool:
        """Tell whether the GM has nobody to play: there is no battle, or it is a player's turn."""
        if not self.view.world.fighting:
            return True
        return self.focus.actor.hero and self.session.waits_for_another

    @property
    def shows_tools(self) -> bool:
        """Tell whether the list has the GM's tools, and not the acting creature's moves."""
        return self._tools_are_usual != (self._switched_from is not None)

    def action_tools(self) -> None:
        if self.key_enabled(own.TOOLS):
            self._switched_from = self._tools_are_usual if self._switched_from is None else None
            self.focus.rewind_list()

    def on_change(self) -> None:
        if self._switched_from != self._tools_are_usual:
            self._switched_from = None
        super().on_change()
        for question in self.view.questions[:1]:
            if isinstance(question, Choosing) and self.focus.cursor:
                hero = self.view.world[question.who]
                if hero.place == self.focus.place:  # so the map shows where the scene is
                    self.focus.cursor = hero.at

    def showing(self) -> Hashable:
        return super().showing(), self.focus.marked, self.shows_tools

    def answers(self) -> Rows:
        rows = super().answers()
        hazard = any(isinstance(one, HazardActs) for one in self.view.questions[:1])
        return [*gm_choices.anybody(self.ask), *rows] if hazard else rows

    def reset_cursor(self, anew: bool) -> None:
        view, one = self.view, self.focus.actor
        if not has_grid(view, self.focus.place):
            self.focus.cursor = None
        elif view.world.fighting and (anew or self._had_action != view.world.fight.action):
            self.focus.cursor = self.focus.cursor or one.at
            super().reset_cursor(anew)
            self.focus.cursor = one.at if anew and not one.hero else self.focus.cursor
        elif anew or self.focus.cursor is None:
            there = [o for o in (one, *view.world.party) if o.place == self.focus.place]
            self.focus.cursor = (
                there[0].at if there else view.content.location(self.focus.place).entrance
            )
        self._had_action, self.focus.in_list = view.world.fight.action, False

    def _requests(self) -> list[Row]:
        shortcuts: dict[type, keys.Key] = {rulings.Yes: own.YES, rulings.No: own.NPC}
        rows = []
        for action in rulings.replies(self.view):
            if key := shortcuts.get(type(action)):
                about = rulings.describe_request(self.view, self.view.world.requests[0])
                rows.append(evolve(choices.with_key(self.commands, action, key), about=about))
            elif not isinstance(action, checks.AskCheck):
                rows.append(self.ask.row_of(action))
        if rows and self.view.world.requests[0].what in ("try", "roll"):
            rows.append(choices.keyed(own.CHECK, _("A check…"), self.action_check))
        return rows

    def choices(self) -> Rows:
        if self.focus.aiming:
            return super().choices()
        if group := self.focus.group:
            done = Row("ungroup", _("Break the group up"), self.action_back, [("Esc", "quiet")])
            return [*self._requests(), *gm_choices.for_a_group(self.ask, group), done]
        if self.shows_tools:
            label = _("Moves: {name}", name=self.focus.actor.label)
            moves = choices.keyed(own.TOOLS, label, self.action_tools)
            return [*self._requests(), *self._cell_tools(), moves, *self._general_tools()]
        acting = flow.npc_has_the_turn(self.view) and self.focus.cursor == self.focus.actor.at
        npc = [self.ask.row_of(flow.PlayNpc())] if acting else []
        tools = choices.keyed(own.TOOLS, _TOOLS, self.action_tools)
        return [*self._requests(), *npc, *super().choices(), tools]

    def _selecting(self) -> list[Row]:
        one = self.focus.under_the_cursor()
        if one is None or one.id == self.focus.actor.id or self.view.world.fighting:
            return []
        return [Row("select", _("Select: {name}", name=one.label), partial(self.select, one))]

    def _cell_tools(self) -> list[Row]:
        if self.focus.cursor is None:
            return []
        one = self.focus.under_the_cursor()
        group = [choices.keyed(own.MARK, _("Begin a group"), self.action_mark)] if one else []
        return [
            *self._selecting(),
            *([] if one else self._exits()),
            *gm_choices.for_the_cell(self.ask, one),
            *group,
        ]

    def _exits(self) -> list[Row]:
        """Return the rows that take the party through an exit under the cursor."""
        one, here = self.focus.actor, self.view.content.location(self.focus.place)
        if self.view.world.fighting or not one.hero or one.place != here.id:
            return []
        ways = (way for way in here.exit if way.at == self.focus.cursor)
        return self.ask.rows_of(Travel(one.id, way.to) for way in ways)

    def _general_tools(self) -> list[Row]:
        if self._tools[0] is not self.session.now:
            # At a hosted table the choices of a level are the players' own.
            theirs = self.session.hosted or self.view.world.fighting
            levels = [] if theirs else choices.level_up_rows(self.commands)
            rows = [*levels, *gm_choices.general(self.ask, self.action_peek)]
            self._tools = (self.session.now, rows)
        return self._tools[1]

    def cell_rows(self) -> list[Row]:
        one, fight = self.focus.under_the_cursor(), self.view.world.fight
        rows = [*self._selecting(), *super().cell_rows()]
        if one and one.id == fight.turn and not fight.action:  # as for a player, Enter ends it
            rows.append(choices.end_row(self.commands, one))
        return rows

    def general_rows(self) -> list[Row]:
        one = self.focus.actor
        playing = self.focus.can_play(one) and (one.hero or self.view.world.fighting)
        rows = super().general_rows() if playing else []
        if flow.npc_has_the_turn(self.view):
            rows.insert(0, choices.with_key(self.ask, flow.PlaySide(), own.NPCS))
        return rows

    def palette_rows(self) -> list[Row]:
        tools = [*self._general_tools(), *gm_choices.behind_the_rows(self.ask, self.subject)]
        listed = {row.key for row in tools}
        moves = (
            row for row in self.general_rows() if row.subject is None and row.key not in listed
        )
        return [*super().palette_rows(), *moves, *tools]

    def select(self, one: Creature) -> None:
        self.session.selected = one.id

    @property
    def _lists_tools(self) -> bool:
        return bool(self.shows_tools and self.key_enabled(own.TOOLS))

    @property
    def _lists_a_request(self) -> bool:
        return bool(self.focus.choosing and self.view.world.requests)

    def caption(self) -> Text:
        return "" if self._lists_tools or self._lists_a_request else super().caption()

    def prepare(self) -> None:
        super().prepare()
        self.menu.pinned = 0
        if self._lists_tools:
            self.menu.title = _TOOLS
        if self.focus.choosing and self.focus.group:
            self.menu.title = _("A group of {count}", count=len(self.focus.group))
            self.menu.preface = names(self.focus.group)
        if self.focus.story_pages and self.view.world.requests and not self.view.questions:
            self.menu.title = _("A request is waiting")
        if self._lists_a_request:
            self.menu.title = _("A request")
            self.menu.pinned = 2  # Yes and No
            self.menu.preface = rulings.describe_request(self.view, self.view.world.requests[0])

    def menu_extras(self) -> list[Row]:
        seat = Row("seat", _("Play it, with the app as the GM"), partial(self.change_seat, False))
        seats = [] if self.session.hosted else [seat]
        return [*super().menu_extras(), *seats, file_picker.row(self.page, self.session)]

    def key_enabled(self, key: keys.Key) -> bool | None:
        if key is own.GM_ATTACK:
            return super().key_enabled(own.ATTACK)
        if key is own.TOOLS:
            return self.focus.choosing and not self.focus.group
        if key is own.NPC:
            asked = self.view.world.requests  # then the key means "no", as the list says
            return self.focus.free_to_act and flow.npc_has_the_turn(self.view) and not asked
        if key in (own.DAMAGE, own.CARRY):
            group = key is own.DAMAGE and self.focus.group  # only one is moved at a time
            return self.focus.free_to_act and bool(self.focus.under_the_cursor() or group)
        if key in (own.ADD, own.BATTLE, own.CHECK):
            return not self.view.phase.over
        return super().key_enabled(key)

    async def action_yes(self) -> None:
        await (self.do(rulings.Yes()) if self.view.world.requests else self.page.action_redo())

    async def action_npc(self) -> None:
        await self.do(rulings.No() if self.view.world.requests else flow.PlayNpc())

    async def action_npcs(self) -> None:
        await self.do(flow.PlaySide())

    async def action_check(self) -> None:
        request = next(iter(self.view.world.requests), None)
        if request and request.what == "roll":
            about = rulings.describe_request(self.view, request)
            await self.ask.ask_words(_("Name the difficulty"), about, "difficulty")
        elif request and not self.focus.group:
            await self.ask.check([self.view.world[request.who]])
        else:
            await self.ask.check(self.group)

    async def action_party_check(self) -> None:
        await self.ask.check(
            [one for one in self.view.world.party if one.hp] or self.view.world.heroes
        )

    async def action_level(self) -> None:
        await self.ask.level()

    def action_mark(self) -> None:
        marked, who = self.focus.marked, self.subject.id
        self._regroup(
            tuple(one for one in marked if one != who) if who in marked else (*marked, who)
        )

    def action_mark_party(self) -> None:
        self._regroup(tuple(one.id for one in self.view.world.party))

    def _regroup(self, marked: tuple[int, ...]) -> None:
        self.focus.marked = marked
        self.focus.rewind_list()

    async def action_back(self) -> None:
        if self.focus.group and not self.focus.aiming:
            self._regroup(())
        else:
            await super().action_back()

    async def action_battle(self) -> None:
        await self.ask.battle()

    async def action_add(self) -> None:
        await self.ask.add(self.focus.cursor)

    async def action_damage(self) -> None:
        await self.ask.damage(self.group)

    async def action_heal(self) -> None:
        await self.ask.heal(self.group)

    async def action_effect(self) -> None:
        await self.ask.effect(self.group)

    async def action_give(self) -> None:
        await self.ask.grant(self.group)

    async def action_assign(self) -> None:
        await self.ask.assign(self.group)

    def action_carry(self) -> None:
        self.ask.carry(self.subject)

    async def action_hide(self) -> None:
        first, *others = self.group
        verb = creatures.Reveal if first.hidden else creatures.Hide
        await self.do(verb(first.id, more=tuple(one.id for one in others)))

    async def action_remove(self) -> None:
        if self.focus.group or self.focus.under_the_cursor():
            first, *others = (one.id for one in self.group)
            await self.do(creatures.Remove(first, more=tuple(others)))

    async def action_say(self) -> None:
        await self.commands.speak_as(self.subject)

    def may_whisper(self) -> bool:
        return True

    async def action_whisper(self) -> None:
        heroes = self.view.world.heroes
        rows = [Row(one.id, one.label, partial(self.ask.whisper, one)) for one in heroes]
        await choose_one(self.page, _("Whisper"), rows)

    async def action_narrate(self) -> None:
        await self.ask.narrate()

    async def action_sheet(self) -> None:
        await self.ask.card(self.subject)

    async def action_new_location(self) -> None:
        await self.ask.new_location()

    async def action_editor(self) -> None:
        await self.page.attempt(self.ask.edit_the_adventure)

    async def action_peek(self) -> None:
        await self.page.open(PlayScreen(self.session.for_seat(PARTY), PLAYERS_VIEW))
