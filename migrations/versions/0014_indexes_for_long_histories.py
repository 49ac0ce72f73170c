"""Indexes that keep a chat's past games out of finding a board, and out of its tables of the week and the month"""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.drop_index("ix_boards_match_id", "boards")
    op.create_index("ix_boards_match_id_chat_id", "boards", ["match_id", "chat_id"])
    op.create_index("ix_results_player_id_at", "results", ["player_id", "at"])
