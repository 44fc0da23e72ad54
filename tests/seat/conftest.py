from tests.hosting.conftest import host
from tests.ui.conftest import campaign

__all__ = ["campaign", "host"]
