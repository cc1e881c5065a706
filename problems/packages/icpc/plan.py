"""generators/generators.yaml, in which BAPCtools lists tests and how each is made."""

import dataclasses
import difflib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import PurePosixPath
from typing import Any

from problems.definition import ProblemError
from problems.packages.config import Config
from problems.packages.keys import Keys, unknown
from problems.packages.limits import MAX_TESTS
from problems.packages.tree import Tree

NAME = "generators/generators.yaml"
TOP_FOLDERS = ("sample", "secret")
SETTINGS_FILES = ("test_group.yaml", "testdata.yaml")
# The files that a test may hold inline, by their extensions.
FILES = ("in", "ans", "out", "yaml", "interaction", "in.statement", "ans.statement")
INHERITED = ("solution", "random_salt", "retries")
# Early versions said `input` for either of generate and copy.
OF_TESTS = ("generate", "copy", "input", "count", *FILES)
ASIDES = ("match", "in.download", "ans.download", "hint", "desc")
TEST_KEYS = Keys(" ".join((*OF_TESTS, *INHERITED, "type")), " ".join((*ASIDES, "visualizer")))
FOLDER_KEYS = Keys(" ".join(("data include type", *SETTINGS_FILES, *INHERITED)), "visualizer")
TOP_KEYS = ("data", "generators", *SETTINGS_FILES, *INHERITED)
# The tests in these folders try the validators, not solutions.
OTHER_FOLDERS = """invalid_input invalid_inputs invalid_answer invalid_answers invalid_output
    invalid_outputs valid_output valid_outputs bad fuzz testing_tool_test"""
DATA_KEYS = Keys(" ".join(TOP_FOLDERS), OTHER_FOLDERS)
ALLOWED_NAME = re.compile(r"\w[\w.-]{0,200}")
COUNT_RANGE = re.compile(r"(-?\d{1,9})\.\.=(-?\d{1,9})")
WHOLE_NUMBER = re.compile(r"-?\d{1,9}", re.ASCII)


@dataclass(frozen=True)
class Planned:
    # Its path under data/, with no extension.
    name: str
    # Its entry in generators.yaml, with the keys that it inherits.
    rule: Config
    # Its number among those that one rule makes.
    count: int | None
    # Its name where it was first listed. It has another in each folder that includes it.
    origin: str


class Plan:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.config = tree.read_config(tree.root / NAME, keys=None)
        self.account_for_top()
        self.tests: dict[str, Planned] = {}
        # Inline settings, keyed by the path of the file under data/ that they stand for.
        self.settings: dict[str, object] = {}
        # What `include` may name: keys, and in early versions paths.
        self.known: dict[str, list[str]] = defaultdict(list)
        self.numbers = itertools.count(1)
        self.numbered_names: set[str] = set()
        self.number_width = len(str(numbered_tests_in(self.config.values)))
        tops = self.config.section("data").values
        self.add_settings("", self.config.values)
        for top in (each for each in TOP_FOLDERS if each in tops):
            self.add_folder(top, top, self.config.section("data").section(top), self.config)

    def account_for_top(self) -> None:
        """Notes doubts about top-level keys that look misplaced or misspelt.

        Other unknown keys are allowed, as a place for YAML's anchors.
        """
        for key in sorted(set(map(str, self.config.values)) - set(TOP_KEYS)):
            if key in TOP_FOLDERS:
                self.tree.doubt(f"{NAME}: {key} would not be used; move it under data")
            elif difflib.get_close_matches(key[:100], TOP_KEYS, cutoff=0.85):
                self.tree.doubt(unknown(NAME, key, list(TOP_KEYS)))
        data = self.config.section("data")
        self.tree.account_for(data.values, data.place, DATA_KEYS)
        if misnamed := self.tree.find(NAME.replace(".yaml", ".yml")):
            self.tree.doubt(f"{self.tree.name_of(misnamed)} would not be used; name it {NAME}")

    def add_settings(self, folder: str, values: dict[str, Any]) -> None:
        for name in (each for each in SETTINGS_FILES if values.get(each)):
            self.settings[f"{folder}/{name}".lstrip("/")] = values[name]

    def add_folder(self, name: str, key: str, own: Config, parent: Config) -> None:
        self.tree.account_for(own.values, own.place, FOLDER_KEYS)
        self.add_settings(name, own.values)
        included = [test for each in own.texts("include") for test in self.named(each, own)]
        self.remember(name, key)
        folder, children = inheriting(own, parent), list(children_of(own.values, own.place))
        is_numbered = isinstance(own.values.get("data"), list)
        folder_numbers = itertools.count(1)
        width = len(str(sum(not is_test(value) for _, value in children)))
        for child, value in children:
            place = f"{NAME}: {name}/{child}"
            if is_test(value):
                self.add_tests(name, child, inheriting(rule_of(value, place), folder), is_numbered)
            else:
                own_name = numbered(next(folder_numbers), width, child) if is_numbered else child
                if is_numbered:
                    self.numbered_names.add(f"{name}/{own_name}")
                self.add_folder(path_of(name, own_name), child, Config(value, place), folder)
        for test in included:
            copy = dataclasses.replace(test, name=f"{name}/{test.name.rpartition('/')[2]}")
            if self.tests.get(copy.name, copy).origin != test.origin:
                raise ProblemError(f"{own.place}: it includes two tests named {copy.name}")
            self.keep(copy)

    def add_tests(self, folder: str, key: str, rule: Config, is_numbered: bool) -> None:
        counts = counts_of(rule.values, rule.place)
        is_consecutive = counts and max(counts) - min(counts) == len(counts) - 1
        width = max(len(str(each)) for each in counts) if is_consecutive else 1
        each_count: Sequence[int | None] = counts or (None,)
        for count in each_count:
            own = numbered(next(self.numbers), self.number_width, key) if is_numbered else key
            name = path_of(folder, own if count is None else f"{own}-{count:0{width}}")
            if is_numbered or count is not None:
                self.numbered_names.add(name)
            self.remember(name, key)
            self.keep(Planned(name, rule, count, name))

    def is_numbered(self, test: Planned) -> bool:
        """Whether its path has a number that BAPCtools gave, and not only its author's."""
        paths = (PurePosixPath(test.origin), *PurePosixPath(test.name).parents)
        return not self.numbered_names.isdisjoint(map(str, paths))

    def keep(self, test: Planned) -> None:
        self.tests[test.name] = test
        if len(self.tests) > MAX_TESTS:
            raise ProblemError(f"{NAME} lists more than {MAX_TESTS} tests")

    def remember(self, name: str, key: str) -> None:
        for each in {name, key}:
            self.known[each].append(name)

    def named(self, wanted: str, folder: Config) -> list[Planned]:
        if len(found := self.known.get(wanted, [])) != 1:
            fault = "is the name of several" if found else "is no earlier test or folder"
            raise ProblemError(f"{folder.place}: include: {wanted} {fault}")
        return [test for name, test in self.tests.items() if f"{name}/".startswith(f"{found[0]}/")]


