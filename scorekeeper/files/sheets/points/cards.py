"""Finds the cards of a sheet that gives neither them nor the tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.files.sheets.cells import ImportProblem
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.files.sheets.points.counts import adding_up, whatever_the_score
from scorekeeper.files.sheets.points.scores import Judge
from scorekeeper.files.sheets.points.tricks import best_fit, fit_among, with_tricks
from scorekeeper.files.sheets.points.written import Written
from scorekeeper.language.messages import _
from scorekeeper.rules.deck import MOST_CARDS

# A table's bids come to about the cards. On average they may be this far off.
_MOST_OFF = 2


def with_cards(
    judge: Judge, hands: Sequence[Played], written: Written, stated: Sequence[int]
) -> tuple[list[Played], list[str]]:
    """The hands with their cards, and a warning if these are only likely."""
    likely = _on_a_ladder(hands, stated)
    fit = best_fit(judge, likely, written) if likely else None
    if ways := _by_scores(judge, hands, written):
        nearest = min(ways, key=lambda cards: _off(hands, cards))
        is_a_ladder = nearest == tuple(one.cards for one in likely or ())
        is_plain = len(ways) == 1 and _off(hands, nearest) <= _MOST_OFF * len(hands)
        if is_a_ladder or not fit or fit.verdict.misfits:
            dealt = _dealt(hands, nearest)
            return dealt, [] if is_a_ladder or is_plain else [_only_likely(dealt)]
    # A hand that nearly fits would be a slip, but here it may be the wrong ladder.
    if not likely or (fit and fit.verdict.is_enough and fit.verdict.misfits):
        message = _(
            "The game that starts here gives neither its cards nor its tricks, and its bids and "
            "scores don't show them. Give the cards of each hand under the heading “Cards”."
        )
        raise ImportProblem(hands[0].draft.line.locate(message))
    return likely, [_only_likely(likely)]


def _only_likely(hands: Sequence[Played]) -> str:
    message = _(
        "The game that starts here gives neither its cards nor its tricks. Going by its bids, the "
        "cards are taken to be {cards}. If they weren't, give them under the heading “Cards”.",
        cards=", ".join(str(hand.cards) for hand in hands),
    )
    return hands[0].draft.line.locate(message)


def _by_scores(judge: Judge, hands: Sequence[Played], written: Written) -> list[tuple[int, ...]]:
    """Where every score gives one count, the counts give the cards. Scorings can differ on them."""
    fit = fit_among(judge.candidates, hands, written)
    if not fit or fit.verdict.misfits:
        return []
    if any(
        len(fit.points[n]) < max(1, len(one.bids)) for n, one in enumerate(hands) if not one.cards
    ):
        return []
    ways = []
    for finding in (fit.verdict.finding, *fit.verdict.rivals):
        alone = replace(fit, verdict=replace(fit.verdict, finding=finding, rivals=[]))
        solved = with_tricks(hands, alone, as_written=False)
        # Misses that all score 0 may have taken nothing, or may score 0 whatever they took.
        if any(0 < n != one.bids[name] for one in solved for name, n in one.tricks.items()):
            ways.append(tuple(one.cards for one in solved))
    return list(dict.fromkeys(ways))


def _off(hands: Sequence[Played], schedule: Sequence[int]) -> int:
    """How far the bids are from these cards, over the whole game."""
    pairs = zip(hands, schedule, strict=True)
    return sum(abs(sum(hand.bids.values()) - cards) for hand, cards in pairs if hand.is_whole)


def _dealt(hands: Sequence[Played], schedule: Sequence[int]) -> list[Played]:
    return [replace(hand, cards=cards) for hand, cards in zip(hands, schedule, strict=True)]


def _on_a_ladder(hands: Sequence[Played], stated: Sequence[int]) -> list[Played] | None:
    """The hands with the cards of the stated schedule or a usual one, if the bids follow it."""
    players = max(len(hand.bids) for hand in hands)
    schedules = [list(stated[: len(hands)]), *_ladders(len(hands), players)]

    def fits(schedule: list[int]) -> bool:
        return len(schedule) == len(hands) and all(map(_could_have, hands, schedule))

    best = min(filter(fits, schedules), key=lambda cards: _off(hands, cards), default=None)
    return _dealt(hands, best) if best and _off(hands, best) <= _MOST_OFF * len(hands) else None


def _could_have(hand: Played, cards: int) -> bool:
    """Whether the bids, and any that are noted as made or missed, allow so many cards."""
    if not max(hand.bids.values(), default=0) <= cards <= MOST_CARDS:
        return False
    if hand.cards or not hand.made:
        return hand.cards in (0, cards)
    dealt = replace(hand, cards=cards)
    return bool(adding_up(dealt, {name: whatever_the_score(dealt, name) for name in hand.bids}))


def _ladders(hands: int, players: int) -> Iterator[list[int]]:
    yield list(range(1, hands + 1))
    yield list(range(hands, 0, -1))
    for at_the_turn in (1, 2, players):
        steps = (hands - at_the_turn) // 2
        up = list(range(1, steps + 2))
        for way in (up, up[::-1]) if up else ():
            yield way[:-1] + way[-1:] * at_the_turn + way[-2::-1]
