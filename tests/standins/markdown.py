"""How a Discord client reads a text: escapes, styled spans, mentions and emoji."""

import regex

ESCAPE = r"\\([^0-9A-Za-z\s])"
MENTION = r"<@!?(\d+)>"
LINK = r"https?://\S"
EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Extended_Pictographic}|\u20e3")
SPAN = regex.compile(
    rf"""
    (\*\*|__|~~|\|\||`+) .+? \1
    | \* [^\s*] [^*]* \*
    | \b _ [^_]+ _ \b
    | ^\ * (?: \#{{1,3}} | -\# | > | >>> | [-*] | \d+\. ) \ (?=\ *\S)   # headings, quotes and lists
    | < (?: \# | @& | t: | a?:\w+: | /[^:>]+: ) \d+ (?::\w)? >        # channels, roles, times and the like
    | {LINK}
    """,
    regex.VERBOSE | regex.MULTILINE | regex.DOTALL,
)


def shown(text, names):
    """`text` without its escapes, and with each mention as the name that `names` gives for its id."""
    return regex.sub(f"{ESCAPE}|{MENTION}", lambda found: found[1] or names.get(int(found[2]), "unknown-user"), text)


def count_spans(text):
    return len(SPAN.findall(_masked(text)))


def count_mentions(text):
    return len(regex.findall(f"{MENTION}|@everyone|@here", _masked(text)))


def count_emoji(text):
    return sum(1 for glyph in regex.findall(r"\X", text) if EMOJI.search(glyph))


def is_only_emoji(text):
    return all(glyph.isspace() or EMOJI.search(glyph) for glyph in regex.findall(r"\X", text))


def _masked(text):
    """Swap every escaped character for one that means nothing in Markdown."""
    return regex.sub(ESCAPE, "\0", text)
