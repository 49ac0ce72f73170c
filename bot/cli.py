"""The `tabletap` command."""

import asyncio
import codecs
import gc
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Annotated, Any, cast

import typer

from bot import logs, settings
from bot.errors import StartError
from bot.games import warming
from bot.games.registry import GAMES

LONGEST_LINE = 2000
TOO_LONG = f"it is longer than {LONGEST_LINE} characters"
COLLECTING = (50_000, 20, 100)
"""A tap makes many short-lived objects and few cycles, and a full collection holds up every tap for a moment."""

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Board games for Telegram and Discord.

    Runs the bot on TELEGRAM_TOKEN, DISCORD_TOKEN or both, from the environment or a .env file.
    With neither it serves a playground in the browser.
    """
    if show_version:
        typer.echo(f"tabletap {version('tabletap')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    with _one_line_errors(), suppress(KeyboardInterrupt):
        chosen = _settings()
        with asyncio.Runner(loop_factory=lambda: _fastest_loop(chosen.database_url.startswith("postgres"))) as runner:
            runner.run(_serve(chosen))


@cli.command()
def doctor() -> None:
    """Check the settings, the database and each token, and print the bot's links."""
    from bot.doctor import examine

    async def report(chosen: settings.Settings) -> bool:
        findings = [finding async for finding in examine(chosen)]
        for well, line in findings:
            typer.echo(f"{'ok  ' if well else 'FAIL'} {line}")
        return all(well for well, _line in findings)

    with _one_line_errors():
        raise typer.Exit(not asyncio.run(report(_settings())))


@cli.command()
def backup(destination: Path) -> None:
    """Copy the database to a new file, consistently, even while the bot is running."""
    from bot.storage.backup import backup

    with _one_line_errors():
        backup(_settings().database_url, destination)
    typer.echo(f"Saved {destination}")


@cli.command()
def restore(source: Annotated[Path, typer.Argument(metavar="BACKUP")]) -> None:
    """Put a backup in the database's place, and keep the replaced database beside it. Stop the bot first."""
    from bot.storage.backup import restore

    with _one_line_errors():
        kept = restore(_settings().database_url, source)
    typer.echo(f"Restored {source}. Start the bot.")
    if kept:
        typer.echo(f"The replaced database is kept as {kept}")


@cli.command("copy-db")
def copy_db(
    destination: Annotated[str, typer.Argument(help="Such as postgresql://user:password@host/tabletap")],
) -> None:
    """Copy everything from the SQLite database to an empty PostgreSQL one. Stop the bot first."""
    from bot.storage.copying import copy_database

    with _one_line_errors():
        rows = copy_database(_settings().database_url, destination.strip())
    typer.echo(f"Copied {rows:,} rows. Set DATABASE_URL to the new database, and start the bot.")


Platform = Annotated[str, typer.Argument(help="telegram or discord.")]
Who = Annotated[str, typer.Argument(metavar="ID", help="An account's id or @username, or a chat's id.")]
IsChat = Annotated[bool, typer.Option("--chat", help="The id is that of a group, a channel or a server.")]
NEGATIVE_IDS = {"ignore_unknown_options": True}


@cli.command(context_settings=NEGATIVE_IDS)
def ban(platform: Platform, who: Who, chat: IsChat = False) -> None:
    """Shut out an account or a chat, at once, even while the bot is running."""
    from bot import banning

    with _one_line_errors():
        typer.echo(banning.ban(_settings().database_url, platform, who, chat=chat))


@cli.command(context_settings=NEGATIVE_IDS)
def unban(platform: Platform, who: Who, chat: IsChat = False) -> None:
    """Lift a ban."""
    from bot import banning

    with _one_line_errors():
        typer.echo(banning.unban(_settings().database_url, platform, who, chat=chat))


@cli.command()
def bans() -> None:
    """List the banned accounts and chats."""
    from bot import banning

    with _one_line_errors():
        typer.echo(banning.listing(_settings().database_url))


