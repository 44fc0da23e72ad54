"""Runs a fight: the opening, then rounds in which the back row acts and the front one closes."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import NO_CHANGE
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.combat.answers import Brace, Cover, Distract, answer_offers
from dungeons_tui.games.delve.combat.attacks import Attack, Shoot, Soothe
from dungeons_tui.games.delve.combat.finishing import Finish, harmless_round
from dungeons_tui.games.delve.combat.monster_turn import MonsterTurn
from dungeons_tui.games.delve.combat.retreat import Retreat, Slip, never_retreating
from dungeons_tui.games.delve.combat.ruses import Outwit
from dungeons_tui.games.delve.combat.state import (
    Battle,
    battle_of,
    foe,
    form_of,
    front,
    lead_of,
    next_round,
)
from dungeons_tui.games.delve.combat.weapons import bows
from dungeons_tui.games.delve.model.world import Play, View
from dungeons_tui.games.delve.phases.shared_actions import ANY_TIME, any_time_offers
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.stats import carried, ids_of
from dungeons_tui.games.delve.text.notes import Note


@frozen
class Wait(Action):
    verb = Localized("wait", "ждать")
    rolls = True

    def actors(self, view: View) -> tuple[int, ...]:
        return (lead_of(view),)

    def label(self, view: View) -> Text:
        return _("Skip the turn") if battle_of(view).round else _("Begin the melee")

    def explain(self, view: View) -> Text:
        if battle_of(view).round:
            return _("The round ends without a blow, and the monster makes its move.")
        return _("Nobody is struck yet, and the back row may act again before the first blow.")

    def run(self, play: Play) -> None:
        if battle_of(play).round:
            play.then(MonsterTurn())
        else:
            next_round(play)


@frozen
class Engage(Action):
    """The Leader chooses to fight, so that the other players may act. Alone, any blow does so."""

    verb = Localized("engage", "напасть")
    title = _("Fight it")
    explanation = _("Everyone may act in the opening. After this, stepping back is no longer free.")

    def refusal(self, view: View) -> Text | None:
        return None if battle_of(view).initiative else _("The fight is on already.")

    def run(self, play: Play) -> None:
        play.phase = evolve(battle_of(play), initiative=0)
        play.emit(Note("engaged"))


@frozen
class Pass(Personal, Action):
    """A hero tells the front fighter's player not to wait for them. They may still act."""

    verb = Localized("pass", "пас")
    explanation = _("The one in front will not wait for you. You may still act before that blow.")
    lasting: bool = arg(Flag(Localized("fight", "бой")), False)

    def refusal(self, view: View) -> Text | None:
        battle = battle_of(view)
        if self.who == lead_of(view):
            return _("The one in front ends the round.")
        if self.who in battle.watching or (self.who in battle.passed and not self.lasting):
            return NO_CHANGE
        return unable_refusal(view, self.who)

    def label(self, view: View) -> Text:
        return _("Pass for the whole fight") if self.lasting else _("Pass this round")

    def run(self, play: Play) -> None:
        battle = battle_of(play)
        if self.lasting:
            play.phase = evolve(battle, watching=(*battle.watching, self.who))
        else:
            play.phase = evolve(battle, passed=(*battle.passed, self.who))
        play.emit(Note("passed", play.world[self.who].name))


@frozen(slots=False)
class Fight(Battle):
    title = _("Fight")
    verbs = (
        Attack, Shoot, Soothe, Retreat, Slip, Wait, Engage, Pass, Finish,
        Brace, Cover, Distract, Outwit, *ANY_TIME,
    )  # fmt: skip

    def actions(self, view: View) -> Iterable[Action]:
        content, lead = view.content, view.world[lead_of(view)]
        if view.seat.role == "player" and self.initiative:
            yield Engage()
        yield Attack(lead.id)
        if front(view) and not form_of(view, lead.id):
            blows = range(1, len(content.callings[lead.calling].blows))
            yield from (Attack(lead.id, paid) for paid in blows)
            lights = ids_of(carried(content, lead, "light"))
            yield from (Attack(lead.id, item=light) for light in lights)
        if harmless_round(view):
            yield Finish()
        yield from answer_offers(view)
        if foe(view).ruse and view.world.room.relic and not self.round:
            yield from (Outwit(hero.id) for hero in view.world.standing)
        for hero in view.world.standing:
            owned = bows(content, hero)
            yield from (Shoot(hero.id, bow.id if len(owned) > 1 else "") for bow in owned)
            if content.callings[hero.calling].charms:
                yield Soothe(hero.id)
            if hero is not lead and hero.id in view.seat.heroes:
                yield from (Pass(hero.id), Pass(hero.id, lasting=True))
        yield Retreat()
        if 0 < len(never_retreating(view)) < len(view.world.standing):
            yield Retreat(leave=True)
        if "slip-past" in view.world.house_rules:
            yield Slip()
        yield from any_time_offers(view)
        yield Wait()
