"""The playground page's own words."""

from functools import cache

from bot.i18n import _, say

_WORDS = {
    "private": _("Private"),
    "group": _("Group"),
    "player": _("Who you are"),
    "chat": _("Which chat"),
    "mode": _("Whose limits"),
    "message": _("Message or /command"),
    "send": _("Send"),
    "attach": _("Attach a file"),
    "add": _("Add a person"),
    "reply": _("Reply"),
    "replying": _("Replying to"),
    "secret": _("Only you can see this"),
    "empty": _("You are everyone here: switch people to play any side, in private or in the group. Fox is its admin."),
    "offline": _("The playground is not running."),
    "ok": _("OK"),
}


@cache
def of_page(language: str) -> dict[str, str]:
    return {name: say(words, language) for name, words in _WORDS.items()}
