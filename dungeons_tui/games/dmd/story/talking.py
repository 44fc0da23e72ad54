"""Speech in six languages, talking to NPCs, examining things, and "I try to…"."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.notation import roll_expression
from dungeons_tui.engine.dice.sources import Alike, Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import FreeText, OneOf, arg
from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.map.fog import is_seen, report, witnesses
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.adventure import Structure
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS, Cell, Language, Stat
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, Request, View, has_no_gm
from dungeons_tui.games.dmd.rules import rolls
from dungeons_tui.games.dmd.rules.actions import Act, unresponsive_refusal
from dungeons_tui.games.dmd.story import scenes, triggers
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Narration, Note

_MOST_REQUESTS = 20  # of one creature
_ONLY_HEROES = _("Only a hero can do that.")


def _speak(play: Play, who: int, language: Language, text: str) -> None:
    """A voice carries, so players hear one that they cannot see."""
    one = play.world[who]
    told = scenes.speech(play.world, Localized(text), language, one.place)
    seen = is_seen(play, one)
    name = one.open_label if seen else one.label
    play.emit(evolve(told, who=name, hides_who=not seen, paragraphs="\n" in text))


@frozen
class Say(Act):
    verb = Localized("say", "сказать")
    outside_undo = True
    off_turn = True
    text: str = arg(arguments.PROSE, rest=True)

    def label(self, view: View) -> Text:
        return _("Say something")

    def run(self, play: Play) -> None:
        _speak(play, self.who, "common", self.text)


@frozen
class Speak(Act):
    verb = Localized("speak", "говорить")
    outside_undo = True
    off_turn = True
    language: Language = arg(arguments.LANGUAGE)
    text: str = arg(arguments.PROSE, rest=True)

    def label(self, view: View) -> Text:
        return _("Say something")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero or self.language in one.languages:
            return None
        return _(
            "{name} does not know this: {power}.", name=one.label, power=LANGUAGES[self.language]
        )

    def run(self, play: Play) -> None:
        _speak(play, self.who, self.language, self.text)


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
            return _ONLY_HEROES
        if other.hero or other.side == "enemies":
            return _("Only a neutral NPC will stop for a talk.")
        return unresponsive_refusal(one, other)

    def do(self, play: Play) -> None:
        other = play.world[self.whom]
        if not scenes.trigger_scene(play, "talk", self.who, (other.tag,)):
            note = Note("silent" if has_no_gm(play) else "addresses")
            report(play, note, play.world[self.who], other)


def _structures(view: View) -> dict[str, Localized]:
    places = dict.fromkeys(one.place for one in view.world.party)
    return {one.id: one.name for place in places for one in view.content.location(place).structure}


@frozen
class Examine(Errand):
    verb = Localized("examine", "осмотреть")
    costs = "item"
    thing: str = arg(OneOf(_("STRUCTURE"), _structures))

    def structure(self, now: PlayOrView) -> Structure | None:
        here = now.content.location(now.world[self.who].place)
        return next((one for one in here.structure if one.id == self.thing), None)

    def spot(self, now: PlayOrView) -> Cell:
        found = self.structure(now)
        return found.at if found else now.world[self.who].at

    def label(self, view: View) -> Text:
        found = self.structure(view)
        return _("Examine: {thing}", thing=found.name if found else self.thing)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not one.hero:
            return _ONLY_HEROES
        return None if self.structure(view) else _("That is in another location.")

    def do(self, play: Play) -> None:
        one, thing = play.world[self.who], self.structure(play)
        assert thing is not None, "it would have been refused"
        turns.spend(play, self.who, "item")
        scenes.remember(play, triggers.examined_key(one.place, thing.id))
        if thing.about != NO_TEXT:
            play.emit(Narration(thing.about, audience=witnesses(play.world, one.place)))
        if thing.inscription != NO_TEXT:
            play.emit(scenes.speech(play.world, thing.inscription, thing.language, one.place))
        cued = scenes.trigger_scene(play, "use", self.who, (thing.id,))
        if not cued and thing.about == thing.inscription == NO_TEXT:
            report(play, Note("ordinary", thing.name), one)


def ask_gm(play: Play, request: Request) -> None:
    if request.what != "rest" or request not in play.world.requests:
        play.world = evolve(play.world, requests=(*play.world.requests, request))


def has_asked_enough(now: PlayOrView, one: Creature) -> bool:
    return sum(request.who == one.id for request in now.world.requests) >= _MOST_REQUESTS


@frozen
class Try(Act):
    verb = Localized("try", "попытаться")
    off_turn = True
    text: str = arg(arguments.TEXT, rest=True)

    def label(self, view: View) -> Text:
        return _("I try to…")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if has_asked_enough(view, one):
            return _("Wait for the GM: {limit} requests are unanswered.", limit=_MOST_REQUESTS)
        return None

    def run(self, play: Play) -> None:
        report(play, Note("tries", text=self.text), play.world[self.who])
        if has_no_gm(play):
            play.ask(Means(self.who))
        else:
            ask_gm(play, Request("try", self.who, self.text))


@frozen
class Rely(Action):
    verb = Localized("rely", "положиться")
    rolls = True
    stat: Stat = arg(arguments.STAT)

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(one.who for one in view.questions if isinstance(one, Means))[:1]

    def label(self, view: View) -> Text:
        return STATS[self.stat]

    def reason(self, view: View) -> Text:
        return STATS[self.stat]

    def step_for_odds(self, view: View) -> Step | None:
        return rolls.BareCheck(self.actors(view)[0], self.stat, view.content.adventure.difficulty)

    def run(self, play: Play) -> None:
        rolls.check(play, play.answered(Means).who, self.stat, play.content.adventure.difficulty)


@frozen
class Means(Question):
    """With no GM to judge an attempt, the dice do."""

    verbs: ClassVar[tuple[type[Action], ...]] = (Rely,)
    who: int

    def prompt(self, view: View) -> Text:
        return _("Which stat does it call for?")

    def actions(self, view: View) -> Iterable[Action]:
        return [Rely(stat) for stat in STATS]


class _CampaignDice(Dice):
    """Lets a dice expression roll the campaign's dice."""

    def __init__(self, play: Play) -> None:
        self._play = play

    def roll(self, position: int, sides: int, alike: Alike | None) -> int:
        return self._play.roll(sides)


