"""Holds the five kinds of record that a game is made of. A game subclasses each."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from attrs import field, fields, frozen

from dungeons_tui.engine.text import Localized, Text

if TYPE_CHECKING:
    from dungeons_tui.engine.play import Play
    from dungeons_tui.engine.state import Seat, View

Tone: TypeAlias = Literal["plain", "quiet", "good", "bad", "grave", "gold", "magic", "chapter"]
End: TypeAlias = Literal["victory", "retired", "defeat"]

_BETWEEN_WORDS = re.compile(r"(?<!^)(?=[A-Z])")


class Record:
    """Forms a tagged union. Saves name a record by its `kind`: the class name in kebab case."""

    __slots__ = ()
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = _BETWEEN_WORDS.sub("-", cls.__name__).lower()


def modules_in(listing: ModuleType) -> tuple[ModuleType, ...]:
    """Return the modules that a game's `records.py` imports."""
    return tuple(value for value in vars(listing).values() if isinstance(value, ModuleType))


def records_in(modules: Iterable[ModuleType]) -> list[type[Record]]:
    """Return the records that these modules define."""
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and issubclass(value, Record)
    ]


@frozen(slots=False)
class Event(Record):
    """Records something that happened. It is put into the reader's language only when shown."""

    # The heroes whose players may know of it, or None for everyone. The GM always may.
    audience: tuple[int, ...] | None = field(default=None, kw_only=True)

    continues: ClassVar[bool] = False  # told in the same paragraph as the event before it
    leads: ClassVar[bool] = False  # the event after it is told in the same paragraph
    fatal: ClassVar[bool] = False
    triumph: ClassVar[bool] = False  # a foe is overcome

    def tell(self, content: Any) -> Text:
        return self.kind

    def tone(self) -> Tone:
        return "plain"

    def masked(self, seat: Seat) -> Event:
        """Return the event without the parts that this player's or watcher's seat may not know."""
        return self


@frozen(slots=False)
class Verdict(Event):
    """Represents the result of a check: what odds count."""

    outcome: str
    success: bool


class Step(Record):
    """A step carries out one paragraph of the rulebook."""

    __slots__ = ()

    def run(self, play: Play[Any, Any]) -> None:
        """Change the game through `play`."""

    def actors(self, view: View[Any, Any]) -> tuple[int, ...]:
        """Return the characters whose player decides or rolls this.

        With none, it is the Leader's.
        """
        return ()

    def reason(self, view: View[Any, Any]) -> Text:
        """Tell a player who rolls real dice what they are for."""
        return ""

    def merge_key(self, play: Play[Any, Any]) -> Hashable | None:
        """Return all that the rest of the action depends on, if less than the whole state.

        Odds merge branches with the same merge key, which keeps a roll for a whole party quick.
        """
        return None


class Action(Step):
    """An action is a step that a player may choose. Its text follows from `verb` and its fields."""

    __slots__ = ()
    verb: ClassVar[Localized]
    # An action whose texts never change sets these, and others override `label` and `explain`.
    title: ClassVar[Text] = ""
    explanation: ClassVar[Text] = ""
    rolls: ClassVar[bool] = False  # dice decide how it goes, so it is shown with odds
    optional: ClassVar[bool] = False  # a roll that nobody has to make: warn if it can kill
    final: ClassVar[bool] = False  # it ends the campaign
    gm_only: ClassVar[bool] = False
    # Speech, notes and free rolls: undo passes over them. They change nothing that others change.
    outside_undo: ClassVar[bool] = False
    private: ClassVar[bool] = False  # its text is for its own seat alone, and it is not play

    def refusal(self, view: View[Any, Any]) -> Text | None:
        """Say why the rules forbid it now."""
        return None

    def label(self, view: View[Any, Any]) -> Text:
        return self.title or self.verb

    def explain(self, view: View[Any, Any]) -> Text:
        return self.explanation

    def caution(self, view: View[Any, Any]) -> Text | None:
        """Return what it would give up for good, which a screen asks about first."""
        return None

    def step_for(self, view: View[Any, Any]) -> Step:
        """Return what it does at this seat. A player's roll for everyone is for their own alone."""
        return self

    def step_for_odds(self, view: View[Any, Any]) -> Step | None:
        """Return the step whose odds are this action's, or None if the seat lacks the numbers."""
        return self.step_for(view)

    def aims_to_defeat(self, view: View[Any, Any]) -> bool:
        """Tell whether its success is to overcome the foe, and not to pass its checks."""
        return False

    def prepares(self, view: View[Any, Any]) -> Action | None:
        """Return the roll that this action improves, whose odds are shown beside it."""
        return None


class Choice(Record):
    """Represents a point at which the game waits for a player."""

    __slots__ = ()
    verbs: ClassVar[tuple[type[Action], ...]] = ()

    def actions(self, view: View[Any, Any]) -> Iterable[Action]:
        """Yield what to offer, refused actions included."""
        return ()


class Phase(Choice):
    """Represents one state of a game's state machine."""

    __slots__ = ()
    title: ClassVar[Text]
    over: ClassVar[bool] = False
    ending: ClassVar[End | None] = None

    def enter(self, play: Play[Any, Any]) -> None:
        """Do what happens on arrival."""

    def advance(self, play: Play[Any, Any]) -> None:
        """Make the automatic transition. It is tried whenever nothing else is left to run."""


class Ending(Phase):
    """In this phase the campaign is over, unless its game can go on to another adventure."""

    __slots__ = ()
    over = True
    ending: ClassVar[End]


class Question(Choice):
    """A question to a player holds the agenda up until it is answered."""

    __slots__ = ()

    def prompt(self, view: View[Any, Any]) -> Text:
        return self.kind

    def declined(self) -> Action | None:
        """Return the answer that odds assume. Without one they stop at this question."""
        return None


def parts_of(record: Record) -> Iterator[Record]:
    """Yield a waiting step or question, and every step that it holds."""
    yield record
    for _name, value in _field_values(record):
        if isinstance(value, Record):
            yield from parts_of(value)


def characters_named(record: Record) -> set[int]:
    """Return the characters in the fields `who` and `target` of a waiting step or question."""
    values = (pair for part in parts_of(record) for pair in _field_values(part))
    return {value for name, value in values if name in ("who", "target")} - {0}


def _field_values(record: Any) -> Iterator[tuple[str, Any]]:
    return ((one.name, getattr(record, one.name)) for one in fields(type(record)))
