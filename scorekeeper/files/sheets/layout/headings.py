"""What people call their columns. To understand another word, add it to WORDS."""

import re
import unicodedata
from enum import StrEnum, auto
from functools import lru_cache


class Meaning(StrEnum):
    GAME = auto()
    DATE = auto()
    PLACE = auto()
    HAND = auto()
    CARDS = auto()
    DEALER = auto()
    TRUMP = auto()
    PLAYER = auto()
    SEAT = auto()
    BID = auto()
    TRICKS = auto()
    MADE = auto()
    """Yes or no. Over numbers, the heading Made means the tricks."""
    MISSED = auto()
    PAIR = auto()
    """A bid and its tricks in one cell, as in 2/3."""
    POINTS = auto()
    SCORE = auto()
    TOTAL = auto()
    BONUS = auto()
    PENALTY = auto()
    ADJUSTMENT = auto()


WORDS = {
    Meaning.GAME: "game, match, session, spiel, partie",
    Meaning.DATE: "date, game date, day, played, played on, date played, when, timestamp, datum",
    Meaning.PLACE: "place, location, venue, where",
    Meaning.HAND: "hand, hands, round, rounds, rnd, rd, deal, runde, ronde",
    Meaning.CARDS: "cards, card, cards dealt, cards each, dealt, hand size, card count, size, "
    "cards in hand, cards per player, cards per hand, tricks available, karten, kaarten",
    Meaning.DEALER: "dealer, dealt by, is dealer, dealer name, dealer flag, geber, deler",
    Meaning.TRUMP: "trump, trumps, suit, trump suit, trumpf, troef",
    Meaning.PLAYER: "player, players, name, player name, who, spieler, speler",
    Meaning.SEAT: "seat, player position, player seat, seat order",
    Meaning.BID: "bid, bids, b, tricks bid, bid tricks, bet, bets, call, calls, called, guess, "
    "predicted, prediction, contract, wanted, ansage, gebot, bod",
    Meaning.TRICKS: "tricks, trick, t, w, won, took, taken, take, got, actual, wins, tricks won, "
    "tricks taken, tricks made, won tricks, actual tricks, stiche, slagen",
    Meaning.MADE: "made",
    Meaning.POINTS: "points, point, pts, p, hand score, round score, hand points, round points, "
    "punkte, punten",
    Meaning.SCORE: "score, scores, s",
    Meaning.TOTAL: "total, totals, tot, running total, running, running score, cumulative, sum, "
    "cumulative score, total score, total points, final, final score, final scores, "
    "grand total, summe, gesamt, totaal",
}
_MEANINGS = {word: meaning for meaning, words in WORDS.items() for word in words.split(", ")}
_FILLERS = {"no", "nr", "num", "number", "of", "id", "the"}
_LONGEST_HEADING = 80
_MOST_WORDS = 4

SCORES = (Meaning.POINTS, Meaning.SCORE, Meaning.TOTAL)
EXTRAS = (Meaning.BONUS, Meaning.PENALTY, Meaning.ADJUSTMENT)
OF_A_PLAYER = (Meaning.BID, Meaning.TRICKS, Meaning.MADE, *SCORES)

# 2/3, a bid still waiting for its tricks, or 2/3 with a score after it.
PAIR = re.compile(r"'?(\d{1,3}) ?[/\\|:–-] ?(\d{1,3}|\??)(?: +[(=]? ?([-−+]?\d{1,6})\)?)?")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
# What a spreadsheet makes of 2/3, unless it is told not to.
PAIR_AS_DATE = re.compile(
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}( [\d:]+)?|\d\d?[-. ]+{_MONTH}|{_MONTH}[- ]\d\d?", re.I
)


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    heading = unicodedata.normalize("NFKC", heading)
    if heading.lower().rstrip(".") in ("#", "no", "nr"):
        return Meaning.HAND
    for text in (heading, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)):
        words = re.findall(r"[^\W_]+", text.casefold())
        if meaning := _MEANINGS.get(" ".join(word for word in words if word not in _FILLERS)):
            return meaning
    return None


@lru_cache(maxsize=4096)
def name_and_meaning(heading: str, name_first: bool) -> tuple[str, Meaning] | None:
    """Ann bid, Ann's tricks won, ann_took and Ann (score), or the same the other way round."""
    if len(heading) > _LONGEST_HEADING:
        return None
    gaps = list(re.finditer(r"[\s_:.(/–-]+", heading)) or list(
        re.finditer(r"(?<=[a-z])(?=[A-Z])", heading)
    )
    for gap in gaps[-_MOST_WORDS:] if name_first else reversed(gaps[:_MOST_WORDS]):
        before, after = heading[: gap.start()], heading[gap.end() :]
        name, words = (before, after) if name_first else (after.removesuffix(")"), before)
        # An initial is a part of the name: "Ann B bid" and "Ann B." alike.
        if name and len(words.strip(".)")) > 1 and (meaning := meaning_of(words)) in OF_A_PLAYER:
            full_stop = "." if name_first and gap[0].startswith(". ") else ""
            return re.sub("['\u2019]s$", "", name, flags=re.I) + full_stop, meaning
    return None


def flag_in(text: str) -> bool | None:
    """Whether a cell says yes or no. None if it is blank or says something else."""
    return {"yes": True, "true": True, "no": False, "false": False}.get(text.casefold())
