"""Which scoring a table plays, worked out from what some hands score there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from itertools import combinations

from scorekeeper.language.formats import figure
from scorekeeper.language.messages import LazyText, _, lazy, ngettext
from scorekeeper.rules.deck import MOST_CARDS
from scorekeeper.rules.refusal import Refusal, check_between
from scorekeeper.rules.scoring import LARGEST_FACTOR, SCORINGS, Scoring, Terms

# With more, nearly any slip of the thumb would fit some sum.
MOST_TERMS = 4

# For a made bid the other terms repeat these, or are zero. The likelier ones come first.
_MADE_TERMS = ("points", "tricks", "bid_squared", "cards")
_ZERO_TERMS = ("points", "cards")
_MISSED_TERMS = ("off", *(term.name for term in fields(Terms) if term.name != "off"))
_UNITS = {term.name: Terms(**{term.name: 1}) for term in fields(Terms)}

_NO_MADE_SUM = lazy("No scoring gives all those scores for made bids. Check them for a slip.")
_NO_MISSED_SUM = lazy("No scoring gives all those scores for missed bids. Check them for a slip.")


@dataclass(frozen=True)
class PlayedBid:
    """How one player's hand went."""

    cards: int
    bid: int
    tricks: int

    def __post_init__(self) -> None:
        check_between(
            self.cards, 1, MOST_CARDS, lazy("The cards must be from {low} to {high}, not {number}.")
        )
        if not 0 <= self.bid <= self.cards:
            raise Refusal(
                ngettext(
                    "With {n} card, the bid must be from 0 to {n}, not {bid}.",
                    "With {n} cards, the bid must be from 0 to {n}, not {bid}.",
                    self.cards,
                    bid=self.bid,
                )
            )
        if not 0 <= self.tricks <= self.cards:
            raise Refusal(
                ngettext(
                    "With {n} card, the tricks must be from 0 to {n}, not {tricks}.",
                    "With {n} cards, the tricks must be from 0 to {n}, not {tricks}.",
                    self.cards,
                    tricks=self.tricks,
                )
            )

    def under(self, scoring: Scoring) -> int:
        return scoring.points(self.bid, self.tricks, self.cards)


Answer = tuple[PlayedBid, int]

FIRST_QUESTIONS = (PlayedBid(5, 3, 3), PlayedBid(5, 0, 0), PlayedBid(5, 3, 5), PlayedBid(5, 3, 2))
FURTHER_QUESTIONS = (
    *(PlayedBid(5, 1, 1), PlayedBid(8, 2, 2), PlayedBid(8, 5, 5), PlayedBid(8, 0, 0)),
    *(
        PlayedBid(8, 1, 4),
        PlayedBid(7, 2, 3),
        PlayedBid(8, 4, 1),
        PlayedBid(7, 2, 0),
        PlayedBid(7, 0, 2),
    ),
)


@dataclass(frozen=True)
class Finding:
    scoring: Scoring
    zero_bonus: int | None = None

    @property
    def full_scoring(self) -> Scoring:
        return self.scoring.with_zero_bonus(self.zero_bonus)


def find_scoring(answers: Iterable[Answer]) -> list[Finding]:
    """The named scorings that give every answer, or else the simplest sum that does."""
    answers = _without_repeats(answers)
    if len({played.bid == played.tricks for played, _points in answers}) < 2:
        raise Refusal(_("Give the score of at least one made bid and one missed bid."))
    zeros = [n for played, n in answers if played.bid == played.tricks == 0]
    for zero_bonus in (None, *(n for n in zeros[:1] if abs(n) <= LARGEST_FACTOR)):
        named = [Finding(scoring, zero_bonus) for scoring in SCORINGS.values()]
        if fitting := [one for one in named if _gives(one.full_scoring, answers)]:
            return fitting
    return [Finding(_build(answers))]


def _without_repeats(answers: Iterable[Answer]) -> list[Answer]:
    scores: dict[PlayedBid, int] = {}
    for played, points in answers:
        if scores.setdefault(played, points) != points:
            raise Refusal(
                ngettext(
                    "Bid {bid}, took {tricks} with {n} card can't score both {one} and {other}.",
                    "Bid {bid}, took {tricks} with {n} cards can't score both {one} and {other}.",
                    played.cards,
                    bid=played.bid,
                    tricks=played.tricks,
                    one=figure(scores[played]),
                    other=figure(points),
                )
            )
    return list(scores.items())


