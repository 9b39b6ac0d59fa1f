"""Tournaments with their tables' games and keys, and results that have every player's total."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("address", sa.String(64), nullable=False),
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("identity", sa.String(22), nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("address", name="uq_tournaments_address"),
        _reference("tournaments", "scorebook_id", "scorebooks"),
    )
    op.create_index(
        "ix_tournaments_by_identity", "tournaments", ["scorebook_id", "identity"], unique=True
    )
    op.create_table(
        "table_games",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("tournament_id", sa.Integer, nullable=False),
        sa.Column("round_number", sa.Integer, nullable=False),
        sa.Column("table_number", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_table_games"),
        _reference("table_games", "game_id", "games"),
        _reference("table_games", "tournament_id", "tournaments"),
    )
    op.create_index("ix_table_games_tournament_id", "table_games", ["tournament_id"])
    op.create_table(
        "table_keys",
        sa.Column("tournament_id", sa.Integer, nullable=False),
        sa.Column("table_number", sa.Integer, nullable=False),
        sa.Column("key", sa.String(64), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "table_number", name="pk_table_keys"),
        _reference("table_keys", "tournament_id", "tournaments"),
    )
    op.execute(sa.table("games", sa.column("result", sa.JSON)).update().values(result=sa.null()))


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=name, ondelete="CASCADE")
