"""Where the `dungeons` command begins."""

import gc

ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000  # records make no cycles, so collecting finds little


def main() -> None:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    from dungeons_tui import code_cache

    code_cache.install()
    from dungeons_tui import cli

    cli.main()


if __name__ == "__main__":
    main()
