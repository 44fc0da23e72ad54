from contextlib import AsyncExitStack

import aiohttp
import pytest

from dungeons_tui.hosting.server_protocol import WebOptions
from tests.remote.web.helpers import Visitors


@pytest.fixture
async def serve_web(serve):
    """Opens a table with links, and returns it with its visitors."""
    async with AsyncExitStack() as stack:

        async def serve_web(game="expedition", *, url="", tls_files=None, **limits):
            host = await serve(game, web=WebOptions(0, url, tls_files), **limits)
            http = await stack.enter_async_context(aiohttp.ClientSession())
            return host, await stack.enter_async_context(Visitors(host, http))

        yield serve_web
