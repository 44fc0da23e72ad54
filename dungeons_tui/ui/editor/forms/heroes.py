"""Edits what only a pack has: callings, their levels, ready-made parties and numbers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from dungeons_tui.content.records import ReadyParty
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring.addresses import Address, with_part
from dungeons_tui.games.dmd.model.adventure import MOST_SIGHT
from dungeons_tui.games.dmd.model.compendium import Calling, Level, Numbers
from dungeons_tui.games.dmd.model.enums import LANGUAGES, MAX_STAT
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.forms import values
from dungeons_tui.ui.editor.forms.entries import AMOUNT, SHIFT, powers_and_traits
from dungeons_tui.ui.editor.forms.part import Part, PartForm
from dungeons_tui.ui.editor.forms.references import entry, goods, several
from dungeons_tui.ui.editor.prompts import (
    LINE_LIMIT,
    Prompt,
    name_prompt,
    required,
    whole_number,
)
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page


def calling(form: PartForm[Calling]) -> Rows:
    book, record = form.document.book, form.record
    left = characters.points_left(book, map(str, record.stats.values()))
    levels = (
        form.part_row(
            (*form.address, "level", at),
            _("level {level}", level=at + 1),
            join(describe.gains(book, level)),
        )
        for at, level in enumerate(record.level)
    )
    return [
        form.name_row(),
        form.words("gist", _("In a few words"), _("How it plays."), needed=True),
        form.words("about", _("Description"), needed=True),
        goods(form, "kit", _("Gear"), _("The first weapon is held, and armour is worn.")),
        form.number("coins", _("Coins"), 0, MOST),
        form.choice("language", _("Language"), LANGUAGES, _("Suggested, besides Common.")),
        values.figure(form),
        Heading(_("Stats"), _("points left: {n}", n=left)),
        *values.scores(form, 10, about=_("Lower one score to afford another.")),
        Heading(_("Levels")),
        *levels,
        form.adding("level", _("A level"), lambda: form.append("level", Level(hp=4))()),
        *form.last_rows(),
    ]


def level(form: PartForm[Level]) -> Rows:
    options = entry("ability", "spell", "effect")
    return [
        form.number("hp", _("HP"), 0, AMOUNT, _("Each level adds to those before it.")),
        form.number("mana", _("Mana"), 0, AMOUNT),
        form.number("defence", _("Defence"), 0, AMOUNT),
        form.number("speed", _("Speed"), 0, 20),
        form.number("attack", _("Attack bonus"), *SHIFT),
        *powers_and_traits(form),
        several(form, "choice", _("A choice"), options, _("The player takes one of these.")),
        Heading(_("Stats")),
        *values.scores(form, 0, 0),
        *form.last_rows(),
    ]


def _series(form: PartForm[Numbers], field: str, label: Text, about: Text) -> Row:
    shown = " ".join(map(str, getattr(form.record, field)))

    def accept(typed: str) -> None:
        words = required(typed).replace(",", " ").split()
        form.setter(field)(tuple(whole_number(word, -AMOUNT, AMOUNT) for word in words))

    ask = form.opening(Prompt, label, about, accept, shown, LINE_LIMIT)
    return Row(field, label, ask, form.brief(shown), about)


def numbers(form: PartForm[Numbers]) -> Rows:
    return [
        form.number("points", _("Points for stats"), 0, AMOUNT, _("A new hero spends them.")),
        form.number("lowest_score", _("The lowest score"), 1, MAX_STAT),
        _series(form, "score_costs", _("Costs of scores"), _("For each score from the lowest up.")),
        _series(form, "bonus", _("Bonuses of scores"), _("For each score from 1 to 20.")),
        values.damage(form, "fist", _("A fist's damage")),
        form.number("most_heroes", _("Most heroes"), 1, 6),
        form.number(
            "notice", _("Enemies notice at"), 0, MOST_SIGHT, _("In cells, when there is no GM.")
        ),
    ]


def new_hero(form: PartForm[Any], take: Callable[[Localized], object], name: str = "") -> Page:
    """Asks for a hero's name and then calling."""

    def named(hero: str) -> Callback:
        def choose(key: str) -> None:
            take(Localized(f"{hero}:{key}"))

        callings = form.document.book.calling
        rows = [Row(one.id, one.name, partial(choose, one.id)) for one in callings]
        return form.opening(Pick, hero, rows)

    return name_prompt(_("A hero"), named, name)


def _hero(form: PartForm[ReadyParty], address: Address, spec: Localized) -> Row:
    document = form.document
    name, key, *_scores = characters.spec_parts(document.book, form.app.say(spec))

    def store(hero: Localized) -> None:
        document.replace(with_part(document.root, address, hero))

    change = form.opening(new_hero, form, store, name)
    return Row(address, name, change, form.brief(document.book.name(key)), subject=Part(address))


def ready_party(form: PartForm[ReadyParty]) -> Rows:
    def add(hero: Localized) -> None:
        form.append("heroes", hero)

    heroes = enumerate(form.record.heroes)
    return [
        form.name_row(),
        *(_hero(form, (*form.address, "heroes", at), one) for at, one in heroes),
        form.adding("heroes", _("A hero"), form.opening(new_hero, form, add)),
        *form.last_rows(),
    ]
