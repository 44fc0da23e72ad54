"""A process of the lab's screen. It reads trials and then batches, until its input ends."""

from __future__ import annotations

import gc
import os
import pickle
import sys
from contextlib import suppress

from dungeons_tui.simulation.lab import run_trial

LENGTH_BYTES = 4  # before each answer

_NICENESS = 10  # keys come first


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    gc.set_threshold(20_000)
    asked, told = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        trials = pickle.load(asked)
        while True:
            which, runs = pickle.load(asked)
            answer = pickle.dumps(run_trial(trials[which], runs))
            told.write(len(answer).to_bytes(LENGTH_BYTES) + answer)
            told.flush()


if __name__ == "__main__":
    main()
