"""The messages that scripts show. `say` in static/screens/messages.js fills them in."""

from collections.abc import Iterable

from scorekeeper.language.messages import current_language, lazy

# By entry script, so that a page carries only what it can show.
MESSAGES = {
    "table.js": {
        # Translators: a bid or a count of tricks that is being sent, such as "Ann 2".
        "tap": lazy("{name} {number}"),
        "saving": lazy("Saving: {taps}"),
        "notSaved": lazy("Not saved: {taps}"),
        # Translators: {cause} is a whole sentence.
        "kept": lazy("Not saved yet. {cause} The tap is kept here and sent when it can be."),
        "noServer": lazy("The server can't be reached."),
        "notRecorded": lazy("Not recorded: {taps}."),
        "tooLate": lazy("The hand was already complete. Not recorded: {taps}."),
        # Translators: {cause} is a whole sentence.
        "cutOff": lazy("{cause} This is the game as it last was."),
        "noConnection": lazy("No connection."),
        "tooFewTricks": lazy("Too few tricks are left for {number}."),
    },
    "new-game.js": {"player": lazy("Player {number}")},
    "share.js": {"copy": lazy("Copy the link"), "copied": lazy("Copied")},
}


def script_messages(scripts: Iterable[str]) -> dict[str, str]:
    """These scripts' messages in the reader's language, with the placeholders left in."""
    catalogue = current_language().catalogue
    return {
        key: catalogue.gettext(text.message)
        for script in scripts
        for key, text in MESSAGES[script].items()
    }
