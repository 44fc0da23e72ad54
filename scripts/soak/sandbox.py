"""Keeps a case from harming the machine: what it may touch, and how much it may use."""

from __future__ import annotations

import errno
import os
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

MEMORY_BYTES = 2**30
CPU_SECONDS = 20  # for one input

_ROOT = Path(__file__).resolve().parents[2]
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# Python's audit events, and how many of each one's first arguments are paths.
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.truncate": 1, "os.chmod": 1}
_CHANGES |= {"os.utime": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2, "shutil.rmtree": 1}
_NETWORK = ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo")


def confine(folder: Path) -> None:
    """From now on this process changes files only in the folder, and has no network.

    It also browses nowhere else, so random keys cannot pick one of the machine's files. To the app
    all this is a denied permission.
    """

    def within(path: Any, *places: Path) -> bool:
        if isinstance(path, int):  # a file that is open already
            return True
        real = Path(os.path.realpath(os.fsdecode(path or ".")))
        return any(real.is_relative_to(place) for place in (folder, *places))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            allowed = not arguments[2] & _WRITING or within(arguments[0], Path(os.devnull))
        elif event in _CHANGES:
            allowed = all(map(within, arguments[: _CHANGES[event]]))
        elif event == "os.scandir":
            allowed = within(arguments[0], _ROOT / "data", _ROOT / "tests" / "formats")
        else:
            allowed = event not in _NETWORK
        if not allowed:
            raise PermissionError(errno.EACCES, f"The soak forbids {event}")

    sys.addaudithook(audit)


class TooSlow(BaseException):
    """The case has run out of time. This is no `Exception`, so nothing catches it."""


def _too_slow(*_signal: object) -> None:
    raise TooSlow(f"more than {CPU_SECONDS} s of CPU")


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


@contextmanager
def in_time(what: object) -> Iterator[None]:
    """Limit a block's processor time, which a busy machine does not use up."""
    signal.signal(signal.SIGPROF, _too_slow)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    except BaseException as error:
        error.add_note(f"At: {ascii(what)[:600]}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
