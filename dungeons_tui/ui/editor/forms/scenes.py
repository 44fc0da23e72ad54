"""Shows the forms of a scene, its lines, its options and its checks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring.addresses import is_given, part_at, with_part
from dungeons_tui.games.dmd.authoring.outline import Outline
from dungeons_tui.games.dmd.model.adventure import Line, Location, Option, Scene, Test
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS, Cell, Stat
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.ui.editor import keys, trying, wording
from dungeons_tui.ui.editor.cell_picker import CellPicker
from dungeons_tui.ui.editor.forms import references, values
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.forms.references import Chooser, Take, entry, several, single
from dungeons_tui.ui.editor.prompts import (
    LINE_LIMIT,
    Prompt,
    required,
    text_prompt,
)
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows

_NOWHERE = _("Nowhere")


def _craftable(form: PartForm[Any]) -> dict[str, Text]:
    return {key: form.document.book.name(key) for key in form.document.book.recipes}


_SUBJECTS: dict[str, tuple[Text, Chooser]] = {
    "use": (_("Structure"), references.structure),
    "craft": (_("Item"), references.one_of(_craftable)),
    "try": (_("Stat"), references.one_of(lambda _form: {**STATS})),
}


def scene_link(form: PartForm[Any], field: str, label: Text, about: Text, name: Text) -> Row:
    """Return a field that leads to a scene. `name` is suggested for a new one."""
    words = form.app.say(name).split()[:4]
    return single(form, field, label, entry("scene", suggestion=" ".join(words)), about, _NOWHERE)


def _map_of(form: PartForm[Scene]) -> Location:
    """Return the map on which a scene's cells are chosen: its own, or else the one that is open."""
    draft = form.draft
    home = Outline(draft.adventure).home_of(form.record)
    here = draft.adventure.locations[home or draft.key]
    if not here.rows:
        raise RefusedError(_("Choose a location that has a map first."))
    return here


async def _door(form: PartForm[Scene], title: Text, take: Take, _first: Sequence[Row]) -> None:
    here = _map_of(form)

    def chosen(cells: tuple[Cell, ...]) -> None:
        form.change(location=here.id)
        take(cells[0])

    await form.open(CellPicker(form.draft, here, title, chosen, form.record.open))


def _area(form: PartForm[Scene]) -> Row:
    scene, label = form.record, _("Area")

    async def draw() -> None:
        here = _map_of(form)

        def take(corners: tuple[Cell, ...]) -> None:
            form.change(location=here.id, area=corners)

        await form.open(CellPicker(form.draft, here, label, take, scene.area, corners=True))

    async def choose() -> None:
        whole = Row("whole", _("The whole location"), partial(form.change, area=()))
        rows = [Row("draw", _("Choose on the map"), draw), whole]
        await (form.open(Pick(label, rows)) if scene.area else draw())

    corners = join((join(cell, ",") for cell in scene.area), "–")
    about = _("With an area, the scene is played when a hero steps into it.")
    return Row("area", label, choose, form.brief(corners), about)


def _trigger(form: PartForm[Scene]) -> Iterator[Row]:
    on = form.record.on
    yield form.choice("on", _("Played"), wording.EVENTS, _("What sets the scene off."))
    label, choose = _SUBJECTS.get(on, (_("Creature"), references.creatures))
    rows = [
        single(form, "subject", label, choose, none=_("Any")),
        single(form, "location", _("Location"), references.location, none=_("Anywhere")),
        _area(form),
        form.switch("repeats", _("Every time"), _("Otherwise it is told only once.")),
        *references.conditions(form),
    ]
    fits = {"subject": on not in ("call", "enter", "rest"), "area": on == "enter"}
    rows = [r for r in rows if fits.get(str(r.key), True) or is_given(form.record, str(r.key))]
    usual = {"enter": ("location", "area"), "rest": ("location",)}.get(on, ("subject",))
    yield from form.rest(_("A condition"), rows, () if on == "call" else (*usual, "repeats"))


def _outcomes(form: PartForm[Scene]) -> Iterator[Row]:
    top = form.document.book.top_level
    lists: dict[str, Chooser] = {
        **dict.fromkeys(("set", "clear"), references.flag),
        **dict.fromkeys(("quest", "done", "failed"), entry("quest")),
        **dict.fromkeys(
            ("reveal", "hostile", "friendly", "follow", "remove"), references.creatures
        ),
        "handout": entry("handout"),
        "open": _door,
    }
    numbers = {"coins": (-MOST, MOST), "heal": (0, MOST), "level": (0, top)}
    singles = {"effect": entry("effect"), "go": references.location}
    for field, (label, about) in wording.OUTCOMES.items():
        if field in lists:
            yield several(form, field, label, lists[field], about)
        elif field in numbers:
            yield form.number(field, label, *numbers[field], about)
        elif field in singles:
            yield single(form, field, label, singles[field], about, _("Nothing"))
        elif field in ("give", "take"):
            yield references.goods(form, field, label, about)
        elif field == "harm":
            yield values.damage(form, field, label, about)
        elif field == "battle":
            yield form.choice(field, label, wording.BATTLES, about)
        else:
            yield form.switch(field, label, about)


def _check(form: PartForm[Any], about: Text) -> Row:
    address, test = (*form.address, "check"), form.record.check
    if test:
        row = form.part_row(address, _("Check"), wording.title_of(form.document, test), "check")
        return evolve(row, about=about)

    async def make(stat: Stat) -> None:
        form.change(check=Test(stat, form.draft.adventure.difficulty))
        await form.open_part(address)

    rows = [Row(stat, name, partial(make, stat)) for stat, name in STATS.items()]
    return Row("check", _("Check"), form.opening(Pick, _("Check"), rows), form.brief(""), about)


