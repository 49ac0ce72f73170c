"""The words of the web board's page itself."""

from functools import cache

from bot.i18n import _, say

_WORDS = {
    "connecting": _("Connecting…"),
    "reconnecting": _("Connection lost. Reconnecting…"),
    "sound": _("Sound"),
    "menu": _("Menu"),
    "ok": _("OK"),
    "you": _("you"),
    "due": _("to move"),
    "watching": _("Watching"),
    "last": _("last move"),
    "legal": _("legal move"),
    "hint": _("hint"),
    "line": _("winning line"),
    "first": _("First move"),
    "back": _("Previous move"),
    "next": _("Next move"),
    "final": _("Last move"),
    "mistake": _("❌ Next mistake"),
    "best": _("Best moves"),
    "chances": _("Chances"),
    "turn": _("Turn"),
    "arrange": _("Drag a ship, or tap it and then its new place."),
    "misfit": _("The ship does not fit there."),
}


@cache
def of_page(language: str) -> dict[str, str]:
    return {name: say(words, language) for name, words in _WORDS.items()}
