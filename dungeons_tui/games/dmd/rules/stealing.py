"""A creature steals from another, who may notice."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map.fog import is_seen, report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import (
    COINS,
    Creature,
    Play,
    PlayOrView,
    Request,
    View,
    has_no_gm,
    knows,
)
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import (
    absent_refusal,
    apart_refusal,
)
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.story.requests import ask_gm, has_asked_enough
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note


def stealable(one: Creature) -> list[str]:
    """Lists what can be stolen from a creature: everything but what it holds."""
    return [*dict.fromkeys((*one.pack, *one.worn)), *([COINS] if one.coins else [])]


def loot_name(view: View, thing: str) -> Text:
    return _("the purse") if thing == COINS else view.content.book.name(thing)


def steal_item(play: Play, who: int, whom: int, thing: str = "") -> None:
    """Moves the named thing to the thief or, with none named, a random one."""
    victim, things = play.world[whom], stealable(play.world[whom])
    if not things:
        report(play, Note("empty-pockets"), play.world[who], victim)
        return
    thing = thing or things[play.dice.pick(f"theft {play.state().dice}", len(things))]
    if thing == COINS:
        play.world = play.world.put(evolve(victim, coins=0))
        gains.receive(play, who, (), victim.coins, "steals")
    else:
        play.world = play.world.put(gains.without_item(victim, thing))
        gains.receive(play, who, (thing,), how="steals")
    if play.world[who].hero:
        scenes.trigger_scene(play, "theft", who, (victim.tag,))


@frozen
class Steal(Errand):
    verb = Localized("steal", "украсть")
    explanation = _("A check of Dexterity against the target's Dexterity. A failure is noticed.")
    costs = "steal"
    rolls = True
    whom: int = arg(arguments.WHOM)
    item: str = arg(arguments.ITEM_OR_PURSE, "")

    def spot(self, now: PlayOrView) -> Cell:
        return now.world[self.whom].at

    def label(self, view: View) -> Text:
        name = view.world.label(self.whom)
        if not self.item:
            return _("Steal blindly: {name}", name=name)
        return _("Steal: {item} ({name})", item=loot_name(view, self.item), name=name)

    def step_for_odds(self, view: View) -> Step | None:
        victim = view.world[self.whom]
        check = rolls.BareCheck(self.who, "dex", victim.score("dex"))
        return check if knows(view, victim) else None

    def forbids(self, view: View, one: Creature) -> Text | None:
        victim = view.world[self.whom]
        if refusal := apart_refusal(one, victim):
            return refusal
        if victim.dead:
            return absent_refusal(victim)
        if not self.item or self.item in stealable(victim):
            return None
        if self.item == victim.hand:
            return _("What is held cannot be stolen.")
        return _("{name} is not known to carry that.", name=victim.label)

    def do(self, play: Play, one: Creature) -> None:
        victim = play.world[self.whom]
        report(play, Note("pickpockets", audience=None if is_seen(play, one) else ()), one, victim)
        gm_picks = len(stealable(victim)) > 1 and not (self.item or has_no_gm(play))
        if not rolls.contest(play, self.who, "dex", victim):
            report(play, Note("caught"), one, victim)
            self._caught(play, one, victim)
        elif gm_picks and not has_asked_enough(play, one):
            ask_gm(play, Request("theft", self.who, whom=self.whom))
        else:
            steal_item(play, self.who, self.whom, self.item)

    def _caught(self, play: Play, one: Creature, victim: Creature) -> None:
        """Lets the adventure or the GM answer a failed theft, or else turns the victim hostile."""
        answered = not one.hero or scenes.trigger_scene(play, "caught", self.who, (victim.tag,))
        if not answered and has_no_gm(play) and not victim.hero and victim.side == "allies":
            play.world = play.world.put(victim.joined_to_side("enemies"))
            report(play, Note("hostile"), victim)
