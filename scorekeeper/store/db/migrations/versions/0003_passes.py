"""Pencil links and seat links."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "passes",
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer),
        sa.Column("from_owner", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_passes"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_passes_game_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_passes_game_id", "passes", ["game_id"])
