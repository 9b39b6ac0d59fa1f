"""pyproject.toml declares what the code imports, and constraints.txt stays within its ranges."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OUR_OWN = {"scorekeeper", "tests", "benchmarks", "docs"}


def declared(extra):
    lines = PROJECT["dependencies"] + PROJECT["optional-dependencies"][extra]
    return {canonicalize_name(one.name): one for one in map(Requirement, lines)}


def imported_in(folder):
    modules = set()
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - OUR_OWN


@pytest.fixture(scope="module")
def library_of():
    return {name: canonicalize_name(found[0]) for name, found in packages_distributions().items()}


@pytest.mark.parametrize(
    ("folder", "extra"),
    [("scorekeeper", "postgres"), ("tests", "test"), ("benchmarks", "test"), ("docs", "test")],
)
def test_everything_that_is_imported_is_declared(library_of, folder, extra):
    libraries = {library_of.get(module, module) for module in imported_in(folder)}
    assert libraries - set(declared(extra)) == set()


def test_every_library_is_pinned_within_its_range():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    pinned = {canonicalize_name(name): version for name, version in pins}
    for extra in PROJECT["optional-dependencies"]:
        for name, library in declared(extra).items():
            assert pinned[name] in library.specifier, name


def test_every_library_of_the_app_has_a_lowest_version_for_ci_to_try():
    assert [name for name, one in declared("postgres").items() if ">=" not in str(one)] == []


@pytest.mark.parametrize(
    ("system", "machine", "is_needed"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_uharfbuzz_is_asked_for_only_where_it_has_a_wheel(system, machine, is_needed):
    marker = declared("postgres")["uharfbuzz"].marker
    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == is_needed
