"""ETags for a tournament's pages, which ask every few seconds whether they are out of date."""

from flask import Response, make_response, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.club.revisions import version_at, version_of
from scorekeeper.store.club.tournaments import StoredTournament
from scorekeeper.web.storage import database


def is_poll() -> bool:
    return bool(request.if_none_match)


def is_unchanged(address: str) -> bool:
    version = version_at(database(), address) if is_poll() else None
    return version is not None and request.if_none_match.contains_weak(version)


def tagged(stored: StoredTournament, answer: ResponseReturnValue) -> Response:
    response = make_response(answer)
    response.set_etag(version_of(stored), weak=True)
    return response
