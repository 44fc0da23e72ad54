"""Turns the bytes of a file that a person saved into text."""

from __future__ import annotations

from typing import NamedTuple

# Unicode, and what Windows, macOS and DOS save for Western languages and for Russian.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp850", "cp1251", "koi8-r", "cp866", "mac-cyrillic"),
)


class Decoded(NamedTuple):
    """Holds a file's text, and the encoding in which it was read."""

    text: str
    encoding: str


def decode(data: bytes) -> Decoded | None:
    """Returns None for bytes that are not text."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    encoding = guess["encoding"]
    return Decoded(data.decode(encoding, "replace"), encoding.lower()) if encoding else None
