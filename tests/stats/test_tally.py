from collections import Counter, defaultdict
from datetime import date
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.files.gamefile.writing import game_file
from scorekeeper.game.analysis.result import result_of
from scorekeeper.game.entries import CorrectBid, CorrectTricks, End, Join
from scorekeeper.game.game import start
from scorekeeper.game.sheet import replay
from scorekeeper.game.simulation import simulate
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.scoring import SCORINGS
from scorekeeper.stats import rating
from scorekeeper.stats.tally import Tally
from scorekeeper.wording.statistics import Share, summary, tables
from tests.playing import hand, new_game
from tests.strategies import examples

SPELLINGS = [["Ann", "ANN"], ["Ben", "ben "], ["Cat"], ["Dan"]]


def tally_of(*games):
    tally = Tally(is_rated=True)
    for number, game in enumerate(games):
        tally.add(result_of(replay(game)), f"game-{number}", date(2024, 1, 1))
    return tally


@st.composite
def evenings(draw):
    """Short hands and a flat scoring, so that ties are common."""
    people = draw(st.permutations(SPELLINGS))
    *names, spare = [
        draw(st.sampled_from(spellings)) for spellings in people[: draw(st.integers(3, 4))]
    ]
    game = start(names, Agreement(schedule=(1, 2, 1), scoring=SCORINGS["ten-a-trick"]))
    if draw(st.booleans()):
        game = game.after(Join(2, spare.strip(), 0, draw(st.sampled_from(["lowest", 10]))))
    game = simulate(game, draw(st.randoms(use_true_random=True)), hands=draw(st.integers(1, 3)))
    first_trick = (0, 1, *[0] * (len(names) - 2))
    return game.after(
        *draw(
            st.lists(
                st.sampled_from([CorrectBid(1, 0, 1), CorrectTricks(1, first_trick), End()]),
                unique=True,
            )
        )
    )


def naive_count(games):
    """From the game files, as somebody with a pencil would."""
    counts, met = defaultdict(Counter), Counter()
    for file in (game_file(replay(game)) for game in games):
        hands = [one for one in file["hands"] if "points" in one]
        people = {
            n: name.lower()
            for n, name in enumerate(file["players"])
            if hands[-1]["bids"][n] is not None
        }
        for seat, person in people.items():
            mine = counts[person]
            mine["games"] += 1
            for one in (one for one in hands if one["bids"][seat] is not None):
                bid, took = one["bids"][seat], one["tricks"][seat]
                mine["over"] += took > bid
                mine["under"] += took < bid
                kinds = ["overall", ("cards", one["cards"]), ("bid", bid)]
                if one["dealer"] == seat:
                    kinds.append("as dealer")
                for kind in kinds:
                    mine["hands", kind] += 1
                    mine["made", kind] += took == bid
            if file["finished"]:
                totals = file["totals"]
                ahead = sum(totals[other] > totals[seat] for other in people)
                mine.update(finished=1, wins=int(not ahead), sum_of_places=ahead + 1)
                for other in people.keys() - {seat}:
                    outcome = "ahead" if totals[seat] > totals[other] else "behind"
                    met[
                        person, people[other], "level" if totals[seat] == totals[other] else outcome
                    ] += 1
    return counts, met


def counted(tally, person):
    """The tally's figures in the form of the naive count."""
    bids = tally.bids[person]
    kinds = {"overall": bids.overall, "as dealer": bids.as_dealer}
    kinds |= {("cards", cards): attempts for cards, attempts in bids.by_cards.items()}
    kinds |= {("bid", bid): attempts for bid, attempts in bids.by_bid.items()}
    counts = Counter(tally.placings[person], over=bids.over, under=bids.under)
    for kind, attempts in kinds.items():
        counts["hands", kind], counts["made", kind] = attempts.hands, attempts.made
    return counts


