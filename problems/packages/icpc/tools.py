"""The programs of an ICPC package that check, score and make its tests."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

from grader.checking.protocols import Protocol
from grader.languages.catalog import LANGUAGES, PYTHON
from grader.tasks import Program
from problems.definition import CHECKTESTDATA, ProblemError, Role, Tool
from problems.packages.icpc import plan
from problems.packages.icpc.extras import comparison_of, extras_of
from problems.packages.icpc.manifest import Manifest
from problems.packages.programs import (
    MAX_COMPANION_BYTES,
    Unusable,
    files_under,
    headers_beside,
    looks_like_program,
    read_program,
    reserved_names,
    text_of,
)

SPEC_NAME = "input_spec.py"
DOMJUDGE_DEFAULTS = ("", "run", "compare")


class Tools:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.tree = manifest.tree
        self.root = self.tree.root

    def read(self, role: Role, path: Path) -> Tool:
        if path.suffix == ".ctd" and role is Role.VALIDATOR:
            grammar = self.manifest.fill(self.tree.read_optional(path))
            return Tool(role, path.name, Program(CHECKTESTDATA, grammar))
        beside = headers_beside(self.tree, path)
        program = read_program(self.tree, path, beside=beside, fill=self.manifest.fill)
        return Tool(role, self.tree.name_of(path).rpartition("/")[2], program)

    def programs_in(self, folder: str) -> list[Path]:
        return [path for path in self.tree.entries(self.root / folder) if looks_like_program(path)]

    def only(self, role: Role, found: list[Path], name: str) -> Tool:
        """Reads a tool that grading needs, and raises unless `found` is just one usable program."""
        try:
            if len(found) != 1:
                raise Unusable("the package has several" if found else "the package has none")
            return self.read(role, found[0])
        except Unusable as reason:
            raise ProblemError(f"{name} cannot be used: {reason}") from None

    def behind_bridge(self, path: Path) -> list[Tool] | None:
        """The tools behind the bridge at `path`, or None if cairn.yaml lists no bridge there.

        A bridge is the script by which an export starts a tool that does not use ICPC's protocol.
        """
        bridges, name = extras_of(self.tree).section("bridges"), self.tree.name_of(path)
        if name not in bridges.values:
            return None
        self.tree.inside(path)
        tools = []
        for each in bridges.sections(name):
            role = each.choice("role", (Role.CHECKER, Role.RESULT_CHECKER, Role.VALIDATOR))
            tool = self.only(role, [self.root / each.text("path")], each.text("path"))
            tools.append(
                dataclasses.replace(tool, protocol=each.choice("protocol", list(Protocol)))
            )
        return tools

    def checkers(self) -> list[Tool]:
        bridged = self.behind_bridge(self.root / "output_validator")
        if bridged or comparison_of(self.tree):
            return bridged or []
        return [checker] if (checker := self.checker()) else []

    def checker(self) -> Tool | None:
        is_required = bool(self.manifest.kinds & {"custom", "interactive"})
        single = self.root / "output_validator"
        found = self.programs_in(single.name)
        has_script = any((single / name).exists() for name in ("build", "run"))
        if has_script or len(found) > 1:
            found = [single]
        if not found and (is_required or not self.manifest.is_legacy):
            found = self.programs_in("output_validators")
        if found or is_required:
            return self.only(Role.CHECKER, found, "the custom output validator")
        for name in map(self.tree.name_of, self.programs_in("output_validators")):
            # BAPCtools gives every new problem one, whether it is needed or not.
            if "default" in self.manifest.kinds:
                self.tree.omit(f"{name} is not used, as problem.yaml says validation: default")
            else:
                self.tree.doubt(
                    f"{name} would not be used; say validation: custom or validation: default in "
                    "problem.yaml"
                )
        for key in ("special_run", "special_compare"):
            if (name := self.manifest.ini.text(key)) not in DOMJUDGE_DEFAULTS:
                raise ProblemError(
                    f"domjudge-problem.ini: {key} names {name}, which is not in the package"
                )
        return None

    def grader(self) -> Tool:
        return self.only(Role.GRADER, self.programs_in("graders"), "the custom grader")

    def generator(self) -> Tool:
        return self.only(Role.GENERATOR, self.programs_in("generators"), "the generator")

    def input_tools(self) -> Iterator[Tool]:
        paths = [(Role.SPEC, self.root / SPEC_NAME)] * (self.root / SPEC_NAME).exists()
        for folder in ("input_validators", "input_format_validators"):
            entries = self.tree.entries(self.root / folder)
            paths += [(Role.VALIDATOR, path) for path in entries if path.suffix != ".h"]
        # The format leaves this folder free, so only a lone program can be taken for the generator.
        generators = (
            [] if self.tree.find(plan.NAME) else self.tree.entries(self.root / "generators")
        )
        if len(generators) == 1:
            paths.append((Role.GENERATOR, generators[0]))
        elif generators:
            self.tree.omit("generators/ is not used, as the package comes with its tests")
        for role, path in paths:
            try:
                bridged = self.behind_bridge(path)
                yield from [self.read(role, path)] if bridged is None else bridged
            except ProblemError as reason:
                self.tree.omit(f"{self.tree.name_of(path)} is skipped: {reason}")

    def included(self) -> Iterator[Tool]:
        for language in (each for each in LANGUAGES.values() if each.icpc_code):
            folder = self.root / "include" / language.icpc_code
            folder = folder if folder.exists() else folder.with_name("default")
            try:
                paths = files_under(self.tree, folder)
            except Unusable as error:
                raise ProblemError(f"{self.tree.name_of(folder)} cannot be used: {error}") from None
            for path in paths:
                name, text = str(path.relative_to(folder)), text_of(path)
                if name in ("main.rs", "main.js") and name.endswith(language.extensions):
                    self.tree.omit(
                        f"{self.tree.name_of(path)} is skipped: solutions in {language.name} get "
                        "no driver, and must be whole programs"
                    )
                    continue
                if language is PYTHON and name in ("main.py", "__main__.py"):
                    reason = "a driver that calls the solution's functions"
                elif text is None or len(text) > MAX_COMPANION_BYTES:
                    reason = f"a file that is not text of up to {MAX_COMPANION_BYTES >> 20} MiB"
                elif name in reserved_names(language):
                    reason = "a file of that name"
                else:
                    yield Tool(Role.INCLUDED, name, Program(language.key, self.manifest.fill(text)))
                    continue
                raise ProblemError(f"{self.tree.name_of(path)}: {reason} is not supported")
