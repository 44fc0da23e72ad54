"""The GM's rows in the list, so that the arrows reach everything that a key or a command does."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.gm import creatures, locations, narration, overrides
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.world import Creature, key_of
from dungeons_tui.ui.editor.importing import file_picker
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.choices import keyed, submenu
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.ui.games.dmd.gm.screen import GmTable


def _plain(table: GmTable, action: Action, label: Text = "") -> Row:
    return table.row(table.offer(action), label or getattr(action, "title", ""))


def for_a_creature(table: GmTable, one: Creature) -> list[Row]:
    ask, who = table.ask, f"#{one.id}"
    toggles: list[Action] = [
        (creatures.Involve if one.bystander else creatures.Bench)(one.id),
        overrides.Cure(one.id),
        overrides.Promote(one.id) if one.hero else creatures.Disclose(one.id),
        overrides.Kill(one.id),
    ]
    hide = (creatures.Reveal if one.hidden else creatures.Hide)(one.id)
    order = partial(
        table.ask_words, one.label, _("Its place within its side:"), ("order", who), "1"
    )
    whisper = partial(table.ask_text, one.label, _("Only this player reads it:"), "whisper", who)
    rows = [
        keyed(own.DAMAGE, _("Damage"), partial(ask.damage, one)),
        keyed(own.HEAL, _("Heal"), partial(ask.heal, one)),
        keyed(own.CHECK, _("Ask for a check"), partial(ask.check, one)),
        keyed(own.EFFECT, _("Apply an effect"), partial(ask.effect, one)),
        keyed(own.CARRY, _("Move"), partial(table.carry, one)),
        keyed(own.GRANT, _("Give"), partial(ask.grant, one)),
        keyed(own.ASSIGN, _("Set a value"), partial(ask.assign, one)),
        keyed(own.SPEAK, _("Speak as it"), partial(table.speak_as, one)),
        Row("sheet", _("Its sheet"), partial(ask.card, one)),
        *([Row("whisper", _("Whisper"), whisper)] if one.hero else []),
        *([Row("order", flow.Reorder.title, order)] if table.view.world.fighting else []),
        *(_plain(table, action) for action in toggles),
    ]
    for key, action in (
        () if one.hero else ((own.HIDE, hide), (own.REMOVE, creatures.Remove(one.id)))
    ):
        rows.append(evolve(_plain(table, action), key=key, value=[]))
    return [evolve(row, about="") for row in rows]


def _area(table: GmTable, verb: type[locations.Unfog]) -> Row:
    corner = table.cursor or (0, 0)
    aim = Aim(verb.title, partial(verb, corner))
    return Row(
        verb,
        verb.title,
        partial(table.aim, aim),
        about=_("From this cell to one that you point at."),
    )


def _cell_menu(table: GmTable) -> list[Row]:
    assert table.cursor is not None
    at = table.cursor
    pin = partial(table.ask_text, _("A private note"), key_of(at), "pin", key_of(at))
    return [
        keyed(own.ADD, _("Add creatures"), table.action_add),
        Row("item", locations.Place.title, partial(table.ask.place, at)),
        Row("paint", locations.Paint.title, partial(table.ask.paint, at)),
        *(_area(table, verb) for verb in (locations.Unfog, locations.Fog, locations.Sight)),
        Row("pin", _("A private note"), pin),
    ]


def for_the_cell(table: GmTable, one: Creature | None) -> list[Row]:
    cell = submenu(table, "cell", _("This cell…"), partial(_cell_menu, table))
    if one is None:
        return [cell]
    return [
        submenu(table, "creature", join((one.label, "…"), ""), partial(for_a_creature, table, one)),
        cell,
    ]


def first(table: GmTable) -> list[Row]:
    if not flow.npc_has_the_turn(table.view):
        return []
    return [evolve(_plain(table, flow.PlaySide()), value=[("N", "quiet")])]


def _creatures(table: GmTable) -> list[Row]:
    world = table.view.world
    there = (one for one in world.creatures if one.hero or one.place == table.place)
    return [submenu(table, str(o.id), o.label, partial(for_a_creature, table, o)) for o in there]


def _story(table: GmTable) -> list[Row]:
    ask, view = table.ask, table.view
    hero = _("A name and a calling, such as “Mira:mage”:")
    rows = [
        Row("table", locations.LookAt.title, partial(ask.location, locations.LookAt)),
        Row("send", creatures.Send.title, partial(ask.location, creatures.Send)),
        Row("scene", narration.Stage.title, ask.scene),
        Row(
            "recruit",
            creatures.Recruit.title,
            partial(table.ask_text, creatures.Recruit.title, hero, "recruit"),
        ),
        _plain(table, narration.Finish("victory"), _("End the adventure in victory")),
        _plain(table, narration.Finish("defeat"), _("End the adventure in defeat")),
    ]
    if has_grid(view, table.place):
        rows[3:3] = [_plain(table, locations.Unfog(), _("Lift the fog from the whole map"))]
    return rows


def general(table: GmTable) -> list[Row]:
    fighting = table.view.world.fighting
    secret = partial(table.ask_words, _("A secret roll"), _("The dice:"), ("secret",), "d20")
    return [
        keyed(
            own.BATTLE,
            _("End the battle") if fighting else _("Start a battle"),
            table.action_battle,
        ),
        keyed(own.ADD, _("Add creatures"), table.action_add),
        submenu(table, "creatures", _("Creatures…"), partial(_creatures, table)),
        keyed(own.NARRATE, _("Narrate"), table.action_narrate),
        Row("secret", _("A secret roll"), secret),
        Row("notes", _("Private notes"), table.ask.notes),
        keyed(own.PEEK, _("What the players see"), table.action_peek),
        submenu(table, "story", _("Locations and story…"), partial(_story, table)),
        file_picker.row(table, table.sitting),
    ]
