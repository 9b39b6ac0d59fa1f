"""A long list, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request

from scorekeeper.store.game_lists import Listed

LAST_PAGE = 100_000


@dataclass(frozen=True)
class Shelf:
    """One page of games, with the addresses of its neighbours."""

    games: list[Listed]
    newer: str | None
    older: str | None


def shelf(name: str, size: int, fetch: Callable[[slice], list[Listed]]) -> Shelf:
    """The page that the query's field of this name asks for."""

    def link(page: int) -> str:
        return f"?{urlencode(request.args.to_dict() | {name: page})}#{name}"

    page = min(max(request.args.get(name, 1, type=int), 1), LAST_PAGE)
    found = fetch(slice((page - 1) * size, page * size + 1))
    return Shelf(
        found[:size], link(page - 1) if page > 1 else None, link(page + 1) if found[size:] else None
    )
