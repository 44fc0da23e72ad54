"""Defines the one text form of actions: `buy Mira lantern`. Russian words are read as well."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

import attrs

from dungeons_tui.engine import naming
from dungeons_tui.engine.errors import AmbiguousError, InvalidError
from dungeons_tui.engine.naming import clipped, closest, declined
from dungeons_tui.engine.naming import unknown as unknown
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import out_of_range, too_many
from dungeons_tui.engine.state import View
from dungeons_tui.engine.text import (
    Localized,
    Phrase,
    Text,
    _,
    join,
    plain_signs,
    printable,
    printable_lines,
    tidy_paragraphs,
    tidy_text,
)

MAX_PROSE = 4000
MAX_LENGTH = 2 * MAX_PROSE + 500  # quoting may double the length of prose
TOO_LONG = _("An action has at most {limit} characters.", limit=MAX_LENGTH)
MOST_REPEATED = 250  # words of one argument
MAX_DIGITS = 18
MOST_TYPED = 9999  # unless an amount has a limit of its own

AnyView: TypeAlias = View[Any, Any]

_WORD = re.compile(
    r"""
    (?: "(?P<escaped> (?:\\.|[^"\\])* )"
      | '(?P<single> [^']* )'
      | «( (?:[^«»]|«[^«»]*»)* )»
      | [“„”"]( [^“„”"]* )[”“"]
      | [‘‚’'‹]( (?:[^‘‚’'‹›]|(?<=\w)[’'](?=\w))* )[’‘'›]
    ) (?=\s|$)
    | (?P<bare> \S+ )
    """,
    re.DOTALL | re.VERBOSE,
)
_OPENING_QUOTES = "\"'«“„”‘‚’‹"


def split(text: str) -> list[str]:
    return [_unquoted(match) for match in _WORD.finditer(printable(text))]


def _unquoted(match: re.Match[str]) -> str:
    word = match[match.lastindex or 0]
    return re.sub(r'\\(["\\])', r"\1", word) if match.lastgroup == "escaped" else word


def quote(word: str) -> str:
    if word and " " not in word and "\n" not in word and word[0] not in _OPENING_QUOTES:
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def in_each_language(english: InvalidError, russian: InvalidError) -> InvalidError:
    """Make one refusal of two, so that each reader is offered the words of their own language."""
    texts = {"english": english.text, "russian": russian.text}
    return type(english)(Phrase(Localized("{english}", "{russian}"), texts))


def _russian_word(name: Localized) -> str:
    return name.ru.lower().replace(" ", "-")


def look_up(word: str, names: Mapping[str, Localized], what: Text) -> str:
    """Return the id that a word stands for. In Russian, a refusal lists names in place of ids."""
    try:
        return naming.look_up(word, names, what)
    except InvalidError as english:
        by_word = {_russian_word(name) or key: name for key, name in names.items()}
        try:
            naming.look_up(word, by_word, what)
        except type(english) as russian:
            raise in_each_language(english, russian) from None
        raise


class ArgumentType:
    """Defines one kind of word in an action's text. This one takes any text."""

    paragraphs = False  # whether line breaks reach `read`
    is_prose = True  # as the rest of a line, it keeps typographic quotes around it

    def __init__(self, name: Text) -> None:
        self.name = name

    def read(self, word: str, view: AnyView) -> Any:
        return tidy_text(word)

    def write(self, value: Any, view: AnyView) -> str:
        return str(value)

    def options(self, view: AnyView) -> Iterable[Localized]:
        """Yield words to complete with."""
        return ()


class Targets(ArgumentType):
    """This is the first argument of a verb that takes several. One word may name many."""

    def read_several(self, word: str, view: AnyView) -> Sequence[Any]:
        raise NotImplementedError

    def write_several(self, values: Sequence[Any], view: AnyView) -> str:
        """Write them all as one word, which no later argument can be mistaken for."""
        raise NotImplementedError


class Number(ArgumentType):
    def read(self, word: str, view: AnyView) -> int:
        if not re.fullmatch(f"[0-9]{{1,{MAX_DIGITS}}}", word):
            raise InvalidError(
                _(
                    "{what}: “{word}” is not a whole number from 0 up.",
                    what=self.name,
                    word=clipped(word),
                )
            )
        return int(word)


class Amount(Number):
    def __init__(self, name: Text, least: int = 0, most: int = MOST_TYPED) -> None:
        super().__init__(name)
        self.least, self.most = least, most

    def read(self, word: str, view: AnyView) -> int:
        value = super().read(word, view)
        if not self.least <= value <= self.most:
            raise InvalidError(out_of_range(self.name, value, self.least, self.most))
        return value


def within_limit(what: Text, text: str, limit: int) -> str:
    """Return a typed text, unless it is empty or too long."""
    if not 0 < len(text) <= limit:
        raise InvalidError(
            _("{what} must have from 1 to {limit} characters.", what=what, limit=limit)
        )
    return text


