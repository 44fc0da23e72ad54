"""Starts the `dungeons` command."""

import gc
import sys

ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000  # records make no cycles, so collecting finds little


def main() -> None:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    if sys.argv[1:2] in (["show"], ["act"]):  # they end before a collection could pay
        gc.disable()
    from dungeons_tui import code_cache

    code_cache.install()
    from dungeons_tui import cli

    cli.main()


if __name__ == "__main__":
    main()
