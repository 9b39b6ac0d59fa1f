"""Finds the scoring that an old sheet's scores follow, allowing for slips."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from scorekeeper.files.sheets.cells import Cell, number_in
from scorekeeper.files.sheets.layout.headings import SCORES, Meaning
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.rules.infer_scoring import Finding, PlayedBid, find_scoring
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import LARGEST_FACTOR, SCORINGS

Evidence = Counter[tuple[int, int, int, int]]
"""How often each bid, tricks and cards were given each number of points."""

# The share of scores that a scoring must give for the rest to count as slips.
ENOUGH = 0.75
# How many more scores an unusual scoring must explain than a named one. Fewer could be slips.
_MARGIN = 2
_MOST_SEARCHES = 10


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    agreeing: int
    scores: int
    rivals: list[Finding]
    """Others that fit as well."""


@dataclass
class Judge:
    """Remembers the scorings of a file's earlier games, which the later ones likely share."""

    likeliest: list[Finding]
    searches: int = field(default=0, init=False)

    def verdict(self, hands: Sequence[Played], totals: dict[str, Cell]) -> Verdict | None:
        """The best fit, however poor, or None if the game has no scores."""
        named = list(dict.fromkeys([*self.likeliest, *map(Finding, SCORINGS.values())]))
        readings = [
            evidence
            for meaning in SCORES
            for is_running in (meaning == Meaning.TOTAL, meaning != Meaning.TOTAL)
            if (evidence := _evidence(hands, meaning, is_running))
        ]
        if not readings:
            return _by_totals(named, hands, totals)
        best = _best(named, readings[0])
        for evidence in readings[1:]:
            if best.agreeing < best.scores:
                best = max(best, _best(named, evidence), key=_share)
        for evidence in readings:
            if best.scores - best.agreeing >= _MARGIN and (
                unusual := self._unusual(named, evidence, best)
            ):
                other = _best(unusual, evidence)
                if _share(other) * best.scores >= best.agreeing + _MARGIN:
                    best = other
        if _share(best) >= ENOUGH:
            self.likeliest = list(dict.fromkeys([best.finding, *self.likeliest]))[:5]
        return best

    def _unusual(self, named: list[Finding], evidence: Evidence, best: Verdict) -> list[Finding]:
        """The named ones with the sheet's score for a zero, and a fitted one."""
        zeros = Counter[int]()
        for (bid, tricks, _, points), times in evidence.items():
            if bid == tricks == 0 and abs(points) <= LARGEST_FACTOR:
                zeros[points] += times
        unusual = [Finding(one.scoring, zero) for zero, _ in zeros.most_common(1) for one in named]
        if _share(best) < 0.9 and self.searches < _MOST_SEARCHES:
            self.searches += 1
            for answers in _trusted(evidence):
                with suppress(Refusal):
                    return unusual + find_scoring(answers)
        return unusual


def is_enough(verdict: Verdict) -> bool:
    return _share(verdict) >= ENOUGH


def _share(verdict: Verdict) -> float:
    return verdict.agreeing / verdict.scores


def _evidence(hands: Sequence[Played], meaning: Meaning, is_running: bool) -> Evidence:
    evidence, before = Evidence(), dict[str, int | None]()
    for hand in (hand for hand in hands if hand.is_whole):
        for name, bid in hand.bids.items():
            cell = hand.draft.said[name].scores.get(meaning)
            score, last = number_in(cell.text) if cell else None, before.get(name, 0)
            if score is not None and last is not None:
                evidence[bid, hand.tricks[name], hand.cards, score - last] += 1
            if is_running:
                before[name] = score
    return evidence


def _best(findings: list[Finding], evidence: Evidence) -> Verdict:
    def agreeing(finding: Finding) -> int:
        points = finding.full_scoring.points
        return sum(
            n for (b, t, cards, given), n in evidence.items() if points(b, t, cards) == given
        )

    return _first_of({finding: agreeing(finding) for finding in findings}, evidence.total())


def _by_totals(
    findings: list[Finding], hands: Sequence[Played], totals: dict[str, Cell]
) -> Verdict | None:
    def gives(finding: Finding, name: str) -> bool:
        own = (hand for hand in hands if hand.is_whole and name in hand.bids)
        points = finding.full_scoring.points
        total = sum(points(hand.bids[name], hand.tricks[name], hand.cards) for hand in own)
        return total == number_in(totals[name].text)

    counts = {finding: sum(gives(finding, name) for name in totals) for finding in findings}
    return _first_of(counts, len(totals)) if totals else None


def _first_of(counts: dict[Finding, int], scores: int) -> Verdict:
    most = max(counts.values())
    first, *rivals = (finding for finding, agreeing in counts.items() if agreeing == most)
    return Verdict(first, most, scores, rivals)


def _trusted(evidence: Evidence) -> Iterator[list[tuple[PlayedBid, int]]]:
    """The commonest score for each bid, tricks and cards: first all, then those seen twice."""
    alike = Counter[tuple[int, int, int]]()
    usual: dict[PlayedBid, int] = {}
    for (bid, tricks, cards, points), times in evidence.most_common():
        alike[bid, tricks, points] += times
        usual.setdefault(PlayedBid(cards, bid, tricks), points)
    yield list(usual.items())
    yield [(one, n) for one, n in usual.items() if alike[one.bid, one.tricks, n] > 1]
