"""These actions run a battle: they start it, play the NPCs, change the order and end it."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.ai import npc_tactics
from dungeons_tui.games.dmd.combat import aftermath, setup, turns
from dungeons_tui.games.dmd.gm import hazards
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report, update_fog
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.enums import Side
from dungeons_tui.games.dmd.model.world import (
    Play,
    PlayOrView,
    Request,
    View,
    World,
    as_gm,
    has_no_gm,
)
from dungeons_tui.games.dmd.rules.actions import NOT_TO_A_HERO, OnCreature, absent_refusal
from dungeons_tui.games.dmd.story import requests, scenes, triggers
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_EFFORT = 6000  # of one action, in NPCs' turns times the cost of each, which grows with the crowd


@frozen
class StartBattle(Action):
    """This starts a battle. A named target becomes an enemy; the GM may pick the map."""

    verb = Localized("battle", "битва")
    first: Side = arg(arguments.SIDE, "allies", skippable=True)
    whom: int = arg(arguments.WHOM, 0, skippable=True)
    field: str = arg(arguments.PLACE, "", skippable=True)

    def place(self, now: PlayOrView) -> str:
        return now.world[self.whom].place if self.whom else now.world.stage

    def actors(self, view: View) -> tuple[int, ...]:
        return view.seat.heroes[:1]  # any one character may start it for the whole party

    def label(self, view: View) -> Text:
        if self.whom:
            return _("Attack: {name}", name=view.world.label(self.whom))
        return _("Start a battle") if self.first == "allies" else _("The enemies attack")

    def explain(self, view: View) -> Text:
        if requests.must_ask(view, "battle"):
            return requests.GM_IS_ASKED
        return _("The side that starts a battle acts first.")

    def caution(self, view: View) -> Text | None:
        if self.whom and view.world[self.whom].side == "allies":
            return _("{name} means you no harm.", name=view.world.label(self.whom))
        return None

    def refusal(self, view: View) -> Text | None:
        world, is_gm = view.world, view.seat.role == "gm"
        if not is_gm and (self.field or self.first != "allies"):
            return GM_ONLY
        if self.field and (has_grid(view, self.place(view)) or not has_grid(view, self.field)):
            return _("A map is chosen only for a side view, and it must be a top view.")
        if not any(setup.will_fight(one) for one in world.party):
            return _("No hero is fit to fight.")
        if target := world.find(self.whom):
            if target.hero:
                return NOT_TO_A_HERO
            return None if target.up else absent_refusal(target)
        there = (one for one in world.inside(world.stage) if not one.hero)
        if any(one.side == "enemies" and setup.will_fight(one) for one in there):
            return None
        return _("There is no enemy here.")

    def run(self, play: Play) -> None:
        place = self.place(play.game.view(play.state(), play.seat))
        if requests.must_ask(play, "battle"):
            hero = next(filter(None, map(play.world.find, play.seat.heroes)), play.world.leader)
            requests.ask_leave(play, Request("battle", hero.id, whom=self.whom, place=hero.place))
            return
        if self.whom:
            target = play.world[self.whom]
            for one in [target, *scenes.tagged(play.world, (target.tag,))]:
                play.world = play.world.put(one.joined_to_side("enemies"))
        play.then(setup.Begin(self.first, place, self.field))


def npc_has_the_turn(now: PlayOrView) -> bool:
    one = now.world.find(now.world.fight.turn)
    return now.world.fighting and not (one and one.hero)


def takes_a_break(world: World) -> bool:
    """Says whether NPCs who act by themselves wait to be asked again before this turn.

    A great battle goes on a few turns at a time, so that nobody at the table waits long for it.
    """
    standing = [one.id for one in turns.turn_order(world) if one.hp and not one.fled]
    turns_at_once = max(1, _EFFORT // (len(world.creatures) // 3 + 2 * len(standing)))
    if len(standing) <= turns_at_once or world.fight.turn not in standing:
        return False
    return standing.index(world.fight.turn) % turns_at_once == 0


@frozen
class NpcsAct(Step):
    """This takes one decision of an NPC, and repeats while its turn, or its side's, goes on."""

    who: int
    round: int
    side: Side | None = None

    def run(self, play: Play) -> None:
        world, fight = play.world, play.world.fight
        one = world.find(fight.turn)
        if not one or one.hero or fight.round != self.round or turns.outcome(world):
            return
        if hazards.due(fight):
            return
        if one.id == self.who or (one.side == self.side and not takes_a_break(world)):
            update_fog(play)
            play.then(npc_tactics.decide(as_gm(play), one.id) if one.up else PassTurn(), self)


