"""The bot keeps hearing from Telegram, and knows when it does not."""

import asyncio

import aiohttp
import pytest

from bot.adapters.telegram import adapter
from bot.adapters.telegram.backlog import Backlog
from bot.errors import StartError
from tests.process import free_port
from tests.world import cell_buttons, has, last_line

pytestmark = pytest.mark.only("telegram")

RECEIVER, MENU = "TelegramAdapter.run", "publish"
NO_NAME = "Bad Request: bad webhook: Failed to resolve host: "


async def asleep(world, name=RECEIVER):
    """Wait until that task pauses, and return when it will wake."""
    async with asyncio.timeout(20):
        while True:
            for task, (at, _) in world.clock.sleepers.items():
                if task.get_coro().__qualname__ == name:
                    return at
            world.clock.fell_asleep.clear()
            await world.clock.fell_asleep.wait()


async def next_check(world, times=1):
    for _ in range(times):
        world.clock.advance_to(await asleep(world))
        await asleep(world)
        await world.settle()


def use_webhook(world):
    port = world.settings["port"] = free_port()
    url = world.settings["telegram_webhook_url"] = f"http://127.0.0.1:{port}/updates"
    return url


async def by_webhook(world):
    url = use_webhook(world)
    await world.restart()
    await asleep(world)
    return url


async def healthy(world):
    async with aiohttp.request("GET", f"http://127.0.0.1:{world.settings['port']}/healthz") as response:
        return (await response.json())["telegram"]


async def press_in_vain(world, board, cell):
    """Cut Telegram off from the webhook, and have Fox press."""
    world.platform.balancer = [f"http://127.0.0.1:{free_port()}/"]
    query = world.platform.tap(world.fox.user, board, cell_buttons(board)[cell])
    await world.platform.until(lambda: world.platform.delivery_error)
    return query


async def test_updates_are_received_while_the_menu_waits_out_a_429(world):
    await world.stop()
    menus, world.platform.commands = world.platform.commands, {}
    world.platform.refuse("setMyCommands", 429, "Too Many Requests: retry after 900", retry_after=900)
    began = world.clock.time
    await world.start()
    assert "0 taps" in (await world.fox.types("/bandera")).text
    assert (world.platform.commands, await asleep(world, MENU)) == ({}, began + 900)
    await world.wait(900)
    await world.platform.until(lambda: world.platform.commands == menus)


async def test_a_restart_sets_only_the_menus_that_differ(world):
    russian = world.platform.commands["ru"]
    world.platform.commands["ru"] = russian[1:]
    world.platform.calls.clear()
    await world.restart()
    await world.restart()
    assert (world.platform.calls["setMyCommands"], world.platform.commands["ru"]) == (1, russian)


@pytest.mark.parametrize("known", [False, True])
async def test_a_passing_dns_error_does_not_end_the_start(world, known):
    await (by_webhook(world) if known else asyncio.sleep(0, use_webhook(world)))
    await world.stop()
    reason = "Name or service not known" if known else "Temporary failure in name resolution"
    world.platform.refuse("setWebhook", 400, NO_NAME + reason, times=2)
    starting = asyncio.create_task(world.start())
    await next_check(world, times=2)
    await starting
    assert "0 taps" in (await world.fox.types("/bandera")).text


async def test_a_host_that_never_existed_ends_the_start(world):
    await world.stop()
    use_webhook(world)
    world.platform.refuse("setWebhook", 400, NO_NAME + "Name or service not known")
    with pytest.raises(StartError, match=r"rejected TELEGRAM_WEBHOOK_URL.*not known"):
        await world.start()
    await world.start()


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.slow
async def test_a_player_does_not_lose_while_the_webhook_is_out_of_reach(world, dropped):
    await by_webhook(world)
    board = await world.game_of("/reversi")
    posted = list(world.group.messages)
    query = await press_in_vain(world, board, "d3")
    await next_check(world)
    for minute in range(15):
        assert not await healthy(world)
        if dropped and minute == 4:
            world.platform.drop_old_presses()
        await next_check(world, times=12)
    assert (world.group.messages, has(board, "Claim")) == (posted, False)
    world.platform.balancer = []
    await (world.fox.plays(board, "d3") if dropped else world.platform.until(lambda: query.attempts))
    await world.platform.until(lambda: not world.platform.backlog)
    await next_check(world)
    assert await healthy(world)
    assert last_line(board) == "⚪ Owl to move"