class FreeText(ArgumentType):
    """Takes free text. With `paragraphs` it keeps its line breaks: show it with `text.prose`."""

    def __init__(self, name: Text, limit: int = 400, *, paragraphs: bool = False) -> None:
        super().__init__(name)
        self.limit, self.paragraphs = limit, paragraphs
        self.is_prose = paragraphs or name == _("TEXT")

    def read(self, word: str, view: AnyView) -> str:
        text = tidy_paragraphs(word) if self.paragraphs else tidy_text(word)
        return within_limit(self.name, text, self.limit)


class OneOf(ArgumentType):
    """Takes an id from a catalogue."""

    def __init__(self, name: Text, names: Callable[[AnyView], Mapping[str, Localized]]) -> None:
        super().__init__(name)
        self.names = names

    def read(self, word: str, view: AnyView) -> str:
        return look_up(word, self.names(view), self.name)

    def options(self, view: AnyView) -> Iterable[Localized]:
        names = self.names(view)
        return [Localized(key, _russian_word(name)) for key, name in names.items()]


class Flag(ArgumentType):
    """Takes a word that is either there or not."""

    def __init__(self, word: Localized) -> None:
        super().__init__(word)
        self.word = word

    def read(self, word: str, view: AnyView) -> bool:
        return bool(look_up(word, {self.word.en: self.word}, self.name))

    def write(self, value: bool, view: AnyView) -> str:
        return self.word.en

    def options(self, view: AnyView) -> Iterable[Localized]:
        return [self.word]


class CharacterArgument(ArgumentType):
    """Takes a character, which is a name in the text and a stable id in the record."""

    def __init__(self, name: Text, roster: Callable[[AnyView], Mapping[int, str]]) -> None:
        super().__init__(name)
        self.roster = roster

    def read(self, word: str, view: AnyView) -> int:
        roster = self.roster(view)
        if found := closest(word, roster, lambda who: (roster[who],)):
            return found[0]
        if len(found := declined(word, roster, lambda who: (roster[who],))) == 1:
            return found[0]
        raise unknown(word, self.name, list(roster.values()))

    def write(self, value: int, view: AnyView) -> str:
        return self.roster(view)[value]

    def options(self, view: AnyView) -> Iterable[Localized]:
        return [Localized(name, name) for name in self.roster(view).values()]


class Argument(NamedTuple):
    slot: ArgumentType
    default: Any = attrs.NOTHING
    skippable: bool = False  # may be left out although later words are given
    rest: bool = False  # takes the rest of the line
    more: bool = False  # holds the targets after the first

    @property
    def many(self) -> bool:
        return bool(self.default == ())


def arg(
    slot: ArgumentType, default: Any = attrs.NOTHING, *, skippable: bool = False, rest: bool = False
) -> Any:
    """Declare an action's field. With a default it is optional; with `()` it may be repeated."""
    return attrs.field(
        default=default, metadata={Argument: Argument(slot, default, skippable, rest)}
    )


def more_targets(slot: Targets) -> dict[type, Argument]:
    """Return the metadata of an action's second field, which holds more values of the first."""
    return {Argument: Argument(slot, (), more=True)}


def arguments(verb: type[Any]) -> dict[str, Argument]:
    return {field.name: field.metadata[Argument] for field in attrs.fields(verb)}


def usage(verb: type[Action]) -> Text:
    words: list[Text] = [verb.verb]
    for argument in arguments(verb).values():
        if argument.more:
            words[-1] = join((words[-1], "…"), "")
            continue
        name = join((argument.slot.name, "…" if argument.many else ""), "")
        words.append(name if argument.default is attrs.NOTHING else join(("[", name, "]"), ""))
    return join(words, " ")


def find_verb(word: str, verbs: Sequence[type[Action]]) -> type[Action]:
    by_word = {verb.verb.en: verb for verb in verbs}
    return by_word[look_up(word, {key: verb.verb for key, verb in by_word.items()}, _("Action"))]


def parse(text: str, verbs: Sequence[type[Action]], view: AnyView) -> Action:
    if len(text) > MAX_LENGTH:
        raise InvalidError(TOO_LONG)
    text = printable_lines(text)
    words = list(_WORD.finditer(text))
    if not words:
        raise InvalidError(_("No action was given."))
    verb = find_verb(printable(_unquoted(words.pop(0))), verbs)
    if words and (slot := _targets_slot(verb)):
        return verb(**_with_targets(verb, slot, words, view))
    return verb(**_values(verb, 0, words, view))


def _targets_slot(verb: type[Action]) -> Targets | None:
    slots = (argument.slot for argument in arguments(verb).values() if argument.more)
    return next((slot for slot in slots if isinstance(slot, Targets)), None)


