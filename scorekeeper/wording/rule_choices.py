"""A sentence for each value that a rule can have. The forms and the rules card share them."""

from scorekeeper.language.messages import lazy
from scorekeeper.rules.bidding import DEALER_FIRST, TOGETHER
from scorekeeper.rules.tricks import MISSES
from scorekeeper.rules.trump import NO_TRUMP, TURNED
from scorekeeper.rules.winning import MOST_MADE, PLAY_ON

SHAPES = {
    "up-down": lazy("Up, then down again"),
    "down-up": lazy("Down, then up again"),
    "down": lazy("Down only"),
    "up": lazy("Up only"),
    "fixed": lazy("The same every hand"),
}
BIDDINGS = {
    "left": lazy("Bidding starts on the dealer's left."),
    DEALER_FIRST: lazy("The dealer bids first."),
    TOGETHER: lazy("Everybody bids at once, with fingers on a count of three."),
}
HOOK = {
    True: lazy("The last to bid may not make the bids add up to the cards."),
    False: lazy("The bids may add up to the cards."),
}
BLIND_ONE_CARD = {
    False: lazy("With one card, you look at it as usual."),
    True: lazy("With one card, hold it to your forehead unseen."),
}
TRUMP = {
    TURNED: lazy("The next card is turned up for trump."),
    NO_TRUMP: lazy("There is no trump."),
}
FULL_DECK_TRUMPS = {
    NO_TRUMP: lazy("With no card left to turn, there is no trump."),
    "noted": lazy("With no card left to turn, the dealer's last card or a cut gives the trump."),
}
LEADS = {
    "left": lazy("The player on the dealer's left leads."),
    "dealer": lazy("The dealer leads."),
    "highest-bid": lazy("The first of the highest bidders leads."),
}
MUST_TRUMP = {
    False: lazy("A player who can't follow suit may play any card."),
    True: lazy("A player who can't follow suit must play a trump."),
}
NOTINGS = {
    "tricks": lazy("Every player's tricks are noted."),
    MISSES: lazy("Only who missed is noted, and their tricks if the scoring needs them."),
}
TIES = {
    "share": lazy("Equal totals share a place."),
    MOST_MADE: lazy("Of equal totals, the one with more exact bids is placed higher."),
    PLAY_ON: lazy("A tie for first is played off, until one player leads."),
}
