"""The clock is stepped by moving every stored time the other way."""

from datetime import timedelta

import pytest
from django.db.models import F

from judge.judging.jobs import cleanup
from judge.judging.models import Job, Worker
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker import process as worker
from judge.judging.worker import runner
from judge.operations import health
from judge.submissions.models import Submission
from tests.support.factories import DOUBLER, OnlyPython

PYTHON = ["python"]
BACK = [timedelta(minutes=-1), timedelta(hours=-1), timedelta(days=-3650)]
EITHER_WAY = [*BACK, *(-each for each in BACK)]


def step_clock(by):
    Job.objects.update(due_at=F("due_at") - by, created_at=F("created_at") - by)
    Worker.objects.update(seen_at=F("seen_at") - by)
    Submission.objects.update(created_at=F("created_at") - by)


@pytest.fixture
def start_worker(slot, monkeypatch):
    monkeypatch.setattr(worker, "Languages", OnlyPython)

    def start():
        process = worker.WorkerProcess(slot, lends_core=False)
        process.beat()
        return process

    return start


@pytest.mark.parametrize("step", EITHER_WAY, ids=str)
def test_waiting_jobs_and_retries_are_still_taken(user, problem, step):
    for _ in range(2):
        submit(user, problem, "python", DOUBLER)
    runner.fail(leases.claim(PYTHON), "a fault", runner.RETRY_DELAY)
    step_clock(step)
    assert leases.claim(PYTHON) and leases.claim(PYTHON)


@pytest.mark.parametrize("delay", [timedelta(seconds=9), timedelta(minutes=5)], ids=str)
def test_with_a_steady_clock_a_retry_waits(user, problem, delay):
    submit(user, problem, "python", DOUBLER)
    runner.fail(leases.claim(PYTHON), "a fault", delay)
    assert not leases.claim(PYTHON)


def test_the_daily_cleaning_keeps_its_time_unless_that_is_now_far_off(db):
    cleanup.schedule(cleanup.EVERY)
    step_clock(timedelta(hours=-1))
    assert not leases.claim(PYTHON)
    step_clock(timedelta(days=-365))
    assert leases.claim(PYTHON).kind == "clean"


@pytest.mark.parametrize("step", EITHER_WAY, ids=str)
def test_a_dead_worker_is_not_taken_for_alive_and_loses_its_job(user, problem, start_worker, step):
    start_worker()
    submit(user, problem, "python", DOUBLER)
    assert leases.claim(PYTHON)
    step_clock(step)
    assert health.trouble() == "no worker is ready"
    new = start_worker()
    assert [each.name for each in Worker.objects.alive()] == [new.name]
    assert leases.claim(PYTHON).attempts == 2


@pytest.mark.parametrize("step", EITHER_WAY, ids=str)
def test_a_living_worker_keeps_its_job(user, problem, start_worker, step):
    idle, busy = start_worker(), start_worker()
    for _ in range(2):
        submit(user, problem, "python", DOUBLER)
    kept, orphan = leases.claim(PYTHON), leases.claim(PYTHON)
    busy.runner.held = kept
    step_clock(step)
    idle.beat()
    for _ in range(3):
        busy.beat()
        idle.beat()
    assert Worker.objects.alive().count() == 2
    assert (leases.held(kept).exists(), leases.held(orphan).exists()) == (True, False)


def test_someone_who_submitted_before_the_clock_went_back_may_go_on(user, problem, settings):
    for _ in range(settings.CAIRN.submissions_per_minute):
        last = submit(user, problem, "python", DOUBLER)
    job = Job.objects.get(judging=last.current)
    runner.HANDLERS["judge"].give_up(job.judging, "to end it")
    step_clock(timedelta(hours=-1))
    assert submit(user, problem, "python", DOUBLER, merge_repeat=True) != last
