"""The programs of an ICPC package. Each must be one file, in a language that Cairn runs."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.languages import language_of_file
from grader.source import MAX_FILE_BYTES, SourceError, decode_source
from grader.tasks import Program
from problems.definition import ProblemError, Role, Solver, Tool
from problems.packages.tree import Tree

SPEC_NAME = "input_spec.py"
UNSUPPORTED = "it is not one file of Python 3, C or C++"


class Programs:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.omissions: list[str] = []

    def read(self, path: Path) -> Program | None:
        """A folder that holds one file stands for that file."""
        if len(inner := self.tree.entries(path)) == 1:
            path = inner[0]
        language = language_of_file(path.name)
        if language is None or not self.tree.inside(path).is_file():
            return None
        try:
            with path.open("rb") as file:
                source = decode_source(file.read(MAX_FILE_BYTES + 1), is_python=language.is_python)
        except SourceError:
            return None
        return None if re.match(r"#!.*python2", source) else Program(language.key, source)

    def read_or_omit(self, path: Path) -> Program | None:
        program = self.read(path)
        if program is None:
            self.omissions.append(f"{path.relative_to(self.tree.root)} is skipped: {UNSUPPORTED}")
        return program

    def solvers(self) -> Iterator[Solver]:
        submissions = self.tree.root / "submissions"
        details = self.tree.read_config(submissions / "submissions.yaml")
        for label in self.tree.entries(submissions):
            for path in self.tree.entries(label):
                if program := self.read_or_omit(path):
                    name = f"{label.name}/{path.name}"
                    is_reference = details.section(name).values.get("model_solution") is True
                    yield Solver(name, label.name, program, is_reference)

    def checker(self, kinds: set[str], is_legacy: bool) -> Tool | None:
        is_required = bool(kinds & {"custom", "interactive"})
        folders = ["output_validator", *["output_validators"] * (is_required or not is_legacy)]
        found = [path for name in folders for path in self.tree.entries(self.tree.root / name)]
        if not found and not is_required:
            return None
        program = self.read(found[0]) if len(found) == 1 else None
        if program is None:
            reason = UNSUPPORTED if found else "the package has none"
            raise ProblemError(f"the custom output validator cannot be used: {reason}")
        return Tool(Role.CHECKER, found[0].name, program)

    def input_tools(self) -> Iterator[Tool]:
        spec = self.tree.root / SPEC_NAME
        if spec.exists() and (program := self.read_or_omit(spec)):
            yield Tool(Role.SPEC, SPEC_NAME, program)
        # The format leaves this folder free, so only a lone program can be taken for the generator.
        generators = self.tree.entries(self.tree.root / "generators")
        if len(generators) == 1 and (program := self.read(generators[0])):
            yield Tool(Role.GENERATOR, generators[0].name, program)
        for folder in ("input_validators", "input_format_validators"):
            for path in self.tree.entries(self.tree.root / folder):
                if program := self.read_or_omit(path):
                    yield Tool(Role.VALIDATOR, path.name, program)
