"""Does seeded damage to texts, to data and to bytes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any

ODD_TEXTS = (
    *("", " ", "x", "gm", "a:b", "a:b:c", "#1", "#999", "-1", "0", "1,1", "999,999", "9" * 30),
    *("[/bold] {0} %s", '"', "'", "\\", '"a" \\"', "one\ntwo", "\x00", "\x1b[2J", "\u202e\u200b"),
    *("勇者" * 30, "e\u0301" * 40, "👩‍👩‍👧", "İß²٣", "long " * 400, "../x", "d1000x1000000"),
)
_ODD: tuple[Any, ...] = (
    *(None, True, -1, 0, 2.5, 1e308, 10**9, 2**63 - 1, float("nan")),
    *([], {}, [[]], [{}], [0, 0]),
)


def values_like(value: Any) -> list[Any]:
    """List values to put in place of this one: near it, far from it, and of other types."""
    if isinstance(value, bool):
        return [not value, 1]
    if isinstance(value, int):
        return [-1, 0, value - 1, value + 1, 99, str(value)]
    if isinstance(value, str):
        return ["", "nonsense", 1]
    return [[], value[1:], value * 2, 1] if isinstance(value, list) else [{}, 1]


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Walk the data for every table and list in it, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def with_odd_values(rng: Random, data: Any, *, for_json: bool = False) -> Any:
    """Change some values, mostly to ones that fit their place and so pass the first checks."""
    data = deepcopy(data)
    for _change in range(rng.choice((1, 1, 1, 2, 4))):
        if not (found := list(places(data))):
            break
        holder, key = rng.choice(found)
        old, luck = holder[key], rng.random()
        if luck < 0.15:
            del holder[key]
            continue
        if luck < 0.45:
            new = rng.choice(values_like(old))
        elif luck < 0.7:
            new = rng.choice([h[k] for h, k in found if type(h[k]) is type(old)])
        elif luck < 0.85 and type(old) in (int, str):
            new = rng.choice(ODD_TEXTS if type(old) is str else (10**6, 10**9, 2**63 - 1, -(10**9)))
        else:
            new = rng.choice((*_ODD, "\ud800") if for_json else _ODD[1:])
        holder[key] = deepcopy(new)
    return data


def with_odd_bytes(rng: Random, data: bytes) -> bytes:
    at = rng.randrange(len(data))
    signs = (b"", rng.randbytes(2), b'"', b"-", b"9999", b"\n", b",", data[at : at + 30])
    return data[:at] + rng.choice(signs) + data[at + rng.choice((0, 1, 9, len(data))) :]


def with_oversized_value(rng: Random, data: bytes) -> bytes:
    """Put in something far too deep or too long, as a line or as a line's value."""
    n = rng.choice((70, 390, 990, 5000, 200_000))
    values = (b"[" * n + b"]" * n, b"{a=" * n + b"1" + b"}" * n, b'{"a":' * n + b"1" + b"}" * n)
    long = (b"9" * n, b"0x" + b"f" * n, b'"' + b"a " * n + b'"', b"[" + b"1," * n + b"]")
    value = rng.choice((*values, *long, b"{" + b"a." * n + b"a=1}"))
    lines = data.split(b"\n")
    at = rng.randrange(len(lines))
    key, sign, _old = lines[at].partition(b" = " if b" = " in lines[at] else b": ")
    deep = (key + b".a" * n + b" = 1", b"[" + b"a." * n + b"a]", b"," * n)
    lines[at] = rng.choice((*[key + sign + value] * 6, *deep))
    return b"\n".join(lines)


def with_odd_words(rng: Random, text: str, others: Sequence[str]) -> str:
    words = text.split(" ")
    for _change in range(rng.choice((1, 1, 2, 3))):
        at, odd = rng.randrange(len(words) + 1), rng.choice(rng.choice((ODD_TEXTS, others)))
        glued = "".join(words[at : at + 1])[: rng.randrange(9)] + odd
        words[at : at + rng.randrange(2)] = rng.choice(([], [odd], [odd], [glued], [odd] * 40))
    return " ".join(words)
