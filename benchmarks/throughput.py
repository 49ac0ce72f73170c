"""Taps a second beside a stock bot, and how long a tap takes. docs/performance.md gives the method."""

import gc
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from benchmarks.distant_discord import DistantDiscord
from benchmarks.distant_telegram import DistantTelegram
from benchmarks.load import Crowd, running, until_quiet
from bot.games import warming
from bot.games.registry import GAMES
from tests.process import free_port

CONCURRENT_UPDATES = (8, 12, 16, 24, 32, 64, 256)
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))
TAPS_AT_ONCE = (64, 128, 256, 512)
DISCORD_BASELINE = (sys.executable, str(Path(__file__).with_name("baseline_discord.py")))


class Platform(StrEnum):
    TELEGRAM = "telegram"
    DISCORD = "discord"


async def measure_baseline(chats: int, seconds: float, concurrent: list[int]) -> float:
    """The most taps a second at any of the settings. It stores nothing, so each run can take over the last's boards."""
    best = 0.0
    async with DistantTelegram() as telegram:
        crowd = Crowd(telegram)
        for updates in concurrent:
            async with running((*BASELINE, str(updates)), **telegram.settings) as bot:
                await telegram.listening.wait()
                await crowd.grow_to(chats)
                found = await crowd.flat_out([bot], seconds)
            telegram.forget_bot()
            print(f"baseline, concurrent_updates={updates}: {found}", flush=True)
            best = max(best, found.taps_a_second)
    return best


async def measure_discord_baseline(chats: int, seconds: float, concurrent: list[int]) -> float:
    """The most taps a second, with any of these numbers of taps out at a time. The library has no such setting."""
    best = 0.0
    async with DistantDiscord() as discord, running(DISCORD_BASELINE, **discord.settings) as bot:
        crowd = Crowd(discord)
        await discord.listening.wait()
        await crowd.grow_to(chats)
        for discord.at_once in concurrent:
            found = await crowd.flat_out([bot], seconds)
            await crowd.rest()
            print(f"baseline, {discord.at_once} taps at once: {found}", flush=True)
            best = max(best, found.taps_a_second)
    return best


async def measure_tabletap(
    platform: DistantTelegram | DistantDiscord,
    chats: int,
    seconds: float,
    baseline: float,
    latency: bool,
    **settings: str,
) -> None:
    async with platform, running(**platform.settings, **settings) as bot:
        crowd = Crowd(platform)
        await platform.listening.wait()
        await until_quiet([bot])
        if latency:
            idle = await crowd.idle([bot], seconds)
            print(f"idle: {idle}", flush=True)
        await crowd.grow_to(chats)
        most = await crowd.flat_out([bot], seconds)
        print(f"tabletap: {most}", flush=True)
        if baseline:
            print(f"  {most.taps_a_second / baseline:.2f} times the best baseline", flush=True)
        if latency:
            half = await crowd.steadily(most.taps_a_second / 2, seconds)
            print(f"at half of that load: {half}")
            own, seen = half.own.p99 / idle.own.median, half.seen.p99 / idle.seen.median
            print(f"  99th percentile over the idle median: the bot's part {own:.1f}, what the player sees {seen:.1f}")


def main(
    platform: Platform = Platform.TELEGRAM,
    chats: int = 2000,
    seconds: Annotated[float, typer.Option(help="For each measurement.")] = 10,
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
    best = uvloop.run(measure(chats, seconds, concurrent or list(usual))) if baseline else 0
    uvloop.run(
        measure_tabletap(
            DistantDiscord() if on_discord else DistantTelegram(), chats, seconds, best, latency, **settings
        )
    )


if __name__ == "__main__":
    typer.run(main)
