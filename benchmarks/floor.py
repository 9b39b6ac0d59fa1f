"""The least that a tap could cost: one durable commit, a redirect and a fixed page.

Of the app it imports only the server's settings, so its memory is Flask's and the server's.
"""

import asyncio
import sqlite3
import sys
import threading

from flask import Flask, redirect, request

from scorekeeper.cli.server import open_sockets, serve

PAGE = "<!doctype html><title>Floor</title>" + "<p>A fixed page.</p>" * 100

app, local = Flask(__name__), threading.local()


def connection():
    if not hasattr(local, "connection"):
        local.connection = sqlite3.connect(app.config["FILE"])
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            local.connection.execute(f"PRAGMA {pragma}")
    return local.connection


@app.post("/")
def tap():
    with connection() as transaction:
        transaction.execute("INSERT INTO taps VALUES (?)", [request.form["bid"]])
    return redirect("/", 303)


@app.get("/")
def page():
    return PAGE


if __name__ == "__main__":
    _, app.config["FILE"], threads, _, port = sys.argv
    connection().execute("CREATE TABLE taps (bid)")
    sockets = open_sockets("127.0.0.1", int(port))
    print(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/", flush=True)
    serve(app, sockets, int(threads), beside=asyncio.Event().wait)