@pytest.mark.parametrize("change", [None, {"url": "elsewhere"}, {"allowed_updates": ["message"]}])
async def test_a_webhook_that_was_deleted_or_replaced_is_set_again(world, change):
    url = await by_webhook(world)
    ours = world.platform.webhook
    world.platform.set_webhook(change and ours | {key: url + "2" if key == "url" else change[key] for key in change})
    await next_check(world)
    assert (await healthy(world), world.platform.webhook) == (False, ours)
    await next_check(world)
    assert await healthy(world)


async def test_so_is_one_with_another_secret(world):
    await by_webhook(world)
    board = await world.fox.types("/bandera")
    world.platform.set_webhook(world.platform.webhook | {"secret_token": "other"})
    query = world.platform.tap(world.fox.user, board, cell_buttons(board)["a1"])
    await world.platform.until(lambda: world.platform.delivery_error)
    await next_check(world)
    await world.platform.until(lambda: query.acknowledged)


async def test_a_webhook_that_appears_while_polling_is_removed(world):
    world.platform.set_webhook({"url": f"http://127.0.0.1:{free_port()}/", "secret_token": "other"})
    assert "0 taps" in (await world.fox.types("/bandera")).text
    assert world.platform.webhook is None


async def test_a_poll_that_hangs_is_unhealthy_until_the_backlog_is_through(world, monkeypatch):
    board = await world.fox.types("/bandera")
    world.settings["port"] = free_port()
    await world.restart()
    monkeypatch.setattr("bot.adapters.telegram.updates.GRACE_SECONDS", -9.9)
    await world.platform.push({})
    world.platform.polls_hang = True
    wakes_at = await asleep(world)
    assert not await healthy(world)
    monkeypatch.setattr("bot.adapters.telegram.updates.GRACE_SECONDS", 60)
    monkeypatch.setattr("bot.adapters.telegram.updates.FULL_BATCH", 1)
    world.platform.polls_hang = False
    seen, handle = [], adapter.TelegramAdapter._handle

    async def watched(self, update):
        seen.append(await self.is_connected())
        await handle(self, update)

    monkeypatch.setattr(adapter.TelegramAdapter, "_handle", watched)
    for cell in ("a1", "b1", "c1"):
        world.platform.tap(world.fox.user, board, cell_buttons(board)[cell])
    world.clock.advance_to(wakes_at)
    await world.platform.ready()
    assert (seen[-3:], await healthy(world)) == ([False] * 3, True)


async def test_the_doctor_tells_a_failing_webhook_from_an_unset_one(world):
    def check(url):
        return adapter.check_webhook(*world.platform.settings.values(), url)

    assert "not set yet" in await check("https://bot.example.org/")
    url = await by_webhook(world)
    with pytest.raises(StartError, match="another address"):
        await check(url + "2")
    await press_in_vain(world, await world.fox.types("/bandera"), "a1")
    with pytest.raises(StartError, match=r"Connection refused\. Updates waiting: 1"):
        await check(url)
    world.platform.balancer = []
    await world.platform.until(lambda: not world.platform.backlog)
    assert await check(url) == "set; updates waiting: 0"
    assert world.platform.calls["setWebhook"] == 1


@pytest.mark.parametrize(
    ("readings", "verdicts"),
    [
        pytest.param([(0, 7, False), (3, 7, True), (9, 7, True)], "+++", id="busy, with an old error"),
        pytest.param([(0, None, False), (1, None, False), (1, None, False)], "++-", id="deliveries hang"),
        pytest.param([(900, 7, False), (500, 7, True), (150, 7, True), (4, 7, True)], "---+", id="catching up"),
        pytest.param([(0, None, False), (1, 7, False), (0, 7, False)], "+-+", id="taken by another worker"),
        pytest.param([(1, 7, False)] * 3 + [(0, 7, False)] * 37, "-" * 39 + "+", id="dropped, and an hour goes by"),
    ],
)
def test_a_backlog_is_judged_by_its_size_its_errors_and_what_arrives(readings, verdicts):
    backlog, flowing, found = Backlog(), False, ""
    for step, (size, error_date, arrived) in enumerate(readings):
        if arrived:
            backlog.note_arrival()
        flowing = backlog.is_flowing({"pending_update_count": size, "last_error_date": error_date}, 100 * step, flowing)
        found += "+" if flowing else "-"
    assert found == verdicts
