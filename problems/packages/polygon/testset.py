"""The tests of a Polygon package, and their groups."""

import dataclasses
import functools
import re
import shlex
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from grader.tasks import SAMPLES, Group, Program, Rule
from problems.definition import STDOUT, Case, Invocation, ProblemError, Recipe
from problems.packages.config import positive_number, score_in
from problems.packages.limits import MAX_TESTS
from problems.packages.polygon.checkers import Checking
from problems.packages.polygon.descriptor import NAME, Descriptor, name_of
from problems.testfiles import new_file

PLACEHOLDER = re.compile(r"%(0\d)?d")
# The group of scored tests that the package puts in none.
OTHERS = "tests"
# A first, quick judging during a round. The final one is by the testset "tests".
PRETESTS = "pretests"
FILE_NAME = re.compile(r"\w[\w.-]{0,99}")


class Testset:
    def __init__(self, descriptor: Descriptor) -> None:
        self.descriptor = descriptor
        self.tree = descriptor.tree
        sets = descriptor.xml.findall("judging/testset")
        ranks = {"tests": 0, PRETESTS: 2}
        self.xml, *self.others = sorted(sets, key=lambda each: ranks.get(each.get("name", ""), 1))
        for other in filter(has_tests, self.others):
            if (name := other.get("name")) == PRETESTS:
                self.tree.omit(f"the testset {name} is not used")
            else:
                self.tree.doubt(
                    f"{NAME}: the testset {name} would not be used; move its tests to the testset "
                    f"{self.xml.get('name')}, or remove it"
                )
        self.tests = self.xml.findall("tests/test")
        if self.xml.findtext("test-count", "0").strip() != "0":
            count = int(self.number("test-count", MAX_TESTS))
            self.tests = self.tests or [Element("test")] * count
            if count != len(self.tests):
                raise ProblemError(f"{NAME} counts {count} tests, but lists {len(self.tests)}")
        if not 0 < len(self.tests) <= MAX_TESTS:
            raise ProblemError(f"{NAME} must list 1 to {MAX_TESTS} tests")
        self.generator = functools.cache(self.read_generator)

    def number(self, tag: str, most: float) -> float:
        return positive_number(self.xml.findtext(tag, "").strip(), most, f"{NAME}: {tag}")

    def hides_tests(self) -> bool:
        policies = {each.get("feedback-policy") for each in self.xml.findall("groups/group")}
        return not policies.isdisjoint(("none", "points"))

    def files(self) -> str:
        """A path pattern for everything in the folder of the testset's inputs."""
        return str(PurePosixPath(self.path_of("input", "tests/%02d", 1)).with_name("*"))

    def files_of_others(self) -> Iterator[str]:
        for other in self.others:
            for kind in ("input", "answer"):
                pattern = other.findtext(f"{kind}-path-pattern", "").strip().replace("\\", "/")
                yield PLACEHOLDER.sub("[0-9]*", pattern)

    def path_of(self, kind: str, usual: str, number: int) -> str:
        pattern = self.xml.findtext(f"{kind}-path-pattern", "").strip() or usual
        if not PLACEHOLDER.search(pattern):
            raise ProblemError(f"{NAME}: {kind}-path-pattern has no place for a test's number")
        return PLACEHOLDER.sub(lambda found: found[0] % number, pattern).replace("\\", "/")

    def case(self, number: int, test: Element, checking: Checking, has_main: bool) -> Case:
        wanted = self.path_of("input", "tests/%02d", number)
        given = self.tree.require_inside(wanted)
        answer = self.tree.require_inside(self.path_of("answer", "tests/%02d.a", number))
        recipe = None if given else self.recipe(test, wanted)
        # A generator may make another input here than where the package's answer was made.
        if recipe and answer and has_main:
            answer = None
        elif recipe and answer:
            self.tree.assume("the package's answers fit the inputs that its generators make here")
        is_sample, group = test.get("sample") == "true", test.get("group", "")
        points = test.get("points")
        flags = ("--testset", self.xml.get("name", "tests"), *("--group", group) * bool(group))
        return Case(
            name=f"{'sample' if is_sample else 'secret'}/{number:0{len(str(len(self.tests)))}}",
            is_sample=is_sample,
            input=self.tree.test_file(given, ends_line=True)
            if given
            else new_file(self.tree.workspace),
            answer=self.tree.test_file(answer, ends_line=False) if answer else None,
            checker_flags=flags if checking.asks_for_group else checking.flags,
            validator_flags=flags,
            group=group,
            points=score_in(points, f"{NAME}: the points of test {number}") if points else None,
            recipe=recipe,
        )

    def recipe(self, test: Element, wanted: str) -> Recipe:
        command = test.get("cmd", "")
        try:
            words = shlex.split(command)
        except ValueError:
            words = command.split()
        if not words:
            raise ProblemError(f"{wanted} is missing, and no generator makes it")
        self.tree.change("inputs that the package leaves out were made by its generators")
        invocation = Invocation(words[0], self.generator(words[0]), tuple(words[1:]))
        if (file := test.get("from-file")) is None:
            return Recipe(invocation, (STDOUT,))
        if not FILE_NAME.fullmatch(file):
            raise ProblemError(f"{NAME}: from-file must be a file's name, not {file[:60]!r}")
        # Polygon's own scripts also look for the name with leading zeros.
        return Recipe(invocation, (file, f"0{file}", f"00{file}"))

    def read_generator(self, name: str) -> Program:
        for each in self.descriptor.xml.findall("files/executables/executable"):
            if PurePosixPath(name_of(each)).stem == name.removesuffix(".exe"):
                return self.descriptor.essential(each, "generator")
        raise ProblemError(f"the generator {name} is not in the package")

    def scheme(self, checking: Checking, has_main: bool) -> tuple[list[Case], list[Group]]:
        cases = [self.case(*each, checking, has_main) for each in enumerate(self.tests, start=1)]
        may_award = checking.may_award
        samples = [ungrouped(case) for case in cases if case.is_sample]
        if any(case.is_sample for case in cases[len(samples) :]):
            self.tree.change("the samples were moved before the other tests")
        listed = {each.get("name", ""): each for each in self.xml.findall("groups/group")}
        members: dict[str, list[Case]] = {}
        for case in cases:
            members.setdefault(case.group or OTHERS, []).append(case)
        groups = [group_of(name, listed.get(name), own, may_award) for name, own in members.items()]
        if not any(group.points for group in groups):
            return [*samples, *(ungrouped(case) for case in cases if not case.is_sample)], []
        of_samples = {
            group.name
            for group in groups
            if not group.points and list(map(ungrouped, members[group.name])) == samples
        }
        kept = {group.name: group for group in groups if group.name not in of_samples}
        placed = ((kept.get(case.group or OTHERS), case) for case in cases)
        scored = [scored_in(group, case) for group, case in placed if group]
        if any(case.is_sample for name in kept for case in members[name]):
            self.tree.change("samples that count for a group are also among its tests")
        for name, group in kept.items():
            if unknown := set(group.requires) - {*listed, *members}:
                raise ProblemError(f"{NAME}: there is no group {min(unknown)} to depend on")
            needs = (SAMPLES if each in of_samples else each for each in group.requires)
            requires = tuple(dict.fromkeys(each for each in needs if each in (SAMPLES, *kept)))
            kept[name] = dataclasses.replace(group, requires=requires)
        return [*samples, *scored], list(kept.values())


def has_tests(testset: Element) -> bool:
    return bool(testset.findall("tests/test")) or testset.findtext("test-count", "0").strip() != "0"


def ungrouped(case: Case) -> Case:
    return dataclasses.replace(case, group="", points=None)


def scored_in(group: Group, case: Case) -> Case:
    return dataclasses.replace(
        case,
        name=case.name.replace("sample/", "secret/"),
        is_sample=False,
        group=group.name,
        points=(case.points or 0) if group.rule is Rule.SUM else None,
    )


def group_of(name: str, listed: Element | None, cases: list[Case], may_award: bool) -> Group:
    listed = Element("group") if listed is None else listed
    points = sum(case.points or 0 for case in cases)
    requires = tuple(each.get("group", "") for each in listed.findall("dependencies/dependency"))
    if listed.get("points-policy") != "complete-group":
        return Group(name, points, Rule.SUM, requires, goes_on=True)
    stated = score_in(listed.get("points") or "0", f"{NAME}: the points of group {name}")
    return Group(
        name, stated or points, Rule.MIN if may_award and (stated or points) else Rule.ALL, requires
    )
