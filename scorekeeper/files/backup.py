"""A whole scorebook as one file: gzipped JSON, with a line for each game and its whole history."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import datetime
from functools import lru_cache
from typing import IO, Any

from pydantic import ValidationError

from scorekeeper.files.gamefile.entry_log import check_history, read_entry
from scorekeeper.files.gamefile.parsing import explain, json_document, shown
from scorekeeper.files.gamefile.reading import read_details
from scorekeeper.files.gamefile.schema import BackupHead, KeptGamePart
from scorekeeper.files.gamefile.writing import written_details, written_entry, written_start
from scorekeeper.files.limits import LARGEST_BACKUP, MB, check_count, check_size
from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.game.entries import Entry
from scorekeeper.game.game import Game
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import tidy_name
from scorekeeper.rules.refusal import Refusal

FORMAT, VERSION = "oh-hell-scorebook", 1
LARGEST_UNPACKED = 500 * MB
LARGEST_GAME = 10 * MB
MOST_GAMES = 20_000

_END = b'{"end":true}\n'
_DAMAGED = "The backup is damaged or cut short. Download it again."
_NOT_A_BACKUP = "This isn't a scorebook's backup. To bring in a game or a spreadsheet, import it."


def write_backup(saved_rules: dict[str, Agreement], games: Iterable[ArchivedGame]) -> bytes:
    """Refuses rather than write what couldn't be restored."""
    saved = [{"name": name, "agreement": asdict(rules)} for name, rules in saved_rules.items()]
    file = io.BytesIO()
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        packed.write(_line({"format": FORMAT, "version": VERSION, "saved_rules": saved}))
        for kept in games:
            packed.write(_line(_written(kept)))
        packed.write(_END)
    _measure(file.getvalue())
    return file.getvalue()


def read_backup(content: bytes) -> tuple[dict[str, Agreement], Iterator[ArchivedGame]]:
    """The saved rules, and the games one at a time, each checked as it comes."""
    if FORMAT.encode() not in _start_of(content):
        raise Refusal(_NOT_A_BACKUP)
    _measure(content)
    lines = _lines(content)
    document = _document(next(lines))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(_NOT_A_BACKUP)
    if document.get("version") != VERSION:
        raise Refusal(
            f"The backup is of version {shown(document.get('version'))}, and this scorekeeper "
            f"reads version {VERSION}."
        )
    try:
        head = BackupHead.model_validate(document)
    except ValidationError as error:
        raise Refusal(explain(error.errors()[0])) from None
    saved = {tidy_name(one.name): one.agreement.agreement() for one in head.saved_rules}
    return saved, _games(lines)


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


_written_entry = lru_cache(maxsize=20_000)(written_entry)


def _written(kept: ArchivedGame) -> dict[str, Any]:
    game = kept.game
    assert kept.started_at, "Only stored games are backed up."
    return {
        **written_details(kept.details),
        **written_start(game),
        "agreement": game.agreement and asdict(game.agreement),
        "started_at": kept.started_at.isoformat(),
        "entries": [_written_entry(entry) for entry in game.entries],
        "times": [time.isoformat() for time in kept.times],
    }


def _opened(content: bytes) -> IO[bytes] | gzip.GzipFile:
    """Some browsers unpack what they download."""
    file = io.BytesIO(content)
    return gzip.GzipFile(fileobj=file) if content.startswith(b"\x1f\x8b") else file


def _start_of(content: bytes) -> bytes:
    try:
        return _opened(content).read(100)
    except (OSError, EOFError, zlib.error):
        raise Refusal(_DAMAGED) from None


def _lines(content: bytes) -> Iterator[bytes]:
    """Blank lines, which an editor may add, are passed over unless they are a flood."""
    file, blanks = _opened(content), 0
    try:
        while line := file.readline(LARGEST_GAME + 1):
            check_size(len(line), LARGEST_GAME, "A game's history")
            if not line.isspace() or len(line) > 80 or (blanks := blanks + 1) > MOST_GAMES:
                yield line
    except (OSError, EOFError, zlib.error):
        raise Refusal(_DAMAGED) from None


def _measure(content: bytes) -> None:
    check_size(len(content), LARGEST_BACKUP, "The backup")
    size, line = 0, b""
    for number, line in enumerate(_lines(content)):
        size += len(line)
        check_size(size, LARGEST_UNPACKED, "Unpacked, the backup")
        check_count(number - 1, MOST_GAMES, "games")
    if line.strip() != _END.strip():
        raise Refusal(_DAMAGED)


def _document(line: bytes) -> object:
    try:
        return json_document(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(_DAMAGED) from None


def _games(lines: Iterator[bytes]) -> Iterator[ArchivedGame]:
    known: dict[str, Entry] = {}
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip() != _END.strip():
                yield _kept(KeptGamePart.model_validate(_document(line)), known)
        except ValidationError as error:
            raise Refusal(f"Game {number}: {explain(error.errors()[0])}") from None
        except Refusal as refusal:
            raise Refusal(f"Game {number}: {refusal}") from None


def _kept(part: KeptGamePart, known: dict[str, Entry]) -> ArchivedGame:
    """Most entries are the same few bids and tricks, which are read once."""
    if len(part.times) != len(part.entries):
        raise Refusal('It needs as many "times" as "entries".')
    if len(known) > 20_000:
        known.clear()
    entries = []
    for written in part.entries:
        key = repr(written)
        entries.append(known.get(key) or known.setdefault(key, read_entry(written)))
    start, agreement = part.game(), part.agreement.agreement() if part.agreement else None
    game = Game(start.names, start.first_dealer, start.rules, tuple(entries), agreement)
    check_history(game)
    return ArchivedGame(
        game, read_details(part), _time(part.started_at), list(map(_time, part.times))
    )


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = None
    if not time or not time.tzinfo or not FIRST_YEAR <= time.year <= LAST_YEAR:
        raise Refusal(f"{shown(text)} isn't a time with its zone.")
    return time
