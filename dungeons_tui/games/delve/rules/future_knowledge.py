"""Implements Knowledge of the Future: one fixed moment that the party may return to."""

from __future__ import annotations

from collections.abc import Iterable

import attrs
from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.model.world import Play, Present, View, Vision, World
from dungeons_tui.games.delve.text.notes import Note


def _fields(present: Present) -> list[object]:
    return [getattr(present, field.name) for field in attrs.fields(Present)]


def save_vision(play: Play) -> None:
    present = Present(*_fields(play.world))  # type: ignore[arg-type]
    play.world = evolve(play.world, visions=(Vision(present, play.phase),))


def world_of(vision: Vision) -> World:
    return World(*_fields(vision.present))  # type: ignore[arg-type]


class _WithVision(Action):
    __slots__ = ()

    def refusal(self, view: View) -> Text | None:
        return None if view.world.visions else _("No moment has been fixed.")


@frozen
class Recall(_WithVision):
    verb = Localized("recall", "вернуться")
    title = _("Return to the fixed moment")
    explanation = _("Everything is as it was then, but the dice will fall anew. It works once.")

    def run(self, play: Play) -> None:
        [vision] = play.world.visions
        now, play.phase = play.world, vision.phase
        play.world = evolve(
            world_of(vision), last_recruit=now.last_recruit, unseen=now.unseen, seed=now.seed
        )
        play.agenda, play.questions = (), ()
        play.emit(Note("recalled"))


@frozen
class Forget(_WithVision):
    verb = Localized("forget", "забыть")
    title = _("Let the fixed moment go")

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, visions=())
        play.questions = tuple(q for q in play.questions if not isinstance(q, Doom))
        play.emit(Note("forgotten"))


@frozen
class Accept(Action):
    verb = Localized("accept", "принять")
    title = _("Go on as it is")

    def run(self, play: Play) -> None:
        play.answered(Doom)


@frozen
class Doom(Question):
    verbs = (Recall, Accept, Forget)

    def prompt(self, view: View) -> Text:
        return _("A hero has fallen. Was it only a vision?")

    def actions(self, view: View) -> Iterable[Action]:
        return (Recall(), Accept())


def vision_offers(view: View) -> tuple[Action, ...]:
    return (Recall(), Forget()) if view.world.visions else ()
