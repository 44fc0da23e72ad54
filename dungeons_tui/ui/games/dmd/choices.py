"""Lists beside the map what the acting creature can do, the likeliest first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import attacks, end_turn, flow, turns
from dungeons_tui.games.dmd.combat.changing_sides import Betray, Surrender
from dungeons_tui.games.dmd.gm.checks import Respond, describe_check
from dungeons_tui.games.dmd.items import crafting, shop
from dungeons_tui.games.dmd.map import movement
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, has_no_gm, key_of
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.phases.endings import Retire
from dungeons_tui.games.dmd.rules import resting
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, is_hostile, uses_left
from dungeons_tui.games.dmd.rules.recharge import rounds_left
from dungeons_tui.games.dmd.rules.searching import Search, Study
from dungeons_tui.games.dmd.rules.stealing import Steal
from dungeons_tui.games.dmd.story.examining import Examine
from dungeons_tui.games.dmd.story.requests import is_worth_trying
from dungeons_tui.games.dmd.story.talking import Talk
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.commands import Commands
from dungeons_tui.ui.games.dmd.level_up import with_a_choice
from dungeons_tui.ui.games.dmd.map import aiming
from dungeons_tui.ui.games.dmd.prompts import relabelled
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Callback, Row

_BEHIND: dict[str, Text] = {
    "craft": _("Make something from what the party carries. Only during a rest."),
    "sly": _("Learn what somebody carries, pick a pocket, or start a fight."),
    "more-in-battle": _("Speak, try something, search, surrender or change sides."),
    "more": _("Leave without the others, or end the adventure."),
    "creature": _("All that the GM can do to it, with the keys."),
    "creatures": _("Everybody who is here, and all that the GM can do to them."),
    "party": _("Damage, checks, gifts, handouts and levels for every hero at once."),
    "cell": _("Creatures, items, terrain, fog and notes."),
    "story": _("Other locations and adventures, the editor, scenes, new heroes and the ending."),
}
# The verbs that the list, the map, the inventory or the shop has a place for. Others go to “More…”.
_PLACED = frozenset((
    "attack", "engage", "hurl", "shove", "betray", "surrender", "end-turn", "start-battle",
    "give-up", "craft", "swap", "wear", "take", "loot", "buy", "sell", "unlock", "move", "explore",
    "travel", "dash", "stand", "flee", "retire", "cast", "use", "rest", "steal", "study", "search",
    "examine", "talk", "play-npc", "play-side", "peace", "yes", "no", "stolen", "ask-check",
    "respond", "learn", "gather",
))  # fmt: skip


def keyed(key: Key, label: Text, callback: Callback, about: Text = "") -> Row:
    return Row(key, label, callback, about=about or key.help)


def with_key(commands: Commands, action: Action, key: Key) -> Row:
    """Return an action's row, with the key that takes it at its right."""
    name = commands.page.app.say(key.name)
    return evolve(commands.row_of(action), value=[(name, "quiet")])


def submenu(commands: Commands, key: str, label: Text, rows: Callable[[], Sequence[Row]]) -> Row:
    return Row(
        key, label, lambda: commands.page.open(Pick(label, rows())), about=_BEHIND.get(key, "")
    )


def _other_rows(commands: Commands) -> list[Row]:
    """Return a row for each offer that has no place of its own in the list or on the map."""
    rest = (offer for offer in commands.session.now.offers if offer.action.kind not in _PLACED)
    return [commands.row(offer, offer.title) for offer in rest if offer.refusal is None]


def power_row(commands: Commands, one: Creature, bare: AimedPower) -> Row:
    view, power = commands.view, bare.power(commands.view)
    refusal = bare.unpaid(view, one)
    if view.world.fighting:
        refusal = refusal or turns.cost_refusal(view, one, bare.cost(view) or "cast")
    elif is_hostile(view.content.book, power):
        refusal = _("Start a battle first.")
    price: Line = [(f"×{one.pack.count(bare.what)}", "quiet")]
    if isinstance(bare, Cast):
        price = [(f"{uses_left(one, power)}/{power.uses}" if power.uses else "", "quiet")]
        price += [(f"…{rounds}", "quiet")] if (rounds := rounds_left(one, power)) else []
        price += [(f"◆{power.level}" if power.level else "", "magic")]
    use = partial(commands.use, bare)
    return Row(bare, bare.label(view), use, price, bare.explain(view), refusal)


