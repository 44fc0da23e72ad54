"""The GM's table: everything in view, and a key for whatever a GM does often."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.gm import creatures, rulings
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.world import Creature
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor.importing import file_picker
from dungeons_tui.ui.games.dmd import choices, creature_info
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.gm import choices as gm_choices
from dungeons_tui.ui.games.dmd.gm.dialogs import GmDialogs
from dungeons_tui.ui.games.dmd.map import tokens
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.navigation import MAP_KEYS
from dungeons_tui.ui.games.dmd.screen import LAST_KEYS, LEGEND, DmdScreen
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows


class GmScreen(DmdScreen):
    KEYS = (
        *MAP_KEYS, own.NPC, own.END, own.ADD, own.BATTLE, keys.MENU, keys.UNDO, own.DAMAGE,
        own.CHECK, own.CARRY, own.PEEK, own.NPCS, own.YES, own.REDO, own.HEAL, own.EFFECT, own.HIDE,
        own.REMOVE, own.GRANT, own.ASSIGN, own.SPEAK, own.NARRATE, own.POWERS, own.INVENTORY,
        *LAST_KEYS,
    )  # fmt: skip
    WALKS = False
    HEADING = _("The GM's table")
    ABOUT = join(
        (
            _(
                "The arrows move a cursor, and Enter does the highlighted thing for whoever is "
                "selected or has the turn. The keys for a creature work on the one under the "
                "cursor. Dim cells are out of the party's sight, hidden creatures are marked * "
                "in the order, and § is a note."
            ),
            LEGEND,
        ),
        " ",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ask = GmDialogs(self)
        self._had_action = False  # whether the main action was unspent at the last change

    @property
    def subject(self) -> Creature:
        return self.under_the_cursor() or self.actor

    def reset_cursor(self, anew: bool) -> None:
        view, one = self.view, self.actor
        if not has_grid(view, self.place):
            self.cursor = None
        elif view.world.fighting and (anew or self._had_action != view.world.fight.action):
            self.cursor = self.cursor or one.at
            super().reset_cursor(anew)
            self.cursor = one.at if anew and not one.hero else self.cursor
        elif anew or self.cursor is None:
            there = [o for o in (one, *view.world.party) if o.place == self.place]
            self.cursor = there[0].at if there else view.content.location(self.place).entrance
        self._had_action, self.in_list = view.world.fight.action, False

    def _requests(self) -> list[Row]:
        shortcuts: dict[type, str] = {rulings.Yes: "y", rulings.No: "n"}
        rows = []
        for action in rulings.replies(self.view):
            if not isinstance(action, rulings.AskCheck):
                row = self.row(self.offer(action))
                rows.append(evolve(row, value=[(shortcuts.get(type(action), ""), "quiet")]))
        if rows and self.view.world.requests[0].what in ("try", "roll"):
            rows.append(choices.keyed(own.CHECK, _("A check…"), self.action_check))
        return rows

    def choices(self) -> Rows:
        if self.aiming:
            return super().choices()
        acting = flow.npc_has_the_turn(self.view) and self.cursor == self.actor.at
        npc = [self.row(self.offer(flow.PlayNpc()))] if acting else []
        return [*self._requests(), *npc, *super().choices()]

    def cell_rows(self) -> list[Row]:
        one, rows = self.under_the_cursor(), super().cell_rows()
        if one and one.id != self.actor.id and not self.view.world.fighting:
            rows.insert(
                0, Row("select", _("Select: {name}", name=one.label), partial(self.select, one))
            )
        fight = self.view.world.fight
        if one and one.id == fight.turn and not fight.action:  # as for a player, Enter ends it
            rows.append(choices.end_row(self, one))
        return rows + gm_choices.for_the_cell(self, one)

    def general_rows(self) -> list[Row]:
        fighting = self.view.world.fighting
        playing = self.can_play(self.actor) and (self.actor.hero or fighting)
        its_own, gms = super().general_rows() if playing else [], gm_choices.general(self)
        return [*gm_choices.first(self), *its_own, *gms] if fighting else [*gms, *its_own]

    def select(self, one: Creature) -> None:
        self.session.selected = one.id

    def prepare(self) -> None:
        super().prepare()
        if self.free_to_act and self.view.world.requests and not self.aiming:
            self.menu.title, self.menu.caption = _("A request"), ""
            self.menu.preface = rulings.describe_request(self.view, self.view.world.requests[0])

    def extra_lines(self, width: int) -> list[Line]:
        say, notes = self.app.say, tokens.notes_of(self.view, self.place)
        if one := self.under_the_cursor():
            return prose(
                say(creature_info.one_line_summary(self.view, one)), width, "gold"
            ) + creature_info.stats(self.app, self.view, one, width)
        here = tokens.described(self.view, self.place, self.cursor) if self.cursor else ()
        general = (prose("§ " + say(n.text), width, "magic", 2) for n in notes if n.at == NOWHERE)
        return prose(say(join(here)), width, "gold") + [line for note in general for line in note]

    def menu_extras(self) -> list[Row]:
        seat = Row("seat", _("Play it"), partial(self.change_seat, False))
        return [*super().menu_extras(), seat, file_picker.row(self, self.session)]

    def key_enabled(self, key: keys.Key) -> bool:
        if key is own.NPC:
            asked = self.view.world.requests  # then the key means "no", as the list says
            return self.free_to_act and flow.npc_has_the_turn(self.view) and not asked
        if key in (own.DAMAGE, own.CARRY):
            return self.free_to_act and self.under_the_cursor() is not None
        return (
            not self.view.phase.over
            if key in (own.ADD, own.BATTLE, own.CHECK)
            else super().key_enabled(key)
        )

    async def action_yes(self) -> None:
        await (self.do(rulings.Yes()) if self.view.world.requests else self.action_redo())

    async def action_npc(self) -> None:
        await self.do(rulings.No() if self.view.world.requests else flow.PlayNpc())

    async def action_npcs(self) -> None:
        await self.do(flow.PlaySide())

    async def action_check(self) -> None:
        request = next(iter(self.view.world.requests), None)
        if request and request.what == "roll":
            await self.ask_words(
                _("Name the difficulty"),
                rulings.describe_request(self.view, request),
                ("difficulty",),
            )
        else:
            await self.ask.check(self.view.world[request.who] if request else self.subject)

    async def action_battle(self) -> None:
        await self.ask.battle()

    async def action_add(self) -> None:
        await self.ask.add(self.cursor)

    async def action_damage(self) -> None:
        await self.ask.damage(self.subject)

    async def action_heal(self) -> None:
        await self.ask.heal(self.subject)

    async def action_effect(self) -> None:
        await self.ask.effect(self.subject)

    async def action_grant(self) -> None:
        await self.ask.grant(self.subject)

    async def action_assign(self) -> None:
        await self.ask.assign(self.subject)

    def carry(self, one: Creature) -> None:
        if self.free_to_act and has_grid(self.view, self.place):
            self.aim(Aim(creatures.Put(one.id).label(self.view), partial(creatures.Put, one.id)))

    def action_carry(self) -> None:
        self.carry(self.subject)

    async def action_hide(self) -> None:
        await self.do(
            (creatures.Reveal if self.subject.hidden else creatures.Hide)(self.subject.id)
        )

    async def action_remove(self) -> None:
        if one := self.under_the_cursor():
            await self.do(creatures.Remove(one.id))

    async def action_say(self) -> None:
        await self.speak_as(self.subject)

    async def action_narrate(self) -> None:
        await self.ask_text(_("Narrate"), _("Everybody reads this:"), "narrate")

    async def action_sheet(self) -> None:
        await self.ask.card(self.subject)

    async def action_peek(self) -> None:
        await self.open(PlayersView(self.session.for_seat(PARTY)))


class PlayersView(DmdScreen):
    """The players' screen, to look at and not to touch."""

    KEYS = (keys.BACK, evolve(own.PEEK, hint=""), keys.CHOOSE, keys.MAP_LOG)
    HEADING = _("What the players see")
    ABOUT = _("The map, the order and the log as the party has them.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.in_list = True

    def banner(self) -> tuple[Text, Text]:
        return self.HEADING, ""

    def refresh_sides(self) -> None:
        """No story is told twice."""

    def reset_cursor(self, anew: bool) -> None:
        """There is no cursor here."""

    def answers(self) -> Rows:
        return [Row("back", _("Back to the GM's table"), self.close, about=self.ABOUT)]

    async def action_back(self) -> None:
        self.close()

    def action_peek(self) -> None:
        self.close()
