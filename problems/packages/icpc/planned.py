"""Supplies the tests that generators.yaml lists and that data/ lacks."""

import dataclasses
import functools
import hashlib
import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import yaml

from grader.tasks import Program
from problems.definition import ACCEPTED, STDOUT, Invocation, ProblemError, Recipe, Solver
from problems.packages.icpc.manifest import Manifest
from problems.packages.icpc.plan import FILES, NAME, TEST_KEYS, TOP_FOLDERS, Plan, Planned
from problems.packages.programs import Unusable, main_of, needed_by, read_program
from problems.testfiles import new_file

# What a generator is told to call its files.
STEM = "testcase"
SEED = re.compile(r"\{seed(:[0-9]+)?\}")
SEEDS = 2**31
MAX_RETRIES = 1000
# Versions of BAPCtools number tests differently.
NUMBERING = re.compile(r"(?<=/)\d+-?|-\d+$")


class PlannedTests:
    """The tests that generators.yaml describes. Without that file, there are none."""

    def __init__(self, manifest: Manifest, solvers: Sequence[Solver]) -> None:
        self.manifest = manifest
        self.tree = manifest.tree
        self.data = self.tree.root / "data"
        self.plan = Plan(self.tree)
        self.program = functools.cache(self.read_program)
        self.solvers = {solver.name: solver for solver in solvers}
        main = self.solvers.get(solver_name(self.plan.config.text("solution")))
        if main and main.label == ACCEPTED and not any(each.is_reference for each in solvers):
            self.solvers[main.name] = dataclasses.replace(main, is_reference=True)
        for name, values in self.plan.settings.items():
            self.supply(self.data / name, values)

    def supply(self, path: Path, content: object) -> None:
        if not isinstance(content, Path):
            text = content if isinstance(content, str) else yaml.safe_dump(content)
            text += "\n" * (text[-1:] not in ("", "\n"))
            content = new_file(self.tree.workspace, text.encode(errors="replace"))
        self.tree.supply(path, content)

    def lacking(self, present: Collection[str]) -> Iterator[tuple[str, Recipe | None]]:
        """The planned tests that data/ lacks, by name, each with a recipe if it needs one."""
        for top in TOP_FOLDERS:
            tests = [test for name, test in self.plan.tests.items() if name.startswith(f"{top}/")]
            wanted, there = (
                Counter(NUMBERING.sub("", name) for name in names)
                for names in ([test.name for test in tests], present)
            )
            is_complete = wanted <= there and all(
                test.name in present or self.plan.is_numbered(test) for test in tests
            )
            for test in tests:
                if test.name in present:
                    self.supply_files(test)
                elif not is_complete:
                    self.supply_files(test)
                    yield from self.supplied(test)

    def supply_files(self, test: Planned) -> None:
        """Supplies a test's files: from data/ if they are there, else inline, else from `copy`."""
        rule, copied = test.rule, test.rule.text("copy")
        self.tree.account_for(rule.values, rule.place, TEST_KEYS)
        for extension in FILES:
            inline = rule.values.get(extension)
            if extension != "yaml" and isinstance(inline, dict):
                # A link, by which a statement shows another of the test's files.
                inline = rule.values.get(rule.section(extension).text("link"))
            if extension != "yaml" and isinstance(inline, list):
                raise ProblemError(
                    f"{rule.place}: {extension} must be plain text; put it in quotes"
                )
            sources = (
                self.tree.require_inside(f"data/{test.origin}.{extension}"),
                inline,
                self.tree.require_inside(f"generators/{copied}.{extension}") if copied else None,
            )
            if (content := next((x for x in sources if x is not None), None)) is not None:
                self.supply(self.data / f"{test.name}.{extension}", content)

    def supplied(self, test: Planned) -> Iterator[tuple[str, Recipe | None]]:
        def has(extension: str) -> bool:
            return self.tree.has(self.data / f"{test.name}.{extension}")

        self.tree.change(f"the tests that data/ lacks were made as {NAME} says")
        if test.rule.text("generate") and not (has("in") and has("ans")):
            recipe = Recipe(
                self.invocation(test),
                input_from=() if has("in") else (f"{STEM}.in", STDOUT),
                answer_from=() if has("ans") else (f"{STEM}.ans",),
            )
            yield test.name, recipe
        elif has("in"):
            yield test.name, None
        # A sample may be only something for the statement to show.
        elif not (test.name.startswith("sample/") and (has("interaction") or has("in.statement"))):
            copied = test.rule.text("copy")
            place = f"generators/{copied}.in" if copied else f"data/{test.origin}.in"
            self.tree.doubt(f"{NAME} lists {test.origin}, but {place} is missing")

    def invocation(self, test: Planned) -> Invocation:
        rule = test.rule
        command = self.manifest.fill(rule.text("generate"))
        if test.count is not None:
            command = command.replace("{count}", str(test.count))
        try:
            name, *words = shlex.split(command)
        except ValueError as error:
            raise ProblemError(f"{rule.place}: its command cannot be read: {error}") from None
        # The same seed as BAPCtools', so that the tests are the jury's own.
        counted = "" if test.count in (None, 1) else f":{(test.count or 0) - 1}"
        salted = f"{rule.values.get('random_salt', '')}{counted}{command}"
        seed = int(hashlib.sha512(salted.encode(errors="replace")).hexdigest(), 16)
        tries = int(rule.number("retries", MAX_RETRIES) or 1) if SEED.search(command) else 1
        first, *retries = (
            tuple(SEED.sub(str(each % SEEDS), word).replace("{name}", STEM) for word in words)
            for each in range(seed, seed + max(1, tries))
        )
        program = self.program(f"generators/{name}")
        limits = self.manifest.generator_limits()
        return Invocation(name, program, first, limits=limits, retries=tuple(retries))

    def answerer(self, name: str) -> Solver | None:
        """The solver that must make the test's answer, or None if the reference may."""
        test = self.plan.tests.get(name)
        stated = (test.rule if test else self.plan.config).text("solution")
        if solver := self.solvers.get(solver_name(stated)):
            return None if solver.is_reference else solver
        # Any accepted solution can stand in for one that does not run here.
        if not stated or solver_name(stated).startswith(f"{ACCEPTED}/"):
            return None
        return Solver(stated.lstrip("/"), ACCEPTED, self.program(stated.lstrip("/")))

    def read_program(self, name: str) -> Program:
        path = self.tree.inside(self.tree.root / name)
        listed = self.plan.config.section("generators").texts(name.removeprefix("generators/"))
        try:
            needed = {each: self.tree.find(f"generators/{each}") for each in listed}
            files = {each: file for each, file in needed.items() if file}
            if missing := needed.keys() - files.keys():
                raise Unusable(f"{min(missing)} is missing")
            path = main_of(files) if files and not path.is_file() else path
            near = (
                self.tree.find(each.name, each.parent) for each in self.tree.entries(path.parent)
            )
            beside = [*needed_by([path] * path.is_file(), filter(None, near)), *files.values()]
            return read_program(self.tree, path, beside=beside, fill=self.manifest.fill)
        except Unusable as reason:
            raise ProblemError(
                f"{NAME} needs {name} to make tests that data/ lacks, but {reason}; run "
                "BAPCtools' bt generate first"
            ) from None


def solver_name(path: str) -> str:
    return path.removeprefix("/submissions/")