@cli.command()
def engine(
    game: Annotated[str, typer.Argument(help="reversi, which speaks GTP, or gomoku, which speaks Gomocup.")],
    level: Annotated[int, typer.Option(min=1, max=5)] = 5,
    seconds: Annotated[float, typer.Option(min=0.001, help="Thinking time for a move.")] = 1.0,
    seed: Annotated[int | None, typer.Option(help="Makes its random choices repeatable.")] = None,
) -> None:
    """Play by a game's standard protocol, on standard input and output."""
    speak = _console(game, "speak")
    if GAMES[game.lower()].engine.needs_warming(level):
        with _one_line_errors():
            warming.compile_engines([game.lower()])
    for reply in speak(_commands(), level, seconds, Random(seed)):
        # A reply may quote its command, and a pipe on Windows cannot take every character.
        print(reply.encode("ascii", "backslashreplace").decode(), flush=True)


@cli.command()
def solve(
    game: Annotated[str, typer.Argument(help="reversi, bandera or battleship.")],
    seed: Annotated[int, typer.Option(help="Makes its random choices repeatable.")] = 0,
) -> None:
    """Read one position a line from standard input, and print one answer a line."""
    answer, rng, failed = _console(game, "solve"), Random(seed), False
    for number, line in enumerate(_input_lines(), start=1):
        if line.lstrip().startswith("%"):
            continue
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError(TOO_LONG)
            if line.strip():
                with _one_line_errors():
                    print(answer(line.strip(), rng), flush=True)
        except ValueError as error:
            typer.echo(f"tabletap: line {number}: {error}", err=True)
            failed = True
    raise typer.Exit(failed)


@cli.command("compile")
def compile_() -> None:
    """Compile the engines into the cache now, instead of in the background at the first start."""
    with _one_line_errors():
        warming.compile_engines(GAMES)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except StartError as error:
        typer.echo(f"tabletap: {error}", err=True)
        raise typer.Exit(1) from None


def _settings() -> settings.Settings:
    chosen = settings.load()
    logs.configure(chosen.log_level, chosen.secrets, as_json=chosen.log_format == "json")
    return chosen


def _console(game: str, function: str) -> Any:
    """A game offers these commands by having a `console` module with `speak`, `solve` or both."""
    modules = {name: f"bot.games.{name}.console" for name in GAMES}
    offered = {
        name: getattr(import_module(module), function, None) for name, module in modules.items() if find_spec(module)
    }
    if found := offered.get(game.lower()):
        return found
    raise typer.BadParameter(f"choose from {', '.join(name for name in offered if offered[name])}", param_hint="GAME")


def _input_lines() -> Iterator[str]:
    """Standard input, whether UTF-8 or the UTF-16 that Windows tools write, with any line ends.

    A line that is too long is cut one character past the limit and given at once. The rest of it is then dropped.
    """
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(stream, "utf-16" if utf16 else "utf-8-sig", errors="replace")
    while piece := text.readline(LONGEST_LINE + 1):
        yield piece.removesuffix("\n")
        while piece and not piece.endswith("\n"):
            piece = text.readline(io.DEFAULT_BUFFER_SIZE)


def _commands() -> Iterator[str]:
    """Standard input for an engine. A line that was cut short, except in its comment, becomes an unknown command."""
    for number, line in enumerate(_input_lines(), start=1):
        if len(line.partition("#")[0]) > LONGEST_LINE:
            typer.echo(f"tabletap: line {number}: {TOO_LONG}", err=True)
            yield "overlong"
        else:
            yield line


def _fastest_loop(on_postgres: bool) -> asyncio.AbstractEventLoop:
    """The usual loop of Windows cannot watch PostgreSQL's sockets."""
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop() if on_postgres else asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(chosen: settings.Settings) -> None:
    from bot.app import App  # Slow to import, and only serving needs it.

    app = App(chosen)
    gc.set_threshold(*COLLECTING)
    if sys.platform == "linux":
        import resource

        # The usual soft limit of 1,024 open files is less than the web board's sockets may take.
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    # Opening the database holds up the loop, and may take long. Until the loop turns there is nothing to finish.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    asyncio.get_running_loop().call_soon(_stop_gently_on_sigterm, app.stopping)
    await app.run(_announce)


def _stop_gently_on_sigterm(stopping: asyncio.Event) -> None:
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)


def _announce(address: str) -> None:
    typer.echo(f"The playground is at {address}")
    typer.echo("To go live, get a token from Telegram's @BotFather or Discord's Developer Portal,")
    typer.echo("put TELEGRAM_TOKEN=... or DISCORD_TOKEN=... in a file named .env here, and start again.")
