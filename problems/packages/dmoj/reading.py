"""Puts a DMOJ problem's parts together."""

import dataclasses
import itertools
import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml

from grader.tasks import Group, Rule
from problems.definition import (
    STDERR,
    Case,
    CheckerKind,
    Definition,
    Invocation,
    ProblemError,
    Recipe,
)
from problems.packages import archives
from problems.packages.config import Config
from problems.packages.dmoj.checking import Checking, checking_of, omit_compiler_flags, program_of
from problems.packages.dmoj.listing import Item, items_of
from problems.packages.limits import MAX_OUTPUT_MIB
from problems.packages.tree import Tree
from problems.testfiles import new_file

NAME = "init.yml"
# DMOJ keeps a problem's title, statement and limits in its site, not in its folder.
TIME_LIMIT_S, MEMORY_LIMIT_MIB, OUTPUT_LIMIT_MIB = 2, 256, 24
KNOWN_KEYS = """archive batched checker custom_judge dependencies generator generator_args in
    interactive out output_limit_length points test_cases unbuffered"""
UNSUPPORTED_KEYS = {
    "signature_grader": "a grader that calls the solution's functions",
    "communication": "a solution that runs as several processes",
    "file_io": "reading or writing named files",
    "symlinks": "reading or writing named files",
    "binary_data": "test data that is not text",
    "output_only": "submitting output in place of a program",
}
CHECKING_KEYS = ("checker", "interactive", "custom_judge")


def is_package(folder: Path) -> bool:
    return (folder / NAME).is_file()


def read(tree: Tree, slug: str) -> Definition:
    # Its values go to scripts and generators, so they keep the types that YAML gives them.
    config = Config.parse(tree.read_optional(tree.root / NAME), NAME, yaml.SafeLoader)
    refuse_unsupported(config)
    reader = Reader(tree, config)
    items = items_of(config, reader.file_names())
    checking = reader.checking(items[0].cases[0])
    cases: list[Case] = []
    groups: list[Group] = []
    for group, members in groups_of(items, may_award=checking.tool is not None):
        groups.append(group)
        for item, batch in members:
            for each in item.cases:
                case = reader.case(each, item, batch, position=len(cases))
                points = None if group.rule is not Rule.SUM else item.points
                cases.append(dataclasses.replace(case, group=group.name, points=points))
    if len({(each.kind, each.tool) for each in reader.checkings.values()}) > 1:
        raise ProblemError("its cases have different checkers, which is not supported")
    tree.omit("the package has no statement")
    tree.change(f"{NAME} states no limits, so they are {TIME_LIMIT_S} s and {MEMORY_LIMIT_MIB} MiB")
    tree.omit_the_rest()
    output_bytes = config.number("output_limit_length", MAX_OUTPUT_MIB << 20)
    return Definition(
        slug=slug,
        title=slug,
        cases=tuple(cases),
        groups=tuple(groups),
        time_limit_ms=TIME_LIMIT_S * 1000,
        memory_limit_mib=MEMORY_LIMIT_MIB,
        output_limit_mib=math.ceil(output_bytes / 2**20) if output_bytes else OUTPUT_LIMIT_MIB,
        checker_kind=checking.kind,
        is_unbuffered=config.flag("unbuffered") and checking.kind is CheckerKind.INTERACTIVE,
        tools=(checking.tool,) if checking.tool else (),
    )


def refuse_unsupported(config: Config) -> None:
    for key, feature in UNSUPPORTED_KEYS.items():
        if config.values.get(key):
            raise ProblemError(f"{config.place}: {feature} ({key}) is not supported")


