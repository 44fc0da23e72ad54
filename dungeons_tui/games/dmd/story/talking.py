"""Creatures speak in six languages, and heroes talk to NPCs."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import is_seen, report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.enums import LANGUAGES, Cell, Language
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View, has_no_gm
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES, Act, unresponsive_refusal
from dungeons_tui.games.dmd.story import notebook, scenes
from dungeons_tui.games.dmd.story.writing import set_writings
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note


def _speak(play: Play, one: Creature, language: Language, text: str) -> None:
    """Tells a speech to everyone there, including those who cannot see the speaker."""
    told = scenes.speech(play.world, Localized(text), language, one.place)
    seen = is_seen(play, one)
    name = one.open_label if seen else one.label
    play.emit(evolve(told, who=name, hides_who=not seen, paragraphs="\n" in text))
    if page := notebook.person_page(play, one):  # among the writings, as speech is outside undo
        set_writings(play, notebook.with_page(play.world.writings, page))


@frozen
class Say(Act):
    verb = Localized("say", "сказать")
    title = _("Say something")
    outside_undo = True
    off_turn = True
    text: str = arg(arguments.PROSE, rest=True)

    def do(self, play: Play, one: Creature) -> None:
        _speak(play, one, "common", self.text)


@frozen
class Speak(Act):
    verb = Localized("speak", "говорить")
    title = _("Say something")
    outside_undo = True
    off_turn = True
    language: Language = arg(arguments.LANGUAGE)
    text: str = arg(arguments.PROSE, rest=True)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero or self.language in one.languages:
            return None
        return _(
            "{name} does not know this: {power}.", name=one.label, power=LANGUAGES[self.language]
        )

    def do(self, play: Play, one: Creature) -> None:
        _speak(play, one, self.language, self.text)


@frozen
class Talk(Errand):
    verb = Localized("talk", "поговорить")
    reach = 2  # across a counter
    whom: int = arg(arguments.WHOM)

    def spot(self, now: PlayOrView) -> Cell:
        return now.world[self.whom].at

    def label(self, view: View) -> Text:
        return _("Talk: {name}", name=view.world.label(self.whom))

    def explain(self, view: View) -> Text:
        return view.world[self.whom].about

    def forbids(self, view: View, one: Creature) -> Text | None:
        other = view.world[self.whom]
        if not one.hero:
            return ONLY_HEROES
        if other.hero or other.side == "enemies":
            return _("Only a neutral NPC will stop for a talk.")
        return unresponsive_refusal(one, other)

    def do(self, play: Play, one: Creature) -> None:
        other = play.world[self.whom]
        notebook.meet(play, other)
        if not scenes.trigger_scene(play, "talk", self.who, (other.tag,)):
            note = Note("silent" if has_no_gm(play) else "addresses")
            report(play, note, one, other)
