"""Reads and writes the save file: a whole campaign in readable TOML, complete by itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import tomli_w
from attrs import frozen

from dungeons_tui.content.codec import PLAIN, Codec, SharingCodec
from dungeons_tui.content.counts import MOST_ITEMS
from dungeons_tui.content.faults import (
    MOST_PROBLEMS,
    InvalidContentError,
    InvalidFileError,
    problems_of,
)
from dungeons_tui.content.files import (
    MAX_BYTES,
    DamagedError,
    FileError,
    damaged,
    exists,
    peek,
    read_toml,
)
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.refusals import impossible_value, invariant_problems
from dungeons_tui.engine.state import GM, State
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.homebrew import with_pack
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import WriteError, replace_file, unwritable, writing
from dungeons_tui.storage.patch import Data

FORMAT = 2  # it only adds to format 1, so both are read alike

# TOML cut off between two lines is still valid TOML, so the file ends with a mark.
_END = {"end": {"complete": True}}
_ID = re.compile("[0-9A-Za-z]{1,32}")
_PLACE = re.compile(rb'^entry = (\d{1,12})\s.*?^entry_digest = "(\w+)"', re.MULTILINE | re.DOTALL)
MAX_SAVE_BYTES = 2 * MAX_BYTES  # room for the largest adventure and the most packs
_NOT_LITERAL = re.compile(r"['\x00-\x08\x0b-\x1f\x7f]")  # in JSON these are only inside strings
_HEADING = "# A campaign of Dungeons. You may edit it while it is not open.\n"


@frozen
class Options:
    ironman: bool = False
    real_dice: bool = False
    daily: str = ""  # the date, if this is a daily game


@frozen
class Header:
    id: str
    game: str
    seed: str
    entry: int  # the journal's entry that this state follows
    options: Options = Options()
    over: bool = False  # so that the title screen can tell without loading a game
    entry_digest: str = ""  # copies share an id; this tells their journals apart
    seat: Literal["", "party", "gm"] = ""  # where the app sits, in a game that a GM can run
    bots: tuple[int, ...] = ()  # the heroes whom a lone player has handed to the bot


@frozen
class _Revision:
    json: str


@frozen
class Save:
    header: Header
    game: AnyGame
    state: State[Any]


_CODECS: dict[str, Codec] = {}


def codec_of(game: AnyGame) -> Codec:
    if game.id not in _CODECS:
        _CODECS[game.id] = SharingCodec(game.rules.records)
    return _CODECS[game.id]


def _state_type(game: AnyGame) -> Any:
    return State.__class_getitem__(game.rules.world_type)  # type: ignore[attr-defined]


def write_state(game: AnyGame, state: State[Any]) -> Data:
    data: Data = codec_of(game).write(state, _state_type(game))
    return data


def read_state(game: AnyGame, data: object) -> State[Any]:
    state = _decoded(game, data)
    return _checked(game.at(state.world), state)


def _decoded(game: AnyGame, data: object) -> State[Any]:
    state: State[Any] = codec_of(game).read(data, _state_type(game), "state")
    return state


def _checked(game: AnyGame, state: State[Any]) -> State[Any]:
    problems: list[Text] = []
    try:
        for problem in islice(game.problems(state), MOST_PROBLEMS + 1):
            problems.append(problem)
    except (LookupError, ValueError, StopIteration, RuntimeError):
        if not problems:  # a later check may stumble over what an earlier one has found
            raise
    if problems := problems or _unaskable(game, state):
        raise InvalidContentError(problems)
    return state


def _unaskable(game: AnyGame, state: State[Any]) -> list[Text]:
    """Find an open question that cannot be asked, as it names what does not exist."""
    try:
        for question in state.scenes[0].questions:
            # A die may have a face for each entry of a list.
            if isinstance(question, DieWanted) and not 1 <= question.sides <= MOST_ITEMS:
                return [impossible_value("sides")]
            question.prompt(game.view(state, GM))
    except LookupError:
        return [impossible_value("questions")]
    return []


def read_events(game: AnyGame, data: object) -> tuple[Event, ...] | None:
    """Read an entry's events. They are None if damaged, or about content that is missing."""
    with suppress(InvalidError, LookupError, ValueError):
        events: tuple[Event, ...] = codec_of(game).read(data, tuple[Event, ...])
        for event in events:
            event.tell(game.content)
        return events
    return None


def read_save(path: Path) -> Save:
    try:
        return _read(path)
    except FileError as error:
        is_damaged = isinstance(error, DamagedError)
        if not exists(paths.backup_of(path)) or (exists(path) and not is_damaged):
            raise
        hint = (
            _("It was left untouched. “dungeons restore” can bring back its backup.")
            if is_damaged
            else _("“dungeons restore” can bring back its backup.")
        )
        error.text = join((error.text, hint), " ")
        raise


