"""A pack: tables like a game's own, which add to its content or change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.counts import check_counts
from dungeons_tui.content.faults import MOST_PROBLEMS, Fault, ManyError, mismatch, unknown_key
from dungeons_tui.content.limits import MOST_ENTRIES, Faults, beyond
from dungeons_tui.content.overlay import Overlay, fields_of, first_in, joined
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, Words, _

C = TypeVar("C")
Pack: TypeAlias = Mapping[str, Any]

FORMAT = 1
_NAME_LISTS = ("hero_names", "pet_names")


@frozen
class Cover:
    """What a pack says of itself."""

    format: int
    game: str
    name: Words
    about: Words = Words()  # noqa: RUF009 (it is frozen)


@frozen
class Brewing(Generic[C]):
    """How one game takes packs."""

    content: type[C]
    faults: Callable[[C], Iterable[Fault]]
    # Whether a campaign can begin. It runs the rules, so it waits for content without faults.
    trial: Callable[[C], Iterable[Fault]]
    whole: tuple[str, ...] = ()  # the tables that a pack replaces instead of changing key by key
    settle: Callable[[C], C] = lambda content: content
    # Why an open campaign cannot go from one content to another, though its state would be sound.
    too_late: Callable[[C, C, State[Any]], Text | None] = lambda _old, _new, _state: None


def cover_of(pack: Pack) -> Cover:
    """What is missing or wrong in it is left blank."""
    return PLAIN.read(_cover(Overlay(), pack), Cover)


def _cover(overlay: Overlay, pack: Pack) -> Any:
    return overlay.record(Cover, None, {key: pack[key] for key in fields_of(Cover) if key in pack})


def _cover_faults(cover: Cover, game: str) -> Faults:
    if cover.format > FORMAT:
        cause = _("the pack is in format {found}; update Dungeons to open it", found=cover.format)
        raise ManyError([cause])
    if cover.format != FORMAT:
        yield Fault(("format",), mismatch(FORMAT, cover.format))
    if cover.game != game:
        yield Fault(("game",), mismatch(game, cover.game))
    yield from beyond(cover, {})


def brewed(brewing: Brewing[C], game: str, content: C, pack: Pack) -> C:
    """The content with the pack in it. A refusal lists the pack's problems."""
    check_counts(pack, MOST_ENTRIES)
    record: type = brewing.content
    overlay, known = Overlay(whole=brewing.whole), fields_of(record)
    found = list(_cover_faults(PLAIN.read(_cover(overlay, pack), Cover), game))
    keys = [*fields_of(Cover), *known]
    strays = (Fault((), unknown_key(key, keys)) for key in pack if key not in keys)
    overlay.faults += islice(strays, MOST_PROBLEMS + 1)
    old = PLAIN.write(content)
    new = overlay.record(record, old, {key: pack[key] for key in pack if key in known})
    for key in _NAME_LISTS & old.keys():
        new[key] = joined(old[key], new[key])
    new["ready_party"] = first_in("name", old["ready_party"], new["ready_party"])
    content = brewing.settle(PLAIN.read(new, brewing.content))
    # What stands in for a missing value is not the author's fault.
    told = overlay.blanked
    meant = (
        fault
        for fault in chain(found, brewing.faults(content))
        if not any(fault.place[:depth] in told for depth in range(1, len(fault.place) + 1))
    )
    faults = [*overlay.faults, *islice(meant, MOST_PROBLEMS + 1)]
    if faults := faults or list(islice(brewing.trial(content), MOST_PROBLEMS + 1)):
        raise ManyError(fault.text for fault in faults)
    return content
