"""Which font prints which letter: ours for Latin, Greek and Cyrillic, the system's for the rest."""

import os
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont

from scorekeeper.language.messages import lazy

REGULAR = Path(__file__).with_name("typefaces") / "DejaVuSans.ttf"
BOLD = REGULAR.with_name("DejaVuSans-Bold.ttf")
SPELLED_OUT = lazy("A code such as [U+4E2D] stands for a letter that no font on the server has.")

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)


@lru_cache(maxsize=4096)
def font_for(letter: str) -> Path | None:
    """The first font that has the letter. REGULAR stands for both of our weights."""
    if _has(REGULAR, letter) and _has(BOLD, letter):
        return REGULAR
    return next((font for font in (REGULAR, *system_fonts()) if _has(font, letter)), None)


def spell_out(text: str) -> str:
    """The text, with the code of each letter that no font has, so that none goes missing."""
    return "".join(letter if font_for(letter) else _code_of(letter) for letter in text)


def _code_of(letter: str) -> str:
    return "" if _is_unseen(letter) else f"[U+{ord(letter):04X}]"


def is_spelled_out(text: str) -> bool:
    return any(not font_for(letter) and not _is_unseen(letter) for letter in text)


def face_for(letter: str, bold: bool) -> Path:
    font = font_for(letter) or REGULAR
    return BOLD if bold and font == REGULAR and _has(BOLD, letter) else font


@cache
def system_fonts() -> tuple[Path, ...]:
    """Plain sans-serif faces come first."""
    folders = (Path(os.path.expandvars(os.path.expanduser(name))) for name in _FOLDERS)  # noqa: PTH111
    files = (file for folder in folders if folder.is_absolute() for file in folder.rglob("*"))
    fonts = [file for file in files if file.suffix.lower() in (".ttf", ".otf", ".ttc")]

    def fanciness(font: Path) -> tuple[bool, bool, str]:
        name = font.name.lower()
        styled = any(word in name for word in ("bold", "italic", "oblique", "light", "thin"))
        return styled, "sans" not in name, name

    # macOS's last resort has a placeholder for every letter.
    return tuple(sorted((font for font in fonts if "LastResort" not in font.name), key=fanciness))


def _is_unseen(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or "VARIATION" in unicodedata.name(letter, "")


def _has(font: Path, letter: str) -> bool:
    return bool(_letters(font) >> ord(letter) & 1)


@cache
def _letters(font: Path) -> int:
    """A bit for each letter: as sets, a machine's fonts would take hundreds of megabytes."""
    bits = bytearray(0x110000 // 8)
    try:
        with TTFont(font, fontNumber=0, lazy=True) as opened:
            has_outlines = "glyf" in opened or "CFF " in opened
            is_coloured = any(table in opened for table in ("CBDT", "sbix", "COLR", "SVG "))
            if has_outlines and not is_coloured and "OS/2" in opened:
                for code in opened.getBestCmap() or ():
                    bits[code // 8] |= 1 << code % 8
    except Exception:  # A damaged font on the machine must not cost anybody their sheet.
        return 0
    return int.from_bytes(bits, "little")
