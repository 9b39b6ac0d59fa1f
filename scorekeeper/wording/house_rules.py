"""House rules as sentences, for the new-game page and the rules card."""

from typing import NamedTuple

from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.bidding import DEALER_FIRST, TOGETHER
from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import Customs, HouseRules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.schedule import Schedule
from scorekeeper.rules.streak import Streak
from scorekeeper.rules.trump import TURNED, TrumpRule
from scorekeeper.wording import rule_choices as choices
from scorekeeper.wording.scoring import scoring_sentences
from scorekeeper.wording.trumps import IS_ALWAYS_TRUMP, trump_name

_HOW_TO_PLAY = [
    lazy("Everybody gets the same number of cards, and bids how many tricks they will take."),
    lazy(
        "Each plays one card to a trick, clockwise. The highest trump takes it, or else the "
        "highest card of the suit led. Aces are high."
    ),
    lazy("Whoever takes a trick leads to the next. After the hand, the deal passes left."),
    lazy("The aim is to take exactly what you bid, no more and no fewer."),
]


class Section(NamedTuple):
    key: str
    title: str
    sentences: list[str]


def rules_card(rules: HouseRules, players: int) -> list[Section]:
    """Every rule of a game, under the heading that somebody would look for."""
    noting = str(choices.NOTINGS[rules.noting])
    return [
        Section("hands", _("Hands"), [hands_sentence(rules.schedule), deck_sentence(rules.deck)]),
        Section("trump", _("Trump"), _trump_sentences(rules, players)),
        Section("bidding", _("Bidding"), _bidding_sentences(rules)),
        Section("play", _("Play"), _play_sentences(rules)),
        Section("scoring", _("Scoring"), [*points_sentences(rules), noting]),
        Section("winning", _("Winning"), winning_sentences(rules)),
        Section("how-to-play", _("How to play"), [str(sentence) for sentence in _HOW_TO_PLAY]),
    ]


def preset_title(key: str) -> str:
    return str(PRESETS[key].title)


def summary(rules: HouseRules) -> list[str]:
    """What a table wants to check before it deals: the basics, and whatever is unusual."""
    hook = _hook_sentence(rules)
    sentences = [hands_sentence(rules.schedule), " ".join(points_sentences(rules)), hook]
    if rules.deck != ONE_DECK:
        sentences.append(deck_sentence(rules.deck))
    return sentences + [sentence for sentence in unusual(rules) if sentence != hook]


def unusual(rules: Customs) -> list[str]:
    """How the bidding, the play and the winning differ from the classic game."""
    classic = _customs_sentences(Customs())
    return [sentence for sentence in _customs_sentences(rules) if sentence not in classic]


def _customs_sentences(rules: Customs) -> list[str]:
    sentences = [*_bidding_sentences(rules), _trump_sentence(rules.trump)]
    if rules.trump == TURNED:
        sentences.append(str(choices.FULL_DECK_TRUMPS[rules.full_deck_trump]))
    sentences += [str(choices.LEADS[rules.lead]), str(choices.MUST_TRUMP[rules.must_trump])]
    sentences.append(str(choices.NOTINGS[rules.noting]))
    return [*sentences, *_race_sentences(rules)[:1], str(choices.TIES[rules.tie])]


def points_sentences(rules: Customs) -> list[str]:
    sentences = scoring_sentences(rules.full_scoring)
    return sentences + _streak_sentences(rules.streak) if rules.streak else sentences


def _streak_sentences(streak: Streak) -> list[str]:
    sentences, length = [], streak.length
    if streak.made > 0:
        sentences.append(
            ngettext(
                "Making {n} bid in a row gains {points}.",
                "Making {n} bids in a row gains {points}.",
                length,
                points=streak.made,
            )
        )
    elif streak.made < 0:
        sentences.append(
            ngettext(
                "Making {n} bid in a row loses {points}.",
                "Making {n} bids in a row loses {points}.",
                length,
                points=-streak.made,
            )
        )
    if streak.missed > 0:
        sentences.append(
            ngettext(
                "Missing {n} bid in a row gains {points}.",
                "Missing {n} bids in a row gains {points}.",
                length,
                points=streak.missed,
            )
        )
    elif streak.missed < 0:
        sentences.append(
            ngettext(
                "Missing {n} bid in a row loses {points}.",
                "Missing {n} bids in a row loses {points}.",
                length,
                points=-streak.missed,
            )
        )
    if streak.from_cards > 1:
        sentences.append(
            _("Only hands of {cards} cards or more affect a streak.", cards=streak.from_cards)
        )
    return sentences


