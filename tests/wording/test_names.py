import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.players import likeness
from scorekeeper.wording.names import LONGEST_LABEL, SHORTEST_HEAD, initials, labels, short_names

TWIN = Path(__file__).parents[2] / "static/wording/names.js"
ALEXANDRIAS = ("Alexandria Montgomery", "Alexandria Fitzgerald")
# Few pieces, so that names often begin and end alike.
PIECES = ["Alexandria", "Grand", "ma", "pa", "a", "A", "É", "ß", "王", "🎉", " ", " M", "1", "…"]


def name_from(pieces):
    return " ".join("".join(pieces).split()) or "Jo"


tables = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map(name_from),
    min_size=2,
    max_size=14,
    unique_by=likeness,
).map(tuple)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Ann", "Bartholomew Smith"), ("Ann", "Barthol…")),
        (("Mary Jane Watson", "Ben"), ("Mary", "Ben")),
        (ALEXANDRIAS, ("Alexa… M", "Alexa… F")),
        (("Christopher", "Christophe"), ("Chri…her", "Chri…phe")),
        (("Annabelle Smith", "Annabelle Sm. Smith"), ("Annabe…1", "Annabe…2")),
    ],
)
def test_a_name_keeps_what_tells_it_from_the_others(names, short):
    assert short_names(names, 8) == short


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (("ann", "Ben"), ("A", "B")),
        (("Grandma", "Grandpa", "Jo"), ("Gm", "Gp", "J")),
        (ALEXANDRIAS, ("AM", "AF")),
    ],
)
def test_an_initial_grows_only_where_it_is_shared(names, letters):
    assert initials(names) == letters


def test_only_a_name_with_a_rival_has_a_tail_that_is_never_cut():
    parts = [(label.head, label.tail) for label in labels(("Grandma", "Grandpa", "Jo"))]
    assert parts == [("Grand", "ma"), ("Grand", "pa"), ("Jo", "")]


@given(tables, st.integers(6, LONGEST_LABEL))
def test_short_names_fit_and_differ(names, longest):
    short = short_names(names, longest)
    assert len({one.lower() for one in short}) == len(names)
    assert all(0 < len(one) <= longest for one in short)


@given(tables)
def test_badges_differ_and_so_do_labels_on_the_narrowest_screen(names):
    made = labels(names)
    assert len({label.initials for label in made}) == len(names)
    assert len({(label.head[:SHORTEST_HEAD], label.tail) for label in made}) == len(names)
    assert tuple(label.head + label.tail for label in made) == short_names(names, LONGEST_LABEL)


@pytest.mark.skipif(not shutil.which("node"), reason="the phone's scripts need Node to run")
def test_the_phone_gives_the_same_labels():
    random = Random(1)
    drawn = [
        [name_from(random.choices(PIECES, k=n % 5 + 1)) for n in range(12)] for _ in range(300)
    ]
    cases = [tuple({likeness(name): name for name in names}.values()) for names in drawn]
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ labels }} from "{TWIN.as_uri()}";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(labels)));"""
    command = ["node", "--input-type=module", "--eval", script]
    said = subprocess.check_output(command, input=json.dumps(cases), encoding="utf-8")
    assert json.loads(said) == [[label._asdict() for label in labels(names)] for names in cases]