def power_rows(commands: Commands, one: Creature) -> list[Row]:
    return [power_row(commands, one, bare) for bare in offers.usable(commands.view, one)]


def _aimed_row(
    commands: Commands, one: Creature, label: Text, verb: type[attacks.Assault | Steal]
) -> Row:
    view = commands.view
    foes = offers.foes_of(view, one)
    sample: Act = verb(one.id, foes[0].id if foes else one.id)
    refusal = turns.cost_refusal(view, one, sample.costs or "attack")
    aim = partial(commands.focus.aim, aiming.at_foes(view, one, label, verb))
    return Row(verb, label, aim, about=sample.explain(view), refusal=refusal)


def _talk_rows(commands: Commands, one: Creature) -> list[Row]:
    about = _("Anything at all, in your own words. The GM answers yes or no, or asks for a check.")
    if has_no_gm(commands.view):
        about = _("Something can be done here. Say what, and a check decides.")
    attempt = [keyed(own.TRY, _("I try to…"), commands.attempt, about)]
    return [
        *(attempt if is_worth_trying(commands.view, one) else []),
        keyed(own.NOTEBOOK, _("Notebook"), commands.open_notebook),
        keyed(own.SAY, _("Say something"), partial(commands.speak_as, one)),
    ]


def asked_rows(commands: Commands) -> list[Row]:
    """Return a row for the oldest check that the GM has asked of this seat, if there is one."""
    view = commands.view
    if view.seat.role == "gm" or not view.world.asked:
        return []
    check = view.world.asked[0]
    row, roll = commands.row_of(Respond(check.who)), partial(commands.respond, check)
    return [evolve(row, choose=roll, about=describe_check(view, check), refusal=None)]


def level_up_rows(commands: Commands) -> list[Row]:
    """Return the way to the level-up screen, while one of the seat's heroes has a choice."""
    if not (heroes := with_a_choice(commands.view)):
        return []
    about = _("A spell, ability or trait to choose: {names}.", names=join(o.label for o in heroes))
    return [Row("level-up", _("Level up…"), commands.open_level_up, [("•", "gold")], about)]


def end_row(commands: Commands, one: Creature) -> Row:
    return with_key(commands, end_turn.EndTurn(one.id), own.END)


def in_battle(commands: Commands, one: Creature) -> Iterator[Row]:
    view, fight = commands.view, commands.view.world.fight
    end = end_row(commands, one)
    powers = power_rows(commands, one)
    yield from commands.rows_of([movement.Stand(one.id)] if one.prone else [])
    if not fight.action:
        yield end
        yield from (row for row in powers if row.refusal is None)
    for foe in offers.foes_of(view, one)[:1] if fight.action else ():
        aim = aiming.at_foes(view, one, _("Attack"), partial(aiming.attack_on, view))
        about = attacks.Attack(one.id, foe.id).explain(view)
        yield Row("attack", _("Attack…"), partial(commands.focus.aim, aim), about=about)
    yield from (row for row in powers if fight.action or row.refusal is not None)
    yield from commands.rows_of([movement.Dash(one.id)])
    yield from [end] if fight.action else []
    yield _aimed_row(commands, one, _("Throw…"), attacks.Hurl)
    yield _aimed_row(commands, one, _("Shove…"), attacks.Shove)
    yield _aimed_row(commands, one, _("Steal…"), Steal)
    yield keyed(own.INVENTORY, _("Inventory"), commands.open_inventory)
    yield from level_up_rows(commands)
    yield from commands.rows_of([movement.Flee(one.id)])
    rare = [Search(one.id), Surrender(one.id), Betray(one.id), flow.GiveUp()]
    yield submenu(
        commands,
        "more-in-battle",
        _("More…"),
        lambda: _talk_rows(commands, one) + commands.rows_of(rare) + _other_rows(commands),
    )


