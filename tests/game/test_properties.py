from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorekeeper.files.gamefile.reading import read_game_file
from scorekeeper.files.gamefile.writing import game_file_text
from scorekeeper.game.analysis import pace
from scorekeeper.game.checks import play
from scorekeeper.game.checks.mishaps import allow, first_unplanned_hand
from scorekeeper.game.entries import Adjust, Join, Leave, Mishap, Rejoin, Replan, Undo
from scorekeeper.game.sheet import advance, replay
from scorekeeper.rules.refusal import Refusal
from scorekeeper.wording import commentary, entries
from scorekeeper.wording.mishaps import warnings
from tests.strategies import games, legal_entries, mishaps_of, new_games


def assert_consistent(sheet):
    """Checked against a count made here, from the hands and the notes alone."""
    rules, mishaps = sheet.rules, [note.mishap for note in sheet.notes]
    totals = dict.fromkeys(range(len(sheet.record.game.names)), 0)
    joins = dict(enumerate((m for m in mishaps if isinstance(m, Join)), start=len(totals)))
    target, history = rules.target, {player: [] for player in range(len(sheet.names))}
    for row in sheet.rows:
        hand = row.hand
        assert len(hand.seats) >= 2
        assert hand.cards * len(hand.seats) <= rules.deck
        assert hand.tricks.keys() <= hand.bids.keys() <= set(hand.seats) == set(hand.order)
        assert all(0 <= n <= hand.cards for n in [*hand.bids.values(), *hand.tricks.values()])
        assert (sum(hand.tricks.values()) == hand.cards) == hand.is_played
        if not row.totals:
            continue
        here = sheet.record.seating.at_table(hand.number)
        earlier = [totals[p] for p in here if p in totals] or list(totals.values())
        starts = {"lowest": min(earlier), "average": (sum(earlier) / len(earlier) + 0.5) // 1}
        totals |= {
            p: starts.get(j.start, j.start) for p, j in joins.items() if j.hand == hand.number
        }
        change = Counter(row.points)
        for player in hand.seats:
            bonus = streak_bonus(rules.streak, history[player], hand.made(player), hand.cards)
            plain = rules.full_scoring.points(hand.bids[player], hand.tricks[player], hand.cards)
            assert row.points[player] == plain + bonus
        for adjust in (m for m in mishaps if isinstance(m, Adjust) and m.hand == hand.number):
            change[adjust.player] += adjust.points
        for player, points in change.items():
            total = totals[player] + points
            totals[player] = min(total, 2 * target - total) if target else total
        assert row.totals == totals
        if target in [totals[p] for p in here] or hand.number == sheet.length:
            assert rules.tie == "play-on" or row is sheet.scored[-1]
            target = None
    if not sheet.rows or not sheet.rows[-1].adjustments:
        assert totals.items() <= dict(enumerate(sheet.totals)).items()
    assert sheet.finished == (sheet.turn is None)
    assert sorted(sheet.seats) == list(range(len(sheet.names)))
    best = max(sheet.totals[player] for player in sheet.contenders)
    leaders = {player for player in sheet.contenders if sheet.totals[player] == best}
    if rules.tie == "most-made":
        most = max(map(sheet.bids_made, leaders))
        leaders = {player for player in leaders if sheet.bids_made(player) == most}
    assert set(sheet.winners) == (leaders if sheet.finished and sheet.scored else set())


def streak_bonus(streak, run, made, cards):
    if not streak or cards < streak.from_cards:
        return 0
    run.append(made)
    if run[-streak.length :] != [made] * streak.length:
        return 0
    run.clear()
    return streak.made if made else streak.missed


@given(games())
def test_any_legal_run_of_taps_and_undos_replays_to_a_consistent_sheet(game):
    sheet, rules = replay(game), game.rules
    assert_consistent(sheet)
    for index, hand in enumerate(row.hand for row in sheet.scored):
        assert hand.dealer == (game.first_dealer + index) % len(game.names)
        is_extra = not rules.target and index >= len(rules.schedule)
        planned = max(rules.schedule) if is_extra else rules.schedule[index % len(rules.schedule)]
        assert hand.cards == planned
        if rules.hook and rules.bidding != "together" and hand.cards >= rules.hook_from:
            assert sum(hand.bids.values()) != hand.cards


def play_evenings(count):
    """Check each step of random games. Returns counts of the entries and of the advice."""
    entered, seen = Counter(), Counter()

    class Evening(RuleBasedStateMachine):
        @initialize(game=new_games())
        def sit_down(self, game):
            self.game, self.earlier = game, []

        def enter(self, entry):
            self.earlier.append(replay(self.game))
            self.game = self.game.after(entry)
            entered[type(entry)] += 1

        @rule(picks=st.lists(st.integers(0, 999), min_size=1, max_size=9))
        def tap(self, picks):
            for pick in picks:
                if keys := [e for e in legal_entries(replay(self.game)) if e != Undo()]:
                    self.enter(keys[pick % len(keys)])

        @rule(
            data=st.data(),
            kinds=st.lists(st.sampled_from(get_args(Mishap)), min_size=3, max_size=3),
        )
        def have_mishaps(self, data, kinds):
            for kind in kinds:
                sheet = replay(self.game)
                try:
                    mishap = allow(sheet, data.draw(mishaps_of(sheet)[kind]))
                except Refusal:
                    continue
                for warning in warnings(sheet, mishap):
                    assert warning
                    seen["warnings"] += 1
                self.enter(mishap)

        @precondition(lambda self: any(isinstance(entry, Leave) for entry in self.game.entries))
        @rule(data=st.data())
        def come_back(self, data):
            self.have_mishaps(data, [Rejoin] * 3)

        @precondition(lambda self: self.earlier)
        @rule()
        def undo_restores_the_sheet_before(self):
            self.game = self.game.after(play.undo(replay(self.game)))
            assert replay(self.game) == self.earlier.pop()

        @invariant()
        def the_sheet_is_consistent_and_reads_back(self):
            sheet = replay(self.game)
            assert_consistent(sheet)
            assert read_game_file(game_file_text(sheet).encode()).sheet == sheet

        @invariant()
        def everything_can_be_said_and_played_on(self):
            sheet = replay(self.game)
            assert entries.latest(sheet.record)
            assert commentary.headline(sheet)
            for plan in pace.plans(sheet):
                allow(sheet, Replan(first_unplanned_hand(sheet), plan))
                seen["plans"] += 1
            assert len(play.again(sheet).names) >= 2

    limits = settings(max_examples=count, stateful_step_count=25)
    run_state_machine_as_test(Evening, settings=limits)
    return entered, seen


def test_taps_undos_and_mishaps_mix_in_a_few_games():
    entered, _seen = play_evenings(10)
    assert entered.keys() & set(get_args(Mishap))


@pytest.mark.slow
def test_taps_undos_and_every_mishap_mix_under_any_rules():
    entered, seen = play_evenings(80)
    assert entered.keys() >= set(get_args(Mishap))
    assert seen.keys() == {"warnings", "plans"}


@given(games(mishaps=True))
def test_advancing_a_sheet_equals_replaying_and_leaves_the_earlier_sheet_alone(game):
    sheets = [replay(game.as_of(0))]
    for sequence, entry in enumerate(game.entries, start=1):
        sheets.append(advance(sheets[-1], game.as_of(sequence), [entry]))
    for sequence, sheet in enumerate(sheets):
        replayed = replay(game.as_of(sequence))
        assert (sheet, vars(sheet.record)) == (replayed, vars(replayed.record))
