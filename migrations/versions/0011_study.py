"""The archive of games, and imported games"""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
