"""A Hydro problem's tests, with their subtasks, scores and limits."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.tasks import Group, Rule
from problems.definition import Case, ProblemError
from problems.packages.banks import cases
from problems.packages.config import Config, positive_number, score_in
from problems.packages.hydro.detection import detect
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S
from problems.packages.polygon.checkers import Checking
from problems.packages.tree import Tree
from problems.testfiles import new_file

DATA = "testdata"
FULL_SCORE = 100
USUAL = {"time": "1s", "memory": "256m"}
MILLISECONDS = {"": 1, "s": 1000, "ms": 1, "m": 1, "us": 0.001}
MEBIBYTES = {"": 1, "k": 1 / 1024, "kb": 1 / 1024, "m": 1, "mb": 1, "g": 1024, "gb": 1024}


class Testset:
    def __init__(self, tree: Tree, config: Config, checking: Checking) -> None:
        self.tree, self.config, self.checking = tree, config, checking
        self.cases: list[Case] = []
        self.groups: list[Group] = []
        self.times: set[int] = set()
        self.memories: set[int] = set()
        subtasks = subtasks_of(tree, config)
        cases.check_count(sum(len(each.sections("cases")) for each in subtasks))
        ids = [each.text("id") or str(number) for number, each in enumerate(subtasks, start=1)]
        if len(set(ids)) < len(ids):
            raise ProblemError(f"{config.place}: two subtasks have the same id")
        for name, subtask, score in zip(ids, subtasks, shares(FULL_SCORE, subtasks), strict=True):
            if unknown := set(subtask.texts("if")) - set(ids):
                raise ProblemError(
                    f"{subtask.place} depends on {min(unknown)}, which is no subtask"
                )
            self.add(f"subtask {name}", subtask, score)

    def add(self, name: str, subtask: Config, score: float) -> None:
        if not (members := subtask.sections("cases")):
            raise ProblemError(f"{subtask.place} has no cases")
        kind = subtask.choice("type", ("min", "sum", "max"), "min")
        if kind == "max" and len(members) > 1:
            raise ProblemError(f"{subtask.place}: scoring by the best case (max) is not supported")
        requires = tuple(f"subtask {each}" for each in subtask.texts("if"))
        points: list[float | None] = [None] * len(members)
        if kind == "sum":
            points = [*(worths := shares(score, members))]
            self.groups.append(Group(name, sum(worths), Rule.SUM, requires, goes_on=True))
        else:
            least = min(score, *(score_of(each) or score for each in members))
            rule = Rule.MIN if self.checking.may_award else Rule.ALL
            self.groups.append(Group(name, least, rule, requires))
        for member, worth in zip(members, points, strict=True):
            holders = (member, subtask, self.config)
            self.times.add(self.limit("time", holders, MILLISECONDS, MAX_TIME_LIMIT_S * 1000))
            self.memories.add(self.limit("memory", holders, MEBIBYTES, MAX_MEMORY_MIB))
            case = Case(
                cases.name_of(len(self.cases) + 1),
                is_sample=False,
                input=self.file(member, "input"),
                answer=self.file(member, "output"),
                checker_flags=self.checking.flags,
                group=name,
                points=worth,
            )
            self.cases.append(case)

    def file(self, case: Config, key: str) -> Path:
        if (name := case.text(key)) in ("", "/dev/null"):
            return new_file(self.tree.workspace)
        if (path := self.tree.require_inside(f"{DATA}/{name}")) is None:
            raise ProblemError(f"{case.place} names {name[:100]}, which is not in {DATA}")
        return self.tree.test_file(path, ends_line=key == "input")

    def limit(
        self, key: str, holders: tuple[Config, ...], units: Mapping[str, float], most: float
    ) -> int:
        if (holder := next((each for each in holders if each.text(key)), None)) is None:
            self.tree.assume(f"the {key} limit is Hydro's usual {USUAL[key]}, as none is stated")
            holder = Config(USUAL, "")
        text, place = holder.text(key), f"{holder.place}: {key}"
        found = re.fullmatch(r"([\d.]+) ?([a-z]*)", text.lower())
        if not found or found[2] not in units:
            raise ProblemError(f"{place} must be such as {USUAL[key]}, not {text[:40]!r}")
        # To Hydro, a time with no unit is in milliseconds only if it is whole.
        unit = units["s" if key == "time" and not found[2] and "." in text else found[2]]
        return math.ceil(round(positive_number(found[1], most / unit, place) * unit, 6))

    def limits(self) -> tuple[int, int]:
        """The time limit in milliseconds, and the memory limit in MiB."""
        for key, values, unit in (("time", self.times, "ms"), ("memory", self.memories, "MiB")):
            if len(values) > 1:
                self.tree.doubt(
                    f"its tests have {key} limits from {min(values)} to {max(values)} {unit}, and "
                    "Cairn would give all the largest; state one limit, if that will not do"
                )
        return max(self.times), max(self.memories)


def subtasks_of(tree: Tree, config: Config) -> list[Config]:
    if config.sections("cases"):
        return [Config({"type": "sum", "cases": config.values["cases"]}, config.place)]
    stated = config.sections("subtasks")
    if not any(each.sections("cases") for each in stated):
        stated = detected(tree, stated, config.place)
    if all(each.text("id").isdecimal() for each in stated):
        stated.sort(key=lambda each: float(each.text("id")))
    return stated


def detected(tree: Tree, stated: list[Config], place: str) -> list[Config]:
    """The subtasks that the files' names give. One that is stated with no cases gets its own."""
    subtasks: dict[str, dict[str, Any]] = {
        each.text("id") or str(number): each.values | {"cases": []}
        for number, each in enumerate(stated, start=1)
    }
    for test in detect([each.name for each in tree.entries(tree.root / DATA)]):
        name, kind = ("1", "sum") if test.subtask is None else (str(test.subtask), "min")
        subtask = subtasks.setdefault(name, {"type": kind, "cases": []})
        subtask["cases"].append({"input": test.input, "output": test.output})
    return [Config(each | {"id": x}, f"{place}: subtask {x}") for x, each in subtasks.items()]


def score_of(holder: Config) -> float:
    return score_in(holder.text("score") or "0", f"{holder.place}: score")


def shares(total: float, holders: list[Config]) -> list[float]:
    """Each one's score. Those with none share the rest in whole points, and the last get more."""
    stated = [score_of(each) for each in holders]
    count = stated.count(0)
    base, extra = divmod(max(total - sum(stated), 0), count or 1)
    rest = (base + (number >= count - extra) for number in range(count))
    return [score or next(rest) for score in stated]