@pytest.mark.hypothesis
def test_the_statistics_agree_with_a_naive_count():
    seen = Counter()

    @examples(150)
    @given(st.lists(evenings(), min_size=1, max_size=5))
    def agrees(games):
        tally, (counts, met) = tally_of(*games), naive_count(games)
        assert {person: counted(tally, person) for person in tally.names} == counts
        assert met == Counter(
            {
                (person, rival, outcome): number
                for person, rivals in tally.meetings.items()
                for rival, meetings in rivals.items()
                for outcome, number in meetings.items()
            }
        )
        for row in summary(tally):
            mine = counts[row["name"].lower()]
            assert (row["games"], row["wins"]) == (mine["games"], mine["wins"])
            assert (row["hands"], row["made"]) == (
                mine["hands", "overall"],
                mine["made", "overall"],
            )
        seen.update(outcome for *_, outcome in met)
        seen.update(type(entry) for game in games for entry in game.entries)

    agrees()
    assert seen.keys() >= {"level", Join, CorrectBid, CorrectTricks}


def won_by_ann(**rules):
    return hand(new_game(2, **{"schedule": (3,)} | rules), [3, 1], [3, 0])


def rows(tally, key, person=""):
    return [table.rows for table in tables(tally, person) if table.key.startswith(key)]


def test_an_unfinished_game_gives_no_win():
    [[ann, _]] = rows(tally_of(won_by_ann(schedule=(3, 3))), "results")
    assert ann[1:] == (1, Share(0, 0), None)


def test_one_made_bid_or_none_is_not_a_record_run():
    for person in ("ann", "ben"):
        [records] = rows(tally_of(won_by_ann()), "records", person)
        assert not any("in a row" in row[0] for row in records)


def test_equal_wins_are_listed_by_average_place():
    game = hand(new_game(3, schedule=(3,)), [3, 1, 0], [3, 0, 0])
    [results] = rows(tally_of(game), "results")
    assert [row[0].name for row in results] == ["Ann", "Cat", "Ben"]


def test_points_are_compared_only_under_the_same_rules_and_records_name_their_game():
    tally = tally_of(won_by_ann(), won_by_ann(scoring=SCORINGS["wizard"]), won_by_ann())
    assert [table[0][1:] for table in rows(tally, "points")] == [(2, 13.0), (1, 50.0)]
    [records] = rows(tally, "records")
    assert [(row[2], row[3].address) for row in records if "total" in row[0]] == [
        (13, "game-0"),
        (50, "game-1"),
    ]


def test_a_tie_moves_equals_equally_and_a_large_table_no_further_than_a_small_one():
    def after(*places):
        ratings = {}
        rating.rate(ratings, dict(enumerate(places)), 1)
        return [rating.shown(one) - rating.START for one in ratings.values()]

    assert after(1, 1) == [0, 0]
    first, also_first, third = after(1, 1, 3)
    assert first == also_first > 0 > third
    assert 0.5 < after(*range(1, 11))[0] / after(1, 2, 3)[0] < 1.5


def test_the_rating_finds_the_best_though_they_play_only_at_large_tables():
    random, ratings, strength = Random(1), {}, {"best": 1.0, "good": 0.5}
    for number in range(1, 801):
        table = ["best", *"abcdefgh"] if number % 2 else ["good", *random.sample("abcdefgh", 2)]
        table.sort(key=lambda person: -random.gauss(strength.get(person, 0), 1))
        rating.rate(ratings, {person: place for place, person in enumerate(table, start=1)}, number)
    assert sorted(ratings, key=lambda person: -ratings[person]["mu"])[:2] == ["best", "good"]
    steps = ratings["best"]["steps"]
    assert len(steps) <= rating.MOST_STEPS + 1
    assert (steps[0], steps[-1]) == ([0, rating.START], [799, rating.shown(ratings["best"])])


def test_where_luck_outweighs_skill_sixty_games_put_most_pairs_in_their_true_order():
    in_order = []
    for random in map(Random, range(40)):
        ratings, skill = {}, {person: random.gauss(0, 0.3) for person in "abcdefg"}
        for number in range(1, 61):
            table = random.sample(list(skill), random.choice([4, 5, 6]))
            table.sort(key=lambda person: -random.gauss(skill[person], 1))
            rating.rate(ratings, {one: place for place, one in enumerate(table, start=1)}, number)
        in_order += [skill[a] > skill[b] for a, b in combinations(rating.ranked(ratings), 2)]
    assert sum(in_order) / len(in_order) > 0.82
