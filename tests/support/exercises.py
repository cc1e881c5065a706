"""Small problems that ask for a function or a class, built from files as an author has them."""

import tempfile
from pathlib import Path

from grader.grade import grade
from grader.tasks import Program
from problems.build import builder
from problems.packages.finder import Found
from tests.support.factories import write_files

TOTAL = "def total(numbers: list[int]) -> int:\n    return sum(numbers)\n"
TOTAL_TESTS = """import unittest
from sums import total

class TotalTest(unittest.TestCase):
    def test_two_numbers(self):
        self.assertEqual(total([1, 2]), 3)

    def test_negative(self):
        self.assertEqual(total([-4]), -4)

    def test_secret(self):
        '''Large numbers'''
        self.assertEqual(total([31337, 1]), 31338)
"""


def write_exercise(folder, reference, calls=(), settings="", kind="function", more=(), **files):
    """A call may be paired with its answer. The file `tests__a_py` is tests/a.py.

    `more` has further files, by their real names.
    """
    texts = {
        "problem.yaml": "name: Exercise\nlimits: {time_limit: 1, memory: 256}\n",
        "statement/problem.en.md": "Write it.",
        "cairn.yaml": f"kind: {kind}\n{settings}",
        "submissions/accepted/reference.py": reference,
    }
    for number, each in enumerate(calls):
        for suffix, text in zip(
            ("in", "ans"), [each] if isinstance(each, str) else each, strict=False
        ):
            texts[f"data/secret/{number:02}.{suffix}"] = f"{text}\n"
    for name, text in files.items():
        texts[".".join(name.replace("__", "/").rsplit("_", 1))] = text
    return write_files(folder, texts | dict(more))


class Exercise:
    def __init__(self, slot, workspace, *parts, **files):
        self.slot, self.workspace = slot, workspace
        root = write_exercise(Path(tempfile.mkdtemp(dir=workspace)), *parts, **files)
        self.definition = Found("exercise", "exercise", root, root).read(workspace)

    @property
    def built(self):
        self.definition = builder.complete(self.definition, self.slot, self.workspace)
        return self.definition

    def grade(self, source, language="python"):
        return grade(self.slot, builder.task_of(self.built), Program(language, source))

    def verdicts(self, source):
        return " ".join(each.verdict for each in self.grade(source).tests)
