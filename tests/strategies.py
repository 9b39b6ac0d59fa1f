"""Random rules, names and games."""

from contextlib import suppress

from hypothesis import strategies as st

from scorekeeper.game import entries as e
from scorekeeper.game.checks import play
from scorekeeper.game.checks.mishaps import allow
from scorekeeper.game.checks.seats import in_the_game
from scorekeeper.game.game import start
from scorekeeper.game.sheet import replay
from scorekeeper.rules.bidding import BIDDINGS
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import SCORINGS, Scoring, Terms
from scorekeeper.rules.streak import Streak
from scorekeeper.rules.tricks import LEADS
from scorekeeper.rules.trump import TRUMPS
from scorekeeper.rules.winning import TIES

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
factors = st.integers(-5, 12)
terms = st.builds(Terms, points=factors, bid=factors, cards=factors, off_triangular=factors)
scorings = st.sampled_from(list(SCORINGS.values())) | st.builds(
    Scoring, terms, terms, over=st.none() | terms, zero_missed=st.none() | terms
)
point_rules = {
    "scoring": scorings,
    "zero_bonus": st.sampled_from([None, 5, 20]),
    "streak": st.sampled_from([None, None, Streak(2, 10, -10), Streak(3, 5, 0, 2)]),
    "target": st.sampled_from([None, None, 11, 21]),
    "tie": st.sampled_from(list(TIES)),
}


@st.composite
def new_games(draw):
    table = draw(st.lists(names, min_size=2, max_size=6, unique_by=likeness))
    agreement = Agreement(
        deck=draw(st.sampled_from([None, 4 * len(table)])),
        schedule=tuple(draw(st.lists(st.integers(1, 4), min_size=1, max_size=5))),
        bidding=draw(st.sampled_from(list(BIDDINGS))),
        hook=draw(st.booleans()),
        hook_from=draw(st.sampled_from([1, 1, 2])),
        zeros_in_a_row=draw(st.sampled_from([None, None, 0, 1])),
        blind_one_card=draw(st.booleans()),
        lead=draw(st.sampled_from(list(LEADS))),
        must_trump=draw(st.booleans()),
        trump=draw(st.sampled_from(["turned", "turned", "none", ("hearts", "none", "clubs")])),
        full_deck_trump=draw(st.sampled_from(["none", "noted"])),
        **draw(st.fixed_dictionaries(point_rules)),
    )
    return start(table, agreement, draw(st.integers(0, len(table) - 1)))


def legal_entries(sheet):
    """Whatever the table screen offers, with the numbers likelier than the rest."""
    entries = [play.undo(sheet)] if sheet.latest else []
    if turn := sheet.turn:
        numbers = range(turn.hand.cards + 1)
        if turn.phase == "bid":
            turn = play.turn_for(sheet, turn.bidders[len(sheet.record.facts) % len(turn.bidders)])
            keys = [play.bid(sheet, n, turn.player) for n in numbers if turn.allows(n)]
        else:
            keys = [play.tricks(sheet, n) for n in numbers if turn.allows(n)]
        assert keys, "some number is always allowed"
        entries = keys * 8 + entries + [play.only_trick(sheet, p) for p in turn.takers]
        if turn.hand.trump_is_turned:
            entries += [play.trump(sheet, suit) for suit in TRUMPS[::2]]
        entries.append(play.end(sheet))
    return entries


@st.composite
def _tricks_of(draw, sheet):
    hand = draw(st.sampled_from(sheet.record.hands))
    takers = [draw(st.sampled_from(hand.seats)) for _ in range(hand.cards)]
    players = range(len(sheet.names))
    counts = tuple(takers.count(p) if p in hand.seats else None for p in players)
    return e.CorrectTricks(hand.number, counts)


def mishaps_of(sheet):
    """A strategy for each kind of mishap. Some of what they give is refused."""
    number = sheet.record.open_hand.number
    now, soon, any_hand = st.just(number), st.integers(number, number + 1), st.integers(1, number)
    player, small = st.integers(0, len(sheet.names) - 1), st.integers(1, 4)
    gone = [p for p in sheet.seats if p not in sheet.record.seating.at_table(number + 1)]
    name = names.map(tidy_name)
    return {
        e.CorrectBid: st.builds(e.CorrectBid, any_hand, player, st.integers(0, 2)),
        e.CorrectTricks: _tricks_of(sheet),
        e.CorrectTrump: st.builds(e.CorrectTrump, any_hand, st.sampled_from(TRUMPS)),
        e.Misdeal: st.builds(e.Misdeal, now),
        e.SetDealer: st.builds(e.SetDealer, now, player),
        e.SetCards: st.builds(e.SetCards, now, small),
        e.SetDeck: st.builds(e.SetDeck, st.integers(1, 9).map(sheet.rules.deck.__add__)),
        e.Join: st.builds(
            e.Join, soon, name, player, st.sampled_from([0, -3, "lowest", "average"])
        ),
        e.Rejoin: st.builds(e.Rejoin, soon, st.sampled_from(gone or [0]), player),
        e.SitOut: st.builds(e.SitOut, soon, player),
        e.Leave: st.builds(e.Leave, soon, player),
        e.Reseat: st.builds(e.Reseat, now, st.permutations(in_the_game(sheet.record)).map(tuple)),
        e.Rename: st.builds(e.Rename, player, name),
        e.Adjust: st.builds(e.Adjust, any_hand, player, factors, name),
        e.Replan: st.builds(e.Replan, soon, st.lists(small, max_size=3).map(tuple)),
        e.Rescore: st.builds(e.Rescore, **point_rules),
    }


@st.composite
def games(draw, mishaps=False):
    game = draw(new_games())
    for pick in draw(st.lists(st.integers(0, 999), min_size=draw(st.sampled_from([0, 20, 60])))):
        sheet = replay(game)
        if mishaps and pick % 4 == 1:
            with suppress(Refusal):
                game = game.after(allow(sheet, draw(st.one_of(*mishaps_of(sheet).values()))))
        else:
            entries = legal_entries(sheet)
            game = game.after(entries[pick % len(entries)])
    return game
