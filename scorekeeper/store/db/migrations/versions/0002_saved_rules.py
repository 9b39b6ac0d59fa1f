"""House rules that a table has named."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "saved_rules",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("scorebook_id", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("agreement", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_saved_rules"),
        sa.ForeignKeyConstraint(
            ["scorebook_id"],
            ["scorebooks.id"],
            name="fk_saved_rules_scorebook_id",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_saved_rules_scorebook_id", "saved_rules", ["scorebook_id"])
