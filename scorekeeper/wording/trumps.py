"""The trumps by name, and the sentences that name one."""

from scorekeeper.language.messages import lazy

TRUMP_NAMES = {
    "spades": lazy("spades"),
    "hearts": lazy("hearts"),
    "diamonds": lazy("diamonds"),
    "clubs": lazy("clubs"),
    "none": lazy("no trump"),
}
IS_TRUMP = {
    "spades": lazy("Spades are trump"),
    "hearts": lazy("Hearts are trump"),
    "diamonds": lazy("Diamonds are trump"),
    "clubs": lazy("Clubs are trump"),
    "none": lazy("No trump"),
}
IS_ALWAYS_TRUMP = {
    "spades": lazy("Spades are always trump."),
    "hearts": lazy("Hearts are always trump."),
    "diamonds": lazy("Diamonds are always trump."),
    "clubs": lazy("Clubs are always trump."),
    "none": lazy("There is no trump."),
}


def trump_name(trump: str | None) -> str:
    return str(TRUMP_NAMES[trump]) if trump else ""
