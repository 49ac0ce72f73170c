import aiohttp
import pytest

from tests.web.client import Web


@pytest.fixture
async def web(world):
    """Asking for this gives the world's bot a web board."""
    async with aiohttp.ClientSession() as http:
        yield Web(world, http)
