"""The scripts that are made from the templates, and the order in which a page loads its scripts."""

import posixpath
import re
from collections.abc import Mapping

from jinja2 import Environment

from scorekeeper.web.phone.templates import as_module, compile_bundle

# The table screen comes first and alone, so that its first load is small.
BUNDLES = {
    "templates/table.js": ["game/table.html"],
    "templates/others.js": [
        "game/end.html",
        "game/sheet.html",
        "phone/trouble.html",
        "phone/needs_server.html",
    ],
}
_IMPORT = re.compile(rb'^(?:import|export)\b[^;]*?"(\.[^"]+)";', re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(rb"^[ ]*(?://.*\n|/\*\*(?:[^*]|\*(?!/))*\*/\n)|^[ ]+", re.MULTILINE)


def compiled_templates(jinja: Environment) -> tuple[dict[str, bytes], list[str]]:
    """The bundles by their paths, and the names of all the templates in them."""
    files: dict[str, bytes] = {}
    names: list[str] = []
    for path, pages in BUNDLES.items():
        compiled = compile_bundle(jinja, pages, skip=names)
        earlier = "".join(f'import "../{before}";\n' for before in files)
        files[path] = (earlier + as_module(compiled.values())).encode()
        names += compiled
    return files, names


def without_comments(script: bytes) -> bytes:
    """Comments and types are for contributors, and would be a third of what a phone loads."""
    return _COMMENT_OR_INDENT.sub(b"", script)


def imported_by(path: str, files: Mapping[str, bytes]) -> list[str]:
    """The script and all that it imports, so that a browser can ask for them at once."""
    found = [path]
    for script in found:
        for relative in _IMPORT.findall(files[script]):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative.decode()))
            if other not in found:
                found.append(other)
    return found
