"""The cases that init.yml lists, or that its patterns find among the files."""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from problems.definition import ProblemError
from problems.packages.config import Config, score_in
from problems.packages.dmoj import known
from problems.packages.limits import MAX_TESTS
from problems.packages.tree import Tree

NUMBERS = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$"
USUAL_PATTERNS = {"in": rf"^(?=.*?\.in|in){NUMBERS}", "out": rf"^(?=.*?\.out|out){NUMBERS}"}
MATCHING_S = 10
# A pattern can take for ever, and only a process can be stopped.
MATCHER = """import json, re, sys
pattern, names = json.load(sys.stdin)
matches = map(re.compile(pattern, re.IGNORECASE).match, names)
json.dump([[each.string, each.groupdict()] for each in matches if each], sys.stdout)
"""
# The number or word that a pattern finds for a batch or a case. Words sort before numbers.
Label = tuple[bool, int | str]


@dataclass(frozen=True)
class Entry:
    """A case, with the keys that it inherits."""

    config: Config
    points: float
    # The numbers that a script is told. Both count the pretests last, though those run first.
    position: int
    batch: int


@dataclass(frozen=True)
class Item:
    """A case by itself, or a batch."""

    entries: list[Entry]
    # The batches that it depends on, counted from 1 in the order in which they run.
    dependencies: tuple[str, ...]

    @property
    def is_batch(self) -> bool:
        return self.entries[0].batch > 0

    @property
    def points(self) -> float:
        return min(entry.points for entry in self.entries)


def items_of(tree: Tree, config: Config, file_names: list[str]) -> list[Item]:
    """The package's cases and batches, in the order in which they run."""
    refuse_computed(config)
    stated = config.values.get("test_cases")
    keys = known.CASE_OR_BATCH if isinstance(stated, list) else known.PATTERNS
    tree.account_for(stated, f"{config.place}: test_cases", keys)
    if not isinstance(stated, list):
        config = Config(config.values | {"test_cases": matched(config, file_names)}, config.place)
    lister = Lister()
    items = [lister.item(each) for each in children(config, "test_cases")]
    if not items:
        raise ProblemError("the package has no tests: test_cases lists none, and matches no file")
    pretests = children(config, "pretest_test_cases")
    return [lister.item(each, is_pretest=True) for each in pretests] + items


class Lister:
    def __init__(self) -> None:
        self.positions, self.batches = itertools.count(), itertools.count(1)

    def item(self, config: Config, is_pretest: bool = False) -> Item:
        if "batched" not in config.values:
            # In DMOJ a lone pretest is worth nothing, but a batch of pretests keeps its points.
            return Item([self.entry(config, 0, is_worthless=is_pretest)], ())
        batch, cases = next(self.batches), list(children(config, "batched"))
        if any("batched" in each.values for each in cases):
            raise ProblemError(f"{config.place}: a batch within a batch is not supported")
        if not cases:
            raise ProblemError(f"{config.place}: the batch has no cases")
        return Item([self.entry(each, batch) for each in cases], config.texts("dependencies"))

    def entry(self, config: Config, batch: int, is_worthless: bool = False) -> Entry:
        if (position := next(self.positions)) == MAX_TESTS:
            raise ProblemError(f"the package has more than {MAX_TESTS} tests")
        points = score_in(config.text("points") or "1", f"{config.place}: points")
        return Entry(config, 0 if is_worthless else points, position, batch)


def children(parent: Config, key: str) -> Iterator[Config]:
    """The entries under `key`, each with the keys that it inherits, unless it sets them to null."""
    inherited = {name: value for name, value in parent.values.items() if name != "batched"}
    for child, stated in zip(parent.sections(key), parent.values.get(key, []), strict=True):
        refuse_computed(child)
        yield Config(inherited | (stated or {}), child.place)


def refuse_computed(config: Config) -> None:
    for key in config.values:
        if str(key).endswith("+"):
            raise ProblemError(f"{config.place}: a key computed by Python ({key}) is not supported")


def matched(config: Config, file_names: list[str]) -> list[dict[str, object]]:
    stated = config.section("test_cases")
    found: dict[Label, dict[Label, dict[str, str]]] = {}
    batches = set()
    for key, usual in USUAL_PATTERNS.items():
        pattern = stated.text(f"{key}put_format") or usual
        for name, groups in matches(pattern, file_names, f"{stated.place}: {key}put_format"):
            case, batch = groups.get("case"), groups.get("batch")
            if case is None:
                raise ProblemError(f"{stated.place}: {key}put_format gives {name} no case number")
            if batch is not None:
                batches.add(label_of(batch))
            cases = found.setdefault(label_of(case if batch is None else batch), {})
            files = cases.setdefault(label_of(case), {})
            if files.setdefault(key, name) != name:
                raise ProblemError(f"{name} and {files[key]} have the same case number")
    every = [files for cases in found.values() for files in cases.values()]
    if any(len(files) == 2 for files in every):
        for [name] in (files.values() for files in every if len(files) == 1):
            raise ProblemError(f"{name} has no input or output file to go with it")
    worths = itertools.chain(stated.texts("case_points"), itertools.repeat(config.text("points")))
    listed: list[dict[str, object]] = []
    for label, cases in sorted(found.items()):
        ordered = [files for _, files in sorted(cases.items())]
        own = {"batched": ordered} if label in batches else ordered[0]
        listed.append({"points": next(worths), **own})
    return listed


def label_of(text: str) -> Label:
    return (True, int(text)) if text.isdecimal() else (False, text)


def matches(pattern: str, names: list[str], place: str) -> list[tuple[str, dict[str, str | None]]]:
    try:
        ran = subprocess.run(
            [sys.executable, "-I", "-S", "-c", MATCHER],
            input=json.dumps([pattern, names]),
            capture_output=True,
            text=True,
            timeout=MATCHING_S,
        )
    except subprocess.TimeoutExpired:
        raise ProblemError(f"{place} takes over {MATCHING_S} s to match the files") from None
    if ran.returncode:
        reason = ran.stderr.strip().rpartition(": ")[2]
        raise ProblemError(f"{place} is not a valid regular expression: {reason}")
    return [(name, groups) for name, groups in json.loads(ran.stdout)]
