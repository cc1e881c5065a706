"""Tests that come as text, and samples that were typed only to be shown."""

import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.text import clean_text
from problems.definition import Case, ProblemError
from problems.packages.banks.markup import heading
from problems.packages.limits import MAX_TESTS
from problems.packages.texts import fenced
from problems.packages.tree import Tree
from problems.testfiles import new_file

OUTPUT_LIMIT_MIB = 64
MAX_SAMPLE_BYTES = 1 << 16


def check_count(tests: int) -> None:
    if not tests:
        raise ProblemError("it has no tests")
    if tests > MAX_TESTS:
        raise ProblemError(f"it has more than {MAX_TESTS} tests")


def name_of(number: int, is_sample: bool = False) -> str:
    return f"{'sample' if is_sample else 'secret'}/{number:03}"


def case_of(tree: Tree, number: int, given: str, answer: str, is_sample: bool) -> Case:
    files = (new_file(tree.workspace, with_line_end(each).encode()) for each in (given, answer))
    return Case(name_of(number, is_sample), is_sample, next(files), next(files))


def with_line_end(text: str) -> str:
    text = clean_text(text)
    return text + "\n" * (text[-1:] not in ("", "\n"))


class Samples:
    """Samples that their own judge never runs, and that may therefore be wrong or abridged.

    One that repeats a test becomes a sample of the problem. Any other stays text in the statement.
    """

    def __init__(self, tests: Iterable[Case]) -> None:
        self.tests = {
            (words_in(each.input), words_in(each.answer)): each for each in tests if each.answer
        }
        self.cases: list[Case] = []

    def text_for(self, number: int, given: str, answer: str, language: str) -> str:
        test = self.tests.get((tuple(given.split()), tuple(answer.split())))
        if test is None:
            title = f"{heading('sample', language)} {number}"
            parts = {"input": given, "output": answer}.items()
            return "\n".join(
                f"**{title}: {heading(part, language)}**\n\n{fenced(clean_text(text))}"
                for part, text in parts
                if text.strip()
            )
        if all(each.input != test.input for each in self.cases):
            name = name_of(len(self.cases) + 1, is_sample=True)
            self.cases.append(
                dataclasses.replace(test, name=name, is_sample=True, group="", points=None)
            )
        return "{{nextsample}}\n"


def words_in(path: Path) -> Sequence[str] | None:
    if path.stat().st_size > MAX_SAMPLE_BYTES:
        return None
    return tuple(path.read_text("utf-8", "replace").split())
