"""Reading a number that somebody typed."""

import re
import unicodedata

from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal

MOST_DIGITS = 9


def whole_number(typed: str) -> int:
    # int() alone would read "1_0" as ten, and would refuse the minus sign that our pages print.
    text = unicodedata.normalize("NFKC", typed).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?\d+", text):
        raise Refusal(_("{text} isn't a whole number.", text=quoted(typed.strip())))
    if len(text) > MOST_DIGITS:
        raise Refusal(_("{text} is too large a number.", text=quoted(text)))
    return int(text)
