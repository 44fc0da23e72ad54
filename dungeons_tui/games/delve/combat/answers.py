"""Lets heroes answer an announced move: they brace, cover a comrade, or distract the monster."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.flow import spend
from dungeons_tui.games.delve.combat.moves import MOVES, targets, under_way
from dungeons_tui.games.delve.combat.state import (
    battle_of,
    foe,
    front,
    next_round,
    no_action_refusal,
)
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces
from dungeons_tui.games.delve.rules.stats import Die, best_die
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.moves import announcement
from dungeons_tui.games.delve.text.notes import Note

_DISTRACTING_MARGIN = 2  # over the monster's level


class Answer(Personal, Action):
    """An answer takes a hero's action, and is possible only against certain moves."""

    __slots__ = ()

    def pointless(self, view: View) -> Text | None:
        """Say why it is no answer to the coming move, if it is none."""
        return None

    def refusal(self, view: View) -> Text | None:
        return (
            unable_refusal(view, self.who)
            or self.pointless(view)
            or no_action_refusal(view, self.who, "other")
        )


def _threatened(now: PlayOrView) -> tuple[int, ...]:
    """List the heroes at whom a move that can be braced against is aimed."""
    move = under_way(now)
    return targets(now, move) if move and MOVES[move].braces else ()


@frozen
class Brace(Answer):
    verb = Localized("brace", "защищаться")
    explanation = _(
        "In place of an action: half the damage of this move, and no gold, mana, life or "
        "gear is taken."
    )
    rolls = True

    def pointless(self, view: View) -> Text | None:
        if self.who not in _threatened(view) or self.who in battle_of(view).braced:
            return _("{name} has nothing to brace against.", name=view.world[self.who].name)
        return None

    def step_for_odds(self, view: View) -> Step | None:
        """Return the step that gives the odds.

        In the back row it does not end the round, so it has no odds of its own.
        """
        return self if front(view) == self.who else None

    def aims_to_defeat(self, view: View) -> bool:
        return True  # so that its odds read like those of the blow it replaces

    def label(self, view: View) -> Text:
        return _("Hold on to the purse") if under_way(view) == "steal" else _("Brace")

    def run(self, play: Play) -> None:
        if front(play) == self.who and not battle_of(play).round:
            next_round(play)
        battle = battle_of(play)
        play.phase = evolve(battle, braced=(*battle.braced, self.who))
        play.emit(Note("braced", play.world[self.who].name))
        spend(play, self.who, "other")


@frozen
class Cover(Answer):
    """A hero in the back row takes the blow that is aimed at another there."""

    verb = Localized("cover", "заслонить")
    explanation = _("The blow falls on this hero instead, whose shield and armour count.")

    def pointless(self, view: View) -> Text | None:
        aimed, ahead = _threatened(view), front(view)
        single = len(aimed) == 1 and under_way(view) != "steal"
        if not single or ahead in (self.who, *aimed) or self.who in aimed:
            return _("Only one in the back row can cover another there, who alone is threatened.")
        return None

    def label(self, view: View) -> Text:
        if self.pointless(view):
            return _("Cover a comrade")
        return _("Take the blow for {name}", name=view.world[_threatened(view)[0]].name)

    def run(self, play: Play) -> None:
        covered = play.world[_threatened(play)[0]]
        play.emit(Note("covered", play.world[self.who].name, covered.name))
        play.phase = evolve(battle_of(play), drawn=self.who)
        spend(play, self.who, "other")


def _needs(now: PlayOrView) -> int:
    return foe(now).level + _DISTRACTING_MARGIN


def _can_be_drawn(now: PlayOrView) -> bool:
    move = under_way(now)
    return move is not None and MOVES[move].aim not in ("nobody", "all", "attacker")


@frozen
class Distract(Answer):
    verb = Localized("distract", "отвлечь")
    rolls = True

    def die(self, now: PlayOrView) -> Die:
        """Pick the hero's initiative die. Magic is kept for the roll that it was meant for."""
        return best_die(now, evolve(now.world[self.who], buffs=()), "initiative")

    def chance(self, now: PlayOrView) -> float:
        return max(0, 1 - (_needs(now) - 1) / self.die(now).sides)

    def pointless(self, view: View) -> Text | None:
        move = under_way(view)
        if self.who == front(view):
            return _("That is for the back row.")
        if not move or not MOVES[move].breaks:
            return _("It is doing nothing that it could be distracted from.")
        return None

    def refusal(self, view: View) -> Text | None:
        if refusal := super().refusal(view):
            return refusal
        if battle_of(view).wary:
            return _("That has been tried in this round.")
        if not self.chance(view):
            return _(
                "It takes {needs}+ on the initiative die. A cloak would help.", needs=_needs(view)
            )
        return None

    def label(self, view: View) -> Text:
        return join((_("Distract"), describe.dice(self.die(view).sides)), " ")

    def explain(self, view: View) -> Text:
        gain = _("On {needs}+ its move becomes a plain blow at the front.", needs=_needs(view))
        risk = _("On a 1 it turns on {name}.", name=view.world[self.who].name)
        return join((gain, risk if _can_be_drawn(view) else ""), " ")

    def run(self, play: Play) -> None:
        play.phase = evolve(battle_of(play), wary=True)
        spend(play, self.who, "other")
        die = self.die(play)
        play.then(Distraction(self.who, "distract", die.sides, die.source))


@frozen
class Distraction(CheckRoll):
    lucky = False

    def needs(self, now: PlayOrView) -> int:
        return _needs(now)

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return super().worth(now, faces) - (faces[0] == 1)

    def outcome(self, play: Play, success: bool, face: int) -> None:
        if success:
            play.phase = evolve(battle_of(play), distracted=True, drawn=0)
            play.emit(Note("distracted", things=(foe(play).id,)))
        elif face == 1 and _can_be_drawn(play) and (move := under_way(play)):
            play.phase = evolve(battle_of(play), drawn=self.who)
            play.emit(announcement(play, move))


def answer_offers(view: View) -> Iterator[Answer]:
    if under_way(view) not in (None, "strike"):
        answers = (
            verb(hero.id) for hero in view.world.standing for verb in (Brace, Cover, Distract)
        )
        yield from (answer for answer in answers if not answer.pointless(view))
