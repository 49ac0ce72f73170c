"""A group's rules, blocks and bans"""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
