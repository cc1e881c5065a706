from datetime import datetime
from typing import Literal

from ninja import Field, Schema
from pydantic import BaseModel

from grader.languages import PYTHON
from grader.verdicts import Verdict

Progress = Literal["queued", "running", "done"]


class Strict(BaseModel, extra="forbid"):
    """A misspelt field could otherwise make a private contest public, and nobody would know."""


class Error(Schema):
    detail: str


ERRORS = {frozenset({400, 401, 403, 404, 413, 422, 429}): Error}


class ProblemSummary(Schema):
    slug: str
    title: str
    rating: int | None
    tags: list[str]
    time_limit_ms: int
    memory_limit_mib: int


class Sample(Schema):
    input: str
    answer: str


class ProblemDetail(ProblemSummary):
    statement: str = Field(description="Markdown, with TeX between dollar signs")
    samples: list[Sample]
    files: list[str] = Field(description="Its pictures, PDFs and attachments")


class Solution(Schema):
    problem: str = Field(description="The problem's slug", examples=["stones"])
    language: str = Field(PYTHON.key, description="python, or where installed pypy, c or cpp")
    source: str = Field(description="At most 256 KiB as UTF-8", examples=["print(input())"])


class NewSubmission(Solution):
    contest: str | None = Field(
        None,
        description="A contest's slug. By default, one that is running for you",
        examples=[None],
    )


class TestResult(Schema):
    number: int
    is_sample: bool
    verdict: Verdict
    cpu_ms: int
    memory_kib: int
    explanation: str


class CompileError(Schema):
    message: str
    line: int | None


class SubmissionSummary(Schema):
    id: int
    problem: str
    contest: str | None
    language: str
    created_at: datetime
    status: Progress
    verdict: Verdict | None = Field(description="null until the status is done")
    score: float | None
    cpu_ms: int | None = Field(description="The most that one test took")
    memory_kib: int | None


class SubmissionState(SubmissionSummary):
    compile_error: CompileError | None
    queue_place: int | None = Field(description="While it is queued: 1 for the next to be graded")
    has_worker: bool = Field(description="False while it is queued and no worker is alive")
    test_count: int
    tests: list[TestResult] = Field(
        description="Those that have run; the first failure is the last"
    )