def hands_sentence(schedule: Schedule) -> str:
    hands, cards = len(schedule), schedule[0]
    if len(set(schedule)) > 1:
        return ngettext(
            "{n} hand, with {cards} cards.",
            "{n} hands, with {cards} cards.",
            hands,
            cards=outline(schedule),
        )
    if cards == 1:
        return ngettext("{n} hand of 1 card.", "{n} hands of 1 card.", hands)
    return ngettext("{n} hand of {cards} cards.", "{n} hands of {cards} cards.", hands, cards=cards)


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
    winner = _race_sentences(rules) or [_("The highest total wins.")]
    return [*winner, str(choices.TIES[rules.tie])]


def _race_sentences(rules: Customs) -> list[str]:
    if (target := rules.target) is None:
        return []
    return [
        _("The first to land on exactly {target} wins.", target=target),
        _(
            "A total that goes over bounces back: {over} becomes {under}.",
            over=target + 1,
            under=target - 1,
        ),
        _("If the hands run out, they start again."),
    ]


def deck_sentence(deck: int) -> str:
    if deck == 2 * ONE_DECK:
        return _("Two decks: {cards} cards.", cards=deck)
    return ngettext("A deck of {n} card.", "A deck of {n} cards.", deck)


def _bidding_sentences(rules: Customs) -> list[str]:
    sentences = [str(choices.BIDDINGS[rules.bidding]), _hook_sentence(rules)]
    if rules.zeros_in_a_row == 0:
        sentences.append(_("Nobody may bid zero, unless no other bid is left."))
    elif rules.zeros_in_a_row is not None:
        sentences.append(
            ngettext(
                "Nobody may bid zero in more than {n} hand in a row, unless no other bid is left.",
                "Nobody may bid zero in more than {n} hands in a row, unless no other bid is left.",
                rules.zeros_in_a_row,
            )
        )
    if rules.blind_one_card:
        sentences.append(str(choices.BLIND_ONE_CARD[True]))
    return sentences


def _hook_sentence(rules: Customs) -> str:
    if not rules.hook or rules.bidding == TOGETHER:
        return str(choices.HOOK[False])
    if rules.bidding != DEALER_FIRST:
        if rules.hook_from == 1:
            return _("The dealer may not make the bids add up to the cards.")
        return _(
            "The dealer may not make the bids add up to the cards, "
            "in hands of {cards} cards or more.",
            cards=rules.hook_from,
        )
    if rules.hook_from == 1:
        return _("The player on the dealer's right may not make the bids add up to the cards.")
    return _(
        "The player on the dealer's right may not make the bids add up to the cards, "
        "in hands of {cards} cards or more.",
        cards=rules.hook_from,
    )


def _trump_sentence(rule: TrumpRule) -> str:
    if isinstance(rule, str):
        return str(choices.TRUMP[rule])
    if len(set(rule)) > 1:
        return _("The trumps go round: {trumps}.", trumps=", ".join(map(trump_name, rule)))
    return str(IS_ALWAYS_TRUMP[rule[0]])


def _trump_sentences(rules: HouseRules, players: int) -> list[str]:
    sentences = [_trump_sentence(rules.trump)]
    if rules.trump == TURNED:
        cards, left_over = divmod(rules.deck, players)
        if cards in rules.schedule and not left_over:
            sentences.append(_("{cards} each takes the whole deck.", cards=cards))
            sentences.append(str(choices.FULL_DECK_TRUMPS[rules.full_deck_trump]))
        sentences.append(_("Unless you agree otherwise, a turned joker means no trump."))
    return sentences


def _play_sentences(rules: HouseRules) -> list[str]:
    sentences = [
        str(choices.LEADS[rules.lead]),
        _("Follow suit if you can."),
        str(choices.MUST_TRUMP[rules.must_trump]),
    ]
    if rules.deck > ONE_DECK:
        sentences.append(_("Unless you agree otherwise, the first of two identical cards wins."))
    return sentences
