"""The campaign's notebook is made of pages, each with its own text, so it outlives an adventure."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import field, frozen

from dungeons_tui.engine.state import THE_GM, Seat
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.compendium import NO_TEXT

PageKind: TypeAlias = Literal["quest", "handout", "person", "place", "background", "note", "table"]
QuestStatus: TypeAlias = Literal["open", "done", "failed"]

THE_PARTY = 0  # the owner of what is written at the party's seat
MOST_PAGES = 1000  # of one kind and one owner


@frozen
class Page:
    kind: PageKind
    title: Localized
    text: Localized = NO_TEXT
    typed: bool = False  # so its line breaks count; an adventure's only wrap its file
    readers: tuple[int, ...] | None = None  # as an event's audience
    owner: int = THE_PARTY  # of a note or a background: a hero, THE_GM or THE_PARTY
    status: QuestStatus = "open"
    where: Localized = NO_TEXT  # the location in which a person was met
    adventure: Localized = NO_TEXT  # the name of the one that it comes from
    source: str = ""  # that adventure's id and its own there, since adventures may share ids
    picture: str = ""  # these three are as in a location
    colours: dict[str, str] = field(factory=dict)
    image: str = ""

    def is_for(self, seat: Seat) -> bool:
        """Says whether a seat may read it. Not even the GM reads another seat's notes."""
        if self.kind == "note":
            return self.owner in owners_at(seat)
        return seat.is_among(self.readers)

    def is_same_as(self, other: Page) -> bool:
        """Says whether both are about one thing."""
        same_source = (self.kind, self.source) == (other.kind, other.source)
        return same_source and (bool(self.source) or self.title == other.title)


def owners_at(seat: Seat) -> tuple[int, ...]:
    """Returns whose notes a seat reads. It writes as the first of them."""
    return {"gm": (THE_GM,), "party": (THE_PARTY,)}.get(seat.role, seat.heroes)


def typed_page(kind: PageKind, text: str) -> Page:
    """Makes a page of typed text, whose first line is the title."""
    title, _break, rest = text.partition("\n")
    return Page(kind, Localized(title), Localized(rest.strip()), typed=True)


def of_kind(pages: tuple[Page, ...], kind: PageKind) -> list[Page]:
    return [page for page in pages if page.kind == kind]


def replaced(pages: tuple[Page, ...], old: Page | None, *new: Page) -> tuple[Page, ...]:
    """Returns the pages with this very one replaced or left out. With none, the new go last."""
    at = next((at for at, page in enumerate(pages) if page is old), len(pages))
    return (*pages[:at], *new, *pages[at + 1 :])
