from tests.cli.conftest import dungeons
from tests.hosting.conftest import host

__all__ = ["dungeons", "host"]
