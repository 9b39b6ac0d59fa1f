"""House rules as sentences, for the new-game page and the rules card."""

from scorekeeper.language.formats import count, listed
from scorekeeper.rules.bidding import BIDDINGS, DEALER_FIRST, TOGETHER
from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import Customs, HouseRules
from scorekeeper.rules.schedule import Schedule
from scorekeeper.rules.tricks import LEADS
from scorekeeper.rules.trump import FULL_DECK_TRUMPS, NO_TRUMP, TURNED, TrumpRule, trump_name
from scorekeeper.rules.winning import TIES
from scorekeeper.wording.scoring import scoring_sentences

HOOK = {
    True: "The last to bid may not make the bids add up to the cards.",
    False: "The bids may add up to the cards.",
}
BLIND_ONE_CARD = {
    False: "With one card, you look at it as usual.",
    True: "With one card, hold it to your forehead unseen.",
}
MUST_TRUMP = {
    False: "A player who can't follow suit may play any card.",
    True: "A player who can't follow suit must play a trump.",
}
TRUMP = {
    TURNED: "The next card is turned up for trump.",
    NO_TRUMP: "There is no trump.",
}
HOW_TO_PLAY = [
    "Everybody gets the same number of cards, and bids how many tricks they will take.",
    "Each plays one card to a trick, clockwise. The highest trump takes it, or else the highest "
    "card of the suit led. Aces are high.",
    "Whoever takes a trick leads to the next. After the hand, the deal passes left.",
    "The aim is to take exactly what you bid, no more and no fewer.",
]


def rules_card(rules: HouseRules, players: int) -> dict[str, list[str]]:
    """Every rule of a game, under the heading that somebody would look for."""
    return {
        "Hands": [hands_sentence(rules.schedule), _deck_sentence(rules.deck)],
        "Trump": _trump_sentences(rules, players),
        "Bidding": _bidding_sentences(rules),
        "Play": _play_sentences(rules),
        "Scoring": points_sentences(rules),
        "Winning": winning_sentences(rules),
        "How to play": HOW_TO_PLAY,
    }


def summary(rules: HouseRules) -> list[str]:
    """What a table wants to check before it deals: the basics, and whatever is unusual."""
    deck = [_deck_sentence(rules.deck)] if rules.deck != ONE_DECK else []
    basics = [hands_sentence(rules.schedule), " ".join(points_sentences(rules))]
    return list(dict.fromkeys([*basics, _hook_sentence(rules), *deck, *unusual(rules)]))


def unusual(rules: Customs) -> list[str]:
    """How the bidding, the play and the winning differ from the classic game."""

    def sentences(of: Customs) -> list[str]:
        return [
            *_bidding_sentences(of),
            _trump_sentence(of.trump),
            *([FULL_DECK_TRUMPS[of.full_deck_trump]] if of.trump == TURNED else []),
            LEADS[of.lead],
            MUST_TRUMP[of.must_trump],
            *_race_sentences(of)[:1],
            TIES[of.tie],
        ]

    classic = sentences(Customs())
    return [sentence for sentence in sentences(rules) if sentence not in classic]


def points_sentences(rules: Customs) -> list[str]:
    sentences = scoring_sentences(rules.full_scoring)
    if streak := rules.streak:
        sentences += [
            f"{verb} {count(streak.length, 'bid')} in a row "
            f"{'gains' if points > 0 else 'loses'} {abs(points)}."
            for verb, points in (("Making", streak.made), ("Missing", streak.missed))
            if points
        ]
        if streak.from_cards > 1:
            sentences.append(f"Only hands of {streak.from_cards} cards or more affect a streak.")
    return sentences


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


def winning_sentences(rules: Customs) -> list[str]:
    return [*(_race_sentences(rules) or ["The highest total wins."]), TIES[rules.tie]]


def _race_sentences(rules: Customs) -> list[str]:
    if rules.target is None:
        return []
    return [
        f"The first to land on exactly {rules.target} wins.",
        f"A total that goes over bounces back: {rules.target + 1} becomes {rules.target - 1}.",
        "If the hands run out, they start again.",
    ]


def _deck_sentence(deck: int) -> str:
    return f"Two decks: {deck} cards." if deck == 2 * ONE_DECK else f"A deck of {deck} cards."


def _bidding_sentences(rules: Customs) -> list[str]:
    sentences = [BIDDINGS[rules.bidding], _hook_sentence(rules)]
    if rules.zeros_in_a_row == 0:
        sentences.append("Nobody may bid zero, unless no other bid is left.")
    elif rules.zeros_in_a_row is not None:
        sentences.append(
            f"Nobody may bid zero in more than {count(rules.zeros_in_a_row, 'hand')} in a row, "
            "unless no other bid is left."
        )
    return [*sentences, BLIND_ONE_CARD[True]] if rules.blind_one_card else sentences


def _hook_sentence(rules: Customs) -> str:
    if not rules.hook or rules.bidding == TOGETHER:
        return HOOK[False]
    who = "The player on the dealer's right" if rules.bidding == DEALER_FIRST else "The dealer"
    when = f", in hands of {rules.hook_from} cards or more" if rules.hook_from > 1 else ""
    return f"{who} may not make the bids add up to the cards{when}."


def _trump_sentence(rule: TrumpRule) -> str:
    if isinstance(rule, str):
        return TRUMP[rule]
    if len(set(rule)) > 1:
        return f"The trumps go round: {', '.join(map(trump_name, rule))}."
    return TRUMP[NO_TRUMP] if rule[0] == NO_TRUMP else f"{rule[0].title()} are always trump."


def _trump_sentences(rules: HouseRules, players: int) -> list[str]:
    sentences = [_trump_sentence(rules.trump)]
    if rules.trump == TURNED:
        if whole := {cards for cards in rules.schedule if cards * players == rules.deck}:
            sentences.append(f"{listed(whole)} each takes the whole deck.")
            sentences.append(FULL_DECK_TRUMPS[rules.full_deck_trump])
        sentences.append("Unless you agree otherwise, a turned joker means no trump.")
    return sentences


def _play_sentences(rules: HouseRules) -> list[str]:
    sentences = [LEADS[rules.lead], "Follow suit if you can.", MUST_TRUMP[rules.must_trump]]
    if rules.deck > ONE_DECK:
        sentences.append("Unless you agree otherwise, the first of two identical cards wins.")
    return sentences
