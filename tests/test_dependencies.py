"""What is imported is declared. One that only comes along with another may go with any upgrade."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support.site import CHECKOUT

OWN = {"judge", "problems", "grader"}


def normalised(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[-\w.]+", requirement)[0]).lower()


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_distribution_is_declared():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    declared = set(map(normalised, project["dependencies"]))
    providers = packages_distributions()
    imported = {
        name: path.relative_to(CHECKOUT)
        for package in OWN
        for path in (CHECKOUT / package).rglob("*.py")
        if not path.is_relative_to(CHECKOUT / "problems/library")
        for name in imports_in(path)
        if name not in OWN | sys.stdlib_module_names
    }
    assert "django" in imported
    undeclared = {
        name: path
        for name, path in imported.items()
        if declared.isdisjoint(map(normalised, providers.get(name, [])))
    }
    assert undeclared == {}
