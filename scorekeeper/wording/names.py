"""Short forms of a table's names, which always differ from each other."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

COLOURS = 12
# The most letters in a label, and the fewest that a narrow screen leaves of its head.
LONGEST_LABEL, SHORTEST_HEAD = 14, 3


class Label(NamedTuple):
    """A player on a page. A narrow screen cuts the head short, and the tail still tells who."""

    name: str
    head: str
    tail: str
    initials: str
    colour: int


@lru_cache(maxsize=512)
def labels(names: tuple[str, ...]) -> tuple[Label, ...]:
    short, letters = short_names(names, LONGEST_LABEL), initials(names)
    return tuple(
        Label(name, *_head_and_tail(short[player], short), letters[player], player % COLOURS)
        for player, name in enumerate(names)
    )


def _head_and_tail(name: str, names: Sequence[str]) -> tuple[str, str]:
    start = name[:SHORTEST_HEAD].lower()
    rivals = [other for other in names if other != name and other[:SHORTEST_HEAD].lower() == start]
    if not rivals:
        return name, ""
    cut = max(len(name) - 2, 0)
    while cut > 0 and any(other.endswith(name[cut:]) for other in rivals):
        cut -= 1
    return (name[:cut], name[cut:]) if cut > SHORTEST_HEAD else ("", name)


@lru_cache(maxsize=512)
def short_names(names: tuple[str, ...], longest: int) -> tuple[str, ...]:
    """Alexandria Montgomery and Alexandria Fitzgerald, in 8 letters: Alexa… M and Alexa… F."""

    def first_word(name: str) -> str:
        return name if len(name) <= longest else _cut(name.split()[0], longest)

    def with_initial(name: str) -> str:
        first, *others = name.split()
        return f"{_cut(first, longest - 2)} {others[-1][0]}" if others else first_word(name)

    def with_end(name: str) -> str:
        end = max(2, (longest - 1) // 2)
        return f"{name[: longest - 1 - end].rstrip()}…{name[-end:].lstrip()}"

    def numbered(name: str) -> str:
        number = str(names.index(name) + 1)
        return f"{name[: longest - 1 - len(number)].rstrip()}…{number}"

    def unless_it_fits(form: Callable[[str], str]) -> Callable[[str], str]:
        return lambda name: name if len(name) <= longest else form(name)

    forms = (first_word, with_initial, with_end, numbered)
    return _distinct(names, [unless_it_fits(form) for form in forms])


@lru_cache(maxsize=512)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """One letter where that will do. Grandma and Grandpa are Gm and Gp."""

    def of_two_words(name: str) -> str:
        first, *others = name.split()
        return (first[0] + others[-1][0]).upper() if others else telling_letter(name)

    def telling_letter(name: str) -> str:
        rivals = [other for other in names if other != name and other[0].upper() == name[0].upper()]
        for index, letter in enumerate(name[1:], start=1):
            if letter != " " and all(other[index : index + 1] != letter for other in rivals):
                return name[0].upper() + letter
        return name[0].upper()

    def numbered(name: str) -> str:
        return f"{name[0].upper()}{names.index(name) + 1}"

    return _distinct(names, [lambda name: name[0].upper(), of_two_words, telling_letter, numbered])


def _cut(word: str, longest: int) -> str:
    return word if len(word) <= longest else f"{word[: longest - 1]}…"


def _distinct(names: Sequence[str], forms: Sequence[Callable[[str], str]]) -> tuple[str, ...]:
    """Each name in the first form that nobody else's is like, or else its number at the table."""
    short = [forms[0](name) for name in names]
    for form in forms[1:]:
        taken = Counter(one.lower() for one in short)
        short = [
            form(name) if taken[one.lower()] > 1 else one
            for name, one in zip(names, short, strict=True)
        ]
    if len(set(short)) < len(short):
        return tuple(str(number) for number in range(1, len(names) + 1))
    return tuple(short)
