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


def samples_of(revision: Revision) -> list[Sample]:
    return [as_sample(test) for test in revision.tests.filter(is_sample=True)]


def as_sample(test: TestCase) -> Sample:
    assert test.is_sample
    return Sample(test.position, shown(test.input_digest), shown(test.answer_digest))


def shown(digest: str) -> str:
    start = store.read(digest, SHOWN_BYTES + 1)
    text = start[:SHOWN_BYTES].decode(errors="replace")
    return f"{text}\n[the rest is left out]" if len(start) > SHOWN_BYTES else text