@frozen
class PassTurn(Step):
    def run(self, play: Play) -> None:
        turns.pass_turn(play)


@frozen
class PlayNpc(GmAction):
    verb = Localized("npc", "нпс")
    title = _("Let it take its turn")
    explanation = _("The app moves it and picks its action.")
    any_time = False

    def refusal(self, view: View) -> Text | None:
        return None if npc_has_the_turn(view) else _("It is a hero's turn.")

    def run(self, play: Play) -> None:
        play.then(NpcsAct(play.world.fight.turn, play.world.fight.round))


@frozen
class PlaySide(Action):
    """The app plays a side's NPCs. The GM may ask for it or, with no GM, the party."""

    verb = Localized("npcs", "все-нпс")
    title = _("Let the NPCs act")
    explanation = _("This side's NPCs take their turns, until a hero's turn or the other side's.")

    def refusal(self, view: View) -> Text | None:
        if view.seat.role == "player":
            return GM_ONLY
        return None if npc_has_the_turn(view) else _("It is a hero's turn.")

    def run(self, play: Play) -> None:
        fight = play.world.fight
        play.then(NpcsAct(fight.turn, fight.round, play.world[fight.turn].side))


@frozen
class Reorder(OnCreature):
    verb = Localized("order", "очередь")
    title = _("Change its place in the order")
    any_time = False
    position: int = arg(Amount(_("POSITION"), 1))  # within its side

    def refusal(self, view: View) -> Text | None:
        if self.who in view.world.fight.order:
            return None
        return _("{name} is not in the battle.", name=view.world.label(self.who))

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        others = [other for other in turns.turn_order(play.world) if other.id != one.id]
        side = [other.id for other in others if other.side == one.side]
        side.insert(self.position - 1, one.id)
        order = (*side, *(other.id for other in others if other.side != one.side))
        play.world = play.world.with_fight(evolve(play.world.fight, order=order))
        report(play, Note("reorders"), one)


@frozen
class Peace(GmAction):
    verb = Localized("peace", "мир")
    title = _("End the battle")
    any_time = False

    def run(self, play: Play) -> None:
        resolve_battle_end(play, "peace")


@frozen
class GiveUp(Action):
    verb = Localized("give-up", "капитуляция")
    title = _("Give the battle up")
    explanation = _("It counts as a defeat, which may end the adventure.")

    def caution(self, view: View) -> Text | None:
        return self.explain(view)

    def run(self, play: Play) -> None:
        resolve_battle_end(play, "lost")


def resolve_battle_end(play: Play, outcome: turns.Outcome) -> None:
    """Ends the battle. The adventure says what follows, or else the GM or the defaults."""
    fight = play.world.fight
    tags = tuple(one.tag for one in turns.turn_order(play.world) if one.tag)
    play.emit(Note(outcome))
    aftermath.end_battle(play)
    place = fight.origin or fight.place
    there = [one for one in play.world.party if one.place == place]
    who = (there or play.world.heroes)[0].id
    if outcome == "won":
        scenes.trigger_scene(play, "victory", who, tags)
    elif outcome == "retreat" and has_no_gm(play) and play.world.came_from:
        placement.arrive(play, placement.party_with_followers(play.world), play.world.came_from)
    elif outcome != "peace" and (outcome == "lost" or has_no_gm(play)):
        if scene := triggers.triggered_scene(play, "defeat", place, tags):
            play.then(scenes.Enact(scene.id, who))
        elif has_no_gm(play):
            scenes.finish(play, "defeat")
