"""A file's bytes as text, however an editor saved them."""

import codecs
import re

from scorekeeper.files.limits import check_size

# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)

CODE_PAGES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
_NOT_LATIN = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949"]


def decode(content: bytes, code_page: str | None = None) -> tuple[str, list[str]]:
    """The text, and a warning if it isn't Unicode, so that its code page may be another."""
    check_size(len(content))
    try:
        return content.decode(_unicode_form(content)), []
    except UnicodeDecodeError:
        code_page = code_page or _likely_code_page(content)
        warning = f"The file isn't UTF-8, so it was read as {CODE_PAGES[code_page]}."
        return content.decode(code_page, errors="replace"), [f"{warning} Check the names."]


def _unicode_form(content: bytes) -> str:
    for marks, name in _MARKS:
        if content.startswith(marks):
            return name
    for name, high_bytes in (("utf-16-le", content[1:200:2]), ("utf-16-be", content[:200:2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return name
    return "utf-8-sig"


def _likely_code_page(content: bytes) -> str:
    """A few accents can't tell one Latin code page from another, but whole words show a script."""
    words = re.findall(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*", content[:100_000])
    if sum(bool(re.search(rb"[\x80-\xff]{3}", word)) for word in words) <= len(words) / 2:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(words[:200]), cp_isolation=_NOT_LATIN).best()
    return best.encoding if best and best.encoding in CODE_PAGES else "cp1252"
