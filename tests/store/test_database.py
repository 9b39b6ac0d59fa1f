import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scorekeeper.store.tables import Base


@pytest.mark.parametrize(
    ("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)]
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_sqlite_is_durable_and_strict_even_after_a_migration(database, pragma, value):
    with database.reading() as connection:
        assert connection.exec_driver_sql(f"PRAGMA {pragma}").scalar() == value


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_sqlite_writers_that_read_first_lose_no_update(database):
    with database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE counter AS SELECT 0 AS n")

    def increment(_):
        with database.writing() as connection:
            n = connection.exec_driver_sql("SELECT n FROM counter").scalar()
            connection.exec_driver_sql(f"UPDATE counter SET n = {n + 1}")
            return n + 1

    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(increment, range(400))) == 400


def test_the_migrations_build_the_tables_that_the_code_expects(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_processes_that_start_together_on_a_new_folder_agree_on_one_secret():
    code = "from scorekeeper.web import create_app; print(create_app().secret_key)"
    command = [sys.executable, "-c", code]
    with ThreadPoolExecutor(4) as pool:
        secrets = set(pool.map(subprocess.check_output, [command] * 4))
    assert [len(secret.strip()) for secret in secrets] == [64]
