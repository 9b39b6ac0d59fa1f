"""Reading an uploaded file. Its preview's form carries it, so the server stores no uploads."""

from base64 import b64decode, b64encode

from flask import Blueprint, request

from scorekeeper.files.limits import MB, check_size
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal


def allow_uploads(blueprint: Blueprint, largest: int) -> None:
    # This runs before the CSRF check, which is the first to read the form.
    @blueprint.url_value_preprocessor
    def raise_limit(_endpoint: str | None, _values: object) -> None:
        # Base64 takes four bytes for three, and the other fields need some room too.
        request.max_content_length = request.max_form_memory_size = largest * 4 // 3 + MB // 2


def uploaded(largest: int, if_missing: str) -> bytes:
    """A new file, or pasted cells, or what the preview carried."""
    file, pasted = request.files.get("file"), request.form.get("cells", "")
    if file and pasted.strip():
        raise Refusal(_("Give a file or pasted cells, not both."))
    if file:
        content = file.read()
    elif request.form.get("carried"):
        content = _carried_back(request.form["carried"])
    elif pasted.strip():
        content = pasted.encode()
    else:
        raise Refusal(if_missing)
    check_size(len(content), largest)
    return bytes(content)


def carried(content: bytes) -> str:
    """The file as text, for a hidden field of its preview."""
    return b64encode(content).decode()


def _carried_back(text: str) -> bytes:
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise Refusal(_("The file was lost on the way. Choose it again.")) from None
