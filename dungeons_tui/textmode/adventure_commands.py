"""Defines the words to type for going on to another adventure, and for adding a location."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path

from dungeons_tui.campaign import revising
from dungeons_tui.campaign.adventures import cover_of
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.seat import adventures
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths

ADVENTURE = Localized("adventure", "приключение")
_LOCATION = Localized("location", "локация")
_RANDOM, _AGAIN = Localized("random", "случайное"), Localized("again", "заново")


def _level_of(path: Path) -> int:
    try:
        return cover_of(path).level
    except FileError:  # choosing the file tells what is wrong with it
        return 0


class AdventureCommands:
    def __init__(
        self,
        session: Session,
        tell: Callable[..., None],
        step: Callable[[Callable[[], None]], None],
    ) -> None:
        """Set up the commands. `step` makes a change, and prints what came of it."""
        self._session, self._tell, self._step = session, tell, step

    def commands(self) -> list[tuple[Localized, Text, Callable[[str], None]]]:
        if not self._session.may_revise:
            return []
        going_on = _("With a name: go on to that adventure, or merge its changed file")
        adventure = (ADVENTURE, going_on, self._adventure)
        location = (_LOCATION, _("With a style and a name: add a location"), self._location)
        return [adventure, location] if self._session.view.seat.role == "gm" else [adventure]

    def _revise(self, prepare: revising.Prepare) -> None:
        self._step(partial(self._session.revise_now, prepare))

    def _adventure(self, rest: str) -> None:
        session, (word, _space, more) = self._session, rest.partition(" ")
        if not rest:
            self._list()
        elif _RANDOM.is_typed_as(word):
            style = more or next(iter(revising.part_of(session.game).STYLES))
            self._revise(partial(revising.generated, style=style))
        else:
            again = _AGAIN.is_typed_as(word) and bool(more)
            path = adventures.located(session, more if again else rest)
            self._revise(adventures.from_file(session, path, again=again))

    def _by_level(self) -> Iterator[Text]:
        """Name the adventure files, the lowest level first, and last those that state none."""
        levels = {path: _level_of(path) for path in adventures.available(self._session)}
        for path in sorted(levels, key=lambda path: levels[path] or inf):
            level = _("level {level}", level=levels[path]) if levels[path] else ""
            yield join((paths.title_of(path), level))

    def _list(self) -> None:
        session = self._session
        part = revising.part_of(session.game)
        own = enumerate(part.names(session.game, session.view.world), 1)
        self._tell(
            _("In this campaign: {names}.", names=join(join(one, ". ") for one in own)),
            _("To go back to one, type “revisit” and its number."),
            _(
                "To begin or merge one, type /{command} and one of these: {names}.",
                command=ADVENTURE,
                names=join(self._by_level(), "; "),
            ),
            _(
                "Put “{again}” before a name to play it anew. Or type /{command} {random} and a "
                "style: {styles}.",
                again=_AGAIN,
                command=ADVENTURE,
                random=_RANDOM,
                styles=join(part.STYLES),
            ),
        )

    def _location(self, rest: str) -> None:
        style, _space, name = rest.partition(" ")
        if style:
            self._revise(partial(revising.with_location, style=style, name=name))
            return
        styles = revising.part_of(self._session.game).LOCATION_STYLES
        self._tell(*(join(one, ": ") for one in styles.items()))
