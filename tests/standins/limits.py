"""What each platform refuses, or silently cuts, in a message or a command menu."""

import json

import regex

from tests.standins import markdown

COMPONENTS_V2 = 1 << 15
ROW, BUTTON, SELECT, TEXT, GALLERY, FILE = 1, 2, 3, 10, 12, 13


class Rejected(Exception):
    """The platform would refuse this request, or show less than it holds."""

    def __init__(self, reason):
        super().__init__(reason)
        self.reason = reason


def require(condition, reason):
    if not condition:
        raise Rejected(reason)


def utf16_length(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def telegram_text(params):
    """The text or caption of a send or an edit, and its entities."""
    if "text" in params:
        return params["text"], params.get("entities") or []
    holder = params.get("media", params)
    return holder.get("caption") or "", holder.get("caption_entities") or []


def telegram_keyboard(params):
    return (params.get("reply_markup") or {}).get("inline_keyboard", [])


def check_telegram(params):
    """Check the parameters of a send or an edit, given as plain lists and dicts."""
    text, entities = telegram_text(params)
    if "text" in params:
        _within("text length", utf16_length(text), 1, 4096)
    else:
        _within("caption length", utf16_length(text), 0, 1024)
    require(not text[:1].isspace(), "leading spaces are trimmed")
    _check_characters(text)
    _check_entities(text, entities)
    _check_keyboard(telegram_keyboard(params))


def check_telegram_menu(commands):
    _within("commands", len(commands), 0, 100)
    _unique("command", [command["command"] for command in commands])
    for command in commands:
        require(regex.fullmatch("[a-z0-9_]{1,32}", command["command"]), f"bad command name {command['command']!r}")
        _within("description length", len(command["description"]), 1, 256)


def discord_components(holder, kind=None):
    """Every component of a message, nested ones included, in reading order; or only those of one kind."""
    for component in [*(holder.get("components") or []), *filter(None, [holder.get("accessory")])]:
        if kind in (None, component["type"]):
            yield component
        yield from discord_components(component, kind)


def discord_texts(payload):
    content = [payload["content"]] if payload.get("content") else []
    return content + [display["content"] for display in discord_components(payload, TEXT)]


def check_discord(payload):
    """Check the body of a message, flags included."""
    components, texts = list(discord_components(payload)), discord_texts(payload)
    top = [component["type"] for component in payload.get("components") or []]
    if (payload.get("flags") or 0) & COMPONENTS_V2:
        require(not payload.get("content") and not payload.get("embeds"), "content together with the V2 flag")
        require(not {BUTTON, SELECT} & set(top), "a button or select outside a row")
        _within("components", len(components), 1, 40)
        _within("text length", sum(map(len, texts)), 0, 4000)
    else:
        require(set(top) <= {ROW}, "V2 components without the V2 flag")
        require(texts or top or payload.get("embeds") or payload.get("attachments"), "empty message")
        _within("rows", len(top), 0, 5)
        _within("text length", sum(map(len, texts)), 0, 2000)
    for text in texts:
        _check_display(text)
    for component in components:
        _check_component(component)
    _unique("custom_id", [component["custom_id"] for component in components if "custom_id" in component])


def check_discord_menu(commands):
    """Check a list of commands, or the options of one: the same rules hold for both."""
    _within("commands", len(commands), 0, 100)
    _unique("name", [command["name"] for command in commands])
    for command in commands:
        _within("characters in a command", _characters(command), 1, 8000)
        for name in _translations(command, "name"):
            require(regex.fullmatch(r"[-_\p{L}\p{N}]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
        for description in _translations(command, "description"):
            _within("description length", len(description), 1, 100)
        choices, options = command.get("choices") or [], command.get("options") or []
        _within("choices", len(choices), 0, 25)
        for choice in choices:
            for name in _translations(choice, "name"):
                _within("choice name length", len(name), 1, 100)
        _within("options", len(options), 0, 25)
        optional = [not option.get("required") for option in options]
        require(optional == sorted(optional), "a required option after an optional one")
        check_discord_menu(options)


def _within(what, count, least, most):
    require(least <= count <= most, f"{what}: {count} is outside {least}-{most}")


def _unique(what, values):
    require(len(set(values)) == len(values), f"repeated {what}")


def _characters(holder):
    """Of each text, only its longest translation counts."""
    own = sum(max(map(len, _translations(holder, key))) for key in ("name", "description"))
    parts = [*(holder.get("options") or []), *(holder.get("choices") or [])]
    return own + len(str(holder.get("value", ""))) + sum(map(_characters, parts))


def _translations(holder, key):
    return [holder.get(key, ""), *(holder.get(f"{key}_localizations") or {}).values()]


def _check_characters(text):
    require(not regex.search(r"\p{Surrogate}", text), "text is not valid Unicode")
    require(not regex.search(r"\p{Regional_Indicator}{2}", text), "adjacent regional indicators merge into a flag")


def _check_entities(text, entities):
    _within("entities", len(entities), 0, 100)
    edge, edges = 0, {0}
    for character in text:
        edge += utf16_length(character)
        edges.add(edge)
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        require(start < end and {start, end} <= edges, f"entity range {start}-{end} does not fit the text")


def _check_keyboard(rows):
    _within("buttons", sum(map(len, rows)), 0, 100)
    for row in rows:
        _within("buttons in a row", len(row), 1, 8)
        for button in row:
            require(button.get("text"), "a button without a label")
            require(button.get("style") in (None, "primary", "success", "danger"), "unknown button style")
            kinds = button.keys() & {"callback_data", "url", "web_app", "switch_inline_query"}
            require(len(kinds) == 1, "a button must be of exactly one kind")
            if "web_app" in button:
                require(button["web_app"]["url"].startswith("https://"), "only HTTPS links are allowed")
            if "callback_data" in button:
                _within("callback_data bytes", len(button.get("callback_data", "").encode()), 1, 64)
    markup = json.dumps({"inline_keyboard": rows}, ensure_ascii=False, separators=(",", ":"))
    _within("markup bytes", len(markup.encode()), 0, 10_000)


def _check_display(text):
    require(text.strip(), "empty text display")
    _check_characters(text)
    emoji = markdown.count_emoji(text)
    _within("emoji, mentions and spans", emoji + markdown.count_mentions(text) + markdown.count_spans(text), 0, 199)
    require(emoji > 30 or not markdown.is_only_emoji(text), "30 or fewer emoji alone are drawn huge")


def _check_component(component):
    kind = component["type"]
    if kind in (BUTTON, SELECT) and "url" not in component:
        _within("custom_id length", len(component.get("custom_id", "")), 1, 100)
    if kind == ROW:
        kinds = [child["type"] for child in component["components"]]
        _within("buttons in a row", len(kinds), 1, 5)
        require(kinds == [SELECT] or set(kinds) == {BUTTON}, "a row holds buttons or one select")
    elif kind == BUTTON:
        label = component.get("label") or ""
        require(label.replace("\u2800", "").strip() or component.get("emoji"), "a button without a label")
        _within("label length", len(label), 0, 80)
    elif kind == SELECT:
        options = component["options"]
        _within("select options", len(options), 1, 25)
        _within("placeholder length", len(component.get("placeholder") or ""), 0, 150)
        _unique("option value", [option["value"] for option in options])
        for option in options:
            _within("option label length", len(option["label"]), 1, 100)
            _within("option value length", len(option["value"]), 1, 100)
    elif kind == GALLERY:
        _within("gallery items", len(component["items"]), 1, 10)