def _gives(scoring: Scoring, answers: Sequence[Answer]) -> bool:
    return all(played.under(scoring) == points for played, points in answers)


def _build(answers: Sequence[Answer]) -> Scoring:
    made = [answer for answer in answers if answer[0].bid == answer[0].tricks]
    missed = [answer for answer in answers if answer not in made]
    cases = _simplest(made, _NO_MADE_SUM, [("made",), ("made", "zero_made")])
    ways = [("missed",), ("missed", "over"), ("missed", "zero_missed")]
    cases |= _simplest(missed, _NO_MISSED_SUM, [*ways, ("missed", "over", "zero_missed")])
    return Scoring(**cases)


def _simplest(
    answers: list[Answer], refusal: LazyText, ways: list[tuple[str, ...]]
) -> dict[str, Terms]:
    """Of the ways to split the answers into cases, the one that takes the fewest words."""
    found = []
    for cases in ways:
        sums = {case: _fit(case, _falling_under(case, cases, answers)) for case in cases}
        if all(sums.values()):
            found.append({case: terms for case, terms in sums.items() if terms})
    if not found:
        raise Refusal(str(refusal))
    return min(found, key=lambda sums: sum(1 + _oddness(*case) for case in sums.items()))


def _falling_under(case: str, cases: tuple[str, ...], answers: list[Answer]) -> list[Answer]:
    """The answers that this case would score, in a scoring that has just these cases."""
    mark = Terms(points=1)
    probe = replace(Scoring(Terms(), Terms()), **dict.fromkeys(cases, Terms()) | {case: mark})
    return [answer for answer in answers if answer[0].under(probe)]


def _oddness(case: str, terms: Terms) -> float:
    """A named scoring's sum, or one for a made zero, is likelier than another of its length."""
    length = sum(bool(getattr(terms, name)) for name in _UNITS)
    is_usual = any(terms in (scoring.made, scoring.missed) for scoring in SCORINGS.values())
    return length * (0.5 if is_usual or case == "zero_made" else 1.5)


def _fit(case: str, answers: list[Answer]) -> Terms | None:
    if not answers:
        return None
    names = {"made": _MADE_TERMS, "zero_made": _ZERO_TERMS}.get(case, _MISSED_TERMS)
    usual = [getattr(scoring, case) for scoring in SCORINGS.values()]
    fitting = (t for t in _sums(names, answers, usual) if t and _gives(Scoring(t, t), answers))
    return next(fitting, None)


def _sums(
    names: Sequence[str], answers: list[Answer], usual: list[Terms]
) -> Iterator[Terms | None]:
    yield from usual
    # The longest sums fit too much, so they need an answer to spare.
    longest = MOST_TERMS if len(answers) > MOST_TERMS else MOST_TERMS - 1
    for length in range(longest + 1):
        for chosen in combinations(names, length):
            yield _solve(chosen, answers)


def _solve(names: Sequence[str], answers: list[Answer]) -> Terms | None:
    """The whole factors that the first independent answers call for, by exact elimination."""
    pivots: dict[int, list[Fraction]] = {}
    for played, points in answers:
        if len(pivots) == len(names):
            break
        quantities = [_UNITS[n].add_up(played.bid, played.tricks, played.cards) for n in names]
        row = [Fraction(number) for number in (*quantities, points)]
        for column, pivot in pivots.items():
            row = _without(row, pivot, column)
        lead = next((column for column in range(len(names)) if row[column]), None)
        if lead is not None:
            row = [number / row[lead] for number in row]
            pivots = {c: _without(pivot, row, lead) for c, pivot in pivots.items()} | {lead: row}
    factors = {names[column]: row[-1] for column, row in pivots.items()}
    if any(n.denominator != 1 or abs(n) > LARGEST_FACTOR for n in factors.values()):
        return None
    return Terms(**{name: int(factor) for name, factor in factors.items()})


def _without(row: list[Fraction], pivot: list[Fraction], column: int) -> list[Fraction]:
    return [number - row[column] * other for number, other in zip(row, pivot, strict=True)]
