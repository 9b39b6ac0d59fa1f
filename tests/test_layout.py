"""The package stays easy to find one's way in."""

import ast
from collections import Counter
from pathlib import Path

MODULES = sorted((Path(__file__).parents[1] / "scorekeeper").rglob("*.py"))


def test_no_folder_holds_more_than_fifteen_modules():
    sizes = Counter(path.parent for path in MODULES if not path.name.startswith("__"))
    assert len(sizes) > 10
    assert {folder.name: size for folder, size in sizes.items() if size > 15} == {}


def test_every_module_says_what_is_in_it():
    silent = [path.name for path in MODULES if not ast.get_docstring(ast.parse(path.read_bytes()))]
    assert silent == []
