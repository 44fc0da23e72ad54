"""Most levels offer a choice of a power or a trait. It waits for the player and holds nobody up."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import Creature, Play, View, own_heroes
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.games.dmd.text.events import Note


def _options(view: View) -> dict[str, Localized]:
    book = view.content.book
    levels = (level for one in view.world.heroes for level in book.callings[one.kind].level)
    return {key: book.name(key) for level in levels for key in level.choice}


@frozen
class Learn(Act):
    """A hero takes one of the options of a level that it has reached."""

    verb = Localized("learn", "освоить")
    off_turn = True
    what: str = arg(OneOf(_("POWER"), _options))

    def label(self, view: View) -> Text:
        return _("Learn: {name}", name=view.content.book.name(self.what))

    def explain(self, view: View) -> Text:
        return describe.summary_of(view.content.book, self.what)

    def _level(self, book: Compendium, one: Creature) -> int:
        choices = characters.open_choices(book, one).items()
        return next((level for level, options in choices if self.what in options), 0)

    def forbids(self, view: View, one: Creature) -> Text | None:
        book = view.content.book
        if self._level(book, one):
            return None
        if not (choices := characters.open_choices(book, one)):
            return _("{name} has nothing to choose until a later level.", name=one.label)
        options = join(book.name(key) for keys in choices.values() for key in keys)
        return _("{name} can choose from: {options}.", name=one.label, options=options)

    def do(self, play: Play, one: Creature) -> None:
        book = play.content.book
        one = evolve(one, chosen=(*one.chosen, self._level(book, one)))
        if self.what in book.powers:
            play.world = play.world.put(characters.with_powers(book, one, [self.what]))
        else:
            damage.set_effects(play, evolve(one, traits=(*one.traits, self.what)))
        report(play, Note("learns", book.name(self.what)), one)


def offered(view: View) -> list[Learn]:
    """Lists the options of the earliest open choice of each hero that this seat plays."""
    book = view.content.book
    return [
        Learn(one.id, key)
        for one in own_heroes(view)
        if one.up
        for key in next(iter(characters.open_choices(book, one).values()), ())
    ]
