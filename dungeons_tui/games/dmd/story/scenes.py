"""These steps play the adventure's scenes, with or without a GM."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, arg
from dungeons_tui.engine.records import Action, Question, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.combat import aftermath, damage, setup
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report, update_fog, witnesses
from dungeons_tui.games.dmd.map.tiles import OPEN
from dungeons_tui.games.dmd.model.adventure import Line, RandomTable, Scene, TableRow, Test
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import STATS, Language, Stat
from dungeons_tui.games.dmd.model.world import Creature, Play, Timed, View, World
from dungeons_tui.games.dmd.rules import characters, rolls, stats
from dungeons_tui.games.dmd.story import notebook, triggers
from dungeons_tui.games.dmd.text.events import Narration, Note, Speech


def trigger_scene(play: Play, on: str, who: int, subjects: Collection[str] = ()) -> bool:
    """Set off the scene that waits for this, if there is one."""
    scene = triggers.triggered_scene(play, on, play.world[who].place, subjects)
    if scene:
        play.then(Enact(scene.id, who))
    return scene is not None


def remember(play: Play, key: str) -> None:
    if key not in play.world.played:
        play.world = evolve(play.world, played=(*play.world.played, key))


def speech(world: World, text: Localized, language: Language, place: str) -> Speech:
    """Makes a speech whose words reach only the heroes who are there and know the language."""
    knowing = [one.id for one in world.party if one.place == place and language in one.languages]
    everyone = len(knowing) == len(world.party)
    return Speech(
        text, language, None if everyone else tuple(knowing), audience=witnesses(world, place)
    )


def tagged(world: World, tags: Collection[str]) -> list[Creature]:
    return [one for one in world.creatures if one.tag and one.tag in tags]


@frozen
class Cue(Step):
    """This step looks for a scene to set off, once the steps before it have run."""

    on: str
    who: int
    subjects: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        trigger_scene(play, self.on, self.who, self.subjects)


@frozen
class Enact(Step):
    """This step plays one scene of the adventure."""

    scene: str
    who: int  # the hero who set it off

    def run(self, play: Play) -> None:
        scene = play.content.adventure.scenes[self.scene]
        remember(play, scene.id)
        if scene.title != NO_TEXT:
            play.emit(Narration(scene.title, heading=True))
        for line in scene.line:
            self._tell(play, line)
        flags = {*play.world.flags, *scene.set} - set(scene.clear)
        play.world = evolve(play.world, flags=tuple(sorted(flags)))
        self._reward(play, scene)
        notebook.note_scene(play, scene, play.world[self.who].place)
        self._change_location(play, scene)
        play.then(Close(scene.id, self.who))
        if scene.battle:
            play.then(setup.Begin(scene.battle, scene.go or play.world[self.who].place))
        if scene.go:
            if play.world.fighting:
                aftermath.end_battle(play)
            placement.arrive(play, placement.party_with_followers(play.world), scene.go)
            play.then(Cue("enter", self.who))

    def _tell(self, play: Play, line: Line) -> None:
        world, place = play.world, play.world[self.who].place
        if not line.speaker and line.language == "common":
            play.emit(Narration(line.text, audience=witnesses(world, place)))
            return
        speakers = tagged(world, (line.speaker,))
        for speaker in speakers[:1]:
            notebook.meet(play, speaker)
        told = speech(world, line.text, line.language, place)
        play.emit(evolve(told, who=self._name(play, line, speakers)) if line.speaker else told)

    def _name(self, play: Play, line: Line, speakers: list[Creature]) -> Localized:
        """Names a line's speaker, even one that is out of sight or gone."""
        if speakers:
            return speakers[0].label if speakers[0].met else speakers[0].name
        placed = (one for here in play.content.adventure.location for one in here.creature)
        first = next(one for one in placed if one.tag == line.speaker)
        return play.content.book.name(first.kind) if first.name == NO_TEXT else first.name

    def _reward(self, play: Play, scene: Scene) -> None:
        gains.take_from_party(play, self.who, scene.take, max(0, -scene.coins))
        gains.receive(play, self.who, scene.give, max(0, scene.coins))
        touched = [one.id for one in play.world.party] if scene.everyone else [self.who]
        for who in touched:
            damage.hurt(play, who, scene.harm, least=0 if play.world.fighting else 1)
            damage.heal(play, who, scene.heal)
            if scene.effect:
                damage.add_effect(play, who, Timed(scene.effect))
        for one in play.world.party:
            characters.promote(play, one.id, scene.level)

    def _change_location(self, play: Play, scene: Scene) -> None:
        place = scene.location or play.world[self.who].place
        if scene.comfort:
            play.world = play.world.with_site(place, evolve(play.world.site(place), comfort=True))
        for cell in scene.open:
            placement.change_cells(play, place, cell, OPEN)
        for one in tagged(play.world, scene.reveal):
            play.world = play.world.put(evolve(one, hidden=False))
        for one in tagged(play.world, scene.hostile):
            play.world = play.world.put(one.joined_to_side("enemies"))
        for one in tagged(play.world, scene.friendly):
            play.world = play.world.put(evolve(one, side="allies"))
        for one in tagged(play.world, scene.follow):
            friend = evolve(one, side="allies", follows=True, bystander=False, hidden=False)
            play.world = play.world.put(friend)
            away = one.fled or one.place != play.world[self.who].place
            if away and one.id not in play.world.fight.order:
                placement.put(play, one.id, play.world[self.who].place, play.world[self.who].at)
            damage.set_hp(play, one.id, max(1, one.hp))
            update_fog(play)
            report(play, Note("follows"), play.world[one.id])
        for one in tagged(play.world, scene.remove):
            setup.remove(play, one.id)
        update_fog(play)


