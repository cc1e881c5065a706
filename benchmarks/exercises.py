"""What a call and a test file cost. benchmarks/grading.py prints these with its own figures."""

import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.report import Figure
from grader.checking.values import ValueChecker
from grader.grade import grade
from grader.kinds import FUNCTION
from grader.kinds.test_files import PASSES
from grader.slot import Slot
from grader.tasks import Limits, Program, Setup, Suite, Task, Test
from grader.verdicts import Verdict

ROUNDS, FILE_TESTS = 15, 20
LIMITS = Limits(10_000, 256)
TOTAL = "def total(numbers):\n    return sum(numbers)\n"
TEST_FILE = (
    "import unittest\nfrom solution import total\nclass Sums(unittest.TestCase):\n"
    + "".join(
        f"    def test_{n}(self):\n        self.assertEqual(total([1, 2, {n}]), {3 + n})\n"
        for n in range(FILE_TESTS)
    )
)


def grading_s(slot: Slot, tests: list[Test]) -> float:
    started = time.perf_counter()
    task = Task(tuple(tests), LIMITS, setup=Setup("solution"))
    result = grade(slot, task, Program("python", TOTAL))
    assert result.verdict is Verdict.AC and len(result.tests) == len(tests), result
    return time.perf_counter() - started


def files_for(folder: Path, name: str, given: str, answer: str) -> tuple[str, Path, Path]:
    (folder / f"{name}.in").write_text(given)
    (folder / f"{name}.ans").write_text(answer)
    return name, folder / f"{name}.in", folder / f"{name}.ans"


def in_turns(name: str, at_most: float, *sides: Callable[[], float]) -> Figure:
    _, *rounds = ([side() for side in sides] for _ in range(1 + ROUNDS))
    ours_ms, theirs_ms = (median(column) * 1000 for column in zip(*rounds, strict=True))
    ratio = median(ours / theirs for ours, theirs in rounds)
    return Figure(name, ratio, at_most, f"{ours_ms:.2f} ms against {theirs_ms:.2f} ms")


def figures(
    slot: Slot, folder: Path, python: Path, program_test_s: Callable[[], float]
) -> Iterator[Figure]:
    calls = [
        Test(
            *files_for(folder, f"call-{n}", f"total([1, 2, {n}])\n", f"{3 + n}\n"),
            ValueChecker(),
            kind_key=FUNCTION.key,
        )
        for n in range(101)
    ]

    def call_s() -> float:
        return (grading_s(slot, calls) - grading_s(slot, calls[:1])) / (len(calls) - 1)

    yield in_turns("one more call, of a small program's test", 1.3, call_s, program_test_s)

    files = [files_for(folder, f"file-{n}", "", PASSES) for n in range(FILE_TESTS)]
    ids = {given: f"test_it.py::Sums::test_{n}" for n, (_, given, _) in enumerate(files)}
    suite = Suite("solution", (("test_it.py", TEST_FILE),), ids)
    tests = [Test(*each, kind_key=FUNCTION.key, suite=suite) for each in files]
    (folder / "solution.py").write_text(TOTAL)
    (folder / "test_it.py").write_text(TEST_FILE)

    def by_hand_s() -> float:
        started = time.perf_counter()
        command = [str(python), "-m", "unittest", "test_it"]
        subprocess.run(command, cwd=folder, env={}, check=True, capture_output=True)
        return time.perf_counter() - started

    name = f"a unittest file of {FILE_TESTS} tests, of by hand"
    yield in_turns(name, 1, lambda: grading_s(slot, tests), by_hand_s)
