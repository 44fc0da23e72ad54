from tests.cli.conftest import dungeons
from tests.hosting.conftest import host
from tests.importers.conftest import file, imported

__all__ = ["dungeons", "file", "host", "imported"]
