"""The web board's peer: a bare aiohttp relay, with no rules and no storage. Each press sends both players a view."""

import json
import sys
from collections import defaultdict

from aiohttp import web

games: dict[int, list[web.WebSocketResponse]] = defaultdict(list)


async def serve(request: web.Request) -> web.WebSocketResponse:
    """The first frame names the game, and holds the view to send."""
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    hello = await socket.receive_json()
    players, view = games[hello["game"]], json.dumps(hello["view"], ensure_ascii=False, separators=(",", ":"))
    players.append(socket)
    del hello
    await socket.send_str(view)
    async for _press in socket:
        for player in players:
            await player.send_str(view)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/socket", serve)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None)