def is_test(value: object) -> bool:
    return not isinstance(value, dict) or not value.keys().isdisjoint((*OF_TESTS, *ASIDES))


def rule_of(value: object, place: str) -> Config:
    rule = Config(value if isinstance(value, dict) else {"input": value}, place)
    if command := rule.text("input"):
        is_copy = command.endswith(".in") and " " not in command
        rule.values |= {"copy": command.removesuffix(".in")} if is_copy else {"generate": command}
    return rule


def inheriting(own: Config, parent: Config) -> Config:
    given = {key: parent.values[key] for key in INHERITED if key in parent.values}
    return Config(given | own.values, own.place)


def children_of(folder: dict[str, Any], place: str) -> Iterator[tuple[str, object]]:
    """The named entries in a folder's `data`. A list keeps its order, and a map is sorted."""
    listed = folder.get("data") or []
    for entry in listed if isinstance(listed, list) else [listed]:
        if not isinstance(entry, dict):
            raise ProblemError(f"{place}: data must be a map, or a list of maps")
        named = (("" if key is None else str(key), value) for key, value in entry.items())
        yield from sorted(named, key=itemgetter(0))


def numbered_tests_in(folder: dict[str, Any]) -> int:
    total = 0
    for _, value in children_of(folder, NAME):
        if isinstance(value, dict) and not is_test(value):
            total += numbered_tests_in(value)
        elif isinstance(folder["data"], list):
            total += len(counts_of(value, NAME)) or 1
    return total


def counts_of(rule: object, place: str) -> list[int]:
    stated = rule.get("count") if isinstance(rule, dict) else None
    if stated is None:
        return []
    numbers: Sequence[int] = ()
    if isinstance(stated, list):
        is_whole = all(WHOLE_NUMBER.fullmatch(str(each)) for each in stated)
        numbers = [int(each) for each in stated if is_whole]
    elif ends := COUNT_RANGE.fullmatch(str(stated)):
        numbers = range(int(ends[1]), int(ends[2]) + 1)
    elif WHOLE_NUMBER.fullmatch(str(stated)):
        numbers = range(1, int(stated) + 1)
    if not 0 < len(numbers) <= MAX_TESTS:
        raise ProblemError(
            f"{place}: count must be a number, a list or a range such as 3..=7, for 1 to "
            f"{MAX_TESTS} tests"
        )
    return list(numbers)


def numbered(number: int, width: int, key: str) -> str:
    return f"{number:0{width}}-{key}".removesuffix("-" * (not key))


def path_of(folder: str, name: str) -> str:
    if not ALLOWED_NAME.fullmatch(name):
        raise ProblemError(f"{NAME}: {name[:60]!r}, in {folder}, cannot be the name of a file")
    return f"{folder}/{name}"
