"""Defines a pack: tables like a game's own, which add to its content or change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.counts import check_counts
from dungeons_tui.content.faults import (
    MOST_PROBLEMS,
    Fault,
    InvalidContentError,
    mismatch,
    unknown_key,
)
from dungeons_tui.content.limits import MOST_ENTRIES, Faults, limit_faults, party_faults
from dungeons_tui.content.overlay import (
    Overlay,
    clean_id,
    fields_of,
    merge_entries,
    merge_texts,
    required_of,
)
from dungeons_tui.content.records import ReadyParty
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Localized, Text, _

C = TypeVar("C")
Pack: TypeAlias = Mapping[str, Any]

FORMAT = 1
_NAME_LISTS = ("hero_names", "pet_names")


@frozen
class PackHeader:
    """Holds what a pack says of itself."""

    format: int
    game: str
    name: Localized
    about: Localized = Localized()  # noqa: RUF009 (it is frozen)


@frozen
class PackSchema(Generic[C]):
    """Describes how one game takes packs."""

    content: type[C]
    faults: Callable[[C, C], Iterable[Fault]]  # of the content with a pack, given that with none
    # A check that runs the rules, so it waits for content without faults.
    smoke_test: Callable[[C], Iterable[Fault]] = lambda _content: ()
    whole: tuple[str, ...] = ()  # the tables that a pack replaces instead of changing key by key
    # The content, given that with no pack, without the entries that this pack's own replace.
    without_replaced: Callable[[C, C, Pack], C] = lambda content, _printed, _pack: content
    settle: Callable[[C], C] = lambda content: content
    # Why an open campaign cannot go from one content to another, though its state would be sound.
    mid_campaign_faults: Callable[[C, C, State[Any]], Text | None] = lambda _old, _new, _state: None
    content_of: Callable[[AnyGame], C] = lambda game: game.content  # the part that packs change

    def apply(self, game: AnyGame, printed: AnyGame, pack: Pack) -> AnyGame:
        """Return the game with the pack in its content. A refusal lists the pack's problems."""
        check_counts(pack, MOST_ENTRIES)
        record: type = self.content
        overlay, known = Overlay(whole=self.whole), fields_of(record)
        found = list(_header_faults(PLAIN.read(_header(overlay, pack), PackHeader), game.id))
        keys = [*fields_of(PackHeader), *known]
        strays = (Fault((), unknown_key(key, keys)) for key in pack if key not in keys)
        overlay.faults += islice(strays, MOST_PROBLEMS + 1)
        old = PLAIN.write(
            self.without_replaced(self.content_of(game), self.content_of(printed), pack)
        )
        new = overlay.record(record, old, {key: pack[key] for key in pack if key in known})
        for key in _NAME_LISTS & old.keys():
            new[key] = merge_texts(old[key], new[key])
        new["ready_party"] = merge_entries("name", old["ready_party"], new["ready_party"])
        content = self.settle(PLAIN.read(new, self.content))
        # What stands in for a missing value is not the author's fault.
        told = overlay.blanked
        meant = (
            fault
            for fault in chain(found, self.faults(content, self.content_of(printed)))
            if not any(fault.place[:depth] in told for depth in range(1, len(fault.place) + 1))
        )
        faults = [*overlay.faults, *islice(meant, MOST_PROBLEMS + 1)]
        if not faults:
            packed = type(game)(content)
            parties = PLAIN.read(new["ready_party"], tuple[ReadyParty, ...])
            played = chain(self.smoke_test(content), party_faults(parties, packed))
            faults = list(islice(played, MOST_PROBLEMS + 1))
        if faults:
            raise InvalidContentError(fault.text for fault in faults)
        return packed


def whole_entries(pack: Pack, table: str, record: type) -> set[str]:
    """Return the ids of the entries of a pack's table that give every required field."""
    needed, entries = set(required_of(record)), pack.get(table)
    tables = [one for one in entries if type(one) is dict] if type(entries) is list else []
    return {clean_id(str(one["id"])) for one in tables if needed <= one.keys()}


def header_of(pack: Pack) -> PackHeader:
    """Read a pack's header. What is missing or wrong in it is left blank."""
    return PLAIN.read(_header(Overlay(), pack), PackHeader)


def _header(overlay: Overlay, pack: Pack) -> Any:
    return overlay.record(
        PackHeader, None, {key: pack[key] for key in fields_of(PackHeader) if key in pack}
    )


def _header_faults(header: PackHeader, game: str) -> Faults:
    if header.format > FORMAT:
        cause = _("the pack is in format {found}; update Dungeons to open it", found=header.format)
        raise InvalidContentError([cause])
    if header.format != FORMAT:
        yield Fault(("format",), mismatch(FORMAT, header.format))
    if header.game != game:
        yield Fault(("game",), mismatch(game, header.game))
    yield from limit_faults(header, {})
