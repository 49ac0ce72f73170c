from dataclasses import fields

from bot.match.model import Match


def test_a_match_holds_only_what_every_match_has():
    """What one kind of match needs belongs in its mode."""
    assert len(fields(Match)) <= 18
