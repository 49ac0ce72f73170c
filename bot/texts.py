"""Text from outside, made fit to store and to send."""

import re

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and with `�` for a lone surrogate, which UTF-8 cannot hold."""
    return _HALF_A_CHARACTER.sub("\ufffd", text.replace("\0", ""))
