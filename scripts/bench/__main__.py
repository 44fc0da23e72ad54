"""Run every part of the benchmark, or those that are named."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = (
    "starts", "expedition", "delve", "dmd", "dmd_limits", "history", "long_games", "holds", "bot",
    "importing", "table", "coach",
)  # fmt: skip


def main() -> int:
    if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]}. The parts are: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so this one may write its own.
        environment = {"DUNGEONS_HOME": home, "LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": ""}
        # A forecast paints its own figures as they come, which would pass for a key's last byte.
        Path(home, "settings.toml").write_text("forecasts = false\n")
        parts = (import_module(f"{__package__}.{part}") for part in sys.argv[1:] or PARTS)
        return not all([part.measure(environment) for part in parts])  # noqa: C419 (run them all)


sys.exit(main())
