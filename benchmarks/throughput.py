"""Taps a second beside a stock bot, and how long a tap takes. docs/performance.md gives the method."""

import gc
import sys
from collections import defaultdict
from enum import StrEnum
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
import uvloop

from benchmarks.distant_discord import DistantDiscord
from benchmarks.distant_telegram import DistantTelegram
from benchmarks.load import Crowd, Throughput, running, until_quiet
from bot.games import warming
from bot.games.registry import GAMES
from tests.process import free_port

RATE = "taps a second"
CONCURRENT_UPDATES = (8, 12, 16, 24, 32, 64, 256)
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))
TAPS_AT_ONCE = (64, 128, 256, 512)
DISCORD_BASELINE = (sys.executable, str(Path(__file__).with_name("baseline_discord.py")))


class Platform(StrEnum):
    TELEGRAM = "telegram"
    DISCORD = "discord"


async def measure_baseline(chats: int, seconds: float, concurrent: list[int]) -> dict[int, Throughput]:
    """At each of the settings. It stores nothing, so each run can take over the last's boards."""
    found = {}
    async with DistantTelegram() as telegram:
        crowd = Crowd(telegram)
        for updates in concurrent:
            async with running((*BASELINE, str(updates)), **telegram.settings) as bot:
                await telegram.listening.wait()
                await crowd.grow_to(chats)
                found[updates] = await crowd.flat_out([bot], seconds)
            telegram.forget_bot()
            print(f"baseline, concurrent_updates={updates}: {found[updates]}", flush=True)
    return found


async def measure_discord_baseline(chats: int, seconds: float, concurrent: list[int]) -> dict[int, Throughput]:
    """With each of these numbers of taps out at a time. The library has no such setting."""
    found = {}
    async with DistantDiscord() as discord, running(DISCORD_BASELINE, **discord.settings) as bot:
        crowd = Crowd(discord)
        await discord.listening.wait()
        await crowd.grow_to(chats)
        for discord.at_once in concurrent:
            found[discord.at_once] = await crowd.flat_out([bot], seconds)
            await crowd.rest()
            print(f"baseline, {discord.at_once} taps at once: {found[discord.at_once]}", flush=True)
    return found


async def measure_tabletap(
    platform: DistantTelegram | DistantDiscord, chats: int, seconds: float, latency: bool, **settings: str
) -> dict[str, float]:
    """Its figures, by name."""
    async with platform, running(**platform.settings, **settings) as bot:
        crowd = Crowd(platform)
        await platform.listening.wait()
        await until_quiet([bot])
        idle = await crowd.idle([bot], seconds) if latency else None
        await crowd.grow_to(chats)
        most = await crowd.flat_out([bot], seconds)
        figures = {RATE: most.taps_a_second, "ms of CPU a tap": most.cpu_ms}
        if idle:
            half = await crowd.steadily(most.taps_a_second / 2, seconds)
            for part, quiet, loaded in zip(("the bot's part", "the player sees"), idle, half, strict=True):
                figures[f"{part}: idle median in ms"] = quiet.median
                figures[f"{part}: 99th percentile at half load in ms"] = loaded.p99
                figures[f"{part}: their ratio"] = loaded.p99 / quiet.median
    return figures


def main(
    platform: Platform = Platform.TELEGRAM,
    chats: int = 2000,
    seconds: Annotated[float, typer.Option(help="For each measurement.")] = 10,
    rounds: Annotated[int, typer.Option(help="The bots take turns, and each figure is the median.")] = 3,
    concurrent: Annotated[list[int] | None, typer.Option(help="The baseline's settings to try.")] = None,
    baseline: bool = True,
    latency: bool = True,
    webhook: Annotated[bool, typer.Option(help="Give Tabletap its updates by webhook, not by polling.")] = False,
    setting: Annotated[list[str] | None, typer.Option(help="NAME=VALUE for Tabletap, such as DATABASE_URL.")] = None,
) -> None:
    settings = {name: value for name, _equals, value in (each.partition("=") for each in setting or ())}
    if webhook and platform is not Platform.TELEGRAM:
        raise typer.BadParameter("only Telegram has one", param_hint="--webhook")
    if webhook:
        port = free_port()
        settings |= {"PORT": str(port), "TELEGRAM_WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram"}
    warming.compile_engines(GAMES)
    gc.disable()  # The stand-in's own pauses would be counted against the bots.
    on_discord = platform is Platform.DISCORD
    measure, usual = (measure_discord_baseline, TAPS_AT_ONCE) if on_discord else (measure_baseline, CONCURRENT_UPDATES)
    tried = uvloop.run(measure(chats, seconds, concurrent or list(usual))) if baseline else {}
    found: defaultdict[str, list[float]] = defaultdict(list)
    for number in range(1, rounds + 1):
        stand_in = DistantDiscord() if on_discord else DistantTelegram()
        figures = uvloop.run(measure_tabletap(stand_in, chats, seconds, latency, **settings))
        if tried:
            best = max(tried, key=tried.__getitem__)
            stock = uvloop.run(measure(chats, seconds, [best]))[best]
            figures[f"the baseline's {RATE}"], figures["its ms of CPU a tap"] = stock.taps_a_second, stock.cpu_ms
            figures[f"times the baseline's {RATE}"] = figures[RATE] / stock.taps_a_second
        for name, figure in figures.items():
            found[name].append(figure)
        print(f"round {number}: {figures[RATE]:.0f} {RATE}", flush=True)
        gc.collect()
    print("The median, and then each round")
    for name, each in found.items():
        print(f"{median(each):8.2f} {name}: {', '.join(f'{figure:.2f}' for figure in each)}")


if __name__ == "__main__":
    typer.run(main)
