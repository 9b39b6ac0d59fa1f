"""Tournaments put straight into a phone's scorebook, with one hand of two cards at each table."""

from dataclasses import replace

from sqlalchemy import select

from scorekeeper.club.tournament import Round, Tournament
from scorekeeper.rules.house import Agreement
from scorekeeper.store import games, scorebooks
from scorekeeper.store.club import tournaments
from scorekeeper.store.db.tables import ScorebookRow, TournamentRow
from tests.playing import NAMES, hand


class Evening:
    """Whoever sits first takes both tricks and gets 12. Whoever is second gets 10, the rest 0."""

    def __init__(self, phone, address):
        self.phone, self.address, self.path = phone, address, f"/tournaments/{address}"
        self.database = phone.client.application.extensions["database"]

    @property
    def stored(self):
        return tournaments.load(self.database, self.address)

    @property
    def standings(self):
        stored = self.stored
        return [(stored.tournament.names[row.who], row.points) for row in stored.standings]

    def draw(self, *tables, is_final=False, **changes):
        stored = self.stored
        rounds = (*stored.tournament.rounds, Round(tables, is_final))
        changed = replace(stored.tournament, rounds=rounds, **changes)
        tournaments.save(self.database, stored, changed)
        return self

    def play(self):
        for table in self.stored.games.values():
            if not table.result.finished:
                stored = games.load(self.database, table.address)
                others = len(stored.game.names) - 2
                played = hand(stored.game, [2, 0, *[1] * others], [2, 0, *[0] * others])
                games.append(self.database, stored, *played.entries)
        return self


def set_up(phone, names=NAMES[:5], name="Club night", rounds=2, most=3):
    database = phone.client.application.extensions["database"]
    scorebook, address = scorebooks.create(database, scorebooks.new_key()), scorebooks.new_key()
    phone.open(f"/scorebook?key={scorebook.key}")
    rules = Agreement(schedule=(2,), hook=False)
    tournament = Tournament(name, tuple(names), rules, rounds, most)
    tournaments.create(database, scorebook.id, address, tournament)
    return Evening(phone, address)


def after_one_round(phone, **settings):
    return set_up(phone, **settings).draw((0, 1, 2), (3, 4)).play()


def in_newest_scorebook(phone):
    database = phone.client.application.extensions["database"]
    newest = select(ScorebookRow.id).order_by(ScorebookRow.id.desc()).limit(1).scalar_subquery()
    with database.reading() as connection:
        found = connection.scalars(select(TournamentRow.address).filter_by(scorebook_id=newest))
        return [Evening(phone, address) for address in found]
