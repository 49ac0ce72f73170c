"""Fetching a file from a platform's servers."""

from collections.abc import AsyncGenerator

import aiohttp


async def pieces(url: str) -> AsyncGenerator[bytes]:
    """Its body. A failure is a `ConnectionError` that leaves out the address, which may hold a token."""
    try:
        async with (
            aiohttp.ClientSession(trust_env=True) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise ConnectionError(f"HTTP {response.status}")
            async for piece in response.content.iter_chunked(64 * 1024):
                yield piece
    except aiohttp.ClientError as error:
        raise ConnectionError(type(error).__name__) from None
