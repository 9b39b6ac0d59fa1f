"""A file's bytes as text, however an editor saved them."""

import codecs

from scorekeeper.rules.refusal import Refusal

LARGEST_FILE = 5_000_000

# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be assumed."""
    if len(content) > LARGEST_FILE:
        raise Refusal(f"The file is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
    encoding = next((name for marks, name in _MARKS if content.startswith(marks)), "utf-8-sig")
    try:
        return content.decode(encoding), []
    except UnicodeDecodeError:
        # A game file has too few letters outside ASCII to tell one old code page from another.
        warning = "The file isn't UTF-8, so it was read as Windows-1252. Check the names."
        return content.decode("cp1252", errors="replace"), [warning]
