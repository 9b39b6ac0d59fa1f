"""An identity for each game, people's other spellings, renamings, and uploads in waiting."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

games = sa.table(
    "games",
    sa.column("id", sa.Integer),
    sa.column("names", sa.JSON),
    sa.column("identity", sa.String),
    sa.column("namings", sa.JSON),
    sa.column("agreement", sa.JSON),
    sa.column("arrival", sa.String),
    sa.column("result", sa.JSON),
)
entries = sa.table(
    "entries",
    sa.column("game_id", sa.Integer),
    sa.column("sequence", sa.Integer),
    sa.column("kind", sa.String),
    sa.column("details", sa.JSON),
)


def upgrade() -> None:
    op.add_column("games", sa.Column("identity", sa.String(22), nullable=False, server_default=""))
    op.add_column("games", sa.Column("namings", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("games", sa.Column("arrival", sa.String))
    _fill_games()
    op.create_index("ix_games_by_identity", "games", ["scorebook_id", "identity"], unique=True)
    _create_people()
    _create_uploads()
    # The app makes these from the entries, before it serves anything.
    op.execute(games.update().where(games.c.agreement.is_(None)).values(arrival=""))
    op.execute(games.update().values(result=sa.null()))
    op.execute(sa.table("tallies").delete())


def _fill_games() -> None:
    connection = op.get_bind()
    names = {
        game.id: game.names for game in connection.execute(sa.select(games.c.id, games.c.names))
    }
    naming = sa.select(entries).where(entries.c.kind.in_(["join", "rename"]))
    for entry in connection.execute(naming.order_by(entries.c.sequence)):
        names[entry.game_id].append(entry.details["name"])
    rows = [
        {"game": game, "identity": secrets.token_urlsafe(16), "namings": [[n, n] for n in given]}
        for game, given in names.items()
    ]
    if rows:
        connection.execute(games.update().where(games.c.id == sa.bindparam("game")), rows)


def _create_people() -> None:
    op.create_table(
        "spellings",
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("spelling", sa.String, nullable=False),
        sa.Column("person", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("scorebook_id", "spelling", name="pk_spellings"),
        _of_a_scorebook("spellings"),
    )
    op.create_table(
        "renamings",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("old_name", sa.String, nullable=False),
        sa.Column("new_name", sa.String, nullable=False),
        sa.Column("names_before", sa.JSON, nullable=False),
        sa.Column("spellings_before", sa.JSON, nullable=False),
        sa.Column("is_undone", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_renamings"),
        _of_a_scorebook("renamings"),
    )
    op.create_index("ix_renamings_scorebook_id", "renamings", ["scorebook_id"])


def _create_uploads() -> None:
    op.create_table(
        "uploads",
        sa.Column("token", sa.String(64), nullable=False),
        sa.Column("part", sa.Integer, nullable=False),
        sa.Column("scorebook_id", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("token", "part", name="pk_uploads"),
        _of_a_scorebook("uploads"),
    )


def _of_a_scorebook(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["scorebook_id"], ["scorebooks.id"], name=f"fk_{table}_scorebook_id", ondelete="CASCADE"
    )
