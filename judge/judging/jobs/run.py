"""The job of trying a solution on the samples or on one's own input. It counts for nothing."""

import dataclasses
import re
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils.text import slugify

from grader import runner
from grader.compiler import prepare
from grader.feedback.contrast import as_text
from grader.grade import judge_into
from grader.kinds.test_files import ID_LINE, has_run_ahead
from grader.languages.runnable import Runnable
from grader.languages.source import UNDECODED
from grader.results import CompileError, TestResult
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import Limits, Program, Test
from grader.text import unix_lines
from grader.tools import ToolError
from grader.verdicts import Verdict
from judge.access.aids import Aid, aids_for
from judge.accounts.models import User
from judge.infra import clock
from judge.infra.live_updates import announce
from judge.judging import slices
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.admission import (
    WINDOWS,
    SubmissionRefused,
    admitted_source,
    check_queued,
    check_rate,
    lock,
)
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.judging.queue.shares import turn_behind
from judge.standings import progress
from judge.submissions import evidence
from judge.submissions.models import Run, Status
from judge.submissions.setting import PythonSetting
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import Definition, ProblemError
from problems.exercises.own_calls import fault_in_call
from problems.models import Problem, Revision
from problems.storage import revisions, store
from problems.testfiles import new_file

MAX_INPUT_BYTES = 256 << 10
DOWNLOAD_BYTES = 1 << 20
MAX_SAMPLES = 10
KEPT_RUNS, KEPT_TRACES = 50, 5
KEPT_FOR = timedelta(hours=1)
LOOSE_SPACING = re.compile(r"^ | $|  |\t", re.MULTILINE)
OWN_INPUT = "Your input"
NO_ANSWERS = "Your contest or assignment gives no answers to your own input"
RUNS = Rows(Run.objects.select_related("revision__problem"))
RUN, TRACE = JobKind("run", Priority.PRACTICE, RUNS), JobKind("trace", Priority.TRACING, RUNS)


def start(
    user: User,
    problem: Problem,
    language: str,
    source: str,
    given: str | None,
    *,
    is_traced: bool = False,
) -> Run:
    """Queues a run on the input `given`, or else on the samples (only the first, if traced)."""
    source, revision = admitted_source(problem, language, source), problem.revision
    if is_traced:
        given = traced_input(user, revision, language, given)
    if given is not None:
        given = admitted_input(given)
        if not revision.kind.reads_input:
            raise SubmissionRefused("An interactive problem can be run only on its samples.")
    elif not revision.tests.filter(is_sample=True).exists():
        other_way = "Run on your own input" if revision.kind.reads_input else "Submit"
        raise SubmissionRefused(f"This problem has no samples. {other_way} instead.")
    with transaction.atomic():
        lock(user)
        check_rate(user, user.runs.all(), 2 * settings.CAIRN.submissions_per_minute, "runs")
        queued = user.runs.exclude(status=Status.DONE).count()
        check_queued(user, queued, "runs")
        latest = user.runs.order_by("-pk").values("pk")[:KEPT_RUNS]
        is_old = Q(created_at__lt=clock.now() - KEPT_FOR) | ~Q(pk__in=latest)
        # The rate counts the last minute's runs, so those stay.
        user.runs.filter(
            is_old, status=Status.DONE, created_at__lt=clock.now() - WINDOWS["a minute"]
        ).delete()
        if is_traced:
            traced = user.runs.filter(is_traced=True, status=Status.DONE).order_by("-pk")
            user.runs.filter(
                pk__in=[*traced.values_list("pk", flat=True)[KEPT_TRACES - 1 :]]
            ).delete()
        else:
            user.runs.exclude(downloads={}).update(downloads={})
        made = user.runs.create(
            revision=revision,
            language=language,
            source=source,
            input=given or "",
            is_on_samples=given is None,
            is_traced=is_traced,
        )
        progress.touch(user, problem)
        (TRACE if is_traced else RUN).enqueue(
            made, user, language=language, turn=turn_behind(queued)
        )
    return made