def while_waiting(commands: Commands, log: Callback, sheet: Callback) -> list[Row]:
    """Return the rows for a watcher, and for a player while somebody else has the turn."""
    speaker, chat = commands.focus.speaker, keyed(keys.CHAT, _("Chat"), commands.page.action_chat)
    return [
        *([chat] if commands.session.hosted else []),
        keyed(keys.LOG, _("Full log"), log),
        keyed(keys.SHEET, _("Hero sheet"), sheet),
        *(_talk_rows(commands, speaker) if speaker.id in commands.view.seat.heroes else []),
    ]


def _is_news(commands: Commands, errand: Action) -> bool:
    fresh = commands.view.content.fresh
    if isinstance(errand, Talk):
        return f"#{errand.whom}" in fresh
    return errand.thing in fresh if isinstance(errand, Examine) else True


def _stealth_rows(commands: Commands, one: Creature, npcs: list[Creature]) -> list[Row]:
    actions: list[Action] = []
    for other in npcs:
        actions += (Study(one.id, other.id), *offers.thefts(one, other))
        actions.append(flow.StartBattle(whom=other.id))
    return commands.rows_of(actions)


def in_free_play(commands: Commands, one: Creature, powers: Callback) -> Iterator[Row]:
    view = commands.view
    errands = [(_is_news(commands, errand), errand) for errand in offers.nearby_actions(view, one)]
    npcs = [other for other in offers.around(view, one) if other.hp and not other.hero]
    if view.seat.role != "gm" and any(other.side == "enemies" for other in npcs):
        yield from commands.rows_of([flow.StartBattle()])
    yield from commands.rows_of([movement.Stand(one.id)] if one.prone else [])
    for row in commands.rows_of(offers.gathering(view, one)):
        yield evolve(row, value=[("•", "gold")])
    yield from level_up_rows(commands)
    if view.world.resting:
        recipes = [commands.offer(crafting.Craft(one.id, key)) for key in view.content.book.recipes]
        recipes.sort(key=lambda offer: offer.refusal is not None)
        yield submenu(commands, "craft", _("Craft…"), lambda: [commands.row(o) for o in recipes])
    for row in commands.rows_of([errand for news, errand in errands if news]):
        yield evolve(row, key=("new", row.key), value=[("•", "gold")])
    if shop.merchants(view, one.place):
        yield keyed(own.SHOP, _("Trade"), commands.open_shop, _("Buy, and sell at half the price."))
    if has_grid(view, one.place) and view.seat.role != "gm":
        yield with_key(commands, movement.Explore(one.id), own.EXPLORE)
    yield from commands.rows_of(offers.exits(view, one))
    yield from commands.rows_of([resting.Rest(), Search(one.id)])
    yield from commands.rows_of([errand for news, errand in errands if not news])
    yield keyed(own.POWERS, own.POWERS.help, powers)
    yield keyed(own.INVENTORY, _("Inventory"), commands.open_inventory)
    if npcs:
        sly = partial(_stealth_rows, commands, one, npcs)
        yield submenu(commands, "sly", _("Size up, steal, attack…"), sly)
    yield from _talk_rows(commands, one)
    rare = [*(movement.Travel(one.id, way.to, True) for way in offers.exits(view, one)), Retire()]
    yield submenu(
        commands, "more", _("More…"), lambda: commands.rows_of(rare) + _other_rows(commands)
    )


def nearer_rows(commands: Commands, one: Creature, cell: Cell) -> list[Row]:
    """Return a row that goes part of the way to what is out of this turn's reach."""
    if (move := aiming.nearer(commands.view, one, cell)) is None or move.to == cell:
        return []
    return [commands.row_of(move, _("Go nearer: {cell}", cell=key_of(move.to)))]


def for_the_cell(commands: Commands, actions: Iterator[Action]) -> list[Row]:
    rows = commands.rows_of(actions)
    leads = any(isinstance(row.key, movement.Lead) for row in rows)
    return [
        relabelled(row, lambda label: join((label, _("alone"))))
        if leads and type(row.key) is movement.Move
        else row
        for row in rows
    ]
