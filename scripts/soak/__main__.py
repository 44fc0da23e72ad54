"""Runs the soak from the command line; `--help` lists the flags."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections import Counter
from math import ceil

from scripts.soak.parts import PARTS, Case, Part
from scripts.soak.runner import outcomes


def _cases(part: Part, asked: argparse.Namespace) -> list[Case]:
    if asked.slice:
        return [Case(part, asked.seed + n, part.slice[1]) for n in range(part.slice[0])]
    count = asked.count or ceil(part.full * asked.size / 100)
    starts = enumerate(range(0, count, part.each))
    return [Case(part, asked.seed + n, min(part.each, count - start)) for n, start in starts]


def _soak(part: Part, asked: argparse.Namespace) -> int:
    """Run the cases, and return how many failed."""
    cases, began = _cases(part, asked), time.monotonic()
    seen: Counter[str] = Counter()
    failed = done = 0
    for outcome in outcomes(cases, asked.jobs):
        seen += outcome.seen
        if outcome.failure:
            failed += 1
            print(f"FAILED: {part.name}, seed {outcome.case.seed}\n{outcome.failure}")
            print(f"To repeat it: {outcome.case.command}\n", flush=True)
        else:
            done += outcome.case.count
        if sys.stderr.isatty():
            print(f"{part.name}: {done:,}", end="\r", file=sys.stderr)
    told = f"{done:,} {part.unit} passed; failed cases: {failed} of {len(cases)}"
    print(f"{part.name}: {told}; {time.monotonic() - began:.0f} s")
    print("  " + ", ".join(f"{key} {n:,}" for key, n in sorted(seen.items())), flush=True)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.soak", description="Look for faults.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--size", type=float, default=100, metavar="PERCENT", help="of a full run")
    size.add_argument("--count", type=int, help="this many actions, keys, kills or inputs")
    size.add_argument("--slice", action="store_true", help="the little that the tests run")
    parser.add_argument("--seed", type=int, default=0, help="of the first case; the rest follow")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if min(asked.jobs, asked.size, 1 if asked.count is None else asked.count) <= 0:
        parser.error("--jobs, --size and --count must be above 0")
    failed = [_soak(PARTS[name], asked) for name in asked.parts or PARTS]
    sys.exit(1 if any(failed) else 0)


if __name__ == "__main__":
    main()
