"""A long list, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

LAST_PAGE = 100_000

Listed = TypeVar("Listed")


@dataclass(frozen=True)
class PageOfGames(Generic[Listed]):
    """One page of games or tournaments, with the addresses of its neighbours."""

    games: list[Listed]
    newer: str | None
    older: str | None


def page_of_games(
    name: str, size: int, fetch: Callable[[slice], list[Listed]]
) -> PageOfGames[Listed]:
    """One page of a list. `name` is the query parameter that holds the page's number."""

    def link(page: int) -> str:
        return f"?{urlencode(request.args.to_dict() | {name: page})}#{name}"

    page = min(max(request.args.get(name, 1, type=int), 1), LAST_PAGE)
    # One game more than fits tells whether there is an older page.
    found = fetch(slice((page - 1) * size, page * size + 1))
    return PageOfGames(
        games=found[:size],
        newer=link(page - 1) if page > 1 else None,
        older=link(page + 1) if len(found) > size else None,
    )
