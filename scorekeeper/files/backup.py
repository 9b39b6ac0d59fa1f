"""A whole scorebook as one file: gzipped JSON, with a line for each game and its whole history."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import IO, Any

from pydantic import ValidationError

from scorekeeper.club.archived_tournament import ArchivedTournament
from scorekeeper.files.club import backup_part
from scorekeeper.files.gamefile.entry_log import check_history, read_entry
from scorekeeper.files.gamefile.parsing import explain, json_document, shown
from scorekeeper.files.gamefile.reading import read_details, read_identity
from scorekeeper.files.gamefile.schema import ArchivedGamePart, BackupHead
from scorekeeper.files.gamefile.writing import written_details, written_entry, written_start
from scorekeeper.files.limits import LARGEST_BACKUP, MB, check_limit
from scorekeeper.game.archived_game import ArchivedGame, People
from scorekeeper.game.codec import encode_rules
from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.game.entries import Entry
from scorekeeper.game.game import Game
from scorekeeper.language.formats import grouped
from scorekeeper.language.messages import LazyText, _, lazy
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import tidy_name
from scorekeeper.rules.refusal import Refusal

FORMAT, VERSION = "oh-hell-scorebook", 2
LARGEST_UNPACKED = 500 * MB
LARGEST_GAME = 10 * MB
MOST_GAMES = 20_000
MOST_TOURNAMENTS = 2_000

_ARRIVAL = r"[0-9a-f]{32}/[0-9-]{0,10}"
_END = b'{"end":true}\n'
_TOO_LARGE = lazy("The backup is larger than the limit of {limit} MB.")
_TOO_LARGE_UNPACKED = lazy("Unpacked, the backup is larger than the limit of {limit} MB.")
_GAME_TOO_LARGE = lazy("A game's history is larger than the limit of {limit} MB.")
_TOO_MANY_TOURNAMENTS = lazy("The file has more than the limit of {limit} tournaments.")
_DAMAGED = lazy("The backup is damaged or cut short. Download it again.")
_NOT_A_BACKUP = lazy(
    "This isn't a scorebook's backup. To bring in a game or a spreadsheet, import it."
)


def write_backup(
    saved_rules: dict[str, Agreement],
    games: Iterable[ArchivedGame],
    people: People | None = None,
    tournaments: Sequence[ArchivedTournament] = (),
) -> bytes:
    """Refuses rather than write what couldn't be restored."""
    saved = [
        {"name": name, "agreement": encode_rules(rules)} for name, rules in saved_rules.items()
    ]
    spelled = [{"name": name, "spellings": others} for name, others in (people or {}).items()]
    head = {"format": FORMAT, "version": VERSION, "saved_rules": saved, "people": spelled}
    check_limit(len(tournaments), MOST_TOURNAMENTS, _TOO_MANY_TOURNAMENTS)
    head["tournaments"] = list(map(backup_part.written_tournament, tournaments))
    file = io.BytesIO()
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        packed.write(_line(head))
        for archived in games:
            packed.write(_line(_written(archived)))
        packed.write(_END)
    _check_whole(file.getvalue())
    return file.getvalue()


def read_backup(content: bytes) -> tuple[dict[str, Agreement], Iterator[ArchivedGame]]:
    """The saved rules, and the games one at a time, each checked as it comes."""
    if FORMAT.encode() not in _start_of(content):
        raise Refusal(str(_NOT_A_BACKUP))
    _check_whole(content)
    lines = _lines(content)
    head = _head(next(lines))
    saved = {tidy_name(one.name): one.agreement.agreement() for one in head.saved_rules}
    _people(head)  # So that a preview refuses what the restore would.
    return saved, _games(lines)


def read_people(content: bytes) -> People:
    """The people who have other spellings, in a backup that `read_backup` has accepted."""
    return _people(_head(next(_lines(content))))


def read_tournaments(content: bytes) -> list[ArchivedTournament]:
    """The tournaments in a backup that `read_backup` has accepted, checked."""
    written = _head(next(_lines(content))).tournaments
    check_limit(len(written), MOST_TOURNAMENTS, _TOO_MANY_TOURNAMENTS)
    return backup_part.read_tournaments(written)


def _people(head: BackupHead) -> People:
    return {tidy_name(one.name): list(map(tidy_name, one.spellings)) for one in head.people}


def _head(line: bytes) -> BackupHead:
    document = _document(line)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(str(_NOT_A_BACKUP))
    if document.get("version") not in range(1, VERSION + 1):
        raise Refusal(
            _(
                "The backup is of version {version}, and this scorekeeper reads version {latest}.",
                version=shown(document.get("version")),
                latest=VERSION,
            )
        )
    try:
        return BackupHead.model_validate(document)
    except ValidationError as error:
        raise Refusal(explain(error.errors()[0])) from None


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


