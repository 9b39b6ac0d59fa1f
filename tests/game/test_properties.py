from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.entries import Undo
from scorekeeper.game.sheet import replay
from tests.strategies import games, legal_entries


@given(games())
def test_any_legal_run_of_entries_replays_to_a_consistent_sheet(game):
    sheet, rules, players = replay(game), game.rules, len(game.names)
    totals = [0] * players
    for index, row in enumerate(sheet.scored):
        hand = row.hand
        assert rules.target not in totals
        assert hand.cards == rules.schedule[index % len(rules.schedule)]
        assert hand.dealer == (game.first_dealer + index) % players
        assert sum(hand.tricks.values()) == hand.cards
        assert all(0 <= n <= hand.cards for n in [*hand.bids.values(), *hand.tricks.values()])
        assert not rules.hook or sum(hand.bids.values()) != hand.cards
        totals = [total + points for total, points in zip(totals, row.points, strict=True)]
        if rules.target:
            totals = [min(total, 2 * rules.target - total) for total in totals]
        assert list(row.totals) == totals
    assert list(sheet.totals) == totals
    played_out = not rules.target and len(sheet.scored) == len(rules.schedule)
    assert sheet.finished == (played_out or rules.target in totals or sheet.stopped)
    assert sheet.finished == (sheet.turn is None)
    assert all(totals[winner] == max(totals) for winner in sheet.winners)


@given(games(), st.data())
def test_undo_restores_the_sheet_from_before_any_entry(game, data):
    sheet = replay(game)
    entry = data.draw(st.sampled_from(legal_entries(sheet)))
    if entry != Undo():
        undone = replay(game.after(entry, Undo()))
        assert (undone, undone.latest) == (sheet, sheet.latest)
