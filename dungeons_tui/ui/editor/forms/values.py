"""Makes rows for fields of several values: damage, affinities, scores, sets and pictures."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.content import images
from dungeons_tui.content.limits import pictures
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _, join, tidy_text
from dungeons_tui.games.dmd.authoring.addresses import with_part
from dungeons_tui.games.dmd.model.enums import AFFINITIES, DAMAGE_TYPES, MAX_STAT, STATS
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.forms import references
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.picture_editor import PictureEditor
from dungeons_tui.ui.editor.prompts import LINE_LIMIT, Prompt, number_prompt, required
from dungeons_tui.ui.toolkit.dialogs import Dialog, Pick, SearchDialog
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows, checkbox
from dungeons_tui.ui.toolkit.page import Page

_MOST_DAMAGE = 999
_TONES: dict[str, Text] = {
    "quiet": _("Dim"),
    "frame": _("Dark"),
    "gold": _("Golden"),
    "good": _("Green"),
    "bad": _("Red"),
    "magic": _("Blue"),
    "plain": _("Plain"),
}


def _updating(form: PartForm[Any], field: str, key: str) -> Callable[[Any], None]:
    """Return what stores one key of a table. A false value takes the key out."""

    def store(value: Any) -> None:
        table = {**getattr(form.record, field), key: value}
        form.setter(field)({name: one for name, one in table.items() if name != key or value})

    return store


def _by_type(
    form: PartForm[Any], row: Row, said: Callable[[Any], Text], ask: Callable[[Any], Page]
) -> Row:
    """Return a table with a value for some types of damage. Those in use are listed first."""
    table = getattr(form.record, str(row.key))

    def type_row(kind: Any) -> Row:
        value = form.brief(said(table[kind]), "good") if kind in table else []
        return Row(kind, DAMAGE_TYPES[kind], form.opening(ask, kind), value)

    kinds = sorted(DAMAGE_TYPES, key=lambda kind: kind not in table)
    return evolve(row, choose=lambda: form.open(SearchDialog(row.label, [*map(type_row, kinds)])))


def damage(form: PartForm[Any], field: str, label: Text, about: Text = "") -> Row:
    table = getattr(form.record, field)

    def ask(kind: Any) -> Page:
        store = _updating(form, field, kind)
        return number_prompt(DAMAGE_TYPES[kind], store, table.get(kind, 0), 0, _MOST_DAMAGE)

    def adjust(step: int) -> None:
        kind, amount = next(iter(table.items()))
        _updating(form, field, kind)(max(1, min(amount + step, _MOST_DAMAGE)))

    about = join((about, _("Choose a type and give its amount; 0 takes the type away.")), " ")
    value = form.brief(describe.damage(table))
    row = Row(field, label, None, value, about, adjust=adjust if table else None)
    return _by_type(form, row, str, ask)


def affinities(form: PartForm[Any]) -> Row:
    def ask(kind: Any) -> Page:
        store = _updating(form, "affinities", kind)
        rows = [Row(key, name, partial(store, key)) for key, name in AFFINITIES.items()]
        return Pick(DAMAGE_TYPES[kind], [*rows, Row("", _("As usual"), partial(store, ""))])

    value = form.brief(join(describe.affinities(form.record.affinities), "; "))
    about = _("Vulnerability, resistance or immunity to types of damage.")
    row = Row("affinities", _("Affinities"), None, value, about)
    return _by_type(form, row, AFFINITIES.__getitem__, ask)


def scores(form: PartForm[Any], usual: int, least: int = 1, about: Text = "") -> list[Row]:
    def store(stat: str, value: int) -> None:
        form.change(stats=form.record.stats | {stat: value})

    return [
        form.number_row(
            form.record.stats.get(stat, usual),
            partial(store, stat),
            Row(("stats", stat), name, about=about),
            least,
            MAX_STAT,
        )
        for stat, name in STATS.items()
    ]


class _Ticks(Dialog):
    """Lets values be ticked, and stays open meanwhile."""

    ABOUT = _("Enter ticks a row or clears it. Esc goes back, and the changes are kept.")

    def __init__(self, form: PartForm[Any], row: Row, options: Mapping[Any, Text]) -> None:
        super().__init__(row.label, explains=False)
        self._form, self._ticked, self._options = form, str(row.key), options

    def rows(self) -> Rows:
        held = getattr(self._form.record, self._ticked)

        def toggle(key: str) -> None:
            ticked = (one for one in self._options if (one in held) != (one == key))
            self._form.setter(self._ticked)(tuple(ticked))
            self._form.redraw()

        return [
            Row(key, name, partial(toggle, key), checkbox(key in held))
            for key, name in self._options.items()
        ]


def ticks(
    form: PartForm[Any], field: str, label: Text, options: Mapping[Any, Text], about: Text = ""
) -> Row:
    value = form.brief(join(options[one] for one in getattr(form.record, field)))
    row = Row(field, label, None, value, about)
    return evolve(row, choose=form.opening(_Ticks, form, row, options))


def figure(form: PartForm[Any]) -> Row:
    """Return a row for choosing one of the game's small pictures of people and monsters."""
    choose = references.one_of(lambda _form: {key: key for key in pictures()})
    row = references.single(form, "picture", _("Picture"), choose, none=_("A stand-in"))
    return evolve(row, value=form.brief(form.record.picture))