_written_entry = lru_cache(maxsize=20_000)(written_entry)


def _written(archived: ArchivedGame) -> dict[str, Any]:
    game = archived.game
    assert archived.started_at, "Only stored games are backed up."
    return {
        "id": archived.identity,
        **written_details(archived.details),
        "date_unknown": archived.date_unknown,
        "arrival": archived.arrival,
        **written_start(game),
        "agreement": game.agreement and encode_rules(game.agreement),
        "started_at": archived.started_at.isoformat(),
        "entries": [_written_entry(entry) for entry in game.entries],
        "times": [time.isoformat() for time in archived.times],
    }


def _opened(content: bytes) -> IO[bytes] | gzip.GzipFile:
    """Some browsers unpack what they download."""
    file = io.BytesIO(content)
    return gzip.GzipFile(fileobj=file) if content.startswith(b"\x1f\x8b") else file


def _start_of(content: bytes) -> bytes:
    try:
        return _opened(content).read(100)
    except (OSError, EOFError, zlib.error):
        raise Refusal(str(_DAMAGED)) from None


def _lines(content: bytes) -> Iterator[bytes]:
    """Blank lines, which an editor may add, are passed over unless they are a flood."""
    file, blanks = _opened(content), 0
    try:
        while line := file.readline(LARGEST_GAME + 1):
            _check_size(len(line), LARGEST_GAME, _GAME_TOO_LARGE)
            if line.isspace() and len(line) <= 80 and blanks < MOST_GAMES:
                blanks += 1
            else:
                yield line
    except (OSError, EOFError, zlib.error):
        raise Refusal(str(_DAMAGED)) from None


def _check_whole(content: bytes) -> None:
    _check_size(len(content), LARGEST_BACKUP, _TOO_LARGE)
    size, line = 0, b""
    for number, line in enumerate(_lines(content)):
        size += len(line)
        _check_size(size, LARGEST_UNPACKED, _TOO_LARGE_UNPACKED)
        # The first line and the last are no games.
        if number - 1 > MOST_GAMES:
            limit = grouped(MOST_GAMES)
            raise Refusal(_("The file has more than the limit of {limit} games.", limit=limit))
    if line.strip() != _END.strip():
        raise Refusal(str(_DAMAGED))


def _check_size(size: int, limit: int, too_large: LazyText) -> None:
    if size > limit:
        raise Refusal(too_large.format(limit=limit // MB))


def _document(line: bytes) -> object:
    try:
        return json_document(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(str(_DAMAGED)) from None


def _games(lines: Iterator[bytes]) -> Iterator[ArchivedGame]:
    known: dict[str, Entry] = {}
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip() != _END.strip():
                yield _archived(ArchivedGamePart.model_validate(_document(line)), known)
        except ValidationError as error:
            raise Refusal(_in_game(number, explain(error.errors()[0]))) from None
        except Refusal as refusal:
            raise Refusal(_in_game(number, refusal)) from None


def _in_game(number: int, problem: str | Refusal) -> str:
    return _("Game {number}: {problem}", number=number, problem=problem)


def _archived(part: ArchivedGamePart, known: dict[str, Entry]) -> ArchivedGame:
    """Most entries are the same few bids and tricks, which are read once."""
    if len(part.times) != len(part.entries):
        raise Refusal(_('It needs as many "times" as "entries".'))
    if len(known) > 20_000:
        known.clear()
    entries = []
    for written in part.entries:
        key = repr(written)
        if key not in known:
            known[key] = read_entry(written)
        entries.append(known[key])
    start, agreement = part.game(), part.agreement.agreement() if part.agreement else None
    game = Game(start.names, start.first_dealer, start.rules, tuple(entries), agreement)
    check_history(game)
    started_at, identity, date_unknown = (
        _time(part.started_at),
        read_identity(part),
        part.date_unknown,
    )
    if date_unknown is None:
        # Version 1 gives every game a day. Of the games that were once imported, those with a
        # true date start at noon exactly, and the others at the moment of their import.
        date_unknown = not agreement and started_at.microsecond != 0
    if part.arrival and not re.fullmatch(_ARRIVAL, part.arrival):
        raise Refusal(str(_DAMAGED))
    times = list(map(_time, part.times))
    return ArchivedGame(
        game, read_details(part), started_at, times, identity, date_unknown, part.arrival
    )


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = None
    if not time or not time.tzinfo or not FIRST_YEAR <= time.year <= LAST_YEAR:
        raise Refusal(_("{value} isn't a time with its zone.", value=shown(text)))
    return time
