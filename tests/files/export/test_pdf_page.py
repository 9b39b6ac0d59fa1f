import sys
from io import BytesIO

from pypdf import PdfReader

from scorekeeper.files.export.pdf_page import Pen


def test_without_uharfbuzz_every_script_is_printed_and_hebrew_runs_from_the_right(monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    pen, drawn = Pen("a4", landscape=False, footing=""), []
    pen.add_page()
    draw = pen.cell

    def note_and_draw(width, height, text, **options):
        drawn.append(text)
        draw(width, height, text, **options)

    monkeypatch.setattr(pen, "cell", note_and_draw)
    for text in ("Zoë", "Ann, דוד לוי", "ليلى", "李 🎉"):
        pen.paragraph(text, 10)
    assert drawn[:2] == ["Zoë", "Ann, " + "דוד לוי"[::-1]]
    assert "Zoë" in PdfReader(BytesIO(pen.output())).pages[0].extract_text()
