"""Deleting games, and what history and statistics keep for speed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "scorebooks", sa.Column("edition", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("games", sa.Column("deleted_at", sa.DateTime))
    op.add_column("games", sa.Column("result", sa.JSON))
    op.create_index("ix_games_by_day", "games", ["scorebook_id", "deleted_at", "day", "id"])
    deleted = sa.text("deleted_at IS NOT NULL")
    op.create_index(
        "ix_games_deleted", "games", ["deleted_at"], sqlite_where=deleted, postgresql_where=deleted
    )
    op.create_table(
        "tags",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("tag", sa.String, nullable=False),
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "kind", "tag", name="pk_tags"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_tags_game_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_tags_by_tag", "tags", ["scorebook_id", "kind", "tag", "day", "game_id"])
    op.create_table(
        "tallies",
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("first_day", sa.Date, nullable=False),
        sa.Column("last_day", sa.Date, nullable=False),
        sa.Column("through_day", sa.Date, nullable=False),
        sa.Column("through_id", sa.Integer, nullable=False),
        sa.Column("tally", sa.JSON, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("scorebook_id", "first_day", "last_day", name="pk_tallies"),
        sa.ForeignKeyConstraint(
            ["scorebook_id"], ["scorebooks.id"], name="fk_tallies_scorebook_id", ondelete="CASCADE"
        ),
    )
