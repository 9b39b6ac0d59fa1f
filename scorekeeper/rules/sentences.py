"""House rules as sentences, for the new-game page and the rules card."""

from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.schedule import Schedule
from scorekeeper.rules.scoring_words import scoring_sentences
from scorekeeper.rules.tricks import LEADS
from scorekeeper.rules.trump import NO_TRUMP, TURNED
from scorekeeper.rules.words import count, listed

HOOK = {
    True: "The dealer may not make the bids add up to the cards.",
    False: "The bids may add up to the cards.",
}
MUST_TRUMP = {
    False: "A player who can't follow suit may play any card.",
    True: "A player who can't follow suit must play a trump.",
}
TRUMP = {
    TURNED: "The next card is turned up for trump.",
    NO_TRUMP: "There is no trump.",
}


def rules_card(rules: HouseRules, players: int) -> dict[str, list[str]]:
    """Every rule of a game, under the heading that somebody would look for."""
    return {
        "Hands": [hands_sentence(rules.schedule), _deck_sentence(rules.deck)],
        "Trump": _trump_sentences(rules, players),
        "Bidding": ["Bidding starts on the dealer's left.", HOOK[rules.hook]],
        "Play": _play_sentences(rules),
        "Scoring": scoring_sentences(rules.full_scoring),
        "Winning": winning_sentences(rules),
    }


def summary(rules: HouseRules) -> list[str]:
    """What a table wants to check before it deals: the basics, and whatever is unusual."""
    unusual = [
        *([_deck_sentence(rules.deck)] if rules.deck != ONE_DECK else []),
        *([TRUMP[rules.trump]] if rules.trump != TURNED else []),
        *([LEADS[rules.lead]] if rules.lead != "left" else []),
        *([MUST_TRUMP[True]] if rules.must_trump else []),
        *(winning_sentences(rules)[:1] if rules.target else []),
    ]
    scoring = " ".join(scoring_sentences(rules.full_scoring))
    return [hands_sentence(rules.schedule), scoring, HOOK[rules.hook], *unusual]


def hands_sentence(schedule: Schedule) -> str:
    hands = count(len(schedule), "hand")
    if len(set(schedule)) == 1:
        return f"{hands} of {count(schedule[0], 'card')}."
    return f"{hands}, with {outline(schedule)} cards."


def outline(schedule: Schedule) -> str:
    """1, 2 … 13 … 2, 1: the schedule without the middles of its long even runs."""

    def is_implied(index: int) -> bool:
        if not 2 <= index < len(schedule) - 2:
            return False
        before, here, after = schedule[index - 1 : index + 2]
        return after - here == here - before != 0

    text, skipped = str(schedule[0]), list[int]()
    for index, cards in enumerate(schedule[1:], start=1):
        if is_implied(index):
            skipped.append(cards)
            continue
        text += f" … {cards}" if len(skipped) > 1 else "".join(f", {n}" for n in [*skipped, cards])
        skipped = []
    return text


def winning_sentences(rules: HouseRules) -> list[str]:
    if rules.target is None:
        return ["The highest total wins.", "Equal totals share a place."]
    return [
        f"The first to land on exactly {rules.target} wins.",
        f"A total that goes over bounces back: {rules.target + 1} becomes {rules.target - 1}.",
        "If the hands run out, they start again.",
    ]


def _deck_sentence(deck: int) -> str:
    return f"Two decks: {deck} cards." if deck == 2 * ONE_DECK else f"A deck of {deck} cards."


def _trump_sentences(rules: HouseRules, players: int) -> list[str]:
    sentences = [TRUMP[rules.trump]]
    if rules.trump == TURNED:
        whole = {cards for cards in rules.schedule if cards * players == rules.deck}
        if whole:
            sentences.append(f"With {listed(whole)} each, no card is left, so there is no trump.")
        sentences.append("Unless you agree otherwise, a turned joker means no trump.")
    return sentences


def _play_sentences(rules: HouseRules) -> list[str]:
    sentences = [LEADS[rules.lead], "Follow suit if you can.", MUST_TRUMP[rules.must_trump]]
    if rules.deck > ONE_DECK:
        sentences.append("Unless you agree otherwise, the first of two identical cards wins.")
    return sentences
