"""Defines what only the GM can do, as far as it is the same in every game."""

from __future__ import annotations

from typing import Any, ClassVar

from attrs import frozen

from dungeons_tui.engine.grammar import MAX_PROSE, Amount, AnyView, FreeText, arg
from dungeons_tui.engine.play import Die, DieWanted, FaceChosen, Play
from dungeons_tui.engine.records import Action, Event, Tone
from dungeons_tui.engine.refusals import NO_CHANGE, too_many
from dungeons_tui.engine.text import Localized, Text, _, join, prose

MOST_FIXED = 20
MOST_SIDES = 20


@frozen(slots=False)
class GmMark(Event):
    """Marks what follows as the GM's doing."""

    leads = True

    def tell(self, content: Any) -> Text:
        return join((_("GM"), ":"), "")

    def tone(self) -> Tone:
        return "quiet"


@frozen(slots=False)
class Narration(Event):
    text: Localized
    heading: bool = False
    paragraphs: bool = False  # the GM typed its line breaks; an adventure's only wrap its file

    def tell(self, content: Any) -> Text:
        return prose(self.text.en) if self.paragraphs else self.text

    def tone(self) -> Tone:
        return "chapter" if self.heading else "plain"


class GmAction(Action):
    __slots__ = ()
    gm_only = True
    any_time: ClassVar[bool] = True  # while a question is open too


@frozen
class Narrate(GmAction):
    verb = Localized("narrate", "описать")
    title = _("Narrate")
    outside_undo = True
    text: str = arg(FreeText(_("TEXT"), MAX_PROSE, paragraphs=True), rest=True)

    def run(self, play: Play[Any, Any]) -> None:
        if not play.game.info.told_by_gm:
            play.emit(GmMark())
        play.emit(Narration(Localized(self.text), paragraphs="\n" in self.text))


@frozen
class DiceFixed(Event):
    faces: tuple[int, ...] = ()

    def tell(self, content: Any) -> Text:
        if not self.faces:
            return _("The dice fall freely again.")
        return _("The next dice will show: {faces}.", faces=join(self.faces))

    def tone(self) -> Tone:
        return "magic"


@frozen
class FixDice(GmAction):
    """The GM chooses the faces of the next dice.

    Players learn of it as each die falls. A game takes it up by giving it a verb.
    """

    title = _("Choose the next dice")
    explanation = _(
        "A face too high for its die counts as the highest. With none, dice fall freely."
    )
    faces: tuple[int, ...] = arg(Amount(_("FACE"), 1, MOST_SIDES), ())

    def refusal(self, view: AnyView) -> Text | None:
        if view.questions and isinstance(view.questions[0], DieWanted):
            one = len(self.faces) == 1
            return Die(self.faces[0]).refusal(view) if one else _("One die waits: name its face.")
        if len(self.faces) > MOST_FIXED:
            return too_many(MOST_FIXED)
        return NO_CHANGE if self.faces == view.fixed else None

    def run(self, play: Play[Any, Any]) -> None:
        if play.questions and isinstance(wanted := play.questions[0], DieWanted):
            play.emit(FaceChosen(wanted.sides, self.faces[0]))
            Die(self.faces[0]).run(play)
            return
        play.fixed = self.faces
        play.emit(GmMark(audience=()))
        play.emit(DiceFixed(self.faces, audience=()))
