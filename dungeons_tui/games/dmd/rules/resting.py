"""The party rests, if it has comfort and a ration for each hero."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, n_
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.world import (
    Play,
    PlayOrView,
    Request,
    View,
    has_no_gm,
)
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.story.requests import ask_gm
from dungeons_tui.games.dmd.text.events import Note


def rations(now: PlayOrView) -> list[str]:
    items = now.content.book.items
    return [key for one in now.world.heroes for key in one.pack if items[key].kind == "ration"]


def comfortable(now: PlayOrView) -> bool:
    resting_in = {one.place for one in now.world.party}
    return all(now.content.location(p).comfort or now.world.site(p).comfort for p in resting_in)


def rations_refusal(now: PlayOrView) -> Text | None:
    """Refuses a rest unless there is a ration for every living hero."""
    heroes, food = len(now.world.party), len(rations(now))
    if food >= heroes:
        return None
    return n_(
        "A rest needs {n} ration, and the party has {food}.",
        "A rest needs {n} rations, and the party has {food}.",
        heroes,
        food=food,
    )


def rest_party(play: Play) -> None:
    for one in play.world.party:
        own = [key for key in play.world[one.id].pack if key in rations(play)]
        gains.take_from_party(play, one.id, (own or rations(play))[:1], told=False)
    play.emit(Note("rests"))
    for one in placement.party_with_followers(play.world):
        play.world = play.world.put(one.refreshed())
        damage.set_hp(play, one.id, one.max_hp)
    sites = {place: evolve(site, tried=()) for place, site in play.world.sites.items()}
    play.world = evolve(play.world, sites=sites, resting=True)
    scenes.trigger_scene(play, "rest", play.world.leader.id)


@frozen
class Rest(Action):
    verb = Localized("rest", "отдых")
    title = _("Rest")

    def explain(self, view: View) -> Text:
        return _(
            "A ration each restores HP, mana and counters, and allows crafting. Rations: {food}.",
            food=len(rations(view)),
        )

    def refusal(self, view: View) -> Text | None:
        if has_no_gm(view) and not comfortable(view):
            return _("A rest needs comfort, and there is none here.")
        return rations_refusal(view)

    def run(self, play: Play) -> None:
        if comfortable(play) or play.seat.role == "gm":  # comfort is the GM's word
            rest_party(play)
        else:
            report(play, Note("asks-rest"), play.world.leader)
            ask_gm(play, Request("rest", play.world.leader.id))
