import json

import aiohttp
import pytest

from bot.adapters.telegram.webhook import LARGEST_BODY
from bot.errors import StartError
from tests.process import free_port

pytestmark = pytest.mark.only("telegram")


async def by_webhook(world):
    port = world.settings["port"] = free_port()
    url = world.settings["telegram_webhook_url"] = f"http://127.0.0.1:{port}/telegram/updates"
    await world.restart()

    async def post(body, secret=world.platform.webhook["secret_token"]):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.request("POST", url, data=body, headers=headers) as response:
            return response.status

    return post


def start_command(world):
    chat = {"id": world.group.id, "type": "group"}
    sender = {"id": world.fox.id, "first_name": "Fox", "is_bot": False}
    message = {"message_id": 1, "date": 1, "chat": chat, "from": sender, "text": "/bandera"}
    return json.dumps({"update_id": 1, "message": message})


async def test_a_game_is_played_by_webhook_and_polling_can_take_over_again(world):
    await by_webhook(world)
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    await world.platform.redeliver()
    del world.settings["telegram_webhook_url"]
    await world.restart()
    await world.fox.plays(board, "c3")
    assert "2 taps" in board.text


async def test_only_a_small_update_with_the_secret_is_taken(world):
    async def in_chunks():
        yield (update + " " * LARGEST_BODY).encode()

    post, update = await by_webhook(world), start_command(world)
    assert [await post(update, secret) for secret in ("", "wrong", "тайна")] == [403] * 3
    assert [await post(body) for body in (update + " " * LARGEST_BODY, in_chunks())] == [413] * 2
    assert [await post(body) for body in ("{", "[]", b"\xff", "[" * 100_000)] == [400] * 4
    await world.settle()
    assert world.group.messages == []
    assert await post(update) == 200
    await world.settle()
    assert len(world.group.messages) == 1


async def test_a_worker_that_is_stopping_leaves_the_update_for_another(world):
    post, finish = await by_webhook(world), world.app.tasks.spawn(world.clock.sleep(5))
    world.app.stopping.set()
    assert await post(start_command(world)) == 503
    finish.cancel()
    await world.running


@pytest.mark.parametrize(("url", "reason"), [("http://127.0.0.2/", "https"), ("https://127.0.0.2:8080/", "ports")])
async def test_an_address_that_telegram_rejects_stops_the_start(world, url, reason):
    await world.stop()
    world.settings["telegram_webhook_url"] = url
    with pytest.raises(StartError, match=f"rejected TELEGRAM_WEBHOOK_URL.*{reason}"):
        await world.start()
    del world.settings["telegram_webhook_url"]
    await world.start()
