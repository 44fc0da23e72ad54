"""Damages every kind of file, and checks that each is either clearly refused or playable."""

from __future__ import annotations

import json
import shutil
import tomllib
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import tomli_w

from dungeons_tui.campaign.adventures import bundled
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from scripts.soak.common import SAMPLES, dungeons, game_for
from scripts.soak.mutations import with_odd_bytes, with_odd_values, with_oversized_value
from scripts.soak.pack_mutations import Mutator, example
from scripts.soak.sandbox import cap_memory, in_time

_MOVES = 10
_FILE = Path("input.toml")
_SAVE = Path("play") / "tale.toml"


def each(seed: int, count: int, is_taken: Callable[[Random], bool]) -> Counter[str]:
    """Try each input in turn. One that fails is left in the case's folder."""
    seen: Counter[str] = Counter()
    cap_memory()
    for number in range(count):
        shutil.rmtree(_SAVE.parent.resolve(), ignore_errors=True)
        _SAVE.parent.mkdir()
        with in_time(f"input {number + 1}"):
            seen["taken" if is_taken(Random(f"{seed} {number}")) else "refused"] += 1
    return seen


def _damaged(rng: Random, data: bytes) -> bytes:
    luck = rng.random()
    if luck < 0.2:
        return (with_oversized_value if luck < 0.07 else with_odd_bytes)(rng, data)
    return tomli_w.dumps(with_odd_values(rng, tomllib.loads(data.decode()))).encode()


def takes(*command: object, refusals: tuple[int, ...] = (2,)) -> bool:
    status, out, errors = dungeons(*command)
    assert status == 0 or (status in refusals and errors.strip()), (command, status, errors)
    assert "\x1b" not in out + errors, f"a terminal would obey what {command} prints"
    return status == 0


def _plays(rng: Random) -> None:
    """Let a bot play on. It may be refused a damaging move, but the save must still open."""
    bot, language = rng.choice(("plain", "random")), rng.choice(("en", "ru"))
    assert takes("--lang", language, "show", _SAVE), "it is sound, and does not open"
    takes("auto", _SAVE, "--steps", _MOVES, "--bot", bot)
    assert takes("show", _SAVE, "--json", "--seat", "party"), "play has damaged it"
    takes("log", _SAVE)


def _a_sample(rng: Random) -> None:
    journal = rng.choice(sorted(SAMPLES.glob(f"*{paths.JOURNAL}")))
    shutil.copy(journal, paths.journal_of(_SAVE))
    shutil.copy(journal.with_name(journal.name.replace(paths.JOURNAL, paths.SUFFIX)), _SAVE)


def saves(seed: int, count: int) -> Counter[str]:
    def is_taken(rng: Random) -> bool:
        _a_sample(rng)
        _FILE.write_bytes(_damaged(rng, _SAVE.read_bytes()))
        shutil.copy(_FILE, _SAVE)
        if taken := takes("check", _SAVE):
            _plays(rng)
        return taken

    return each(seed, count, is_taken)


def journals(seed: int, count: int) -> Counter[str]:
    """Damage journals, and check that their saves open. One is accepted if it still verifies."""

    def is_taken(rng: Random) -> bool:
        _a_sample(rng)
        lines = paths.journal_of(_SAVE).read_bytes().splitlines()
        at = rng.choice((len(lines) - 1, rng.randrange(2, len(lines))))
        body, luck = lines[at].rpartition(b" # ")[0], rng.random()
        if luck < 0.1:
            lines.insert(rng.randrange(len(lines)), lines.pop(at) if luck < 0.05 else lines[at])
        elif luck < 0.2:
            lines = with_odd_bytes(rng, b"\n".join(lines)).splitlines()
        else:  # with a checksum that fits, or it would be dropped unread
            [(number, entry)] = tomllib.loads(body.decode()).items()
            value = _inline(with_odd_values(rng, entry)).encode()
            if luck < 0.25:
                value = b"{%s}" % with_oversized_value(rng, b"patch = 1")
            body = b"%s = %s" % (number.encode(), value)
            lines[at] = b"%s # %08x" % (body, zlib.crc32(body))
        for file in (_FILE, paths.journal_of(_SAVE)):
            file.write_bytes(b"\n".join(lines) + b"\n")
        taken = takes("verify", _SAVE, refusals=(1,))
        takes("log", _SAVE)
        takes("branch", _SAVE, _SAVE.with_stem("branch"), "--at", rng.randint(1, 4))
        for _step in range(rng.randrange(4)):
            takes("act", _SAVE, rng.choice(("undo", "undo", "redo")))
        _plays(rng)
        return taken

    return each(seed, count, is_taken)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(k)} = {_inline(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("NaN", "nan")


def _begins(rng: Random, game: str, flag: str) -> bool:
    if taken := takes("check", _FILE) and takes("new", game, _SAVE, flag, _FILE, "--seed", 1):
        _plays(rng)
        assert takes("verify", _SAVE) and takes("log", _SAVE)
    return taken


def packs(seed: int, count: int) -> Counter[str]:
    game = game_for(seed)

    def is_taken(rng: Random) -> bool:
        if rng.random() < 0.5:
            changed = Mutator(game, rng.getrandbits(32)).mutated(example(game))
            _FILE.write_text(tomli_w.dumps(changed), "utf-8")
        else:
            _FILE.write_bytes(_damaged(rng, tomli_w.dumps(example(game)).encode()))
        return _begins(rng, game, "--pack")

    return each(seed, count, is_taken)


def adventures(seed: int, count: int) -> Counter[str]:
    def is_taken(rng: Random) -> bool:
        small = SAMPLES / "sources" / "adventure.toml"
        source = small if rng.random() < 0.85 else rng.choice(bundled(load_game("dmd")))
        _FILE.write_bytes(_damaged(rng, source.read_bytes()))
        return _begins(rng, "dmd", "--adventure")

    return each(seed, count, is_taken)
