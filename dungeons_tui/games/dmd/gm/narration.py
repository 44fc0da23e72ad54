"""The GM tells the story: whispers, private notes, scenes, flags and the ending."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, FreeText, OneOf, arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.model import adventure
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Jotting, Play, PlayOrView, View, without
from dungeons_tui.games.dmd.rules.actions import off_the_map
from dungeons_tui.games.dmd.rules.free_rolls import Roll
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_ENDINGS = {"victory": Localized("victory", "победа"), "defeat": Localized("defeat", "поражение")}


@frozen
class SecretRoll(Roll, GmAction):
    verb = Localized("secret", "тайно")
    secret = True

    def actors(self, view: View) -> tuple[int, ...]:
        return ()


@frozen
class Whisper(OnSeveral):
    verb = Localized("whisper", "шепнуть")
    title = _("Whisper")
    outside_undo = True
    text: str = arg(arguments.PROSE, rest=True)

    def forbids(self, now: PlayOrView, one: Creature) -> Text | None:
        return None if one.hero else _("Only a hero's player can be whispered to.")

    def change(self, play: Play, one: Creature) -> None:
        play.emit(Note("whisper", text=self.text, whom=one.label, audience=(one.id,)))


@frozen
class Jot(GmAction):
    """This writes a private note on the location on the table."""

    verb = Localized("note", "заметка")
    outside_undo = True
    title = _("A private note")
    text: str = arg(arguments.PROSE, rest=True)

    def run(self, play: Play) -> None:
        _add_note(play, self.text, NOWHERE)


@frozen
class Pin(GmAction):
    verb = Localized("pin", "пометить")
    outside_undo = True
    title = _("A private note")
    at: Cell = arg(arguments.CELL)
    text: str = arg(arguments.PROSE, rest=True)

    def refusal(self, view: View) -> Text | None:
        return off_the_map(view, self.at)

    def run(self, play: Play) -> None:
        _add_note(play, self.text, self.at)


def _add_note(play: Play, text: str, at: Cell) -> None:
    world, note = play.world, adventure.Note(Localized(text), at)
    grown = world.site(world.stage).grown
    jotting = Jotting(world.stage, note, adventure=world.adventure, grown=grown)
    play.world = evolve(world, notes=(*world.notes, jotting))
    play.emit(Note("noted", text=text, audience=()))


@frozen
class Erase(GmAction):
    """Delete one of the GM's notes on the location on the table. The oldest is number 1."""

    verb = Localized("erase", "стереть")
    title = _("Delete a note")
    outside_undo = True
    number: int = arg(Amount(_("NUMBER"), 1))

    def refusal(self, view: View) -> Text | None:
        count = len(view.world.notes_on(view.world.stage))
        if self.number <= count:
            return None
        return _("There is no such note. Your notes on this location: {count}.", count=count)

    def caution(self, view: View) -> Text:
        return _("Undo does not bring a deleted note back.")

    def run(self, play: Play) -> None:
        notes, jotting = play.world.notes, play.world.jottings_on(play.world.stage)[self.number - 1]
        if jotting in notes:
            play.world = evolve(play.world, notes=without(notes, jotting))
        else:
            play.world = evolve(play.world, notes=(*notes, evolve(jotting, erases=True)))
        play.emit(Note("erased", text=jotting.note.text.en, audience=()))


@frozen
class Stage(GmAction):
    """Play one of the adventure's scenes, whatever its conditions."""

    verb = Localized("scene", "сцена")
    title = _("Play a scene")
    any_time = False
    scene: str = arg(
        OneOf(_("SCENE"), lambda view: {k: Localized(k, k) for k in view.content.adventure.scenes})
    )

    def run(self, play: Play) -> None:
        play.then(scenes.Enact(self.scene, play.world.leader.id))


@frozen
class Mark(GmAction):
    """Set one of the story's flags, or clear it if it is set."""

    verb = Localized("flag", "флаг")
    title = _("Switch a flag")
    flag: str = arg(FreeText(_("FLAG"), 60))

    def run(self, play: Play) -> None:
        flags = tuple(sorted({*play.world.flags} ^ {self.flag}))
        play.world = evolve(play.world, flags=flags)
        play.emit(Note("flag" if self.flag in flags else "unflag", text=self.flag, audience=()))


@frozen
class Dismiss(GmAction):
    verb = Localized("dismiss", "отклонить")
    title = _("Drop the question")

    def refusal(self, view: View) -> Text | None:
        return None if view.questions else _("Nobody is waiting for that answer.")

    def run(self, play: Play) -> None:
        play.questions = play.questions[1:]
        play.emit(Note("dismissed"))


@frozen
class Finish(GmAction):
    verb = Localized("finish", "завершить")
    title = _("End the adventure")
    explanation = _("The adventure goes into the hall of fame, and the party may begin another.")
    final = True
    ending: str = arg(arguments.fixed(_("ENDING"), _ENDINGS))

    def run(self, play: Play) -> None:
        scenes.finish(play, self.ending)
