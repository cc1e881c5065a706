"""The tests that everyone may see."""

from dataclasses import dataclass

from grader.kinds.styles import Style
from grader.kinds.test_files import ID_LINE
from problems.exercises.file_tests import without_id
from problems.models import Revision, TestCase
from problems.storage import store

SHOWN_BYTES = 16 << 10


@dataclass(frozen=True)
class Sample:
    number: int
    input: str
    answer: str
    # Whether one of its stored files is damaged. The input and answer are then empty.
    is_damaged: bool = False
    style: Style = Style.PROGRAM


def samples_of(revision: Revision, max_bytes: int = SHOWN_BYTES) -> list[Sample]:
    tests = revision.tests.filter(is_sample=True).exclude(answer_digest="")
    return [
        as_sample(revision, test, max_bytes)
        for test in tests
        if len(test.shown) == 2 or revision.kind.reads_input
    ]


def as_sample(revision: Revision, test: TestCase, max_bytes: int) -> Sample:
    assert test.is_sample
    try:
        given, answer = (
            test.shown[part] if part in test.shown else store.text_of(digest, max_bytes)
            for part, digest in (("input", test.input_digest), ("answer", test.answer_digest))
        )
    except store.DamagedFile:
        return Sample(test.position, "", "", is_damaged=True)
    if not revision.is_function:
        return Sample(test.position, given, answer)
    if given.startswith(ID_LINE):
        return Sample(test.position, without_id(given), answer, style=Style.FILE)
    style = Style.PRINTED if revision.judges_printed else Style.VALUE
    return Sample(test.position, given, answer, style=style)


def first_input(revision: Revision, max_bytes: int = SHOWN_BYTES) -> Sample | None:
    """The first sample that could be typed as one's own input."""
    return next((x for x in samples_of(revision, max_bytes) if x.style is not Style.FILE), None)
