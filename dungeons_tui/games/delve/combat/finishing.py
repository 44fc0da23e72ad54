"""Plays a harmless fight to its end in one action."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.combat.attacks import Attack
from dungeons_tui.games.delve.combat.blows import damage_felt
from dungeons_tui.games.delve.combat.moves import under_way, uses_special, worst_damage
from dungeons_tui.games.delve.combat.state import battle_of, foe, front, lead_of
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.stats import max_hp
from dungeons_tui.games.delve.text.notes import Note

_MOST_ROUNDS = 20  # so that a fight in which nobody gains stops
_COSTLY = ("steal", "flee", "corrode", "sap", "echo")  # these take more than a known number of HP


def harmless_round(now: PlayOrView) -> bool:
    """Tell whether all whom this round can hurt are sure to keep half their HP and all else."""
    if foe(now).boss:
        return False
    least = sum(map(bool, Attack().dice(now)))
    if least and damage_felt(now, least, "") >= battle_of(now).hp and not foe(now).stages:
        return True  # the blow is sure to end it
    if uses_special(now, front(now)) or under_way(now) in _COSTLY:
        return False
    worst = ((now.world[who], damage) for who, damage in worst_damage(now).items() if damage)
    return all(2 * (hero.hp - damage) >= max_hp(now.content, hero) for hero, damage in worst)


@frozen
class Finish(Action):
    """The front attacks round after round, for as long as nothing is at stake."""

    verb = Localized("finish", "добить")
    title = _("Fight it out")
    explanation = _(
        "Plain attacks, round after round. They stop before a round that could leave a hero "
        "with less than half their HP, or cost anything else."
    )

    def actors(self, view: View) -> tuple[int, ...]:
        return (lead_of(view),)

    def refusal(self, view: View) -> Text | None:
        return None if harmless_round(view) else _("This round could cost too much to hurry.")

    def run(self, play: Play) -> None:
        play.then(Attack(), FightOn())


@frozen
class FightOn(Step):
    rounds: int = 1

    def run(self, play: Play) -> None:
        if play.world.standing and self.rounds < _MOST_ROUNDS and harmless_round(play):
            play.then(Attack(), FightOn(self.rounds + 1))
        else:
            play.emit(Note("paused"))
