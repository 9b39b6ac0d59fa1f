from datetime import timedelta

from sqlalchemy import func, select

from scorekeeper.store import deletion
from scorekeeper.store.db.tables import GameRow
from scorekeeper.web import storage


def games_after_a_page(app, phone):
    phone.client.get("/games/new").close()
    with app.extensions["database"].reading() as connection:
        return connection.scalar(select(func.count(GameRow.id)))


def test_a_game_deleted_long_ago_goes_though_nobody_opens_the_list(app, phone, monkeypatch):
    phone.start()
    phone.start(3)
    phone.send(phone.open(f"{phone.address}/details"), to=f"{phone.address}/delete")
    monkeypatch.setattr(deletion, "UNDO_DELETION_FOR", timedelta(0))
    assert games_after_a_page(app, phone) == 2
    monkeypatch.setattr(storage, "SECONDS_BETWEEN_PURGES", 0)
    assert games_after_a_page(app, phone) == 1
