"""Says how the things of a location look on the map, and what is said of them beside it."""

from __future__ import annotations

from attrs import evolve

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import (
    Cache,
    Exit,
    Location,
    Lock,
    Note,
    Placed,
    Structure,
    Trap,
)
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import LANGUAGES, SIDES, STATS, Cell
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.games.dmd.map.ground import SIGNS
from dungeons_tui.ui.games.dmd.map.marks import (
    EXIT,
    GOODS,
    HIDDEN_TRAP,
    NOTE,
    TRAP,
    Mark,
    Token,
    label_of,
    two_columns,
)
from dungeons_tui.ui.games.dmd.map.side_view import centred, half_blocks, side_view
from dungeons_tui.ui.games.dmd.map.top_view import SCALES, TopView
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.lines import Line, Span, prose, wrap

ENTRANCE: Span = ("@ ", "good")

# A miniature draws what stops a walker; the rest is paper.
_PIXELS = {sign: SIGNS[sign][1] for sign in (tiles.WALL, "T", "W", "~", "_", "=", ":")} | {
    "O": "quiet",
    **dict.fromkeys(edits.DOORS, "gold"),
}


def name_of(draft: Draft, thing: MapObject) -> Text:
    if isinstance(thing, Placed):
        return thing.name if thing.name != NO_TEXT else draft.book.name(thing.kind)
    if isinstance(thing, Structure | Trap):
        return thing.name
    if isinstance(thing, Cache):
        held = describe.goods(draft.book, thing.items, thing.coins)
        return _("Things on the ground") if thing == Cache(thing.at) else held
    if isinstance(thing, Exit):
        return _("Exit to {name}", name=draft.adventure.locations[thing.to].name)
    return _("Lock") if isinstance(thing, Lock) else thing.text


def _facts(draft: Draft, thing: MapObject) -> list[Text]:
    book = draft.book
    if isinstance(thing, Placed):
        kind = book.kinds[thing.kind]
        standing = (
            kind.name if thing.name != NO_TEXT else "",
            _("{amount} HP", amount=kind.hp),
            SIDES[thing.side],
            _("hidden") if thing.hidden else "",
            _("bystander") if thing.bystander else "",
            thing.tag and f"#{thing.tag}",
            _("for {least}+ heroes", least=thing.heroes) if thing.heroes > 1 else "",
            _("for up to {most}", most=thing.most_heroes) if thing.most_heroes else "",
        )
        wares = _("Sells: {goods}", goods=describe.goods(book, thing.sells)) if thing.sells else ""
        pack = describe.goods(book, thing.pack, thing.coins)
        return [join(standing, " · "), pack, wares, thing.about]
    if isinstance(thing, Structure):
        written = join((LANGUAGES[thing.language], thing.inscription), ": ")
        return [thing.about, written if thing.inscription != NO_TEXT else ""]
    if isinstance(thing, Lock):
        key = _("Key: {name}", name=book.name(thing.key)) if thing.key else ""
        force = _("Difficulty {n}", n=thing.difficulty)
        return [key, force if thing.difficulty else _("It cannot be forced.")]
    if isinstance(thing, Trap):
        check = join((STATS[thing.stat], thing.difficulty), " ") if thing.difficulty else ""
        effect = book.name(thing.effect) if thing.effect else ""
        harm = describe.damage(thing.harm) if thing.harm else ""
        hidden = _("hidden") if thing.hidden else ""
        return [join((hidden, check, harm, effect), " · "), thing.about]
    if isinstance(thing, Exit):
        return [thing.name, join(thing.needs)]
    return []


def mark_of(draft: Draft, say: Translator, thing: MapObject) -> Mark:
    if isinstance(thing, Placed):
        letters = say(name_of(draft, thing))[:2] or "?"
        if thing.hidden:
            return Token(two_columns(letters.lower()), "hidden")
        # Capitals tell the sides apart where there is no colour.
        if thing.side == "allies":
            return Token(two_columns(letters.upper()), "ally")
        return Token(two_columns(letters.capitalize()), "enemy")
    if isinstance(thing, Structure):
        return two_columns(thing.sign), "magic"
    if isinstance(thing, Trap):
        return HIDDEN_TRAP if thing.hidden else TRAP
    if isinstance(thing, Lock):
        return SIGNS[tiles.LOCKED][0], "title"
    return {Cache: GOODS, Exit: EXIT}.get(type(thing), NOTE)


def marks_of(draft: Draft, say: Translator, here: Location) -> dict[Cell, Mark]:
    lowest_first = reversed(list(edits.things(here)))
    return {here.entrance: ENTRANCE, **{one.at: mark_of(draft, say, one) for one in lowest_first}}


def described(draft: Draft, say: Translator, thing: MapObject, width: int) -> list[Line]:
    mark, name = label_of(mark_of(draft, say, thing)), say(name_of(draft, thing))
    lines = wrap([mark, (" " + name, "plain" if isinstance(thing, Note) else "strong")], width, 3)
    for fact in _facts(draft, thing):
        lines += [[("   ", "plain"), *line] for line in prose(say(fact), width - 3, "quiet")]
    return lines


def miniature(here: Location, width: int, height: int, solid: bool) -> list[Line]:
    """Draw a map in plain pixels, as large as fits. One that is too large skips cells."""
    across, down = edits.size_of(here)
    step = max(-(-across // max(1, width)), -(-down // max(1, 2 * height)))
    pixels = [[_PIXELS.get(sign, "") for sign in row[::step]] for row in here.rows[::step]]
    dots = (
        *((one.at, "magic") for one in edits.things(here) if not isinstance(one, Lock | Note)),
        *((one.at, "bad" if one.side == "enemies" else "good") for one in here.creature),
        (here.entrance, "good"),
    )
    for (x, y), tone in dots:
        pixels[y // step][x // step] = tone
    zoom = max(1, min(width // across, 2 * height // down))
    rows = ([pixel for pixel in row for _ in range(zoom)] for row in pixels for _ in range(zoom))
    return centred(half_blocks(rows, solid), width)


def whole_map(
    app: DrawingApp, here: Location, marks: dict[Cell, Mark], width: int, height: int
) -> list[Line]:
    """Draw a map as in play, at the largest scale that shows all of it, or else draw nothing."""
    top_view = TopView(rulers=False)
    for _scale in SCALES:
        top_view.follow(here.rows, here.entrance, (width, height))
        if (top_view.window.across, top_view.window.down) == edits.size_of(here):
            lines = top_view.draw(here.rows, marks, {}, colourful=app.colourful)
            return lines[top_view.window.line :]
        top_view.zoom(-1)
    return []


def picture(app: DrawingApp, draft: Draft, here: Location, width: int, height: int) -> list[Line]:
    """Draw a top view, in miniature if it would not fit whole, or a side view's picture."""
    solid = app.solid
    if here.rows:
        whole = whole_map(app, here, marks_of(draft, app.say, here), width, height)
        return whole or miniature(here, width, height, solid)
    shown = evolve(here, image=draft.shown_image(here.image)) if here.image else here
    return centred(side_view(shown, width, height, solid), width)
