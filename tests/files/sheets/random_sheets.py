"""Random games, written as people and other programs write them. Nothing here uses the reader."""

from dataclasses import dataclass

from scorekeeper.files.sheets.layout.headings import WORDS
from scorekeeper.rules.scoring import SCORINGS, Scoring, Terms

NAMES = ("Wren", "Ulla", "Zoë", "Bud", "Ronda", "Jean-Luc", "Ann B", "Őrs", "Paris", "Kasimir")
# What a sheet notes beside each bid.
NOTED = [
    *(("tricks", "points"), ("tricks", "total"), ("tricks", "points", "total"), ("tricks",)),
    *(("points",), ("total",), ("made", "points"), ("missed", "total"), ("made",)),
    *(("tricks", "bonus", "points"), ("tricks", "penalty", "total")),
    ("tricks", "adjustment", "points", "total"),
]


@dataclass
class Written:
    names: list
    hands: list
    """For each hand its number and cards, and under each name that player's cells."""
    keys: tuple
    """Which of a player's cells the sheet has."""
    shared: tuple
    words: dict
    totals: dict
    scoring: Scoring


def random_scoring(chance):
    if chance.random() < 0.6:
        return chance.choice(list(SCORINGS.values()))
    made = Terms(chance.choice([3, 5, 10, 20]), tricks=chance.choice([0, 1, 2, 5]))
    made = chance.choice([made, made, Terms(5, bid_squared=1), Terms(bid=3, cards=1)])
    loss = -chance.randint(1, 5)
    missed = [Terms(), Terms(tricks=1), Terms(off=loss), Terms(loss), Terms(loss, tricks=2)]
    return Scoring(made, chance.choice(missed))


def random_game(chance, language, noted):
    names, scoring = chance.sample(NAMES, chance.randint(2, 6)), random_scoring(chance)
    top = chance.randint(3, 7)
    up = list(range(1, top + 1))
    schedule = chance.choice([up, up[::-1], up + up[-2::-1], up[::-1] + up[1:]])
    words = {
        key: chance.choice([w for w in WORDS[language].get(key, english) if len(w) > 1]).title()
        for key, english in WORDS["en"].items()
    }
    yes, no = chance.choice([(words["yes"], words["no"]), ("✓", ""), ("x", ""), ("✓", "✗"), (1, 0)])
    hands, totals = [], dict.fromkeys(names, 0)
    for number, cards in enumerate(schedule, start=1):
        takers, hand = chance.choices(names, k=cards), {"hand": number, "cards": cards}
        for name in names:
            tricks = takers.count(name)
            bid = min(cards, abs(tricks + chance.choice([0, 0, 0, 1, -1, 2])))
            extra = chance.choice([0, 0, 0, 0, 5, 10]) * (-1 if "penalty" in noted else 1)
            extra *= not {"bonus", "penalty", "adjustment"}.isdisjoint(noted)
            points = scoring.points(bid, tricks, cards) + extra
            totals[name] += points
            hand[name] = {
                **{"bid": bid, "tricks": tricks, "points": points, "total": totals[name]},
                **{"made": yes if bid == tricks else no, "missed": no if bid == tricks else yes},
                **{"bonus": extra or "", "penalty": -extra or "", "adjustment": extra},
            }
        hands.append(hand)
    shared = chance.choice([("hand", "cards"), ("hand", "cards"), ("cards",), ("hand",)])
    return Written(names, hands, ("bid", *noted), shared, words, totals, scoring)


def _body(game, cells):
    return [[*(hand[key] for key in game.shared), *cells(hand)] for hand in game.hands]


def _by_player(game):
    return _body(game, lambda hand: (hand[name][key] for name in game.names for key in game.keys))


def _corner(game):
    return [game.words[key] for key in game.shared]


def _spread(game, labels):
    return [cell for label in labels for cell in (label, *[""] * (len(game.keys) - 1))]


def one_row(game, pattern="{name} {word}"):
    headings = (pattern.format(name=n, word=game.words[k]) for n in game.names for k in game.keys)
    return [[*_corner(game), *headings], *_by_player(game)]


def word_first(game):
    return one_row(game, "{word} ({name})")


def names_above(game):
    names = [*[""] * len(game.shared), *_spread(game, game.names)]
    headings = [game.words[key] for key in game.keys] * len(game.names)
    return [names, [*_corner(game), *headings], *_by_player(game)]


def totals_under_names(game):
    names, *rest = names_above(game)
    return [names, [*[""] * len(game.shared), *_spread(game, game.totals.values())], *rest]


def names_below(game):
    gaps = [""] * (len(game.names) - 1)
    return [
        [*_corner(game), *(cell for key in game.keys for cell in (game.words[key], *gaps))],
        [*[""] * len(game.shared), *game.names * len(game.keys)],
        *_body(game, lambda hand: (hand[name][key] for key in game.keys for name in game.names)),
    ]


def pairs(game):
    """It always has the tricks, and has no room for anything but points."""

    def pair(own):
        points = f"={own['points']}" if {"points", "total"} & set(game.keys) else ""
        return f"{own['bid']}/{own['tricks']}{points}"

    return [[*_corner(game), *game.names], *_body(game, lambda h: (pair(h[n]) for n in game.names))]


def row_per_player(game):
    return [
        [*_corner(game), game.words["player"], *(game.words[key] for key in game.keys)],
        *(
            [*(hand[key] for key in game.shared), name, *(hand[name][key] for key in game.keys)]
            for hand in game.hands
            for name in game.names
        ),
    ]


def with_ids(game):
    header, *rows = row_per_player(game)
    ids = (game.names.index(row[len(game.shared)]) for row in rows)
    return [
        [f"{game.words['player']}_id", *header],
        *([n, *r] for n, r in zip(ids, rows, strict=True)),
    ]


def with_standings(game):
    best_first = sorted(game.totals.items(), key=lambda item: -item[1])
    standings = ([place, *item] for place, item in enumerate(best_first, start=1))
    return [*one_row(game), [], ["#", game.words["player"], game.words["total"]], *standings]


def with_summary(game):
    return [*row_per_player(game), [], *pairs(game)]


def _turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def pairs_across(game):
    return _turned(pairs(game))


def rows_across(game):
    return _turned(names_above(game))


def hands_across(game):
    return [
        *([game.words[key], *_spread(game, (h[key] for h in game.hands))] for key in game.shared),
        [game.words["player"], *[game.words[key] for key in game.keys] * len(game.hands)],
        *([n, *(hand[n][key] for hand in game.hands for key in game.keys)] for n in game.names),
    ]


LAYOUTS = [
    *(one_row, word_first, names_above, totals_under_names, names_below, pairs, row_per_player),
    *(with_ids, with_standings, with_summary, pairs_across, rows_across, hands_across),
]
