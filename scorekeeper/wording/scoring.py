"""A scoring in words and worked examples, all derived from its terms."""

from dataclasses import asdict, dataclass

from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.rules.scoring import Scoring, Terms, name_of

TERM_WORDS = {
    "points": "",
    "bid": "the bid",
    "tricks": "the tricks taken",
    "cards": "the cards dealt",
    "bid_squared": "the bid squared",
    "off": "the tricks over or under",
    "off_squared": "the square of the tricks over or under",
    "off_triangular": "(1 + 2 + … for each trick over or under)",
}

CASE_WORDS = {
    "made": "An exact bid",
    "zero_made": "A made bid of zero",
    "over": "Taking too many",
    "under": "Taking too few",
    "zero_missed": "A missed bid of zero",
    "missed": "A miss",
}


@dataclass(frozen=True)
class Example:
    """One player's hand, and what it scores."""

    outcome: str
    bid: int
    tricks: int
    points: int


EXAMPLE_CARDS = 5
_EXAMPLES = (("Made", 3, 3), ("Over", 3, 5), ("Under", 3, 2), ("Zero", 0, 0))


def worked_examples(scoring: Scoring) -> list[Example]:
    return [
        Example(outcome, bid, tricks, scoring.points(bid, tricks, EXAMPLE_CARDS))
        for outcome, bid, tricks in _EXAMPLES
    ]


def scoring_label(scoring: Scoring) -> str:
    """A line by which a table knows its scoring in a list."""
    title = (name_of(scoring) or "our own").replace("-", " ").capitalize()
    return f"{title}. {' '.join(scoring_sentences(scoring))}"


def finding_label(finding: Finding) -> str:
    zero = (
        ""
        if finding.zero_bonus is None
        else f" But a made bid of zero scores {finding.zero_bonus}."
    )
    return scoring_label(finding.scoring) + zero


def scoring_sentences(scoring: Scoring) -> list[str]:
    cases = {case: terms for case in CASE_WORDS if (terms := getattr(scoring, case))}
    subjects = dict(CASE_WORDS)
    if "over" in cases and "under" in cases:
        del cases["missed"]
    elif cases.keys() & {"over", "under", "zero_missed"}:
        subjects["missed"] = "Any other miss"
    return [f"{subjects[case]} {_outcome(terms)}." for case, terms in cases.items()]


def _outcome(terms: Terms) -> str:
    factors = {term: factor for term, factor in asdict(terms).items() if factor}
    gains = " plus ".join(_product(term, n) for term, n in factors.items() if n > 0)
    losses = [_product(term, -n) for term, n in factors.items() if n < 0]
    if gains:
        return " minus ".join([f"scores {gains}", *losses])
    return f"loses {' plus '.join(losses)}" if losses else "scores nothing"


def _product(term: str, factor: int) -> str:
    if term == "points":
        return str(factor)
    return TERM_WORDS[term] if factor == 1 else f"{factor} × {TERM_WORDS[term]}"