def _ways_on(form: PartForm[Scene]) -> list[Row]:
    """Offer the ways to end a scene.

    A scene ends in only one way, so the others are offered until one is chosen.
    """
    scene = form.record

    def add_option(typed: str) -> Callback:
        return form.append("option", Option(Localized(required(typed))))

    ask = form.opening(
        Prompt, _("Option"), _("What can the players choose?"), add_option, "", LINE_LIMIT
    )
    following = entry("scene", suggestion=scene.id)
    ways = {
        "option": [
            *form.parts("option", lambda one: _leads_to(form, one)),
            form.adding("option", _("An option"), ask, _("The players choose one.")),
        ],
        "check": [_check(form, _("By the hero who set the scene off."))],
        "next": [
            several(form, "next", _("Next scene"), following, _("The first whose conditions hold."))
        ],
        "draw": [
            single(form, "draw", _("Random table"), entry("table"), _("It is rolled on."), "—")
        ],
        "ending": [form.choice("ending", _("Ending"), wording.ENDINGS, _("Of the adventure."))],
    }
    chosen = [rows for field, rows in ways.items() if getattr(scene, field)]
    return [row for rows in chosen or ways.values() for row in rows]


def _leads_to(form: PartForm[Scene], option: Option) -> Text:
    if option.check:
        return wording.title_of(form.document, option.check)
    return option.scene and f"→ {option.scene}"


def _cast(form: PartForm[Scene]) -> list[str]:
    """Return the narrator, and then the tags that are likeliest to speak in a scene."""
    adventure, scene = form.draft.adventure, form.record
    outline = Outline(adventure)
    near = [scene, *(adventure.scenes[key] for key in outline.sources[scene.id])]
    here = adventure.locations[outline.home_of(scene) or form.draft.key]
    earlier = [line.speaker for one in near[1:] for line in one.line]
    local = sorted(one.tag for one in here.creature)
    own = sorted(line.speaker for line in scene.line)
    return list(dict.fromkeys(("", *earlier, *local, *own)))


def _lines(form: PartForm[Scene]) -> Iterator[Row]:
    document, about = form.document, _("← → choose who speaks.")

    def recast(at: int, step: int) -> None:
        cast = _cast(form)
        speaker = cast[(cast.index(form.record.line[at].speaker) + step) % len(cast)]
        document.replace(with_part(document.root, (*form.address, "line", at, "speaker"), speaker))

    rows = form.parts("line", lambda one: wording.value_of(document, one, "speaker"))
    return (evolve(row, about=about, adjust=partial(recast, at)) for at, row in enumerate(rows))


def _add_line(form: PartForm[Scene]) -> Row:
    scene = form.record
    spoken = scene.on in ("talk", "caught") and not scene.line
    speaker = scene.subject if spoken else ""

    def add(text: Localized) -> None:
        form.append("line", Line(text, speaker))
        form.point_at((*form.address, "line", len(scene.line)))

    question = wording.bearers(form.document, speaker) if speaker else _("What is told:")
    ask = form.opening(text_prompt, scene.id, question, add)
    return form.adding("line", _("A line"), ask, _("Narration, or a creature's words."))


def scene(form: PartForm[Scene]) -> Rows:
    return [
        *_lines(form),
        _add_line(form),
        Heading(_("What happens")),
        *form.rest(_("An outcome"), _outcomes(form)),
        Heading(_("What follows")),
        *_ways_on(form),
        Heading(_("When")),
        *_trigger(form),
        Heading(""),
        Row(keys.TRY, _("Try this scene"), form.action_try, about=trying.ABOUT),
        form.words("title", _("Chapter heading"), _("With one, the scene begins a chapter.")),
        form.id_row(),
        form.removal(),
    ]


def line(form: PartForm[Line]) -> Rows:
    return [
        form.words("text", _("Text"), _("What is told:"), needed=True),
        single(form, "speaker", _("Speaker"), references.creatures, none=_("The narrator")),
        form.choice("language", _("Language"), LANGUAGES, _("Only those who know it understand.")),
        *form.last_rows(),
    ]


def option(form: PartForm[Option]) -> Rows:
    about = _("With neither a scene nor a check, the option ends the talk.")
    return [
        scene_link(form, "scene", _("Leads to"), about, form.record.text),
        _check(form, _("By the hero who is best at it.")),
        form.words("text", _("Text"), needed=True),
        *references.conditions(form),
        form.switch("once", _("Only once"), _("Once chosen, it is not offered again.")),
        *form.last_rows(),
    ]


def check(form: PartForm[Test]) -> Rows:
    owner = part_at(form.document.root, form.address[:-1])
    stem = owner.text if isinstance(owner, Option) else owner.id
    stem = " ".join(form.app.say(stem).split()[:4])
    return [
        form.number("difficulty", _("Difficulty"), 0, 99, _("The roll must beat it.")),
        scene_link(form, "success", _("On a success"), "", join((stem, _("success")), " ")),
        scene_link(form, "failure", _("On a failure"), "", join((stem, _("failure")), " ")),
        form.choice("stat", _("Stat"), STATS),
        form.switch(
            "hidden", _("Hidden difficulty"), _("Players see neither it nor their chance.")
        ),
        *form.last_rows(),
    ]