def traced_input(user: User, revision: Revision, language: str, given: str | None) -> str:
    if Aid.STEPS not in aids_for(user.pk, revision):
        raise SubmissionRefused("Stepping through is turned off for this problem.")
    if not revision.can_trace(language):
        raise SubmissionRefused("Only Python that is not interactive can be stepped through.")
    if given is not None:
        return given
    sample = revision.tests.filter(is_sample=True).first()
    if sample is None:
        raise SubmissionRefused("This problem has no samples. Give your own input instead.")
    try:
        text = as_text(store.read(sample.input_digest, MAX_INPUT_BYTES + 1))
    except store.DamagedFile:
        raise SubmissionRefused(
            "The sample's file is damaged or missing. Give your own input instead."
        ) from None
    if revision.is_function and text.startswith(ID_LINE):
        raise SubmissionRefused("Tick “Run my own call”, and type the call to step through.")
    return text


def admitted_input(text: str) -> str:
    text = unix_lines(text).removeprefix("\ufeff")
    if len(text.encode(errors="replace")) > MAX_INPUT_BYTES:
        raise SubmissionRefused(f"Your own input may be {MAX_INPUT_BYTES >> 10} KiB at most.")
    if "\0" in text:
        raise SubmissionRefused("Your own input holds a NUL character, so it is not text.")
    if UNDECODED.search(text):
        raise SubmissionRefused("Your own input holds half of a surrogate pair, so it is not text.")
    return text if text.endswith("\n") or not text else f"{text}\n"


def perform(job: Job, found: Run, slot: Slot) -> None:
    revision, program = found.revision, Program(found.language, found.source)
    samples = list(revision.tests.filter(is_sample=True)[:MAX_SAMPLES])
    task = revisions.task_of(revision, samples if found.is_on_samples else [])
    runnable = prepare(slot, task.as_run(program))
    if isinstance(runnable, CompileError):
        return finish(job, found, compile_message=runnable.message, compile_line=runnable.line)
    aids = aids_for(found.user_id, revision)
    keeps_secret = not (revision.kind.reads_input or Aid.TESTS in aids)
    setting = PythonSetting.on(slot, revision, program.language)
    if not found.is_on_samples:
        runnable = runnable.with_data(revisions.files_of(next(iter(samples), None)))
    bench = Bench(slot, setting, program, runnable, task.limits, keeps_secret)
    if found.is_on_samples:
        results = found.results + bench.on_samples(task.tests[len(found.results) :])
        store.confirm_unchanged(task.paths)
        so_far = {"results": results, "downloads": found.downloads | bench.downloads}
        if len(results) == len(task.tests) or results[-1]["verdict"] == Verdict.TLE:
            return finish(job, found, **so_far)
        with leases.holding(job):
            Run.objects.filter(pk=found.pk).update(**so_far)
            return leases.pause(job)
    definition = revisions.definition_for_new_inputs(revision) if Aid.ANSWERS in aids else None
    with tempfile.TemporaryDirectory(prefix="cairn-run-") as folder:
        results = [bench.on_own_input(definition, found.input, Path(folder))]
    finish(job, found, results=results, downloads=bench.downloads)


def finish(job: Job, run: Run, **fields: object) -> None:
    with leases.finishing(job):
        update(run, **fields)


def give_up(run: Run, error: str) -> None:
    update(run, has_failed=True, results=[])


def update(run: Run, **fields: object) -> None:
    Run.objects.filter(pk=run.pk).update(status=Status.DONE, version=F("version") + 1, **fields)
    transaction.on_commit(announce)


