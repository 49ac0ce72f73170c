"""Sessions on the web board"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "web_sessions",
        sa.Column("board_id", Id, sa.ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("link", sa.Text(), unique=True),
        sa.Column("token", sa.Text(), unique=True),
        sa.Column("until", sa.Double(), nullable=False, index=True),
    )
