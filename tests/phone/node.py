"""Running the phone's scripts under Node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from scorekeeper.web.assets import assets
from scorekeeper.web.instance import shipped


def lay_out(folder):
    """The modules as they are written, the compiled templates, and the tests' own scripts."""
    if not shutil.which("node"):
        pytest.skip("the phone's scripts are tested under Node, which isn't installed")
    shutil.copytree(shipped("static"), folder / "static")
    for name, content in assets().files.items():
        if name.startswith("templates/"):
            (folder / "static" / name).write_bytes(content)
    shutil.copytree(Path(__file__).parent / "scripts", folder / "tests/phone/scripts")
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


def run(folder, script, given):
    """Each script reads JSON, and writes JSON."""
    command = [shutil.which("node"), f"tests/phone/scripts/{script}.js"]
    done = subprocess.run(
        command, cwd=folder, input=json.dumps(given).encode(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
