"""What is shown of a judging's explanations. It holds back what may not be seen."""

from dataclasses import dataclass, field
from typing import Any

from grader.verdicts import Verdict
from judge.access.aids import Aid, aids_for
from judge.submissions.models import Explanation, ExplanationKind, Judging, Status
from judge.submissions.run_reports import Tried, tried_of
from problems.analysis.growth.results import Growth

HOT_LINES = 3
NOTABLE_SHARE = 0.05
# The question that each verdict raises by itself.
RAISED: dict[str, ExplanationKind] = {
    Verdict.WA: ExplanationKind.FAILURE,
    Verdict.RTE: ExplanationKind.FAILURE,
    Verdict.TLE: ExplanationKind.TIME,
    Verdict.MLE: ExplanationKind.MEMORY,
}


@dataclass(frozen=True)
class HotLine:
    line: int
    percent: int
    code: str


@dataclass(frozen=True)
class Answer:
    question: ExplanationKind
    # None until it is asked.
    status: Status | None = None
    doing: str = ""
    # Why there is no answer, if so.
    reason: str = ""

    failing: Tried | None = None
    inputs_tried: int = 0
    is_shrunk: bool = False
    # Nothing smaller was found than the test that the report already shows.
    is_the_test: bool = False

    growth: Growth | None = None
    # By line, of the time on the input that `timed_on` names.
    percents: dict[int, int] = field(default_factory=dict)
    hot_lines: tuple[HotLine, ...] = ()
    timed_on: str = ""


@dataclass(frozen=True)
class Explanations:
    submission_id: int
    version: tuple[int, int]
    may_trace: bool
    answers: tuple[Answer, ...]

    @property
    def is_done(self) -> bool:
        return all(each.status in (None, Status.DONE) for each in self.answers)

    @property
    def percents(self) -> dict[int, int]:
        return next((each.percents for each in self.answers if each.percents), {})


def aids_with(judging: Judging) -> set[Aid]:
    return aids_for(judging.submission.user_id, judging.revision) if judging.verdict else set()


def questions_about(judging: Judging, aids: set[Aid]) -> list[ExplanationKind]:
    """The kinds of explanation that may be asked for on a judging, given these aids."""
    if judging.verdict in ("", Verdict.CE, Verdict.JE) or Aid.EXPLANATIONS not in aids:
        return []
    return [
        *dict.fromkeys([RAISED.get(judging.verdict, ExplanationKind.TIME), ExplanationKind.TIME])
    ]


def is_withheld(explanation: Explanation, aids: set[Aid]) -> bool:
    """Whether the explanation derives from a test that may no longer be shown."""
    return explanation.is_from_test and Aid.TESTS not in aids


def explanations_of(judging: Judging) -> Explanations:
    rows, aids = list(judging.explanations.all()), aids_with(judging)
    shown = {row.question: row for row in rows if not is_withheld(row, aids)}
    submission = judging.submission
    return Explanations(
        submission_id=submission.pk,
        version=(judging.pk, sum(row.pk + row.version for row in rows)),
        may_trace=Aid.STEPS in aids and judging.revision.can_trace(submission.language),
        answers=tuple(
            answer_of(shown[question], submission.source) if question in shown else Answer(question)
            for question in questions_about(judging, aids)
        ),
    )


def answer_of(row: Explanation, source: str) -> Answer:
    found: dict[str, Any] = dict(row.result)
    if failing := found.get("failing"):
        found["failing"] = tried_of(failing)
    if growth := found.get("growth"):
        found["growth"] = Growth.load(growth)
    shares = {int(line): share for line, share in found.pop("shares", {}).items()}
    percents = {line: round(share * 100) for line, share in shares.items() if share >= 0.005}
    code = source.split("\n")
    hottest = sorted(shares, key=lambda line: -shares[line])[:HOT_LINES]
    hot_lines = tuple(
        HotLine(line, percents[line], code[line - 1].strip()[:200])
        for line in hottest
        if shares[line] >= NOTABLE_SHARE and line <= len(code)
    )
    return Answer(
        ExplanationKind(row.question),
        Status(row.status),
        row.doing,
        percents=percents,
        hot_lines=hot_lines,
        **found,
    )
