"""Each fault is caused for real, under a running server, and then taken away."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from html import unescape
from pathlib import Path

import pytest

from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.db.database import Database
from scorekeeper.web import create_app
from tests.server import Server
from tests.wire import Wire

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux to cause the fault")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# Root may write to any file, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set", "-dac_override"] if IS_ROOT else []


def playing(server):
    wire = Wire(server.port)
    wire.start(cards="5 5")
    wire.tap({"bid": 1})
    return wire


def survives(wire, fault, cause):
    with fault:
        page = wire.tap({"bid": 2})
    assert page.status == 503
    assert f"{cause}</span> That tap was not saved." in unescape(page.text)
    assert f'href="{wire.address}">Back to the game' in page.text
    assert wire.game_file()["hands"][0]["bids"] == [1, None, None, None]
    wire.page = wire.follow(wire.address, page.form)  # The page's own "Try again".
    wire.tap({"bid": 3})
    assert wire.game_file()["hands"][0]["bids"] == [1, 2, 3, None]


@pytest.mark.slow
@linux_only
def test_a_full_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=2m small "$0" && exec "$@"'
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
    if subprocess.call([*on_a_small_disk, "true"]):
        pytest.skip("this system doesn't let a process mount a small disk of its own")

    @contextmanager
    def full():
        ballast = Path(f"/proc/{server.process.pid}/root{disk}/ballast")
        with suppress(OSError):
            ballast.write_bytes(bytes(3_000_000))
        yield
        assert wire.ask(wire.address).status == 200
        ballast.unlink()

    with Server(disk, through=on_a_small_disk) as server:
        survives(wire := playing(server), full(), "The server's disk is full.")
        assert "database or disk is full" in server.log


@pytest.mark.slow
def test_a_locked_database(tmp_path, database_url):
    @contextmanager
    def locked():
        with closing(Database(database_url)) as other, other.writing() as connection:
            if not other.is_sqlite:
                connection.exec_driver_sql("LOCK entries IN EXCLUSIVE MODE")
            yield

    with Server(tmp_path / "instance", DATABASE_URL=database_url) as server:
        survives(playing(server), locked(), "The database is locked by other work.")


@pytest.mark.slow
@linux_only
def test_a_read_only_file(tmp_path):
    @contextmanager
    def read_only():
        server.process.terminate()
        server.process.wait()
        (server.instance / "scorekeeper.sqlite").chmod(0o444)
        server.start()
        wire.hang_up()
        assert wire.ask(wire.address).status == 200
        yield
        for file in server.instance.glob("scorekeeper.sqlite*"):
            file.chmod(0o644)

    with Server(tmp_path / "instance", through=AS_A_USER) as server:
        survives(wire := playing(server), read_only(), "The database is read-only.")


@pytest.mark.slow
def test_a_read_only_postgresql(tmp_path, postgresql, postgresql_url):
    name = postgresql_url.rpartition("/")[2]

    @contextmanager
    def read_only():
        postgresql.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        postgresql.execute(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield
        postgresql.execute(f"ALTER DATABASE {name} RESET ALL")

    with Server(tmp_path / "instance", DATABASE_URL=postgresql_url) as server:
        survives(playing(server), read_only(), "The database is read-only.")


@pytest.mark.slow
def test_a_postgresql_restart(tmp_path, own_postgresql):
    @contextmanager
    def stopped():
        own_postgresql.stop()
        assert wire.ask("/health").status == 503
        assert wire.ask(wire.address, headers={"If-None-Match": 'W/"1"'}).status == 503
        assert wire.ask(f"/scorebook?key={key}").headers["location"] == "/"
        assert "Open that link again later" in wire.ask("/").text
        yield
        own_postgresql.start()

    with Server(tmp_path / "instance", DATABASE_URL=own_postgresql.new_database()) as server:
        wire = playing(server)
        key = wire.jar.cookies["scorebooks"]
        survives(wire, stopped(), "The database can't be reached.")
        own_postgresql.stop()
        own_postgresql.start()
        assert wire.tap({"bid": 0}).status == 200
        assert (key in server.log, own_postgresql.password in server.log) == (False, False)


def refusal_to_serve(through=(), **settings):
    server = Server(Path(os.environ["SCOREKEEPER_INSTANCE"]), through, **settings)
    done = subprocess.run(
        [*server.command, "--port", "0"],
        env=os.environ | server.settings,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@linux_only
def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "instance").mkdir(mode=0o500)
    assert "instance can't be written to. SCOREKEEPER_INSTANCE names" in refusal_to_serve(AS_A_USER)


def test_a_damaged_database_gets_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "instance").mkdir()
    (file := tmp_path / "instance/scorekeeper.sqlite").write_text("Dear diary, " * 500)
    assert "damaged, or is no database" in refusal_to_serve()
    assert file.read_text() == "Dear diary, " * 500


def test_a_wrong_password_gets_one_line_without_it(postgresql, postgresql_url):
    line = refusal_to_serve(DATABASE_URL=postgresql_url.replace(postgresql.password, "sesame"))
    assert ("password authentication failed" in line, "sesame" in line) == (True, False)


def test_an_option_that_postgresql_lacks_gets_one_line(postgresql_url):
    assert 'option "schema"' in refusal_to_serve(DATABASE_URL=f"{postgresql_url}?schema=public")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_gets_one_line(postgresql, encoding):
    name = encoding.lower()
    postgresql.execute(f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    assert "it must be UTF8" in refusal_to_serve(DATABASE_URL=postgresql.url(name))


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("DATABASE_URL", "games.db", "must look like postgresql://"),
        ("DATABASE_URL", "mysql://127.0.0.1/games", "must look like postgresql://"),
        ("DATABASE_URL", "sqlite://", "must look like postgresql://"),
        ("DATABASE_URL", "sqlite:///games?timeout=long", "must look like postgresql://"),
        ("SECRET_KEY", "short", "at least 32"),
        ("PROXIES", "yes", "a number of proxies"),
        ("HOSTS", "https://scores.example", "names such as"),
        ("HOSTS", "scores.example, *.example", "names such as"),
    ],
)
def test_a_wrong_setting_is_refused_in_one_line(monkeypatch, setting, value, words):
    monkeypatch.setenv(f"SCOREKEEPER_{setting}", value)
    with pytest.raises(Refusal) as refused:
        create_app()
    [line] = str(refused.value).splitlines()
    assert words in line


def test_the_server_prints_that_line_and_stops():
    assert "at least 32" in refusal_to_serve(SECRET_KEY="short")
