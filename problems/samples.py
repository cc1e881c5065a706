"""The tests that everyone may see."""

from dataclasses import dataclass

from problems import store
from problems.models import Revision, TestCase

SHOWN_BYTES = 16 << 10


@dataclass(frozen=True)
class Sample:
    number: int
    input: str
    answer: str


def samples_of(revision: Revision, most_bytes: int = SHOWN_BYTES) -> list[Sample]:
    tests = revision.tests.filter(is_sample=True).exclude(answer_digest="")
    # An interactor's files are not what a solution reads.
    return [
        as_sample(test, most_bytes)
        for test in tests
        if len(test.shown) == 2 or not revision.is_interactive
    ]


def as_sample(test: TestCase, most_bytes: int = SHOWN_BYTES) -> Sample:
    assert test.is_sample
    given, answer = (
        store.start_of(each, most_bytes) for each in (test.input_digest, test.answer_digest)
    )
    return Sample(test.position, test.shown.get("input", given), test.shown.get("answer", answer))
