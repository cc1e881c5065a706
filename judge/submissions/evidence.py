"""All that there is to show of one run of a solution, and the form in which it is stored."""

import dataclasses
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, Self

from grader.checking.comparisons import LineSetChecker, TokenSetChecker
from grader.checking.written import first_wrong_part
from grader.feedback import function_mistakes, mistakes, tracebacks
from grader.feedback.contrast import Excerpt, contrast, start_of
from grader.feedback.tracebacks import Frame, Traceback
from grader.kinds import KINDS
from grader.kinds.styles import Style
from grader.languages.catalog import CPP, LANGUAGES, C
from grader.results import TestResult, Turn
from grader.tasks import CustomChecker, Program, Test
from grader.verdicts import Cause, Verdict
from judge.submissions.setting import PythonSetting
from problems.exercises.file_tests import without_id
from problems.storage import store

SHOWN_FILES = 4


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
    # Digests in the file store by part, such as "input", where an excerpt is not all that is kept.
    downloads: dict[str, str] = field(default_factory=dict)
    style: Style = Style.PROGRAM
    # The written file that `expected` and `output` are from. Empty for what was printed.
    part: str = ""
    # The start of each of the test's own data files, by name.
    files: dict[str, Excerpt] = field(default_factory=dict)
    conversation: tuple[Turn, ...] = ()

    def without_secret(self) -> Self:
        """A copy without what only an interactor knows."""
        return dataclasses.replace(self, input=Excerpt(), checker_message="")

    @property
    def titles(self) -> dict[str, str]:
        expected = "One right answer" if self.has_other_answers else "Expected"
        if self.part:
            return {"answer": f"{expected} {self.part}", "output": f"Your {self.part}"}
        return {"answer": expected, "output": self.style.output_title}

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            key: stored[key] and Excerpt(**stored[key]) for key in ("input", "expected", "output")
        }
        if traceback := stored["traceback"]:
            frames = tuple(Frame(**each) for each in traceback["frames"])
            parts["traceback"] = Traceback(**traceback | {"frames": frames})
        parts["style"] = Style(stored.get("style", Style.PROGRAM))
        parts["files"] = {name: Excerpt(**x) for name, x in stored.get("files", {}).items()}
        parts["conversation"] = tuple(Turn(**each) for each in stored.get("conversation", ()))
        return cls(**stored | parts)

    def dump(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def gather(
    setting: PythonSetting, program: Program, test: Test, result: TestResult, output: BinaryIO
) -> Evidence:
    style = Style.of(test, setting.judges_printed, setting.is_dialogue)
    checker = test.checker
    is_interactive = not KINDS[test.kind_key].compares_output
    part = None
    with test.answer.open("rb") as answer:
        if (
            result.verdict is Verdict.WA
            and test.must_write
            and not isinstance(checker, CustomChecker)
        ):
            part = first_wrong_part(checker, output, answer, test.must_write)
        if part:
            texts = io.BytesIO(part.output or b""), io.BytesIO(part.answer)
            actual, expected = contrast(*texts, checker)
        elif result.verdict is Verdict.WA and style is not Style.FILE:
            actual, expected = contrast(output, answer, checker)
        else:
            actual, expected = start_of(output), start_of(answer)
    stderr, traceback, advice = result.stderr.replace("\0", "␀"), None, ""
    if LANGUAGES[program.language].is_python:
        if result.ending.raised:
            stderr, traceback = tracebacks.split(stderr, program.source)
        elif is_interactive:
            # It only crashed because the other side had hung up.
            stderr = tracebacks.split(stderr, program.source)[0]
        message = traceback.message if traceback else ""
        seen = mistakes.Seen(actual, None if is_interactive else expected, message)
        failure = program.source, result.verdict, result.ending
        if style.is_program:
            advice = mistakes.advice_for(*failure, seen, setting)
        else:
            shown = actual.text, result.stderr, style is Style.PRINTED
            advice = function_mistakes.advice_for(*failure, *shown)
            advice = advice or mistakes.for_any_code(program.source, result.ending, setting)
    elif result.ending.cause is Cause.UNFLUSHED:
        advice = mistakes.FLUSH_IN_C * (program.language in (C.key, CPP.key))
    elif result.verdict is Verdict.OLE:
        advice = mistakes.ENDLESS_OUTPUT
    elif (
        result.verdict is Verdict.WA
        and not is_interactive
        and mistakes.is_missing(actual, expected)
    ):
        advice = mistakes.NO_OUTPUT
    if result.verdict is Verdict.WA and not is_interactive:
        advice = mistakes.for_lookalikes(actual, expected) or advice
    if part and part.name and advice in (mistakes.NO_OUTPUT, mistakes.EXTRA_WORDS):
        advice = ""
    if part and part.output is None:
        advice = mistakes.NOT_WRITTEN.format(part.name)
    given = start_of_file(test.input)
    if style is Style.FILE:
        given = dataclasses.replace(given, after=without_id(given.after))
    return Evidence(
        style=style,
        input=given,
        expected=None if is_interactive or style is Style.FILE else expected,
        output=None if is_interactive else actual,
        has_other_answers=isinstance(checker, CustomChecker | LineSetChecker | TokenSetChecker),
        stderr=stderr,
        traceback=traceback,
        checker_message=result.checker_message,
        advice=advice,
        part=part.name if part else "",
        files={name: start_of_data(path) for name, path in test.files[:SHOWN_FILES]},
        conversation=result.conversation,
    )


def with_downloads(evidence: Evidence, new_test: Test) -> Evidence:
    """Stores those of a generated test's files whose excerpts are cut short."""
    downloads = {}
    if evidence.input.is_cut:
        downloads["input"] = store.put(new_test.input)
    if evidence.expected and evidence.expected.is_cut:
        downloads["answer"] = store.put(new_test.answer)
    return dataclasses.replace(evidence, downloads=downloads)


def start_of_file(path: Path) -> Excerpt:
    with path.open("rb") as file:
        return start_of(file)


def start_of_data(path: Path) -> Excerpt:
    """Nothing is shown of a data file that is not text."""
    start = start_of_file(path)
    return Excerpt(is_cut_after=True) if "␀" in start.text else start