@frozen
class Roll(Action):
    verb = Localized("roll", "кинуть")
    outside_undo = True
    expression: str = arg(FreeText(_("DICE"), 200), "d20", rest=True)

    secret: ClassVar[bool] = False

    def label(self, view: View) -> Text:
        return _("Roll {dice}", dice=self.expression)

    def actors(self, view: View) -> tuple[int, ...]:
        return view.seat.heroes[:1]

    def refusal(self, view: View) -> Text | None:
        try:
            roll_expression(self.expression, Dice())
        except InvalidError as error:
            return error.text
        return None

    def step_for(self, view: View) -> Step:
        return self if self.secret else OpenRoll(self.expression, _roller(view), self.actors(view))

    def run(self, play: Play) -> None:
        text = _thrown(play, self.expression)
        what = "secret-roll" if self.secret else "rolls"
        play.emit(Note(what, text=text, audience=() if self.secret else None))


@frozen
class OpenRoll(Step):
    """A free roll that remembers whose it is, whoever types in its real dice."""

    expression: str
    roller: Localized
    heroes: tuple[int, ...] = ()

    def actors(self, view: View) -> tuple[int, ...]:
        return self.heroes

    def reason(self, view: View) -> Text:
        return _("Roll {dice}", dice=self.expression)

    def run(self, play: Play) -> None:
        play.emit(Note("rolls-freely", text=_thrown(play, self.expression), who=self.roller))


def _thrown(play: Play, expression: str) -> str:
    chosen, play.fixed = play.fixed, ()  # the GM's faces wait for a roll of the rules
    text = str(roll_expression(expression, _CampaignDice(play)))
    play.fixed = chosen
    return text


def _roller(view: View) -> Localized:
    if view.seat.heroes:
        return view.world.label(view.seat.heroes[0])
    return Localized("GM", "ГМ") if view.seat.role == "gm" else Localized("the party", "группа")
