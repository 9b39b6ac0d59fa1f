"""Any file that somebody brings, into its games."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.files.gamefile.reading import Reading, read_game_file
from scorekeeper.files.limits import MOST_GAMES, check_count, check_size
from scorekeeper.files.sheets import own_sheet
from scorekeeper.files.sheets.cells import Collector, Fault, Faults, Line
from scorekeeper.files.sheets.delimited import collect_text
from scorekeeper.files.sheets.layout.header import without_tricks
from scorekeeper.files.sheets.layout.sections import drafts_in, parts_of
from scorekeeper.files.sheets.numbers import MOST_FAULTS
from scorekeeper.files.sheets.reader import Answers, Reader, WhichScoring
from scorekeeper.files.text import decode
from scorekeeper.game.checks.play import agreed
from scorekeeper.game.entries import End
from scorekeeper.language.formats import quoted
from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.rules.refusal import Refusal

NO_HEADER = (
    "No header was found that says whose bids and tricks these are. Give a row for each hand "
    "under headings such as “Ann bid” and “Ann took”, or cells such as 2/3 under each name, or "
    "a row for each player and hand under “Player”, “Hand”, “Bid” and “Took”."
)
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "This is an old Excel file, or one with a password. "
    "Save it as XLSX or CSV, without a password.",
    b"%PDF": "A PDF can't be read back. Give the game's JSON, CSV or XLSX.",
    b"\x89PNG": "A picture can't be read. Type its hands into a spreadsheet.",
    b"\xff\xd8\xff": "A picture can't be read. Type its hands into a spreadsheet.",
    b"\x1f\x8b": "This file is compressed. If it is a scorebook's backup, restore it instead.",
}


@dataclass(frozen=True)
class Found:
    readings: list[Reading]
    warnings: list[str] = field(default_factory=list)
    """About the file as a whole."""
    has_own_rules: bool = True
    has_ambiguous_date: bool = False
    has_code_page: bool = False


def read_file(content: bytes, answers: Answers | None = None) -> Found:
    """What kind of file it is shows in its content, whatever its name."""
    answers = answers or Answers()
    check_size(len(content))
    for start, why in _NOT_READ.items():
        if content.startswith(start):
            raise Refusal(why)
    collector, warnings = Collector(answers.mends), list[str]()
    if content.startswith(b"PK\x03\x04"):
        from scorekeeper.files.sheets.workbook import collect_workbook

        collect_workbook(collector, content)
    else:
        text, warnings = decode(content, answers.code_page)
        if re.match(r'\s*(\{|\[\s*([\[\]{"\d]|$))', text):
            return Found([read_game_file(content, answers.preset)])
        collect_text(collector, text)
    own = own_sheet.enclosed_game(collector.tabs)
    tabs = [tab for tab in collector.tabs if tab]
    found = _own(own, tabs, answers) if own else _old(tabs, answers)
    return replace(found, warnings=warnings + found.warnings, has_code_page=bool(warnings))


def _old(tabs: Sequence[Sequence[Line]], answers: Answers) -> Found:
    reader, readings, warnings = Reader(answers, tabs), list[Reading](), []
    faults: list[Fault] = []
    question: WhichScoring | None = None
    for tab in tabs:
        before = len(readings)
        for outcome in _outcomes(reader, tab):
            if isinstance(outcome, Reading):
                readings.append(outcome)
                check_count(len(readings), MOST_GAMES, "games")
            elif isinstance(outcome, WhichScoring):
                question = outcome
                break
            elif len(faults := [*faults, outcome]) >= MOST_FAULTS:
                raise Faults(faults)
        if len(readings) == before:
            warnings.append(f"The tab {quoted(tab[0].title)} has no game, and was passed over.")
    if faults:
        raise Faults(faults)
    if question:
        raise question
    if not readings:
        raise Refusal(_why_no_game(tabs))
    return Found(readings, warnings, False, reader.met_ambiguous_date)


def _why_no_game(tabs: Sequence[Sequence[Line]]) -> str:
    if any(map(parts_of, tabs)):
        return "The file has a header, but no bids under it."
    if tabs and (line := without_tricks(tabs[0])):
        return (
            f"{line.where} has a heading for bids, but none for the tricks taken, which a game "
            "needs too. Give them under a heading such as “Took” or “Won”."
        )
    return NO_HEADER


def _outcomes(reader: Reader, tab: Sequence[Line]) -> Iterator[Reading | Fault | WhichScoring]:
    """One game's fault doesn't hide the next one's, so that all can be mended at once."""
    try:
        for draft in drafts_in(tab):
            try:
                yield from filter(None, [reader.read(draft)])
            except Faults as several:
                yield from several.faults
            except (Fault, WhichScoring) as refusal:
                yield refusal
    except Fault as fault:
        yield fault


def _own(own: Reading, tabs: Sequence[Sequence[Line]], answers: Answers) -> Found:
    """An edit to the hands is followed where it can be, and else refused by name."""
    wide = [tab for tab in tabs if not own_sheet.is_long(tab)]
    first = max(wide, key=lambda tab: any(map(own_sheet.is_header, tab)), default=None)
    changed, warnings = [], []
    for tab in tabs:
        if tab is not first and not own_sheet.is_long(tab):
            warnings.append(f"The tab {quoted(tab[0].title)} was passed over.")
            continue
        edits = own_sheet.edits(own, tab)
        changed += [(tab, edit.message) for edit in edits if not edit.is_result][:1]
        results = [edit.message for edit in edits if edit.is_result][:MOST_FAULTS]
        warnings += [
            f"{edit} Results are worked out again, so that is left out." for edit in results
        ]
    if not changed:
        return Found([own], warnings)
    tab, edit = changed[-1]
    if own.sheet.notes:
        raise Refusal(
            f"{edit} This game has corrections or other changes, which its cells alone can't "
            "tell. Put that back, and make the change in the app."
        )
    if len(changed) > 1:
        raise Refusal(f"{changed[0][1]} {edit} Make changes on one tab only.")
    return Found([_edited(own, tab, edit, answers)])


def _edited(own: Reading, tab: Sequence[Line], edit: str, answers: Answers) -> Reading:
    rules = own.sheet.rules
    given = replace(
        answers, rules=agreed(own.sheet), scoring=Finding(rules.scoring, rules.zero_bonus)
    )
    if not parts_of(tab):
        header = next(filter(own_sheet.is_header, tab), tab[0])
        raise Refusal(
            f"{header.where}: The header has been changed, and no longer says whose bids and "
            "tricks these are. Put it back as it was."
        )
    reading, *others = _old([tab], given).readings
    if others:
        raise Refusal(f"{edit} The sheet now holds several games. Give each a file of its own.")
    stops = own.sheet.stopped and not reading.sheet.finished
    game = reading.game.after(End()) if stops else reading.game
    warning = f"{edit} The sheet was edited, so its hands are read from the cells."
    return Reading(game, [warning, *reading.warnings], own.details)
