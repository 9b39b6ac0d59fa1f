"""Made-up games, for the demo and for benchmarks."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from scorekeeper.game.entries import Bid, Tricks, Trump
from scorekeeper.game.game import Game
from scorekeeper.game.record import Record
from scorekeeper.game.turn import next_turn
from scorekeeper.rules.trump import SUITS

USUAL_SKILL = 0.35


def simulate(
    game: Game, random: Random, skills: Sequence[float] = (), hands: int | None = None
) -> Game:
    """Play the schedule once through. A skill is the chance of foreseeing one's tricks."""
    record = Record(game)
    for _ in range(hands or len(game.rules.schedule)):
        hand = record.open_hand
        taken = Counter(random.choices(hand.seats, k=hand.cards))
        if hand.trump_is_turned:
            record.write(Trump(hand.number, random.choice(list(SUITS))))
        while not hand.is_played:
            turn = next_turn(record.hands, record.rules)
            player = turn.player
            if turn.phase == "tricks":
                record.write(Tricks(hand.number, player, taken[player]))
                continue
            foresees = random.random() < (skills[player] if skills else USUAL_SKILL)
            guess = taken[player] + (
                random.uniform(-0.1, 0.1) if foresees else random.gauss(0, 1.2)
            )
            bids = {abs(bid - guess): bid for bid in range(hand.cards + 1) if turn.allows(bid)}
            record.write(Bid(hand.number, player, bids[min(bids)]))
    return record.game.after(*record.facts)
