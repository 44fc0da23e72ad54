"""Keeps the code that libraries generate, as Python keeps a module's in `__pycache__`.

attrs, cattrs, dataclasses and named tuples compile methods for some hundreds of classes, which is a
quarter of a start. Code is found by its whole source, so it can never be out of date.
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
from contextlib import suppress
from hashlib import blake2b
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from zlib import crc32

# attrs writes a number for the class into `__hash__`, and picks another one in every process.
_HASH_SALT = re.compile(r"(hash\(\(\s+)-?\d+(?=,)")
_MOST_ENTRIES = 5000  # past this, those of earlier versions are dropped


class CodeCache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._kept: dict[bytes, bytes] = {}
        self._used: dict[bytes, bytes] = {}
        with suppress(OSError, EOFError, ValueError, TypeError):
            self._kept = dict(marshal.loads(path.read_bytes()))

    def compile(self, source: str, filename: str, mode: str) -> CodeType:
        if "__hash__" in source:
            source = _HASH_SALT.sub(lambda found: f"{found[1]}{crc32(filename.encode())}", source)
        key = blake2b(f"{mode}\0{filename}\0{source}".encode(), digest_size=16).digest()
        with suppress(KeyError, EOFError, ValueError, TypeError):
            code: CodeType = marshal.loads(self._kept[key])
            self._used[key] = self._kept[key]
            return code
        code = compile(source, filename, mode, dont_inherit=True)
        self._used[key] = marshal.dumps(code)
        return code

    def exec(self, source: str, *namespaces: Any) -> None:
        exec(self.compile(source, "<string>", "exec"), *namespaces)

    def eval(self, source: str, *namespaces: Any) -> Any:
        return eval(self.compile(source, "<string>", "eval"), *namespaces)

    def save(self) -> None:
        if self._used.items() <= self._kept.items():
            return
        entries = self._kept | self._used if len(self._kept) < _MOST_ENTRIES else self._used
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
