"""These are the interfaces of a game's optional parts, such as its chapters and lab metrics.

A module with functions of these names has the shape too, and mypy checks that it does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action, Event, Step, Verdict
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.state import State, View
from dungeons_tui.engine.text import Localized, Text

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame, Setup


class Chapters(Protocol):
    """Defines how a chronicle and a replay divide a campaign, and draw its map as text."""

    MAPS_BATTLES: bool = False  # whether a map is worth drawing as each begins

    def opens(self, event: Mapping[str, Any], /) -> Literal["", "chapter", "battle"]:
        """Tell what begins with an event, given as the journal has it."""
        return ""

    def title(self, event: Event, number: int, content: Any, /) -> Text:
        """Return the title of an opening that its own words would not tell apart, or ""."""
        return ""

    def text_map(
        self, view: View[Any, Any], say: Callable[[Text], str], /
    ) -> tuple[Sequence[str], Text]:
        """Return the rows of a map, if there is one, and its key."""
        return (), ""


class NoChapters(Chapters):
    """Tells a campaign in one piece and with no map, which is the default."""


class Notebook(Protocol):
    """Defines what a campaign remembers for each seat, and what a recap of an evening tells."""

    def sections(self, view: View[Any, Any], /) -> Sequence[tuple[Text, Sequence[Article]]]:
        """Return all that this seat may read, under titles."""
        return ()

    def reminders(self, view: View[Any, Any], /) -> Sequence[tuple[Text, Sequence[Article]]]:
        """Return the part of it that a printed recap ends with."""
        return ()

    def new_evening(self) -> Action | None:
        """Return the action that marks the start of an evening."""
        return None

    def begins_evening(self, event: Event, /) -> bool:
        return False

    def weight(self, event: Event, /) -> int:
        """Tell how much a recap wants an event. One with no weight is left out."""
        return int(event.tone() in ("chapter", "grave") and not isinstance(event, Verdict))


class NoNotebook(Notebook):
    """Writes nothing down, and recaps the latest turning points, which is the default."""


class LabMetrics(Protocol):
    """Defines what the balance lab reads off a game, besides whether it was won."""

    @property
    def CLOCK(self) -> Text:
        """Return what time is counted in."""
        return ""

    @property
    def DEATHS_TITLE(self) -> Text:
        return ""

    def sample(self, content: Any, world: Any, /) -> tuple[int, int, int, int]:
        """Return the clock, which may start again, and the heroes' HP, full HP and gold."""
        return 0, 0, 0, 0

    def death_places(self, before: Any, play: Play[Any, Any], /) -> Iterator[str]:
        """Yield a place for each hero who fell in this action."""
        return iter(())

    def place_name(self, content: Any, place: str, /) -> Text:
        return place

    def rested_party(self, view: View[Any, Any], /) -> tuple[Any, ...]:
        """Return a campaign's living party after a rest, with all that it has gained."""
        return ()

    def with_party(self, state: State[Any], party: tuple[Any, ...], /) -> State[Any]:
        """Return a new game with those heroes in place of its own."""
        return state


class NoLabMetrics(LabMetrics):
    """Counts only wins, which is the default."""


class EncounterRequest(NamedTuple):
    """Describes one battle, as `dungeons sim` was asked for it."""

    against: Sequence[str]  # creatures, such as goblin:3
    from_table: bool  # and those on the campaign's table
    level: int | None  # of new heroes
    ambush: bool


class Encounter(Protocol):
    """Represents one battle that the lab plays by itself."""

    def check(self) -> None:
        """Raise an InvalidError if it cannot be played."""

    def arena(self, game: AnyGame) -> AnyGame:
        """Return the game as this battle needs it."""

    def begin(
        self, game: AnyGame, setup: Setup, veterans: Sequence[Any], dice: Dice
    ) -> State[Any]: ...

    def run_result(self, view: View[Any, Any]) -> bool | None:
        """Tell whether it is won, or None while it goes on."""


class Adventures(Protocol):
    """Lets a campaign take in another adventure, or a changed version of one that it has."""

    @property
    def STYLES(self) -> Mapping[Any, Localized]:
        """Return the kinds of adventure that can be generated."""

    @property
    def LOCATION_STYLES(self) -> Mapping[str, Localized]:
        """Return the kinds of location that can be added at the table."""

    def names(self, game: AnyGame, world: Any, /) -> Sequence[Localized]:
        """Return the names of the campaign's adventures, in the order in which they were begun."""

    def find(self, game: AnyGame, world: Any, name: str, /) -> int:
        """Return the revision in use of the adventure with this name or number."""

    def namesake(self, game: AnyGame, world: Any, table: Mapping[str, Any], /) -> int | None:
        """Return the revision in use of the adventure that this table is a version of, if any."""

    def table(self, game: AnyGame, revision: int, /) -> Mapping[str, Any]:
        """Return a revision as the table of an adventure's file."""

    def generated(self, game: AnyGame, world: Any, style: str, seed: int, /) -> str:
        """Return the text of a revision that is a random adventure for this party."""

    def with_location(self, game: AnyGame, world: Any, style: str, name: str, seed: int, /) -> str:
        """Return the text of a revision that adds a location to the adventure in play."""

    def revision(
        self,
        game: AnyGame,
        world: Any,
        table: Mapping[str, Any],
        /,
        *,
        changes: int | None,
        at_the_table: bool,
    ) -> str | None:
        """Return the text of the next revision, or None if it would change nothing.

        `changes` is the revision that it is a version of. One that was edited `at_the_table` was
        made from that revision's own table, and not from the author's file.
        """

    def step(self, revision: int, /) -> Step:
        """Return the step that brings a revision into play."""


class PackFormat(Protocol):
    """Defines how a game takes homebrew packs. `content.packs.PackSchema` implements it."""

    @property
    def content(self) -> type:
        """Return the record whose fields are a pack's tables."""

    def apply(self, game: AnyGame, printed: AnyGame, pack: Mapping[str, Any]) -> AnyGame:
        """Return the game with the pack in its content. `printed` is the game with no pack."""

    @property
    def mid_campaign_faults(self) -> Callable[[Any, Any, State[Any]], Text | None]:
        """Say why an open campaign cannot go from one content to another."""
