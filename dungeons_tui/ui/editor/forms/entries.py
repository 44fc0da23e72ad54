"""Creatures and items that a GM types in, which the adventure adds to the compendium."""

from __future__ import annotations

from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.compendium import Item, Kind
from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, MAX_STAT, STATS, DamageType, Stat
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import Form
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page

_USUAL_SCORE = 10


def new_kind(draft: Draft, name: str) -> tuple[Adventure, str]:
    """An ordinary foe for a new hero, whose numbers are then to be changed."""
    key = edits.new_id(Localized(name), draft.book.names)
    kind = Kind(key, Localized(name), hp=8, defence=12, fist={"bludgeoning": 3})
    return evolve(draft.adventure, creature=(*draft.adventure.creature, kind)), key


def new_item(draft: Draft, name: str) -> tuple[Adventure, str]:
    key = edits.new_id(Localized(name), draft.book.names)
    return evolve(draft.adventure, item=(*draft.adventure.item, Item(key, Localized(name)))), key


def kind_lines(page: Page, draft: Draft, kind: Kind, width: int) -> list[Line]:
    say = page.app.say
    facts = describe.kind_facts(draft.book, kind)
    lines = [line for fact in facts for line in prose(say(fact), width, indent=2)]
    return [*lines, [], *prose(say(kind.about), width, "quiet")]


def item_lines(page: Page, draft: Draft, item: Item, width: int) -> list[Line]:
    say = page.app.say
    summary = describe.item_summary(draft.book, item)
    return [*prose(say(summary), width), [], *prose(say(item.about), width, "quiet")]


def _discard(draft: Draft, field: str, entry: Kind | Item) -> None:
    try:
        draft.amend(**{field: tuple(o for o in getattr(draft.adventure, field) if o is not entry)})
    except RefusedError as error:
        raise RefusedError(_("The adventure still uses it.")) from error


class KindForm(Form[Kind]):
    HEADING = _("A creature of your own")

    def __init__(self, draft: Draft, key: str, *, removable: bool = False) -> None:
        self._key, self._removable = key, removable
        super().__init__(draft)

    def fetch(self) -> Kind:
        return self.draft.book.kinds[self._key]

    def store(self, changes: dict[str, Any]) -> None:
        new, kinds = self.changed(changes), self.draft.adventure.creature
        self.draft.amend(creature=tuple(new if one.id == new.id else one for one in kinds))

    def rows(self) -> Rows:
        kind = self.record
        (damage_type, amount), *others = (kind.fist or self.draft.book.numbers.fist).items()

        def strike(of_type: DamageType, how_hard: int) -> None:
            self.change(fist={of_type: how_hard} | {t: n for t, n in others if t != of_type})

        def score(stat: Stat, value: int) -> None:
            self.change(stats=kind.stats | {stat: value})

        discard = partial(_discard, self.draft, "creature", kind)
        remove: Rows = [Heading(""), self.removal(_("Delete it"), discard)]
        return [
            self.words("name", _("Its name"), needed=True),
            self.number("hp", _("HP"), 1, 9999),
            self.number("defence", _("Defence"), 0, 99),
            self.number_row(amount, partial(strike, damage_type), Row("harm", _("Damage")), 0, 999),
            self.choice_row(
                damage_type,
                partial(strike, how_hard=amount),
                Row("type", _("Damage type")),
                DAMAGE_TYPES,
            ),
            self.number("attack", _("Attack bonus"), 0, 99),
            self.number("speed", _("Speed"), 0, 99),
            self.words("about", _("Description"), long=True),
            Heading(""),
            *(
                self.number_row(
                    kind.stats.get(stat, _USUAL_SCORE),
                    partial(score, stat),
                    Row(stat, name),
                    1,
                    MAX_STAT,
                )
                for stat, name in STATS.items()
            ),
            *(remove if self._removable else ()),
        ]

    def preview(self, width: int, height: int) -> list[Line]:
        return kind_lines(self, self.draft, self.record, width)


class ItemForm(Form[Item]):
    HEADING = _("An item of your own")

    def __init__(self, draft: Draft, key: str) -> None:
        self._key = key
        super().__init__(draft)

    def fetch(self) -> Item:
        return self.draft.book.items[self._key]

    def store(self, changes: dict[str, Any]) -> None:
        new, items = self.changed(changes), self.draft.adventure.item
        self.draft.amend(item=tuple(new if one.id == new.id else one for one in items))

    def rows(self) -> Rows:
        return [
            self.words("name", _("Its name"), needed=True),
            self.words("about", _("Description"), long=True),
            self.number("price", _("Price"), 0, 9999, _("At 0, no merchant buys it.")),
            Heading(""),
            self.removal(_("Delete it"), partial(_discard, self.draft, "item", self.record)),
        ]

    def preview(self, width: int, height: int) -> list[Line]:
        return item_lines(self, self.draft, self.record, width)
