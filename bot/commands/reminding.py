"""`/daily reminder`: asking to be reminded of the daily puzzle, and stopping it."""

from bot.commands.context import BoardContext, RequestContext
from bot.commands.requests import Command, Page, Press, Reply, Toast
from bot.errors import Refusal
from bot.i18n import _
from bot.screens import daily as daily_screens
from bot.storage import daily_reminders, people

WORD = "reminder"


def setting(context: RequestContext, command: Command) -> Reply:
    """The text is what follows the word."""
    match command.text.split():
        case ["on"] if not command.anonymous:
            return _switch_on(context)
        case ["off"]:
            daily_reminders.switch_off(context.tx, context.player.id)
        case [] | ["on"]:
            pass
        case _:
            raise Refusal(_("There is no such setting. Send /settings by itself, and use its buttons."))
    return _page(context)


def offer(context: RequestContext, command: Command) -> Reply:
    """For a link to the private chat, which anyone can make, and so switches nothing on."""
    return _page(context)


def remind_me(on: BoardContext, argument: str) -> Reply:
    on.seat()
    return _switch_on(on.context)


def _switch_on(context: RequestContext) -> Reply:
    """A bot cannot begin a private chat on Telegram, and may not be let into one on Discord."""
    if people.private_chat_of(context.tx, context.player) is None:
        if context.limits.private_links and isinstance(context.request, Press):
            return Toast("", private_start=WORD)
        raise Refusal(_("Reminders come in a private chat. Send me /settings there, and switch them on."))
    daily_reminders.switch_on(context.tx, context.player)
    return _page(context)


def _page(context: RequestContext) -> Reply:
    at = daily_reminders.next_at(context.tx, context.player)
    return Page(daily_screens.reminder_setting(context.player.language, at))
