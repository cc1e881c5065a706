"""All that there is to show of one run of a solution, and the form in which it is stored."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, Self

from grader.checking.comparisons import LineSetChecker, TokenSetChecker
from grader.feedback import function_mistakes, mistakes, tracebacks
from grader.feedback.contrast import Excerpt, contrast, start_of
from grader.feedback.prompts import prompts_in
from grader.feedback.tracebacks import Frame, Traceback
from grader.kinds import KINDS
from grader.kinds.styles import Style
from grader.languages.catalog import LANGUAGES
from grader.results import TestResult
from grader.tasks import CustomChecker, Program, Test
from grader.verdicts import Verdict
from problems.definition import ACCEPTED, Role
from problems.exercises.file_tests import without_id
from problems.models import Revision
from problems.storage import store

KEPT_OUTPUT_BYTES = 4 << 20


@dataclass(frozen=True)
class Evidence:
    input: Excerpt
    # None where there is none to compare with.
    expected: Excerpt | None
    output: Excerpt | None
    has_other_answers: bool
    stderr: str
    traceback: Traceback | None
    checker_message: str
    advice: str
    # Digests in the file store, for "input", "answer" or "output" if its excerpt is not all of it.
    downloads: dict[str, str] = field(default_factory=dict)
    style: Style = Style.PROGRAM

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            key: stored[key] and Excerpt(**stored[key]) for key in ("input", "expected", "output")
        }
        if traceback := stored["traceback"]:
            frames = tuple(Frame(**each) for each in traceback["frames"])
            parts["traceback"] = Traceback(**traceback | {"frames": frames})
        parts["style"] = Style(stored.get("style", Style.PROGRAM))
        return cls(**stored | parts)

    def dump(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


@dataclass(frozen=True)
class PythonSetting:
    """A revision's `mistakes.Setting`. Little advice needs it, so it is read only when asked."""

    revision: Revision

    @property
    def judges_printed(self) -> bool:
        return self.revision.judges_printed

    @cached_property
    def files(self) -> list[str]:
        tools = self.revision.tools.filter(role__in=(Role.INCLUDED, Role.LINK))
        return [
            name
            for name, role, language in tools.values_list("name", "role", "language")
            if role == Role.LINK or LANGUAGES[language].is_python
        ]

    @cached_property
    def has_prompts(self) -> bool:
        right = self.revision.solvers.filter(label=ACCEPTED).values_list("language", "source")
        return any(LANGUAGES[key].is_python and prompts_in(source) for key, source in right)


def gather(
    setting: mistakes.Setting, program: Program, test: Test, result: TestResult, output: BinaryIO
) -> Evidence:
    style = Style.of(test, setting.judges_printed)
    checker = test.checker
    is_dialogue = not KINDS[test.kind_key].compares_output
    with test.answer.open("rb") as answer:
        if result.verdict is Verdict.WA and style is not Style.FILE:
            actual, expected = contrast(output, answer, checker)
        else:
            actual, expected = start_of(output), start_of(answer)
    stderr, traceback, advice = result.stderr.replace("\0", "␀"), None, ""
    if LANGUAGES[program.language].is_python:
        if result.ending.raised:
            stderr, traceback = tracebacks.split(stderr, program.source)
        elif is_dialogue:
            # It only crashed because the other side had hung up.
            stderr = tracebacks.split(stderr, program.source)[0]
        message = traceback.message if traceback else ""
        seen = mistakes.Seen(actual, None if is_dialogue else expected, message)
        failure = program.source, result.verdict, result.ending
        if style is Style.PROGRAM:
            advice = mistakes.advice_for(*failure, seen, setting)
        else:
            shown = actual.text, result.stderr, style is Style.PRINTED
            advice = function_mistakes.advice_for(*failure, *shown)
            advice = advice or mistakes.for_any_code(result.ending, setting)
    elif result.verdict is Verdict.OLE:
        advice = mistakes.ENDLESS_OUTPUT
    elif result.verdict is Verdict.WA and not is_dialogue and mistakes.is_missing(actual, expected):
        advice = mistakes.NO_OUTPUT
    if result.verdict is Verdict.WA and not is_dialogue:
        advice = mistakes.for_lookalikes(actual, expected) or advice
    given = start_of_file(test.input)
    if style is Style.FILE:
        given = dataclasses.replace(given, after=without_id(given.after))
    return Evidence(
        style=style,
        input=given,
        expected=None if is_dialogue or style is Style.FILE else expected,
        output=None if is_dialogue else actual,
        has_other_answers=isinstance(checker, CustomChecker | LineSetChecker | TokenSetChecker),
        stderr=stderr,
        traceback=traceback,
        checker_message=result.checker_message,
        advice=advice,
    )


def with_downloads(evidence: Evidence, output: BinaryIO, new_test: Test | None = None) -> Evidence:
    """Stores the texts whose excerpts are cut short, and adds their digests to the evidence.

    Give `new_test` if the test's own files are not in the store.
    """
    downloads = {}
    if evidence.output and evidence.output.is_cut:
        output.seek(0)
        downloads["output"] = store.put_bytes(output.read(KEPT_OUTPUT_BYTES))
    if new_test and evidence.input.is_cut:
        downloads["input"] = store.put(new_test.input)
    if new_test and evidence.expected and evidence.expected.is_cut:
        downloads["answer"] = store.put(new_test.answer)
    return dataclasses.replace(evidence, downloads=downloads)


def start_of_file(path: Path) -> Excerpt:
    with path.open("rb") as file:
        return start_of(file)
