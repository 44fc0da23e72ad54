"""Runs a program in a real pseudo-terminal, and watches it from outside. It needs POSIX."""

from __future__ import annotations

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import pyte

KEYS = {
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "ctrl+q": "\x11",
}


class Terminal:
    def __init__(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str],
        size: tuple[int, int] = (80, 24),
        folder: Path | None = None,
    ) -> None:
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._unseen: list[tuple[float, bytes]] = []
        self.received = bytearray()
        self.bursts: list[int] = []  # how many bytes each `listen` got
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        inherited = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=folder,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.started = time.perf_counter()
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self) -> None:
        """Close the terminal, as when its window is closed."""
        if self._master >= 0:
            os.close(self._master)
            self._master = -1

    def send(self, *keys: str) -> None:
        self.send_bytes("".join(KEYS.get(key, key) for key in keys).encode())

    def send_bytes(self, data: bytes) -> None:
        os.write(self._master, data)

    @property
    def modes(self) -> int:
        """Return the terminal's local modes, such as echo."""
        return int(termios.tcgetattr(self._master)[3])

    def listen(self, patience: float, quiet: float) -> float | None:
        """Wait for output, read until it pauses, and return when its last byte came."""
        last = None
        self.bursts.append(0)
        while select.select([self._master], [], [], quiet if last else patience)[0]:
            try:
                data = os.read(self._master, 65536)
            except OSError:  # the program has ended
                break
            if not data:
                break
            last = time.perf_counter()
            self._unseen.append((last, data))
            self.received += data
            self.bursts[-1] += len(data)
        return last

    @property
    def text(self) -> str:
        while self._unseen:
            self._stream.feed(self._unseen.pop(0)[1])
        return "\n".join(self._screen.display)

    def wait_for(self, words: str, patience: float = 60) -> float:
        """Wait for words, and return when they came. The screen is emulated only in pauses."""
        deadline, came = time.perf_counter() + patience, time.perf_counter()
        while not any(words in line for line in self._screen.display):
            if self._unseen:
                came, data = self._unseen.pop(0)
                self._stream.feed(data)
            elif not self.listen(0.5, 0.2) and (
                time.perf_counter() > deadline or self.process.poll() is not None
            ):
                raise TimeoutError(f"“{words}” did not appear on this screen:\n{self.text}")
        return came

    def wait_for_exit(self, patience: float = 30) -> int:
        deadline = time.perf_counter() + patience
        while self._master >= 0 and self.process.poll() is None and time.perf_counter() < deadline:
            self.listen(0.05, 0.05)
        return self.process.wait(max(0.1, deadline - time.perf_counter()))