def _with_targets(
    verb: type[Action], slot: Targets, words: Sequence[re.Match[str]], view: AnyView
) -> dict[str, Any]:
    """Take as few words for targets as leave a sound rest, so a name may begin a later text."""
    (first, argument), (more, _more), *others = arguments(verb).items()

    def named(at: int) -> Sequence[Any]:
        return slot.read_several(printable(_next_word(argument, words[at:], view)), view)

    def is_sound_from(at: int) -> bool:
        with suppress(InvalidError):
            _values(verb, 2, words[at:], view)
            return True
        return False

    targets, at = list(named(0)), 1
    text_follows = bool(others) and isinstance(others[0][1].slot, FreeText)
    while at < len(words) and not (text_follows or is_sound_from(at)):
        if at == MOST_REPEATED:
            raise InvalidError(too_many(MOST_REPEATED))
        try:
            targets += named(at)
        except InvalidError as error:
            if isinstance(error, AmbiguousError) or is_sound_from(at + 1):  # it was meant as one
                raise
            break
        at += 1
    one, *further = dict.fromkeys(targets)
    return {first: one, more: tuple(further), **_values(verb, 2, words[at:], view)}


def _values(
    verb: type[Action], first: int, given: Sequence[re.Match[str]], view: AnyView
) -> dict[str, Any]:
    """Read the verb's arguments from this one on."""
    values: dict[str, Any] = {}
    words = list(given)
    misread: InvalidError | None = None
    for name, argument in list(arguments(verb).items())[first:]:
        if not words and argument.default is attrs.NOTHING:
            raise InvalidError(
                _("{what} is missing. Write: {usage}", what=argument.slot.name, usage=usage(verb))
            )
        while words and (argument.many or name not in values):
            if len(values.get(name, ())) == MOST_REPEATED:
                raise InvalidError(too_many(MOST_REPEATED))
            try:
                value = _read(argument.slot, _next_word(argument, words, view), view)
            except InvalidError as error:
                if not argument.skippable or isinstance(error, AmbiguousError):
                    raise
                if not isinstance(argument.slot, Flag):
                    misread = error
                break
            values[name] = (*values.get(name, ()), value) if argument.many else value
            misread = None
            del words[: None if argument.rest else 1]
    if words:
        word = clipped(_unquoted(words[0]))
        extra = _("“{word}” does not belong here. Write: {usage}", word=word, usage=usage(verb))
        raise InvalidError(join((misread.text, extra), " ") if misread else extra)
    return values


def _next_word(argument: Argument, words: Sequence[re.Match[str]], view: AnyView) -> str:
    """Return what the argument is given: without its quotes, unless they are a part of it."""
    word, slot = words[0], argument.slot
    if argument.rest and words[1:]:
        return word.string[word.start() :]
    if word.lastgroup is None:  # typographic quotes, which prose or a name may have of its own
        is_prose = argument.rest and slot.is_prose
        if is_prose or any(word[0] in (one.en, one.ru) for one in slot.options(view)):
            return word[0]
    return _unquoted(word)


def _read(slot: ArgumentType, word: str, view: AnyView) -> Any:
    word = word if slot.paragraphs else printable(word)
    try:
        return slot.read(word, view)
    except InvalidError:
        if isinstance(slot, FreeText | OneOf | CharacterArgument) or plain_signs(word) == word:
            raise
    return slot.read(plain_signs(word), view)  # such as a number with a dash for its minus


def write(action: Action, view: AnyView) -> str:
    words: list[str] = []
    declared = arguments(type(action))
    for name, argument in reversed(declared.items()):
        value = getattr(action, name)
        if argument.more and value and words and isinstance(argument.slot, Targets):
            targets = (getattr(action, next(iter(declared))), *value)
            words.insert(0, quote(argument.slot.write_several(targets, view)))
            break
        if value != argument.default or (words and not argument.skippable):
            values = value if argument.many else (value,)
            words[:0] = (quote(argument.slot.write(one, view)) for one in values)
    return " ".join((action.verb.en, *words))


def next_words(
    words: Sequence[str], verbs: Sequence[type[Action]], view: AnyView
) -> list[Localized]:
    """Return what could follow these words."""
    if not words:
        return [verb.verb for verb in verbs]
    try:
        verb = find_verb(words[0], verbs)
    except InvalidError:
        return []
    slots = [argument for argument in arguments(verb).values() if not argument.more]
    at, further = len(words) - 1, list[Localized]()
    if at and (slot := _targets_slot(verb)):
        leading = takewhile(lambda word: names_targets(slot, word, view), words[1:])
        targets = max(1, len(list(leading)))
        further = list(slot.options(view)) if targets == at else []
        at -= targets - 1
    fixed = next((at for at, argument in enumerate(slots) if argument.skippable), len(slots))
    open_ = slots[at : at + 1] if at < fixed else slots[fixed:]
    return [option for argument in open_ for option in argument.slot.options(view)] + further


def names_targets(slot: Targets, word: str, view: AnyView) -> bool:
    with suppress(InvalidError):
        return bool(slot.read_several(word, view))
    return False
