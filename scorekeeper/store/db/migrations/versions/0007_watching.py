"""Which game came next, the codes that open a game on a TV, and games that show no date."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("hides_day", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "next_games",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("next_id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_next_games"),
        _to_a_game("next_games", "game_id"),
        _to_a_game("next_games", "next_id"),
    )
    op.create_index("ix_next_games_next_id", "next_games", ["next_id"])
    op.create_table(
        "tv_codes",
        sa.Column("digits", sa.String(6), nullable=False),
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("digits", name="pk_tv_codes"),
        sa.UniqueConstraint("game_id", name="uq_tv_codes_game_id"),
        _to_a_game("tv_codes", "game_id"),
    )


def _to_a_game(table: str, column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], ["games.id"], name=name, ondelete="CASCADE")
