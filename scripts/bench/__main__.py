"""Run every part of the benchmark, or those that are named."""

import sys
import tempfile
from importlib import import_module

PARTS = ("expedition", "delve", "dmd", "importing", "table", "coach")


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so this one may write its own.
        environment = {"DUNGEONS_HOME": home, "LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": ""}
        parts = (import_module(f"{__package__}.{part}") for part in sys.argv[1:] or PARTS)
        return not all([part.measure(environment) for part in parts])  # noqa: C419 (run them all)


sys.exit(main())
