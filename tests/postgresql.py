"""A PostgreSQL server of its own, and a pooler, on loopback and in folders that are thrown away."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest


def find_tools():
    """The folder of the server's programs, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgreSQL:
    def __init__(self, durable=True):
        self.durable, self.port, self.password = durable, free_port(), secrets.token_hex(8)
        # The server refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgresql-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(self.password)
        self._run("initdb", "-U", "club", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {self.durable}\n"
            )
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "-m", "immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-l", "log")

    def stop(self, mode="fast"):
        """An "immediate" stop is a crash: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "-m", mode)

    @contextmanager
    def hung(self):
        """Its processes are stopped, while the system keeps their connections open."""
        main = psutil.Process(self.pid)
        main.suspend()
        children = main.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, main):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def url(self, name):
        return f"postgres://club:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"games_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, tool, *arguments, check=True):
        command = [find_tools() / tool, "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, user=self.user, capture_output=True, text=True
        )
        if check and done.returncode:
            raise RuntimeError(f"{tool} failed:\n{done.stdout}{done.stderr}")


class PgBouncer:
    """In transaction mode, taking its sessions in turn."""

    def __init__(self, postgresql):
        self.postgresql, self.port = postgresql, free_port()

    def __enter__(self):
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not program:
            pytest.skip("PgBouncer isn't installed")
        server, folder = self.postgresql, self.postgresql.folder
        (folder / "users").write_text(f'"club" "{server.password}"\n')
        (folder / "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = plain\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        self.process = subprocess.Popen([program, "-q", "pooler.ini"], cwd=folder, user=server.user)
        while self.process.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.02)
        raise RuntimeError("PgBouncer didn't start.")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def in_front_of(self, url):
        return url.replace(f":{self.postgresql.port}/", f":{self.port}/")
