"""A file as a download."""

import unicodedata
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

from flask import Response, request
from werkzeug.wsgi import FileWrapper

_KINDS = {
    "csv": "text/csv",
    "gz": "application/gzip",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
IN_MEMORY = 2_000_000
PAPER_SIZES = {"a4": "A4", "letter": "Letter"}
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


def attachment(content: bytes | Iterator[bytes], name: str) -> Response:
    response = Response(content) if isinstance(content, bytes) else _spooled(content)
    response.mimetype = _KINDS[name.rpartition(".")[2]]
    names = {"filename": unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()}
    if not name.isascii():
        names["filename*"] = f"UTF-8''{quote(name)}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def _spooled(parts: Iterator[bytes]) -> Response:
    """Written whole before it is sent, so that a fault gives a page and not half a file."""
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 - the server closes it.
    for part in parts:
        file.write(part)
    headers = {"Content-Length": str(file.tell())}
    file.seek(0)
    return Response(FileWrapper(file), headers=headers, direct_passthrough=True)


def paper_size() -> str:
    """The one that was asked for, or else the usual one where the browser's language is from."""
    if (asked := request.values.get("paper", "").lower()) in PAPER_SIZES:
        return asked
    country = (request.accept_languages.best or "").upper().rpartition("-")
    return "letter" if country[0] and country[2] in _LETTER_COUNTRIES else "a4"
