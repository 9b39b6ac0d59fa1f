"""A file as a download."""

import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from flask import Response, request

_KINDS = {
    "csv": "text/csv",
    "gz": "application/gzip",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
PAPER_SIZES = {"a4": "A4", "letter": "Letter"}
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


def attachment(content: bytes | Iterator[bytes], name: str) -> Response:
    response = Response(content, mimetype=_KINDS[name.rpartition(".")[2]])
    names = {"filename": unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()}
    if not name.isascii():
        names["filename*"] = f"UTF-8''{quote(name)}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def paper_size() -> str:
    """The one that was asked for, or else the usual one where the browser's language is from."""
    if (asked := request.values.get("paper", "").lower()) in PAPER_SIZES:
        return asked
    country = (request.accept_languages.best or "").upper().rpartition("-")
    return "letter" if country[0] and country[2] in _LETTER_COUNTRIES else "a4"
