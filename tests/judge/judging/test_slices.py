import dataclasses
import json
import tempfile
import threading
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grader.sandbox.errors import SandboxError
from grader.tasks import Group, Rule
from judge.judging import slices
from judge.judging.jobs import run, submission
from judge.judging.models import Job, Slice
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker import process, runner
from judge.submissions.models import Judging
from judge.submissions.reports import report_of
from judge.web.submissions.streams import progress_between
from problems.definition import Case
from problems.storage import revisions
from tests.judge.judging.test_queue import let_time_pass
from tests.support.factories import DOUBLER, OnlyPython, make_problem, work_off, write_files
from tests.support.groups import bearer

PYTHON = ["python"]
GROUPS = (
    Group("low", 30, Rule.SUM, goes_on=True),
    Group("middle", 30),
    Group("high", 40, requires=("middle",)),
)


def failing(wrong=(), crashing=()):
    return f"n = int(input())\nassert n not in {[*crashing]}\nprint(2 * n + (n in {[*wrong]}))\n"


def doubling(count=9, groups=(), samples=0):
    """Test n has the input n."""
    with tempfile.TemporaryDirectory() as name:
        cases = []
        for n in range(1, count + 1):
            write_files(Path(name), {f"{n}.in": f"{n}\n", f"{n}.ans": f"{2 * n}\n"})
            group = groups[(n - 1) // 3].name if groups else ""
            files = Path(name, f"{n}.in"), Path(name, f"{n}.ans")
            cases.append(Case(f"secret/{n}", n <= samples, *files, group=group))
        whole = revisions.whole_definition(make_problem().revision)
        changed = {"cases": tuple(cases), "groups": groups, "hides_explanations": True}
        return revisions.publish(
            revisions.store_files(dataclasses.replace(whole, **changed))
        ).problem


@pytest.fixture
def one_test_a_slice(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_S", 0.000_001)


def outcome_of(sent):
    judging = Judging.objects.get(pk=sent.current_id)
    rows = judging.results.order_by("test__position")
    tests = [(each.test.position, each.verdict, each.evidence) for each in rows]
    return judging.verdict, judging.score, judging.group_scores, tests


class Worker:
    """Does a slice in two steps, so that others can act between its start and its end."""

    def __init__(self, slot):
        self.slot, self.thread = slot, None

    def start(self):
        self.has_begun, self.may_go_on = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.work, name="held")
        self.thread.worker = self
        self.thread.start()
        assert self.has_begun.wait(60)

    def work(self):
        runner.Runner(self.slot, PYTHON).run_next()
        connection.close()
        self.has_begun.set()

    def end(self):
        self.may_go_on.set()
        self.thread.join()
        self.thread = None


@pytest.fixture
def workers(slot, monkeypatch, transactional_db):
    prepare = submission.prepare_for

    def prepare_when_told(*arguments):
        if worker := getattr(threading.current_thread(), "worker", None):
            worker.has_begun.set()
            worker.may_go_on.wait(60)
        return prepare(*arguments)

    monkeypatch.setattr(submission, "prepare_for", prepare_when_told)
    # Their jobs end in any order, so one may leave its hook on the slot.
    monkeypatch.setattr(slot, "on_lacking", slot.on_lacking)
    # Only one of them runs at a time, so they can share the slot.
    yield (made := [Worker(slot) for _ in range(3)])
    for each in made:
        if each.thread:
            each.end()


@pytest.mark.parametrize("groups", [(), GROUPS], ids=["plain", "groups"])
def test_shared_tests_give_what_running_in_order_gives(user, slot, workers, monkeypatch, groups):
    problem, draw, most_at_once = doubling(groups=groups), Random(1), 0
    for source in (DOUBLER, failing([4], [5]), failing([2, 8], [3, 6]), failing([], [7, 8])):
        monkeypatch.setattr(slices, "SLICE_S", 600)
        alone = submit(user, problem, "python", source)
        work_off(slot)
        expected = outcome_of(alone)
        monkeypatch.setattr(slices, "SLICE_S", 0.000_001)
        shared = submit(user, problem, "python", source)
        while Job.objects.exists():
            worker = draw.choice(workers + 3 * [each for each in workers if not each.thread])
            worker.end() if worker.thread else worker.start()
            most_at_once = max(most_at_once, Job.objects.exclude(tests=[]).count())
            so_far = outcome_of(shared)[3]
            assert so_far == expected[3][: len(so_far)]
        assert outcome_of(shared) == expected
        assert not Slice.objects.exists()
        for each in workers:
            if each.thread:
                each.end()
    assert most_at_once == 3


@pytest.mark.usefixtures("one_test_a_slice")
def test_a_fault_on_a_test_that_in_order_would_not_run_is_no_judge_error(
    user, slot, workers, monkeypatch
):
    judge = submission.judge_for

    def break_on_the_third(tally, slot, runnable, test, *rest):
        if test.name == "3":
            raise SandboxError("broken")
        return judge(tally, slot, runnable, test, *rest)

    monkeypatch.setattr(submission, "judge_for", break_on_the_third)
    sent = submit(user, doubling(), "python", failing([2]))
    runner.Runner(slot, PYTHON).run_next()
    workers[0].start()
    for _ in range(2 * runner.MAX_ATTEMPTS):
        runner.Runner(slot, PYTHON).run_next()
    workers[0].end()
    assert (outcome_of(sent)[0], Job.objects.count()) == ("WA", 0)


@pytest.mark.usefixtures("one_test_a_slice")
def test_a_crash_costs_one_slice_and_crashes_between_slices_never_add_up(user, slot, monkeypatch):
    judge, ran = submission.judge_for, []
    monkeypatch.setattr(
        submission, "judge_for", lambda *all: ran.append(all[3].name) or judge(*all)
    )
    sent = submit(user, doubling(), "python", DOUBLER)
    while not outcome_of(sent)[0]:
        assert leases.claim(PYTHON)
        let_time_pass()
        runner.sweep()
        assert runner.Runner(slot, PYTHON).run_next()
    assert (outcome_of(sent)[0], ran, Job.objects.count()) == ("AC", [*"123456789"], 0)


@pytest.mark.usefixtures("one_test_a_slice")
def test_a_helper_that_dies_leaves_its_test_to_the_others(user, slot):
    sent = submit(user, doubling(), "python", DOUBLER)
    for _ in range(2):
        runner.Runner(slot, PYTHON).run_next()
    own, helper = leases.claim(PYTHON), leases.claim(PYTHON)
    assert slices.Progress(
        helper, sent.judging, submission.material_of(sent.judging.revision)
    ).begin()
    runner.hand_back(own)
    work_off(slot)
    assert [each[0] for each in outcome_of(sent)[3]] == [1, 2]
    let_time_pass()
    runner.sweep()
    work_off(slot)
    assert (outcome_of(sent)[0], len(outcome_of(sent)[3]), Job.objects.count()) == ("AC", 9, 0)


def test_a_run_on_the_samples_gives_its_worker_back_too(user, slot, one_test_a_slice):
    made = run.start(user, doubling(samples=3), "python", failing([2]), None)
    worker = runner.Runner(slot, PYTHON)
    assert [worker.run_next() for _ in range(4)] == [True, True, True, False]
    made.refresh_from_db()
    assert [each["verdict"] for each in made.results] == ["AC", "WA", "AC"]


def test_a_job_that_lasts_is_shown_as_running(user, problem, slot, monkeypatch):
    monkeypatch.setattr(process, "Languages", OnlyPython)
    submit(user, problem, "python", DOUBLER)
    worker, seen = process.WorkerProcess(slot, lends_core=False), []
    worker.runner.held = leases.claim(PYTHON)
    for _ in range(2):
        worker.show_lasting_job()
        seen.append(Judging.objects.get().status)
    assert seen == ["queued", "running"]


def test_a_live_page_gets_only_the_tests_that_are_new(user, slot, one_test_a_slice):
    sent, reports = submit(user, doubling(groups=GROUPS), "python", failing([4])), []
    while not (reports and reports[-1].is_done):
        reports.append(report_of(Judging.objects.get(pk=sent.current_id)))
        runner.Runner(slot, PYTHON).run_next()
    *changes, last = map(progress_between, reports, reports[1:])
    tests = [[test[:2] for test in json.loads(each)["tests"]] for each in changes]
    assert (tests, last) == ([[[n, "AC"]] for n in (1, 2, 3)], None)
    assert "3 of 9 tests passed" in changes[-1]


@pytest.mark.usefixtures("one_slice")
@pytest.mark.parametrize("way", ["page", "API"])
@pytest.mark.parametrize("source", [DOUBLER, "print(0)"], ids=["right", "wrong"])
def test_it_takes_at_most_20_statements_from_post_to_verdict(
    signed_in, user, problem, slot, way, source, monkeypatch
):
    monkeypatch.setattr(runner.shares, "MIN_CHARGE_S", 600)
    # Someone else has submitted before, so the problem's tests are known.
    submit(type(user).objects.create_user("earlier"), problem, "python", DOUBLER)
    work_off(slot)
    report_of(Judging.objects.get())
    body, token = {"problem": "double", "source": source}, bearer(user)
    with CaptureQueriesContext(connection) as queries:
        if way == "page":
            signed_in.post("/problems/double/", body, headers={"HX-Request": "true"})
        else:
            signed_in.post("/api/v1/submissions", body, "application/json", headers=token)
        runner.Runner(slot, PYTHON).run_next()
        statements = [each["sql"] for each in queries if "SAVEPOINT" not in each["sql"]]
    assert user.submissions.get().judging.verdict == ("AC" if source == DOUBLER else "WA")
    assert 10 < len(statements) <= 20, "\n".join(each[:110] for each in statements)


@pytest.mark.usefixtures("one_test_a_slice")
def test_a_fault_on_every_later_test_soon_ends_as_a_judge_error(user, slot, monkeypatch):
    sent, worker = submit(user, doubling(), "python", DOUBLER), runner.Runner(slot, PYTHON)
    worker.run_next()

    def broken(*arguments):
        raise SandboxError("broken")

    monkeypatch.setattr(submission, "judge_for", broken)
    claims = 0
    for _ in range(runner.MAX_ATTEMPTS):
        let_time_pass()
        while worker.run_next():
            claims += 1
            assert claims <= runner.MAX_ATTEMPTS + 1
    assert (outcome_of(sent)[0], Job.objects.count()) == ("JE", 0)
