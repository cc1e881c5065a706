"""The schemas of problems and submissions, and those that several of the API's modules share."""

from datetime import datetime
from typing import Literal

from ninja import Field, Schema
from pydantic import Base64Bytes, BaseModel

from grader.languages.catalog import LANGUAGES, PYTHON
from grader.languages.source import SourceError, decode_source
from grader.verdicts import Verdict
from judge.judging.queue.admission import SubmissionRefused

Progress = Literal["queued", "running", "done"]


class Strict(BaseModel, extra="forbid"):
    """A request body that refuses unknown fields.

    A misspelt field could otherwise make a private contest public, and nobody would know.
    """


class Error(Schema):
    detail: str


ERRORS = {frozenset({400, 401, 403, 404, 413, 422, 429}): Error}


class ProblemSummary(Schema):
    slug: str
    title: str
    rating: int | None
    tags: list[str]
    tags_withheld: str | None = Field(description="Why `tags` is empty, while hints are withheld")
    time_limit_ms: int
    memory_limit_mib: int


class Sample(Schema):
    input: str
    answer: str


class ProblemDetail(ProblemSummary):
    statement: str = Field(description="Markdown, with TeX between dollar signs")
    kind: str = Field(description="program, interactive or function")
    starter: str = Field(description="The code to start from, or empty")
    given: str = Field(description="Code that runs before a function's solution, or empty")
    rules: list[str] = Field(examples=[["must use recursion"]])
    samples: list[Sample]
    files: list[str] = Field(description="Its pictures, PDFs, attachments and public data files")
    prompts: str = Field(description="What becomes of input()'s prompts: ignore, output or echo")
    input_file: str = Field(description="A file that also holds the input, or empty")
    output_file: str = Field(description="A file that may take the output, or empty")
    must_write: list[str] = Field(description="The files that a solution must write")
    libraries: list[str] = Field(description="What may be imported besides the standard library")


class Solution(Schema):
    problem: str = Field(description="The problem's slug", examples=["stones"])
    language: str = Field(
        PYTHON.key, description="python, or the key of another language, such as cpp or java"
    )
    source: str = Field("", description="At most 256 KiB as UTF-8", examples=["print(input())"])
    file: Base64Bytes | None = Field(
        None, description="In place of source: a file as it was saved, in Base64", examples=[None]
    )

    def read_source(self) -> str:
        if (self.file is None) == ("source" not in self.model_fields_set):
            raise SubmissionRefused("source: give either this field or file")
        if self.file is None:
            return self.source
        try:
            return decode_source(
                self.file, is_python=LANGUAGES.get(self.language, PYTHON).is_python
            )
        except SourceError as error:
            raise SubmissionRefused(str(error)) from None


class NewSubmission(Solution):
    contest: str | None = Field(
        None,
        description="A contest's slug. By default, one that is running for you",
        examples=[None],
    )


class TestResult(Schema):
    number: int
    is_sample: bool
    name: str = Field(description="Empty, unless each test earns credit")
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
    tests: list[TestResult] = Field(description="Those that have run")
