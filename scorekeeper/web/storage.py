"""The app's database."""

from flask import Flask, abort, current_app

from scorekeeper.files.paper import Paper
from scorekeeper.game.sealing import without_sealed_bids
from scorekeeper.store import keeping
from scorekeeper.store.database import Database
from scorekeeper.store.games import StoredGame
from scorekeeper.store.in_play import InPlay
from scorekeeper.store.migrate import migrate


def init_app(app: Flask) -> None:
    app.extensions["database"] = opened = Database(app.config["DATABASE_URL"])
    app.extensions["in_play"] = InPlay(opened)
    migrate(opened)
    keeping.rebuild(opened)
    keeping.purge(opened)


def database() -> Database:
    opened: Database = current_app.extensions["database"]
    return opened


def in_play() -> InPlay:
    held: InPlay = current_app.extensions["in_play"]
    return held


def game_at(address: str) -> StoredGame:
    return in_play().load(address) or abort(
        404, "There is no game at this address. It was deleted, or the link is not whole."
    )


def paper_of(stored: StoredGame) -> Paper:
    """Every download of a sheet gets it from here, so that none shows a hidden bid."""
    return Paper(without_sealed_bids(stored.sheet), stored.occasion)
