"""The pages of `/settings`. They speak the player's language."""

from dataclasses import replace

from bot.i18n import LANGUAGES, Words, _, join
from bot.i18n.languages import own_name
from bot.match.model import Player
from bot.screens import names, pages
from bot.screens.screen import Screen, in_rows
from bot.storage.models.chats import Chat, Style

_LANGUAGE, _OF_THE_CHAT = _("🌐 Language"), _("👥 Language of this chat's boards")
_STYLES = {Style.EMOJI: _("Emoji"), Style.WIDE: _("Wide"), Style.PICTURE: _("Picture")}


def overview(player: Player, chat: Chat) -> Screen:
    """In a group, one button leads to the language of the shared boards and another to the player's own."""
    language = player.language
    languages = [(join(" ", "🌐" if chat.private else "👤", own_name(language)), "/settings language")]
    lines = [_own(player, chat)]
    if not chat.private:
        languages.insert(0, (join(" ", "👥", own_name(chat.language)), "/settings chat"))
        lines.insert(0, _OF_THE_CHAT)
    styles = tuple(
        pages.choice(language, label, f"/settings style {style}", current=style is chat.style)
        for style, label in _STYLES.items()
    )
    lines.append(_("🖼️ Style of the boards. Wide shows all of Gomoku, and Picture tells pieces apart by shape."))
    more = [*([] if chat.private else [pages.GROUP_RULES]), pages.BLOCKED, pages.REMINDER]
    rest = pages.page(language, [pages.SETTINGS[0], *lines], [*more, (_("🗑️ Delete my data"), "/forget")])
    return replace(rest, rows=(*pages.message(language, [], languages).rows, styles, *rest.rows))


def own_language(player: Player, chat: Chat) -> Screen:
    chosen = player.chosen_language
    automatic = pages.choice(player.language, _("📱 Same as my app"), "/settings language auto", current=not chosen)
    listed = _languages(player, _own(player, chat), "language", chosen)
    return replace(listed, rows=((automatic,), *listed.rows))


def chat_language(player: Player, chat: Chat) -> Screen:
    return _languages(player, _OF_THE_CHAT, "chat", chat.language)


def _own(player: Player, chat: Chat) -> Words:
    return _LANGUAGE if chat.private else _("👤 Language of replies to {name}", name=names.of_player(player, chat))


def _languages(player: Player, title: Words, setting: str, current: str | None) -> Screen:
    buttons = (
        pages.choice(player.language, own_name(code), f"/settings {setting} {code}", current=code == current)
        for code in sorted(LANGUAGES, key=own_name)
    )
    rest = pages.page(player.language, [title], back="/settings")
    return replace(rest, rows=(*in_rows(buttons, 2), *rest.rows))
