"""Random rules, names and games."""

from hypothesis import strategies as st

from scorekeeper.game import play
from scorekeeper.game.game import start
from scorekeeper.game.sheet import replay
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import likeness
from scorekeeper.rules.scoring import SCORINGS, Scoring, Terms
from scorekeeper.rules.tricks import LEADS
from scorekeeper.rules.trump import TRUMPS

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
factors = st.integers(-5, 12)
terms = st.builds(Terms, points=factors, bid=factors, cards=factors, off_triangular=factors)
scorings = st.sampled_from(list(SCORINGS.values())) | st.builds(
    Scoring, terms, terms, over=st.none() | terms, zero_missed=st.none() | terms
)


@st.composite
def new_games(draw):
    table = draw(st.lists(names, min_size=2, max_size=6, unique_by=likeness))
    agreement = Agreement(
        deck=draw(st.sampled_from([None, 4 * len(table)])),
        schedule=tuple(draw(st.lists(st.integers(1, 4), min_size=1, max_size=5))),
        hook=draw(st.booleans()),
        scoring=draw(scorings),
        zero_bonus=draw(st.sampled_from([None, 5, 20])),
        target=draw(st.sampled_from([None, None, 11, 21])),
        lead=draw(st.sampled_from(list(LEADS))),
        must_trump=draw(st.booleans()),
        trump=draw(st.sampled_from(["turned", "none"])),
    )
    return start(table, agreement, draw(st.integers(0, len(table) - 1)))


def legal_entries(sheet):
    """Whatever the table screen offers, with the numbers likelier than the rest."""
    entries = [play.undo(sheet)] if sheet.latest else []
    if turn := sheet.turn:
        move = play.bid if turn.phase == "bid" else play.tricks
        numbers = [move(sheet, n) for n in range(turn.hand.cards + 1) if turn.allows(n)]
        assert numbers, "some number is always allowed"
        entries = numbers * 8 + entries + [play.only_trick(sheet, p) for p in turn.takers]
        if turn.hand.trump_is_turned:
            entries += [play.trump(sheet, suit) for suit in TRUMPS[::2]]
        entries.append(play.end(sheet))
    return entries


@st.composite
def games(draw):
    game = draw(new_games())
    for pick in draw(st.lists(st.integers(0, 999), min_size=draw(st.sampled_from([0, 20, 60])))):
        entries = legal_entries(replay(game))
        game = game.after(entries[pick % len(entries)])
    return game
