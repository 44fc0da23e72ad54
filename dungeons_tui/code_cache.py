"""Keeps the code that libraries generate, as Python keeps a module's in `__pycache__`.

attrs, cattrs, dataclasses and named tuples compile methods for some hundreds of classes, which is a
quarter of a start. The parsed files of `data/` are kept with them. An entry is found by its whole
source, so it can never be out of date.
"""

from __future__ import annotations

import atexit
import collections
import dataclasses
import marshal
import os
import re
import sys
import typing
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeVar
from zlib import crc32

T = TypeVar("T")

# attrs writes a number for the class into `__hash__`, and picks another one in every process.
_HASH_SALT = re.compile(r"(hash\(\(\s+)-?\d+(?=,)")
_MOST_BYTES = 8 * 2**20  # past this, those of earlier versions are dropped


class CodeCache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._kept: dict[bytes, bytes] = {}
        self._used: dict[bytes, bytes] = {}
        with suppress(OSError, EOFError, ValueError, TypeError):
            self._kept = dict(marshal.loads(path.read_bytes()))

    def made_from(self, source: bytes, make: Callable[[], T]) -> T:
        """Return a new copy of what `make` gave for this source, and call it if there is none."""
        key = blake2b(source, digest_size=16).digest()
        with suppress(KeyError, EOFError, ValueError, TypeError):
            made: T = marshal.loads(self._kept[key])
            self._used[key] = self._kept[key]
            return made
        made = make()
        with suppress(ValueError):  # TOML's dates are not plain enough to keep
            self._used[key] = marshal.dumps(made)  # type: ignore[arg-type]
        return made

    def compile(self, source: str, filename: str, mode: str) -> CodeType:
        if "__hash__" in source:
            source = _HASH_SALT.sub(lambda found: f"{found[1]}{crc32(filename.encode())}", source)
        return self.made_from(
            f"{mode}\0{filename}\0{source}".encode(),
            lambda: compile(source, filename, mode, dont_inherit=True),
        )

    def exec(self, source: str, *namespaces: Any) -> None:
        exec(self.compile(source, "<string>", "exec"), *namespaces)

    def eval(self, source: str, *namespaces: Any) -> Any:
        return eval(self.compile(source, "<string>", "eval"), *namespaces)

    def save(self) -> None:
        if self._used.items() <= self._kept.items():
            return
        is_full = sum(map(len, self._kept.values())) > _MOST_BYTES
        entries = self._used if is_full else self._kept | self._used
        draft = self._path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):  # a folder that cannot be written only means slower starts
            try:
                draft.write_bytes(marshal.dumps(entries))
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)


_installed: list[CodeCache] = []


def install() -> None:
    """Call before any record is defined. The libraries then find our functions before Python's."""
    _installed.append(
        cache := CodeCache(Path(cache_from_source(__file__)).with_suffix(".generated"))
    )
    vars(dataclasses)["exec"] = cache.exec
    vars(collections)["eval"] = cache.eval
    import attr._make

    use_in(attr._make)
    use_in(typing)
    if not sys.dont_write_bytecode:
        atexit.register(cache.save)


def use_in(library: ModuleType) -> None:
    """Have a library compile through the cache, if this process has one."""
    for cache in _installed:
        vars(library)["compile"] = cache.compile


def made_from(source: bytes, make: Callable[[], T]) -> T:
    """Make a value of plain types through the cache, if this process has one."""
    return _installed[0].made_from(source, make) if _installed else make()