def _read(path: Path) -> Save:
    table = read_toml(path, MAX_SAVE_BYTES)
    version = table.pop("format", None)
    if type(version) is int and version > FORMAT:
        raise FileError(
            _(
                "{path} is in format {found}, newer than this version reads ({known}). "
                "Update Dungeons to open it.",
                path=str(path),
                found=version,
                known=FORMAT,
            )
        )
    if version is None and not table:
        raise damaged(path, _("it is empty"))
    if type(version) is not int or version < 1:
        raise damaged(
            path, _("it has no line “format = {known}”, so it may not be a save", known=FORMAT)
        )
    end = table.pop("end", None)
    if isinstance(end, dict) and (strays := sorted(end.keys() - _END["end"].keys())):
        raise damaged(path, _("{keys} must come before the closing [end] table", keys=join(strays)))
    if end != _END["end"]:
        raise damaged(path, _("it is cut short: the closing [end] table is missing"))
    data, adventure = table.pop("state", {}), table.pop("adventure", None)
    packs, revisions = table.pop("pack", []), table.pop("revision", [])
    problems: list[Text] = []
    with _noting(problems):
        header = PLAIN.read(table, Header)
        problems += invariant_problems({"id": _ID.fullmatch(header.id), "entry": header.entry > 0})
    if type(table.get("game")) is str:
        with _noting(problems):
            game = _with_packs(load_game(table["game"]), packs)
            state = _decoded(game, data)
            if adventure is not None or revisions or game.info.default_adventure:
                first = adventure if isinstance(adventure, dict) else {}
                in_use = game.rules.revisions_in_use(state.world)
                game = game.with_adventure(first, _revision_texts(revisions), in_use)
            _checked(game, state)
    if problems:
        raise InvalidFileError(str(path), problems)
    return Save(header, game, state)


@contextmanager
def _noting(problems: list[Text]) -> Iterator[None]:
    try:
        yield
    except InvalidError as error:
        problems += problems_of(error)


def _with_packs(game: AnyGame, packs: object) -> AnyGame:
    if type(packs) is not list or any(type(pack) is not dict for pack in packs):
        raise InvalidError(impossible_value("pack"))
    for number, pack in enumerate(packs, 1):
        try:
            game = with_pack(game, pack)
        except InvalidError as error:
            found = (join((f"pack {number}", one), ": ") for one in problems_of(error))
            raise InvalidContentError(found) from error
    return game


def _revision_texts(revisions: object) -> tuple[str, ...]:
    return tuple(one.json for one in PLAIN.read(revisions, tuple[_Revision, ...], "revision"))


def place_in_journal(path: Path) -> tuple[int, str]:
    """Read the entry and digest from the header of a save, without opening the game."""
    found = _PLACE.search(peek(path, paths.HEADER_BYTES))
    return (int(found[1]), found[2].decode()) if found else (0, "")


def save_parts(path: Path, game: AnyGame, header: Header, state: Data) -> tuple[bytes, bytes]:
    """Return a save's contents. One that could not be read again is refused.

    The parts stay apart, since joining megabytes of packs to the state would hold up a table.
    """
    table = {"format": FORMAT, **codec_of(game).write(header), "state": state}
    parts = f"{_HEADING}{tomli_w.dumps(table, indent=2)}\n".encode(), fixed_text(game)
    if sum(map(len, parts)) > MAX_SAVE_BYTES:
        cause = _(
            "with its adventure and packs it would pass {limit} MiB", limit=MAX_SAVE_BYTES >> 20
        )
        raise unwritable(path, cause)
    return parts


def write_save(path: Path, game: AnyGame, header: Header, state: Data) -> None:
    """Write a save, and keep the one before it as the backup.

    The backup is always of an earlier entry, which is how a save that was put back is known. So it
    is written second: a process that dies in between must not leave the two alike.
    """
    parts, previous = save_parts(path, game, header, state), b""
    if exists(path) and place_in_journal(path) != (header.entry, header.entry_digest):
        with writing(path):
            previous = path.read_bytes()
    replace_file(path, *parts, private=True)
    if previous:
        with suppress(WriteError):  # the save is made, and the old backup is still whole
            replace_file(paths.backup_of(path), previous, like=path)


def packs_text(packs: Iterable[Mapping[str, Any]]) -> str:
    """Return packs as a save holds them."""
    return readable_toml({"pack": list(packs)})


def _revision_text(text: str) -> str:
    """Write a revision as a literal string, which tomli-w cannot. It is read many times faster."""
    escaped = _NOT_LITERAL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return f"[[revision]]\njson = '''{escaped}'''\n"


@lru_cache(maxsize=4)
def fixed_text(game: AnyGame) -> bytes:
    """Write the part of a save that no action changes. It is put into words only once."""
    tables: list[Data] = [{"adventure": game.adventure}] if game.adventure else []
    texts = [tomli_w.dumps(table, indent=2, multiline_strings=True) for table in (*tables, _END)]
    texts[-1:-1] = map(_revision_text, game.revisions)
    return "\n".join([packs_text(game.packs), *texts] if game.packs else texts).encode()
