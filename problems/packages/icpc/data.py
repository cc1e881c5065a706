"""The tests under data/."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader.checking.comparisons import TokenChecker
from grader.exercises.inside.protocol import STDIN_LINE
from problems.definition import Case, Invocation, ProblemError, Recipe
from problems.exercises.data_files import OWN_SUFFIX
from problems.packages import data_files
from problems.packages.config import Config
from problems.packages.icpc import known
from problems.packages.icpc.exercise import is_function
from problems.packages.icpc.extras import extras_of
from problems.packages.icpc.manifest import Manifest
from problems.packages.icpc.planned import PlannedTests
from problems.packages.icpc.tools import Tools
from problems.packages.leftovers import looks_like, some_of, unread_files
from problems.packages.limits import MAX_TESTS
from problems.testfiles import new_file

MAX_FOLDER_DEPTH = 16
GENERATED_NAME = re.compile(r"secret(/\w[\w-]{0,99}){1,3}")
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
CHECKER_KEYS = ("output_validator_args", "output_validator_flags")
VALIDATOR_KEYS = ("input_validator_args", "input_validator_flags")


class Data:
    def __init__(self, manifest: Manifest, planned: PlannedTests, has_checker: bool) -> None:
        self.manifest = manifest
        self.planned = planned
        self.tree = manifest.tree
        self.root = self.tree.root / "data"
        self.has_checker = has_checker
        self.seen = 0
        self.hides_tests = False
        self.is_binary = extras_of(self.tree).flag("binary_data")
        # An export's testdata.yaml files are only copies, for tools that know no other file.
        self.group_files = GROUP_FILES[extras_of(self.tree).flag("ignore_testdata_yaml") :]

    def cases(self, may_be_empty: bool = False) -> tuple[Case, ...]:
        inputs = (*self.inputs_in(self.root / "sample"), *self.inputs_in(self.root / "secret"))
        recipes: dict[str, Recipe | None] = dict.fromkeys(map(self.name_of, inputs))
        recipes |= dict(self.planned.lacking(recipes.keys()))
        recipes |= dict(self.generated(recipes.keys()))
        paths = {self.name_of(path): path for path in inputs}
        cases = tuple(
            self.case(paths.get(name, self.root / f"{name}.in"), recipes[name])
            for name in sorted(recipes, key=lambda name: name.split("/"))
        )
        if not (cases or may_be_empty):
            unread = unread_files(self.tree, known.HARMLESS_FILES.split())
            misplaced = [name for name in unread if looks_like(name, True, True) == "tests"]
            raise ProblemError(
                "the package has no tests: no .in file in data/sample or data/secret"
                + f"; move {some_of(misplaced)} there, as NAME.in and NAME.ans" * bool(misplaced)
            )
        if len(cases) > MAX_TESTS:
            raise ProblemError(f"the package has more than {MAX_TESTS} tests")
        for path in self.tree.entries(self.root):
            if path.name not in ("sample", "secret") and (path.is_dir() or path.suffix == ".in"):
                self.tree.omit(f"{self.tree.name_of(path)} is not used")
        return cases

    def inputs_in(self, folder: Path) -> Iterator[Path]:
        if len(folder.relative_to(self.root).parts) > MAX_FOLDER_DEPTH:
            raise ProblemError(f"data/ has folders nested more than {MAX_FOLDER_DEPTH} deep")
        entries = self.tree.entries(folder)
        # Links to folders can multiply a few files without end.
        self.seen += len(entries)
        if self.seen > 10 * MAX_TESTS:
            raise ProblemError(f"data/ has more than {10 * MAX_TESTS} files")
        for entry in sorted(entries, key=lambda path: path.name.removesuffix(".in")):
            name = self.tree.name_of(entry)
            if entry.is_dir():
                if entry.suffix != OWN_SUFFIX:
                    yield from self.inputs_in(entry)
                elif not self.has_input(entry.with_suffix(".in")):
                    raise ProblemError(
                        f"{name} has no {entry.stem}.in beside it; an empty one will do"
                    )
            elif entry.suffix == ".in":
                yield entry
            # Passing over any of these would quietly drop a test or its answer.
            elif entry.suffix.lower() in (".in", ".ans") and not entry.suffix.islower():
                raise ProblemError(f"{name} must end in {entry.suffix.lower()}")
            elif entry.suffix == ".ans" and not self.has_input(entry.with_suffix(".in")):
                raise ProblemError(f"{name} has no {entry.stem}.in beside it")
            elif entry.suffix == ".out" and not self.goes_with_a_test(entry):
                self.tree.doubt(f"{name} would not be used: it has no {entry.stem}.in beside it")
            elif not entry.suffix and not entry.exists():
                raise ProblemError(f"{name} is a broken link")

    def has_input(self, path: Path) -> bool:
        return os.path.lexists(path) or self.name_of(path) in self.planned.plan.tests

    def goes_with_a_test(self, output: Path) -> bool:
        """Whether an .out file belongs to a test, or to a sample that is only shown.

        An a.out is excused too, since a compiler leaves it anywhere.
        """
        shown = (output.with_suffix(suffix) for suffix in (".in.statement", ".interaction"))
        given = output.with_suffix(".in")
        return self.has_input(given) or any(map(os.path.lexists, shown)) or output.stem == "a"

    def name_of(self, given: Path) -> str:
        return self.tree.name_of(given).removeprefix("data/").removesuffix(".in")

    def generated(self, taken: Collection[str]) -> Iterator[tuple[str, Recipe]]:
        """The tests that cairn.yaml lists under `generate`, by name, each with its recipe."""
        listed = extras_of(self.tree).section("generate")
        if not listed.values:
            return
        generator = Tools(self.manifest).generator()
        for name in map(str, listed.values):
            if not GENERATED_NAME.fullmatch(name) or name in taken:
                raise ProblemError(f"{listed.place}: {name} must be a new name under secret/")
            yield name, Recipe(Invocation(generator.name, generator.program, listed.texts(name)))

    def case(self, given: Path, recipe: Recipe | None) -> Case:
        name = self.name_of(given)
        configs = [
            self.tree.read_config(given.with_suffix(".yaml"), known.TEST),
            *self.configs_of(given.parent),
        ]
        feedback, key = nearest(configs, ["full_feedback"])
        is_hidden = key in feedback.values and not feedback.flag(key)
        self.hides_tests |= is_hidden and not name.startswith("sample/")
        flags = (
            *self.manifest.config.texts("validator_flags"),
            *self.manifest.ini.texts("special_compare_args"),
            *self.words(*nearest(configs, CHECKER_KEYS)),
        )
        try:
            if not self.has_checker:
                TokenChecker.from_flags(flags)
        except ValueError as error:
            raise ProblemError(f"{name}: {error}") from None
        answer, is_sample = given.with_suffix(".ans"), name.startswith("sample/")
        is_planned = name in self.planned.plan.tests
        if not (self.tree.has(answer) or is_planned) and given.with_suffix(".out").exists():
            answer = given.with_suffix(".out")
            self.tree.change(".out files are taken for answers where there is no .ans file")
        has_answer, is_made = self.tree.has(answer), recipe and recipe.input_from
        return Case(
            name=name,
            is_sample=is_sample,
            input=new_file(self.tree.workspace) if is_made else self.input(given),
            recipe=recipe,
            files=data_files.beside(self.tree, given, self.is_binary),
            answer=self.file(answer, ends_line=False) if has_answer else None,
            answerer=None if has_answer else self.planned.answerer(name),
            checker_flags=flags,
            validator_flags=self.validator_flags(*nearest(configs, VALIDATOR_KEYS)),
            shown_input=self.shown(given, ".in.statement") if is_sample else None,
            shown_answer=self.shown(given, ".ans.statement", ".out") if is_sample else None,
        )

    def configs_of(self, folder: Path) -> list[Config]:
        """A folder's settings files, and then those of the folders above it."""
        folders = (each for each in (folder, *folder.parents) if each.is_relative_to(self.root))
        paths = (each / name for each in folders for name in self.group_files)
        return [self.tree.read_config(path, known.GROUP) for path in paths]

    def configs(self, cases: Iterable[Case]) -> list[Config]:
        """The settings files that apply to any of these tests."""
        folders = sorted({PurePosixPath(case.name).parent for case in cases})
        return list(dict.fromkeys(x for each in folders for x in self.configs_of(self.root / each)))

    def has_settings(self, folder: str) -> bool:
        return any(self.tree.has(self.root / folder / name) for name in self.group_files)

    def input(self, given: Path) -> Path:
        """A call's NAME.stdin goes into its test, after the call."""
        file, typed = self.file(given, ends_line=True), given.with_suffix(".stdin")
        if not (is_function(self.tree) and self.tree.has(typed)):
            return file
        both, text = new_file(self.tree.workspace), self.file(typed, ends_line=True).read_bytes()
        both.write_bytes(file.read_bytes() + STDIN_LINE + text)
        return both

    def file(self, path: Path, ends_line: bool) -> Path:
        return self.tree.test_file(path, ends_line=ends_line, is_binary=self.is_binary)

    def words(self, config: Config, key: str) -> tuple[str, ...]:
        return tuple(map(self.manifest.fill, config.texts(key)))

    def validator_flags(
        self, config: Config, key: str
    ) -> Sequence[str] | Mapping[str, Sequence[str]]:
        if not isinstance(config.values.get(key), dict):
            return self.words(config, key)
        by_name = config.section(key)
        if by_name.values.keys() == {"name", "flags"}:
            return {by_name.text("name"): self.words(by_name, "flags")}
        return {str(name): self.words(by_name, name) for name in by_name.values}

    def shown(self, given: Path, *suffixes: str) -> str | None:
        paths = (given.with_name(given.stem + suffix) for suffix in suffixes)
        return next((self.tree.read_optional(path) for path in paths if self.tree.has(path)), None)

    def interactions(self) -> list[str]:
        supplied = (path for path in self.tree.supplied if path.parent == self.root / "sample")
        paths = sorted({*self.tree.entries(self.root / "sample"), *supplied})
        return [self.tree.read_optional(path) for path in paths if path.suffix == ".interaction"]


def nearest(configs: Sequence[Config], keys: Sequence[str]) -> tuple[Config, str]:
    stating = ((config, key) for config in configs for key in keys if key in config.values)
    return next(stating, (configs[0], keys[0]))
