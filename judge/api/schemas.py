from datetime import datetime
from typing import Literal

from ninja import Field, Schema

from grader.languages import PYTHON
from grader.verdicts import Verdict


class Error(Schema):
    detail: str


class ProblemSummary(Schema):
    slug: str
    title: str
    rating: int | None
    tags: list[str]
    time_limit_ms: int
    memory_limit_mib: int


class ProblemPage(Schema):
    items: list[ProblemSummary]
    count: int


class Sample(Schema):
    input: str
    answer: str


class ProblemDetail(ProblemSummary):
    statement: str = Field(description="Markdown, with TeX between dollar signs")
    samples: list[Sample]


class NewSubmission(Schema):
    problem: str = Field(description="The problem's slug", examples=["stones"])
    language: str = Field(PYTHON.key, description="python, or where installed pypy, c or cpp")
    source: str = Field(description="At most 256 KiB as UTF-8", examples=["print(input())"])
    contest: str | None = Field(None, description="A contest's slug", examples=[None])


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


class SubmissionState(Schema):
    id: int
    problem: str
    language: str
    created_at: datetime
    status: Literal["queued", "running", "done"]
    verdict: Verdict | None = Field(description="null until the status is done")
    score: float | None
    cpu_ms: int | None = Field(description="The most that one test took")
    memory_kib: int | None
    compile_error: CompileError | None
    test_count: int
    tests: list[TestResult] = Field(
        description="Those that have run; the first failure is the last"
    )
