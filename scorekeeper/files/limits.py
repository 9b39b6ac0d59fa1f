"""How much of a file is read before it is refused."""

from scorekeeper.rules.refusal import Refusal

MB = 1_000_000
LARGEST_FILE = 5 * MB
LARGEST_BACKUP = 50 * MB
LARGEST_UNPACKED = 50 * MB
MOST_ROWS = 100_000
MOST_COLUMNS = 500
MOST_CELLS = 2_500_000
MOST_GAMES = 5_000


def check_size(size: int, limit: int = LARGEST_FILE, what: str = "The file") -> None:
    if size > limit:
        raise Refusal(too_large(limit, what))


def too_large(limit: int, what: str = "The file") -> str:
    return f"{what} is larger than the limit of {limit // MB} MB."


def check_count(number: int, limit: int, things: str) -> None:
    if number > limit:
        raise Refusal(f"The file has more than the limit of {limit:,} {things}.")