def groups_of(items: list[Item], may_award: bool) -> Iterator[tuple[Group, list[tuple[Item, int]]]]:
    """Each with its items, and their batch numbers. A row of like cases makes one group."""
    numbers = itertools.accumulate(int(item.is_batch) for item in items)
    numbered = [(item, number * item.is_batch) for item, number in zip(items, numbers, strict=True)]
    # Failing what is worth nothing ends the judging.
    gates: list[str] = []
    first = 1
    for (batch, is_worthless), row in itertools.groupby(
        numbered, lambda each: (each[1], not each[0].points)
    ):
        members = list(row)
        item, last = members[0][0], first + sum(len(each.cases) for each, _ in members) - 1
        name = f"case {first}" if first == last else f"cases {first}-{last}"
        name, first = f"batch {batch}" if batch else name, last + 1
        if any(each not in map(str, range(1, batch)) for each in item.dependencies):
            raise ProblemError(f"{NAME}: {name} may depend only on the batches before it")
        requires = tuple(dict.fromkeys([*gates, *(f"batch {each}" for each in item.dependencies)]))
        if batch or is_worthless:
            rule = Rule.MIN if may_award and not is_worthless else Rule.ALL
            yield Group(name, item.points, rule, requires), members
        else:
            points = sum(each.points for each, _ in members)
            yield Group(name, points, Rule.SUM, requires, goes_on=True), members
        gates += [name] * is_worthless


class Reader:
    def __init__(self, tree: Tree, config: Config) -> None:
        self.tree = self.data = tree
        self.checkings: dict[str, Checking] = {}
        self.recipes: dict[str, Recipe] = {}
        if name := config.text("archive"):
            if (archive := tree.find(name)) is None:
                raise ProblemError(f"the archive {name} is not in the package")
            folder = Path(tempfile.mkdtemp(dir=tree.workspace))
            archives.unpack(archive, folder)
            self.data = Tree(folder, folder, tree.workspace, tree.notes)

    def file_names(self) -> list[str]:
        if self.data is self.tree:
            return [each.name for each in self.tree.entries(self.tree.root) if each.name != NAME]
        files = (path for path in self.data.root.rglob("*") if path.is_file())
        names = map(self.data.name_of, files)
        return sorted(name for name in names if not name.startswith((".", "__MACOSX")))

    def checking(self, case: Config) -> Checking:
        key = repr([case.values.get(each) for each in CHECKING_KEYS])
        if key not in self.checkings:
            self.checkings[key] = checking_of(self.tree, case)
        return self.checkings[key]

    def file(self, case: Config, key: str) -> Path | None:
        if not (name := case.text(key)):
            return None
        for tree in (self.data, self.tree):
            if path := tree.find(name):
                return tree.test_file(path, ends_line=True)
        raise ProblemError(f"{case.place}: {name} is not in the package")

    def case(self, config: Config, item: Item, batch: int, position: int) -> Case:
        refuse_unsupported(config)
        for key in sorted(map(str, config.values.keys() - KNOWN_KEYS.split())):
            self.tree.omit(f"{NAME}: {key} is not used")
        checking, recipe = self.checking(config), None
        given, answer = self.file(config, "in"), self.file(config, "out")
        if "generator" in config.values and not (given and answer):
            if given or answer:
                raise ProblemError(f"{config.place}: a generator with one file is not supported")
            recipe = self.recipe(config)
        elif answer is None and checking.tool is None:
            raise ProblemError(f"{config.place}: the case has no out file")
        elif not (given and (answer or checking.kind is CheckerKind.INTERACTIVE)):
            self.tree.change("a case that names no in or no out file has an empty one")
        told = (f"{item.points:g}", str(position), str(batch))
        return Case(
            name=f"secret/{position + 1:03}",
            is_sample=False,
            input=given or new_file(self.tree.workspace),
            answer=answer or new_file(self.tree.workspace),
            checker_flags=told if checking.is_script else checking.flags,
            recipe=recipe,
        )

    def recipe(self, case: Config) -> Recipe:
        stated = case.values["generator"]
        if (key := repr(stated)) not in self.recipes:
            options = Config(stated if isinstance(stated, dict) else {"source": stated}, case.place)
            omit_compiler_flags(self.tree, options)
            name, program = program_of(self.tree, options.values.get("source"), "the generator")
            self.recipes[key] = Recipe(
                Invocation(name, program, options.texts("args")), answer_from=(STDERR,)
            )
            self.tree.change(f"tests were made by the generator {name}")
        recipe = self.recipes[key]
        arguments = case.texts("generator_args") or recipe.invocation.arguments
        return dataclasses.replace(
            recipe, invocation=dataclasses.replace(recipe.invocation, arguments=arguments)
        )
