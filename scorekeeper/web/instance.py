"""Where this installation keeps its files, and the settings that follow from that."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates inside the package. A checkout has them beside it.
_IS_CHECKOUT = not (_PACKAGE / "templates").is_dir()


def shipped(folder: str) -> Path:
    return (_PACKAGE.parent if _IS_CHECKOUT else _PACKAGE) / folder


def data_folder() -> Path:
    if named := os.environ.get("SCOREKEEPER_INSTANCE"):
        return Path(named).expanduser().resolve()
    if _IS_CHECKOUT:
        return _PACKAGE.parent / "instance"
    # Flask's own choice lies inside the virtual environment, and would be deleted with it.
    return user_data_path("oh-hell-scorekeeper", appauthor=False)


def sqlite_in(folder: Path) -> URL:
    return URL.create("sqlite", database=str(folder / "scorekeeper.sqlite"))


def settings(given: Mapping[str, Any]) -> dict[str, Any]:
    folder = Path(given.get("INSTANCE") or data_folder())
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return {
        "INSTANCE": folder,
        "SECRET_KEY": _secret_key(folder / "secret-key"),
        "DATABASE_URL": os.environ.get("SCOREKEEPER_DATABASE_URL") or sqlite_in(folder),
        **given,
    }


def _secret_key(path: Path) -> str:
    if not path.exists():
        _publish(path, secrets.token_hex(32))
    key = path.read_text(encoding="ascii").strip()
    if not key:
        raise OSError(f"{path} is empty. Delete it, and a new key is made")
    return key


def _publish(path: Path, text: str) -> None:
    """Create a private file whole. Of processes that start together, the first one wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="ascii") as file:
        file.write(text)
        file.flush()
        os.fsync(handle)
    try:
        with suppress(FileExistsError):
            os.link(draft, path)
    except OSError:  # FAT and some shared folders have no links.
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