def _colours(form: PartForm[Any]) -> Row:
    colours: dict[str, str] = form.record.colours

    def tones(signs: str) -> Page:
        store = _updating(form, "colours", signs)

        def exact(typed: str) -> None:
            if not re.fullmatch("#[0-9a-fA-F]{6}", typed.strip()):
                raise InvalidError(_("Write a colour as #a0c0ff."))
            store(typed.strip())

        ask = form.opening(Prompt, signs, _("Write a colour as #a0c0ff."), exact, "#", 7)
        rows = [Row(key, name, partial(store, key), [(signs, key)]) for key, name in _TONES.items()]
        rows += [Row("exact", _("Another colour"), ask)]
        return Pick(signs, [*rows, Row("", _("Take it off the list"), partial(store, ""))])

    def named(typed: str) -> Callback:
        return form.opening(tones, required(typed))

    ask = form.opening(Prompt, _("Colours"), _("Type the signs that share a colour:"), named)
    rows = [
        Row(signs, signs, named(signs), [("■■", tone)])
        for signs, tone in colours.items()
        if signs.strip()
    ]
    add = form.adding("", _("Add another"), ask)
    pick = form.opening(Pick, _("Colours"), [*rows, add]) if rows else ask
    about = _("Each colour is for some signs of the picture.")
    return Row(
        "colours", _("Colours"), pick, [("■", tone) for tone in colours.values()][:16], about
    )


def art(form: PartForm[Any]) -> list[Row]:
    """Return the rows for the text art, its colours and the image of a side view or a handout."""
    document, record = form.document, form.record
    about = _(
        "The name of a PNG or JPEG file in {folder}",
        folder=document.shown_path(document.path.parent),
    )

    def draw(picture: str, stroke: object) -> None:
        document.replace(with_part(document.root, (*form.address, "picture"), picture), stroke)

    def accept(typed: str) -> None:
        document.image(tidy_text(typed))
        form.change(image=tidy_text(typed))

    embedded = images.is_embedded(record.image)
    name = "" if embedded else record.image
    ask = form.opening(Prompt, _("Image"), about, accept, name, LINE_LIMIT)
    image = form.brief(_("in the file") if embedded else record.image)
    edit = form.opening(PictureEditor, document, record.name, record.picture, draw)
    text_art = _("Lines of text. An image is shown in their place.")
    return [
        Row("picture", _("Picture"), edit, about=text_art),
        _colours(form),
        Row("image", _("Image"), ask, image, about),
    ]
