"""The tests that everyone may see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.checking.written import parts_of
from grader.kinds.styles import Style
from grader.kinds.test_files import ID_LINE
from problems.exercises.file_tests import without_id
from problems.models import Revision, TestCase
from problems.storage import store

SHOWN_BYTES = 16 << 10
PREVIEWED_FILES, PREVIEW_BYTES, PREVIEW_LINES = 6, 2000, 12


@dataclass(frozen=True)
class Preview:
    name: str
    start: str | None


@dataclass(frozen=True)
class Sample:
    number: int
    input: str
    answer: str
    # Whether one of its stored files is damaged. The input and answer are then empty.
    is_damaged: bool = False
    style: Style = Style.PROGRAM
    # The digest of each of its own data files, by name.
    files: Mapping[str, str] = field(default_factory=dict)
    must_write: Sequence[str] = ()

    @property
    def previews(self) -> list[Preview]:
        return previews_of(self.files)

    @property
    def parts(self) -> list[tuple[str, str]]:
        """The answer's parts to show, each with its title."""
        parts = parts_of(self.answer.encode(), self.must_write).items()
        shown = [
            (f"Writes {x}" if x else self.style.answer_title, y.decode()) for x, y in parts if y
        ]
        return shown or [(self.style.answer_title, self.answer)]


def previews_of(files: Mapping[str, str]) -> list[Preview]:
    """Data files by name, the first few with their start if they are text."""
    previews = []
    for number, (name, digest) in enumerate(sorted(files.items())):
        text = store.start_of(digest, PREVIEW_BYTES) if number < PREVIEWED_FILES else "\0"
        lines = text.splitlines()
        shown = lines[:PREVIEW_LINES] + ["…"] * (len(lines) > PREVIEW_LINES)
        previews.append(Preview(name, None if "\0" in text else "\n".join(shown)))
    return previews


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
        style = Style.DIALOGUE if revision.is_dialogue else Style.PROGRAM
        return Sample(test.position, given, answer, False, style, test.files, revision.must_write)
    if given.startswith(ID_LINE):
        return Sample(test.position, without_id(given), answer, style=Style.FILE)
    style = Style.PRINTED if revision.judges_printed else Style.VALUE
    return Sample(test.position, given, answer, style=style, files=test.files)


def first_input(revision: Revision, max_bytes: int = SHOWN_BYTES) -> Sample | None:
    """The first sample that could be typed as one's own input."""
    return next((x for x in samples_of(revision, max_bytes) if x.style is not Style.FILE), None)
