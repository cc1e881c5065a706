"""The tests that everyone may see."""

from dataclasses import dataclass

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


def samples_of(revision: Revision, max_bytes: int = SHOWN_BYTES) -> list[Sample]:
    tests = revision.tests.filter(is_sample=True).exclude(answer_digest="")
    return [
        as_sample(test, max_bytes)
        for test in tests
        if len(test.shown) == 2 or revision.kind.reads_input
    ]


def as_sample(test: TestCase, max_bytes: int = SHOWN_BYTES) -> Sample:
    assert test.is_sample
    try:
        given, answer = (
            test.shown[part] if part in test.shown else store.text_of(digest, max_bytes)
            for part, digest in (("input", test.input_digest), ("answer", test.answer_digest))
        )
    except store.DamagedFile:
        return Sample(test.position, "", "", is_damaged=True)
    return Sample(test.position, given, answer)
