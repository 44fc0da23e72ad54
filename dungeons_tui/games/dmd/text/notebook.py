"""This tells a seat's notebook as articles, and picks what a recap of an evening recalls."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Localized, Text, _, join, prose
from dungeons_tui.games.dmd.gm import random_tables
from dungeons_tui.games.dmd.model.adventure import RandomTable
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.notebook import Page, PageKind
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.story.writing import Evening
from dungeons_tui.games.dmd.text.events import Narration, Note, Speech

SECTIONS: dict[PageKind, Text] = {
    "quest": _("Quests"),
    "handout": _("Handouts"),
    "note": _("Your notes"),
    "background": _("Backgrounds"),
    "person": _("People"),
    "place": _("Places"),
    "table": _("Random tables"),
}
STATUSES: dict[str, Text] = {"open": "", "done": _("done"), "failed": _("failed")}

# How much a recap wants each note. What is not here, such as every roll, it leaves out.
_WEIGHTS = {
    **dict.fromkeys(
        ("quest-open", "quest-done", "quest-failed", "victory", "defeat", "retired"), 4
    ),
    **dict.fromkeys(("handout", "handout-all", "follows", "kills", "lost", "retreat"), 3),
    **dict.fromkeys(("won", "level"), 2),
    "whisper": 1,
}


def pages(view: View) -> dict[PageKind, list[Page]]:
    """Sorts the pages that this seat may read into sections, each with its oldest first."""
    sections: dict[PageKind, list[Page]] = {kind: [] for kind in SECTIONS}
    for page in (*view.world.notebook, *view.world.writings):
        sections[page.kind].append(page)
    people = {page.title: page for page in reversed(sections["person"])}
    sections["person"] = [page for page in sections["person"] if people[page.title] is page]
    tables = random_tables.tables(view).values()
    sections["table"] = [Page("table", table.name, source=table.id) for table in tables]
    return sections


def body(view: View, page: Page) -> tuple[Text, ...]:
    """Returns a page's paragraphs: its own text, and then where it comes from."""
    if page.kind == "table":
        return tuple(_rows(random_tables.tables(view)[page.source]))
    text = prose(page.text.en) if page.typed else page.text
    return (text,) if page.text != NO_TEXT else ()


def origin(view: View, page: Page) -> Text:
    """Says where a page comes from and, to the GM, who alone has read it."""
    readers = [one.label for one in view.world.heroes if one.id in (page.readers or ())]
    known_to = _("known to: {names}", names=join(readers)) if readers else ""
    parts = (page.where, page.adventure, "" if page.kind == "background" else known_to)
    return join((part for part in parts if part != NO_TEXT), " · ")


def _rows(table: RandomTable) -> Iterator[Text]:
    first = 1
    for row in table.row:
        faces = f"{first}–{first + row.weight - 1}" if row.weight > 1 else first
        yield join((faces, row.text), ". ")
        first += row.weight


def article(view: View, page: Page, number: int) -> Article:
    """Makes an article whose id is the number that commands take, for the pages that have one."""
    closed = page.kind == "quest" and page.status != "open"
    picture = (
        _("It has a picture, which the notebook's screen shows.")
        if page.image
        else prose(page.picture.rstrip("\n"))
    )
    paragraphs = (
        STATUSES[page.status],
        picture if page.image or page.picture else "",
        *body(view, page),
    )
    made = Article(page.kind, "", page.title, tuple(one for one in paragraphs if one != ""))
    if page.kind in ("quest", "note"):
        made = evolve(made, id=str(number), kind="closed quest" if closed else page.kind)
    return made


def sections(view: View) -> list[tuple[Text, list[Article]]]:
    return [
        (SECTIONS[kind], [article(view, page, number) for number, page in enumerate(found, 1)])
        for kind, found in pages(view).items()
    ]


def reminders(view: View) -> list[tuple[Text, list[Article]]]:
    quests, handouts, *_others = (found for _title, found in sections(view))
    open_ones = [one for one in quests if one.kind == "quest"]
    return [(_("Open quests"), open_ones), (SECTIONS["handout"], handouts)]


def new_evening() -> Action:
    return Evening()


def begins_evening(event: Event) -> bool:
    return isinstance(event, Note) and event.what == "evening"


def weight(event: Event) -> int:
    if isinstance(event, Narration):
        return 3 if event.heading else 1
    if isinstance(event, Speech):
        return int(event.text != Localized())
    return _WEIGHTS.get(event.what, 0) if isinstance(event, Note) else 0
