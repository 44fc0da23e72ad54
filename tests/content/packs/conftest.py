from tests.cli.conftest import dungeons  # noqa: F401
