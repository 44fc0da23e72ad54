"""People write notes and backgrounds, and mark evenings. Undo leaves all of these alone."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import GM_ONLY, too_many
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.model.notebook import (
    MOST_PAGES,
    Page,
    of_kind,
    owners_at,
    replaced,
    typed_page,
)
from dungeons_tui.games.dmd.model.world import Play, PlayOrView, View
from dungeons_tui.games.dmd.rules.actions import ONLY_HEROES
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

_NUMBER = Amount(_("NUMBER"), 1)


def set_writings(play: Play, pages: tuple[Page, ...]) -> None:
    play.world = evolve(play.world, writings=pages)


def own_notes(now: PlayOrView) -> list[Page]:
    return [page for page in of_kind(now.world.writings, "note") if page.is_for(now.seat)]


class NoteAction(Action):
    """This changes the seat's own notes. Nobody else learns their words, not even the GM."""

    __slots__ = ()
    outside_undo = True
    private = True

    def actors(self, view: View) -> tuple[int, ...]:
        return view.seat.heroes[:1]

    def save(self, play: Play, pages: tuple[Page, ...]) -> None:
        set_writings(play, pages)
        audience = play.seat.heroes[:1] if play.seat.role != "party" else None
        play.emit(Note("writes", who=seat_name(play), audience=audience))


def seat_name(now: PlayOrView) -> Localized:
    if now.seat.heroes:
        return now.world.label(now.seat.heroes[0])
    return Localized("GM", "Мастер") if now.seat.role == "gm" else Localized("The party", "Отряд")


def _missing_refusal(view: View, number: int) -> Text | None:
    count = len(own_notes(view))
    return None if number <= count else _("There is no such note. Yours: {count}.", count=count)


@frozen
class Write(NoteAction):
    verb = Localized("write", "записать")
    title = _("Write a note")
    text: str = arg(arguments.PROSE, rest=True)

    def refusal(self, view: View) -> Text | None:
        return too_many(MOST_PAGES) if len(own_notes(view)) >= MOST_PAGES else None

    def run(self, play: Play) -> None:
        page = evolve(typed_page("note", self.text), owner=owners_at(play.seat)[0])
        self.save(play, (*play.world.writings, page))


@frozen
class Rewrite(NoteAction):
    verb = Localized("rewrite", "переписать")
    title = _("Change the note")
    number: int = arg(_NUMBER)
    text: str = arg(arguments.PROSE, rest=True)

    def refusal(self, view: View) -> Text | None:
        return _missing_refusal(view, self.number)

    def run(self, play: Play) -> None:
        old = own_notes(play)[self.number - 1]
        page = evolve(typed_page("note", self.text), owner=old.owner)
        self.save(play, replaced(play.world.writings, old, page))


@frozen
class Strike(NoteAction):
    verb = Localized("strike", "вычеркнуть")
    title = _("Delete the note")
    number: int = arg(_NUMBER)

    def caution(self, view: View) -> Text | None:
        return _("Undo will not bring it back.")

    def refusal(self, view: View) -> Text | None:
        return _missing_refusal(view, self.number)

    def run(self, play: Play) -> None:
        self.save(play, replaced(play.world.writings, own_notes(play)[self.number - 1]))


def background_of(now: PlayOrView, who: int) -> Page | None:
    pages = of_kind(now.world.writings, "background")
    return next((page for page in pages if page.owner == who), None)


@frozen
class Background(Action):
    """This writes a hero's past, which its player and the GM read and may change."""

    verb = Localized("background", "предыстория")
    outside_undo = True
    who: int = arg(arguments.WHO)
    text: str = arg(arguments.PROSE, rest=True)

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)

    def label(self, view: View) -> Text:
        return _("Background: {name}", name=view.world.label(self.who))

    def refusal(self, view: View) -> Text | None:
        return None if view.world[self.who].hero else ONLY_HEROES

    def run(self, play: Play) -> None:
        name, readers, pages = play.world.label(self.who), (self.who,), play.world.writings
        page = Page("background", name, Localized(self.text), True, readers, self.who)
        old = background_of(play, self.who)
        set_writings(play, replaced(pages, old, page))
        play.emit(Note("writes", who=seat_name(play), audience=readers))


@frozen
class Evening(Action):
    """This marks the start of an evening's play, in the log and the chronicle."""

    verb = Localized("evening", "вечер")
    title = _("Begin a new evening")
    explanation = _("Marks its start in the log and the chronicle. To end one, just quit.")
    outside_undo = True
    name: str = arg(arguments.TITLE, "", rest=True)

    def refusal(self, view: View) -> Text | None:
        return GM_ONLY if view.seat.role == "player" else None

    def run(self, play: Play) -> None:
        number = play.world.evening + 1
        play.world = evolve(play.world, evening=number)
        play.emit(Note("evening", number=number, text=self.name and f": {self.name}"))


WRITING: tuple[type[Action], ...] = (Write, Rewrite, Strike, Background, Evening)
