"""Taking a file in. It travels in its preview's form, so the server keeps nothing meanwhile."""

from base64 import b64decode, b64encode

from flask import Blueprint, request

from scorekeeper.files.limits import MB, check_size
from scorekeeper.rules.refusal import Refusal


def allow_uploads(blueprint: Blueprint, largest: int) -> None:
    # This runs before the CSRF check, which is the first to read the form.
    @blueprint.url_value_preprocessor
    def raise_limit(_endpoint: str | None, _values: object) -> None:
        request.max_content_length = request.max_form_memory_size = largest * 4 // 3 + MB // 2


def uploaded(largest: int, if_missing: str) -> bytes:
    """A new file, or pasted cells, or what the preview carried."""
    file, pasted = request.files.get("file"), request.form.get("cells", "")
    if file and pasted.strip():
        raise Refusal("Give a file or pasted cells, not both.")
    try:
        content = file.read() if file else b64decode(request.form.get("carried", ""), validate=True)
    except ValueError:
        raise Refusal("The file was lost on the way. Choose it again.") from None
    if not file and not (content := content or (pasted.encode() if pasted.strip() else b"")):
        raise Refusal(if_missing)
    check_size(len(content), largest)
    return bytes(content)


def carried(content: bytes) -> str:
    return b64encode(content).decode()