@dataclasses.dataclass
class Bench:
    slot: Slot
    setting: PythonSetting
    program: Program
    runnable: Runnable
    limits: Limits
    # Whether to hide the test's input, as an interactor's may be even in a sample.
    keeps_secret: bool
    downloads: dict[str, str] = dataclasses.field(default_factory=dict)

    def examine(self, test: Test, result: TestResult, output: BinaryIO) -> evidence.Evidence:
        seen = evidence.gather(self.setting, self.program, test, result, output)
        if self.keeps_secret:
            return seen.without_secret()
        with test.input.open("rb") as given, test.answer.open("rb") as answer:
            files = {"input": given, "answer": answer, "output": output}
            for (part, file), shown in zip(
                files.items(), (seen.input, seen.expected, seen.output), strict=True
            ):
                if shown and shown.is_cut:
                    file.seek(0)
                    self.downloads[f"{slugify(test.name)}/{part}"] = as_text(
                        file.read(DOWNLOAD_BYTES)
                    )
        return seen

    def on_samples(self, tests: tuple[Test, ...]) -> list[dict[str, Any]]:
        """Runs one slice of them."""
        results: list[dict[str, Any]] = []
        ends_at = time.monotonic() + slices.SLICE_S
        for test in tests:
            is_over = results and time.monotonic() > ends_at
            if is_over and not has_run_ahead(self.slot, self.runnable, test, self.limits):
                break
            results.append(self.judged(dataclasses.replace(test, name=f"Sample {test.name}")))
            if results[-1]["verdict"] == Verdict.TLE:
                break
        return results

    def judged(self, test: Test) -> dict[str, Any]:
        with memory_file() as output:
            result = judge_into(self.slot, self.runnable, test, self.limits, output)
            return as_stored(result, self.examine(test, result, output))

    def unjudged(self, given: Path, empty: Path, note: str) -> dict[str, Any]:
        with memory_file() as output:
            ran = runner.run(self.slot, self.runnable, given, self.limits, output)
            result = TestResult(
                OWN_INPUT, ran.verdict, ran.ending, ran.cpu_ms, ran.memory_kib, "", ran.stderr
            )
            test = Test(OWN_INPUT, given, empty, kind_key=self.setting.revision.kind_key)
            seen = self.examine(test, result, output)
        return as_stored(result, dataclasses.replace(seen, expected=None)) | {"note": note}

    def on_own_input(
        self, definition: Definition | None, text: str, workspace: Path
    ) -> dict[str, Any]:
        """Runs the solution on the user's input, and judges it against the reference if possible.

        With no `definition`, none of the problem's own programs is asked about the input.
        """
        given, empty = new_file(workspace), new_file(workspace)
        given.write_bytes(text.encode())
        if definition is None:
            return self.unjudged(given, empty, NO_ANSWERS)
        inspector = Inspector(definition, self.slot, workspace)
        try:
            if inspector.has_calls:
                reference = builder.choose_reference(definition, self.slot).program.source
                if fault := fault_in_call(text, reference, definition.given):
                    return self.unjudged(given, empty, f"The reference was not asked: {fault}")
            case, fault = inspector.as_case(OWN_INPUT, given)
            if fault:
                return self.unjudged(given, empty, f"This input is not valid: {fault}")
            case = dataclasses.replace(case, answer=inspector.reference_output(case))
            tried = self.judged(builder.as_test(definition, case))
        except builder.ReferenceFailed:
            note = "The reference solution fails on this input. Check it against the statement"
            return self.unjudged(given, empty, note)
        except (ProblemError, ToolError):
            return self.unjudged(given, empty, "This problem can give no answer to compare with")
        is_checked = (inspector.spec and not inspector.has_calls) or inspector.validators
        is_loose = bool(LOOSE_SPACING.search(text)) and not inspector.has_calls
        return tried | {"is_unchecked": not is_checked, "is_loosely_spaced": is_loose}


def as_stored(result: TestResult, seen: evidence.Evidence) -> dict[str, Any]:
    raised = result.ending.raised
    return {
        "name": result.name,
        "verdict": result.verdict,
        "cpu_ms": result.cpu_ms,
        "memory_kib": result.memory_kib,
        "explanation": result.ending.describe(),
        "line": raised.line if raised else 0,
        "evidence": seen.dump(),
    }


HANDLER = Handler(RUN, perform, give_up)