@frozen
class Close(Step):
    """This step ends a scene with a check, a choice, another scene or the adventure's end."""

    scene: str
    who: int

    def run(self, play: Play) -> None:
        scene = play.content.adventure.scenes[self.scene]
        if scene.ending:
            finish(play, scene.ending)
        elif scene.check:
            play.then(Trial(self.who, scene.check))
        elif scene.draw:
            play.then(Chance(scene.draw, self.who))
        elif following := triggers.first_allowed(play, scene.next):
            play.then(Enact(following.id, self.who))
        elif answers := tuple(self._answers(play, scene)):
            play.ask(Choosing(answers, self.who, scene.id))

    def _answers(self, play: Play, scene: Scene) -> Iterable[Answer]:
        for number, option in triggers.open_options(play.world, scene):
            taken = triggers.option_key(scene.id, number) in play.world.played
            if test := option.check:
                shown = None if test.hidden else test.difficulty
                best = self._best(play, test.stat)
                yield Answer(option.text, number, taken, test.stat, shown, best)
            else:
                yield Answer(option.text, number, taken)

    def _best(self, play: Play, stat: Stat) -> int:
        place, book = play.world[self.who].place, play.content.book
        there = [one for one in play.world.party if one.up and one.place == place]
        return max(
            there or [play.world[self.who]],
            key=lambda one: sum(bonus.amount for bonus in stats.check_bonuses(book, one, stat)),
        ).id


def draw(play: Play, table: RandomTable) -> TableRow:
    """Rolls a die that has a face for each unit of a row's weight. Only the GM is told of it."""
    faces = [row for row in table.row for _face in range(row.weight)]
    face = play.roll(len(faces))
    play.emit(Note("draws", table.name, face, names=(faces[face - 1].text,), audience=()))
    return faces[face - 1]


@frozen
class Chance(Step):
    """This step rolls on one of the adventure's random tables, and tells and plays the result."""

    table: str
    who: int

    def reason(self, view: View) -> Text:
        return _("Roll on a random table")

    def run(self, play: Play) -> None:
        row = draw(play, play.content.adventure.tables[self.table])
        play.emit(Narration(row.text, audience=witnesses(play.world, play.world[self.who].place)))
        if row.scene:
            play.then(Enact(row.scene, self.who))


def finish(play: Play, ending: str) -> None:
    if play.world.fighting:
        aftermath.end_battle(play)
    play.agenda, play.questions = (), ()
    play.go(ending)


@frozen
class Trial(Step):
    """This step rolls a scene's check, and plays the scene for its result."""

    who: int
    test: Test

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)

    def reason(self, view: View) -> Text:
        return join((view.world.label(self.who), STATS[self.test.stat]), ": ")

    def run(self, play: Play) -> None:
        test = self.test
        passed = rolls.check(play, self.who, test.stat, test.difficulty, hidden=test.hidden)
        if scene := test.success if passed else test.failure:
            play.then(Enact(scene, self.who))


@frozen
class Answer:
    """An answer is a scene's option as players see it."""

    text: Localized
    option: int  # its place in the scene
    taken: bool = False
    stat: Stat | None = None
    difficulty: int | None = None
    roller: int = 0


@frozen
class Choose(Action):
    verb = Localized("choose", "выбрать")
    rolls = True
    number: int = arg(Amount(_("NUMBER"), 1, 99))

    def answer(self, view: View) -> Answer:
        return _choosing(view).answers[self.number - 1]

    def actors(self, view: View) -> tuple[int, ...]:
        return (_choosing(view).who,)

    def refusal(self, view: View) -> Text | None:
        most = len(_choosing(view).answers)
        return None if self.number <= most else _("Choose from 1 to {most}.", most=most)

    def label(self, view: View) -> Text:
        return self.verb if self.refusal(view) else self.answer(view).text

    def explain(self, view: View) -> Text:
        answer = self.answer(view)
        if answer.stat is None:
            return ""
        return _(
            "A check of {stat} by {name}; difficulty {difficulty}.",
            stat=STATS[answer.stat],
            name=view.world.label(answer.roller),
            difficulty="?" if answer.difficulty is None else answer.difficulty,
        )

    def step_for_odds(self, view: View) -> Step | None:
        answer = self.answer(view)
        if answer.stat is None or answer.difficulty is None:
            return None
        return rolls.BareCheck(answer.roller, answer.stat, answer.difficulty)

    def run(self, play: Play) -> None:
        question = play.answered(Choosing)
        answer = question.answers[self.number - 1]
        option = play.content.adventure.scenes[question.scene].option[answer.option]
        remember(play, triggers.option_key(question.scene, answer.option))
        audience = witnesses(play.world, play.world[question.who].place)
        play.emit(Note("chooses", answer.text, audience=audience))
        if option.scene:
            play.then(Enact(option.scene, question.who))
        if option.check:
            play.then(Trial(answer.roller, option.check))


@frozen
class Choosing(Question):
    verbs: ClassVar[tuple[type[Action], ...]] = (Choose,)
    answers: tuple[Answer, ...]
    who: int
    scene: str = ""

    def prompt(self, view: View) -> Text:
        return _("What do you do?")

    def actions(self, view: View) -> Iterable[Action]:
        return [Choose(number) for number in range(1, len(self.answers) + 1)]


def _choosing(view: View) -> Choosing:
    return next(question for question in view.questions if isinstance(question, Choosing))
