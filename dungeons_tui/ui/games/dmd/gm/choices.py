"""Makes the GM's rows, so that the arrows reach everything that a key or a command does."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.gm import creatures, locations, narration, overrides
from dungeons_tui.games.dmd.gm.checks import AskCheck, Withdraw, describe_check
from dungeons_tui.games.dmd.gm.hazards import AddHazard, Avert
from dungeons_tui.games.dmd.gm.notebook import HandOut
from dungeons_tui.games.dmd.gm.rulings import Allow, Restrict
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.world import Creature, key_of
from dungeons_tui.games.dmd.story.writing import Evening
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.choices import keyed, submenu
from dungeons_tui.ui.games.dmd.gm.dialogs import GmDialogs, Group
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.games.dmd.notebook.writing import NotebookDialogs
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.toolkit.menu import Callback, Row

with on_first_use():
    from dungeons_tui.ui.editor.importing import file_picker
    from dungeons_tui.ui.games.dmd import adventures


def _plain(ask: GmDialogs, action: GmAction, label: Text = "") -> Row:
    return ask.row_of(action, label or action.title)


def _for_one_or_more(ask: GmDialogs, group: Group) -> list[Row]:
    return [
        keyed(own.DAMAGE, _("Damage"), partial(ask.damage, group)),
        keyed(own.HEAL, _("Heal"), partial(ask.heal, group)),
        keyed(own.CHECK, _("Ask for a check"), partial(ask.check, group)),
        keyed(own.EFFECT, _("Apply an effect"), partial(ask.effect, group)),
        keyed(own.GRANT, _("Give"), partial(ask.grant, group)),
        keyed(own.ASSIGN, _("Set a value"), partial(ask.assign, group)),
    ]


def for_a_creature(ask: GmDialogs, one: Creature) -> list[Row]:
    toggles: list[GmAction] = [
        (creatures.Involve if one.bystander else creatures.Bench)(one.id),
        overrides.Cure(one.id),
        overrides.Promote(one.id) if one.hero else creatures.Disclose(one.id),
        overrides.Kill(one.id),
    ]
    hide = (creatures.Reveal if one.hidden else creatures.Hide)(one.id)
    order = ask.asking(one.label, _("Its place within its side:"), "order", f"#{one.id}", value="1")
    rows = [
        *_for_one_or_more(ask, [one]),
        keyed(own.CARRY, _("Move"), partial(ask.carry, one)),
        keyed(own.SPEAK, _("Speak as it"), partial(ask.speak_as, one)),
        keyed(keys.SHEET, _("Its sheet"), partial(ask.card, one)),
        *([Row("whisper", _("Whisper"), partial(ask.whisper, one))] if one.hero else []),
        *([Row("order", flow.Reorder.title, order)] if ask.view.world.fighting else []),
        *(_plain(ask, action) for action in toggles),
    ]
    if not one.hero:
        for key, action in ((own.HIDE, hide), (own.REMOVE, creatures.Remove(one.id))):
            rows.append(evolve(_plain(ask, action), key=key, value=[]))
    return [evolve(row, about="") for row in rows]


def for_a_group(ask: GmDialogs, group: Group) -> list[Row]:
    """Returns what can be done to several creatures at once."""
    first, *others = (one.id for one in group)
    more, heroes = tuple(others), all(one.hero for one in group)
    rows = _for_one_or_more(ask, group)
    verbs: list[type[OnSeveral]] = [overrides.Cure]
    if heroes:
        handout = partial(NotebookDialogs(ask.page).handout, group)
        rows.append(Row("handout", HandOut.title, handout))
        rows.append(Row("roll", AskCheck.title, partial(ask.check, group, at_once=True)))
        verbs.append(overrides.Promote)
    else:
        verbs += (creatures.Hide, creatures.Reveal, creatures.Disclose, creatures.Remove)
    rows += (_plain(ask, verb(first, more=more)) for verb in verbs)
    return [evolve(row, about="") for row in rows]


def anybody(ask: GmDialogs) -> list[Row]:
    """Returns the rows that reach creatures without the cursor."""
    party = ask.view.world.party or ask.view.world.heroes
    return [
        submenu(ask, "party", _("The whole party…"), partial(for_a_group, ask, party)),
        submenu(ask, "creatures", _("Creatures…"), partial(_creatures, ask)),
    ]


def _awaited(ask: GmDialogs) -> list[Row]:
    """Returns a row for the checks that players have still to roll, if there are any."""
    world = ask.view.world
    oldest = {check.who: check for check in reversed(world.asked)}
    rows = []
    for who, check in sorted(oldest.items()):
        name, about = _("Roll for {name}", name=world.label(who)), describe_check(ask.view, check)
        rows.append(Row(who, name, partial(ask.respond, check), about=about))
    if len(by_the_app := [check for check in oldest.values() if not check.real]) > 1:
        rows.insert(0, Row("all", _("Roll for them all"), partial(ask.roll_for_all, by_the_app)))
    label = _("Yet to roll: {names}…", names=join(map(world.label, sorted(oldest))))
    return [submenu(ask, "asked", label, lambda: [*rows, _plain(ask, Withdraw())])] if rows else []


def _hazards(ask: GmDialogs) -> list[Row]:
    if not ask.view.world.fighting:
        return []
    about = _("A falling roof or a rising tide, with a turn of its own.")
    averting = ask.rows_of(Avert(one.name) for one in ask.view.world.fight.hazards)
    return [Row("hazard", AddHazard.title, ask.hazard, about=about), *averting]


def _area(ask: GmDialogs, verb: type[locations.Unfog]) -> Row:
    aim = Aim(verb.title, partial(verb, ask.focus.cursor or (0, 0)))
    about = _("From this cell to one that you point at.")
    return Row(verb, verb.title, partial(ask.focus.aim, aim), about=about)


def _cell_menu(ask: GmDialogs) -> list[Row]:
    assert ask.focus.cursor is not None
    at = ask.focus.cursor
    pin = partial(ask.ask_prose, _("A private note"), key_of(at), "pin", key_of(at))
    return [
        keyed(own.ADD, _("Add creatures"), lambda: ask.add(ask.focus.cursor)),
        Row("item", locations.Place.title, partial(ask.place, at)),
        Row("paint", locations.Paint.title, partial(ask.paint, at)),
        *(_area(ask, verb) for verb in (locations.Unfog, locations.Fog, locations.Sight)),
        Row("pin", _("A private note"), pin),
    ]


def for_the_cell(ask: GmDialogs, one: Creature | None) -> list[Row]:
    cell = submenu(ask, "cell", _("This cell…"), partial(_cell_menu, ask))
    if one is None:
        return [cell]
    return [
        submenu(ask, "creature", join((one.label, "…"), ""), partial(for_a_creature, ask, one)),
        cell,
    ]


def _creatures(ask: GmDialogs) -> list[Row]:
    world = ask.view.world
    there = (one for one in world.creatures if one.hero or one.place == ask.focus.place)
    return [submenu(ask, str(o.id), o.label, partial(for_a_creature, ask, o)) for o in there]


def _story(ask: GmDialogs) -> list[Row]:
    view, allowed = ask.view, ask.view.world.allowed
    hero = _("A name and a calling, such as “Mira:mage”:")
    recruit = partial(ask.ask_text, creatures.Recruit.title, hero, "recruit")
    rows = [
        Row("table", locations.LookAt.title, partial(ask.location, locations.LookAt)),
        Row("send", creatures.Send.title, partial(ask.location, creatures.Send)),
        Row(own.NEW_LOCATION, own.NEW_LOCATION.help, ask.new_location),
        Row(own.EDITOR, own.EDITOR.help, ask.edit_the_adventure),
        Row("adventures", _("Adventures"), lambda: ask.page.open(adventures.Adventures(ask.page))),
        Row("scene", narration.Stage.title, ask.scene),
        Row("recruit", creatures.Recruit.title, recruit),
        *ask.rows_of(
            (Restrict if what in allowed else Allow)(what) for what in ("travel", "battle")
        ),
        ask.row_of(Evening()),
        _plain(ask, narration.Finish("victory"), _("End the adventure in victory")),
        _plain(ask, narration.Finish("defeat"), _("End the adventure in defeat")),
    ]
    if has_grid(view, ask.focus.place):
        rows[3:3] = [_plain(ask, locations.Unfog(), _("Lift the fog from the whole map"))]
    return rows


def general(ask: GmDialogs, peek: Callback) -> list[Row]:
    fighting = ask.view.world.fighting
    secret = ask.asking(_("A secret roll"), _("The dice:"), "secret", value="d20")
    return [
        *_awaited(ask),
        keyed(own.BATTLE, _("End the battle") if fighting else _("Start a battle"), ask.battle),
        keyed(own.ADD, _("Add creatures"), lambda: ask.add(ask.focus.cursor)),
        *anybody(ask),
        keyed(own.NARRATE, _("Narrate"), ask.narrate),
        keyed(own.NOTEBOOK, _("Notebook"), ask.open_notebook),
        *_hazards(ask),
        Row("secret", _("A secret roll"), secret),
        Row("notes", _("Private notes"), ask.notes),
        keyed(own.PEEK, _("What the players see"), peek),
        submenu(ask, "story", _("Locations and story…"), partial(_story, ask)),
        file_picker.row(ask.page, ask.session),
    ]


def behind_the_rows(ask: GmDialogs, one: Creature) -> list[Row]:
    """Returns the tools that the list keeps in submenus, each named so that it stands alone."""
    party = ask.view.world.party or ask.view.world.heroes
    named: tuple[tuple[Text, list[Row]], ...] = (
        (one.label, for_a_creature(ask, one)),
        (_("The whole party"), for_a_group(ask, party)),
    )
    return [
        *_story(ask),
        *(_cell_menu(ask) if ask.focus.cursor else ()),
        *(
            evolve(row, key=(at, row.key), label=join((row.label, whom), ": "))
            for at, (whom, rows) in enumerate(named)
            for row in rows
        ),
    ]
