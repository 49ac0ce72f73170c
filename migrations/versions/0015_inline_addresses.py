"""The address under which a group's inline messages arrive, so that they share its flood budget"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("chats", sa.Column("inline_address", sa.Text()))
    known = sa.text("inline_address IS NOT NULL")
    op.create_index(
        "ix_chats_with_inline_address", "chats", ["inline_address"], sqlite_where=known, postgresql_where=known
    )
