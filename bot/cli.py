"""The `tabletap` command."""

import asyncio
import signal
from contextlib import suppress

import typer

from bot import logs, settings
from bot.errors import StartError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Board games for Telegram and Discord.

    Runs the bot on TELEGRAM_TOKEN, DISCORD_TOKEN or both, from the environment or a .env file.
    With neither it serves a playground in the browser.
    """
    if context.invoked_subcommand:
        return
    try:
        chosen = settings.load()
        logs.configure(chosen.log_level, chosen.secrets)
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(chosen))
    except StartError as error:
        typer.echo(f"tabletap: {error}", err=True)
        raise typer.Exit(1) from None


async def _serve(chosen: settings.Settings) -> None:
    from bot.app import App  # Slow to import, and only serving needs it.

    serving = asyncio.ensure_future(App(chosen).run(_announce))
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    await serving


def _announce(address: str) -> None:
    typer.echo(f"The playground is at {address}")
    typer.echo("To go live, get a token from Telegram's @BotFather or Discord's Developer Portal,")
    typer.echo("put TELEGRAM_TOKEN=... or DISCORD_TOKEN=... in a file named .env here, and start again.")
