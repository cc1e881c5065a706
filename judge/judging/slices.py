"""Keeps a judging's progress between its slices, and shares its tests among workers.

The judging's own job does one slice each time that it is claimed. While more tests are left, a
helper job waits at a low priority, for one slice by a worker that would be idle. Whoever stores the
last result that matters writes the verdict. Locks go in the order job, judging.
"""

import dataclasses
import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now
from pydantic import TypeAdapter

from grader import results
from grader.tally import Tally
from judge.infra.live_updates import announce
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.tasks import wake_a_worker
from judge.submissions.models import Judging, Status, TestResult
from problems.storage.tasks import Material

SLICE_S = 0.5
# A job whose tests are all with helpers is woken by them. This is in case they die.
RECHECK = timedelta(seconds=2)
ROW_BYTES = 100


@dataclass(frozen=True)
class Finding:
    result: results.TestResult
    # The fields of an Evidence, if the result may set the verdict.
    evidence: dict[str, Any] | None

    @classmethod
    def of(cls, result: results.TestResult, evidence: dict[str, Any] | None) -> "Finding":
        wordless = {"output": "", "stderr": "", "checker_message": "", "conversation": ()}
        return cls(dataclasses.replace(result, **wordless), evidence)  # type: ignore[arg-type]


FINDINGS = TypeAdapter(list[Finding])


def update(judging: Judging, **fields: object) -> None:
    Judging.objects.filter(pk=judging.pk).update(version=F("version") + 1, **fields)
    transaction.on_commit(announce)


def lock_unless_done(judging: Judging) -> bool:
    unfinished = Judging.objects.filter(pk=judging.pk).exclude(status=Status.DONE)
    return bool(unfinished.select_for_update(no_key=True).values_list("pk"))


def clear(judging: Judging) -> None:
    """Deletes what was kept for later slices. A job that is being done deletes itself."""
    judging.slices.all().delete()
    judging.jobs.filter(token="").delete()


class Progress:
    """What is known of a judging during one slice."""

    def __init__(self, job: Job, judging: Judging, material: Material) -> None:
        self.job, self.judging, self.material = job, judging, material
        self.tally = Tally(material.task)
        self.tests = {test.name: test for test in material.task.tests}
        self.evidence: dict[object, dict[str, Any] | None] = {}
        self.unstored: list[Finding] = []
        self.last_slice_id, self.seconds_a_test = 0, SLICE_S
        # Most judgings are done in their first slice, which needs no lock and no lookup.
        self.is_alone = job.claims == 1 and not job.is_helper
        # None while this slice may run any test.
        self.reserved: list[str] | None = None

    def add(self, finding: Finding) -> None:
        test = self.tests[finding.result.name]
        self.tally.add(test, finding.result)
        self.evidence.setdefault(test.content, finding.evidence)

    def catch_up(self) -> bool:
        """Locks the judging and learns what others have stored. False if it is done."""
        if self.is_alone:
            return True
        if not lock_unless_done(self.judging):
            leases.held(self.job).delete()
            return False
        for each in self.judging.slices.filter(pk__gt=self.last_slice_id).order_by("pk"):
            self.last_slice_id, self.seconds_a_test = each.pk, each.seconds / len(each.findings)
            for finding in FINDINGS.validate_python(each.findings):
                self.add(finding)
        return True

    def begin(self) -> bool:
        """Chooses this slice's tests. False if there are none, and the job has been let go."""
        if self.is_alone:
            return True
        with leases.holding(self.job):
            if not self.catch_up():
                return False
            if not (self.is_shared and self.tally.awaited):
                return True
            if not (free := self.free_tests()):
                self.step_aside()
                return False
            self.reserved = free[: self.tests_a_slice]
            leases.held(self.job).update(tests=self.reserved)
        return True

    @property
    def is_shared(self) -> bool:
        """A test file's tests share a process, so they cannot be dealt out."""
        has_files = any(test.suite for test in self.material.task.tests)
        return not has_files and self.job.priority != Priority.REJUDGE

    @property
    def tests_a_slice(self) -> int:
        return max(1, int(SLICE_S / self.seconds_a_test))

    def free_tests(self) -> list[str]:
        others = self.judging.jobs.exclude(pk=self.job.pk).values_list("tests", flat=True)
        taken = {self.tests[name].content for names in others for name in names}
        return [test.name for test in self.tally.wanted() if test.content not in taken]

    def invite_helper(self) -> None:
        """Only a slice that got somewhere does so, or helpers that fail would never run out."""
        own_share = 0 if self.job.is_helper else self.tests_a_slice
        is_invited = self.judging.jobs.filter(priority=Priority.HELPING, token="").exists()
        if self.is_shared and not is_invited and len(self.free_tests()) > own_share:
            shared = ("kind", "user_id", "turn", "judging_id", "language", "modules")
            own = {name: getattr(self.job, name) for name in shared}
            Job.objects.create(priority=Priority.HELPING, **own)
            transaction.on_commit(wake_a_worker)

    def step_aside(self) -> None:
        """Leaves the judging to those who are running the tests that it waits for."""
        if self.job.is_helper:
            leases.held(self.job).delete()
        else:
            leases.put_back(self.job, self.job.last_error, RECHECK, self.job.attempts - 1)

    def store(self, seconds: float) -> bool:
        """Stores this slice. True if that completes the results, and the job is still held."""
        with leases.holding(self.job):
            if not self.catch_up():
                return False
            if not self.tally.awaited:
                return True
            findings = FINDINGS.dump_python(self.unstored, mode="json")
            self.judging.slices.create(findings=findings, seconds=seconds)
            self.write_results()
            update(self.judging, status=Status.RUNNING)
            self.seconds_a_test = seconds / len(self.unstored)
            self.invite_helper()
            if self.job.is_helper:
                leases.held(self.job).delete()
                aside = self.judging.jobs.filter(token="", last_error="", due_at__gt=Now())
                aside.update(due_at=Now())
            else:
                leases.pause(self.job)
        return False

    def write_results(self) -> None:
        """Only settled results become rows, so nobody sees a test that in order would not run."""
        written = 0 if self.is_alone else self.judging.results.count()
        TestResult.objects.bulk_create(map(self.row_of, self.tally.settled[written:]))

    def evidence_on(self, name: str) -> dict[str, Any] | None:
        return self.evidence[self.tests[name].content] if name in self.tally.deciding else None

    @property
    def stored_bytes(self) -> int:
        shown = sum(len(json.dumps(self.evidence_on(name))) for name in self.tally.deciding)
        return shown + ROW_BYTES * len(self.tally.settled)

    def row_of(self, result: results.TestResult) -> TestResult:
        ending = result.ending
        row = TestResult(
            judging_id=self.judging.pk,
            test_id=self.material.rows[result.name].pk,
            verdict=result.verdict,
            cpu_ms=result.cpu_ms,
            memory_kib=result.memory_kib,
            cause=ending.cause,
            exit_code=ending.exit_code,
            evidence=self.evidence_on(result.name),
        )
        if ending.exception:
            row.exception, row.exception_line = ending.exception.name, ending.exception.line
        if thread := ending.dead_thread:
            row.thread_exception, row.thread_exception_line = thread.name, thread.line
        return row
