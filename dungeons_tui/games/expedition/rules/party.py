"""Says who is in the party: newcomers, the Leader, replacements and orphaned companions."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.items.coins import Coins
from dungeons_tui.games.expedition.model.world import Character, Play, View
from dungeons_tui.games.expedition.rules.actions import (
    Personal,
    dead_refusal,
    no_leader_refusal,
    party_is_full,
)
from dungeons_tui.games.expedition.rules.heroes import free_name, newcomer, taken_name
from dungeons_tui.games.expedition.rules.stats import stats_of
from dungeons_tui.games.expedition.text.arguments import CLASS, NAME, RACE, WHO
from dungeons_tui.games.expedition.text.notes import Note


@frozen
class Join(Step):
    character: Character
    at: int  # the place in party order

    def run(self, play: Play) -> None:
        party = play.world
        one = evolve(self.character, id=party.last_id + 1)
        characters = (*party.characters[: self.at], one, *party.characters[self.at :])
        play.world = evolve(party, characters=characters, last_id=one.id)
        play.emit(Note("joined", one.name))
        source = stats_of(play.content, one).having("start_coins_die")
        if source and one.role == "hero":
            play.then(Coins(one.id, source.effects.start_coins_die))


@frozen
class Lead(Action):
    verb = Localized("leader", "лидер")
    explanation = _("The Leader decides for the party and shares out the goods of the dead.")
    who: int = arg(WHO)

    def refusal(self, view: View) -> Text | None:
        one = view.world[self.who]
        if one.role != "hero":
            return _("Only a hero can lead the party.")
        if one is view.world.leader:
            return _("{name} is the Leader already.", name=one.name)
        return dead_refusal(one)

    def label(self, view: View) -> Text:
        return _("Make {name} the Leader", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, named_leader=self.who)
        play.emit(Note("leader", play.world[self.who].name))


@frozen
class Replace(Personal, Action):
    verb = Localized("replace", "заменить")
    title = _("Replace with a new hero")
    explanation = _("A newcomer takes the empty place. After that no Elixir can help the dead.")
    name: str = arg(NAME, "")
    race: str = arg(RACE, "")
    hero_class: str = arg(CLASS, "")

    def refusal(self, view: View) -> Text | None:
        one = view.world[self.who]
        if one.alive or one.role != "hero":
            return _("Only a dead hero can be replaced.")
        return no_leader_refusal(view) or party_is_full(view) or taken_name(view, self.name)

    def run(self, play: Play) -> None:
        body, name = play.world[self.who], self.name or free_name(play, "hero")
        at = play.world.characters.index(body)
        play.world = evolve(play.world.remove(self.who), fallen=(*play.world.fallen, body.name))
        Join(newcomer(play.content, name, self.race, self.hero_class), at).run(play)
        for one in play.world.characters:
            if one.owner == body.id:
                _adopt(play, one, play.world[play.world.last_id])


def character_of(action: Action) -> int | None:
    """Return whom an action belongs to, or None if it belongs to the whole party."""
    return action.who if isinstance(action, Personal | Lead) else None


def _adopt(play: Play, companion: Character, heir: Character) -> None:
    play.world = play.world.change(companion.id, owner=heir.id)
    play.emit(Note("adopted", companion.name, heir.name))


def bury_companions(play: Play) -> None:
    """Let the dead companions go, in town, once their items have been handed out."""
    for one in play.world.characters:
        if one.owner and not one.alive and not one.items:
            play.world = play.world.remove(one.id)


def settle_companions(play: Play) -> None:
    """Find a new owner for a dead hero's companion as the party departs, or let it leave."""
    for one in play.world.characters:
        heroes = play.world.living_heroes
        if not one.owner or play.world[one.owner].alive:
            continue
        heir = next((hero for hero in heroes if not play.world.companion(hero.id, one.role)), None)
        if heir:
            _adopt(play, one, heir)
            continue
        leader = play.world.leader
        if one.items:
            play.emit(Note("gave", one.name, leader.name, wares=one.items))
        play.world = play.world.hand(leader.id, *one.items).remove(one.id)
        play.emit(Note("left", one.name))
