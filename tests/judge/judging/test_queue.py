import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import DateTimeField
from django.db.models.expressions import RawSQL
from django.utils import timezone

from judge.judging.jobs import library
from judge.judging.models import Job, Priority, Worker
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.operations import health
from judge.submissions.models import Judging
from problems import bundled
from problems.models import Problem, Revision
from problems.storage import store
from tests.support.database import IS_POSTGRESQL
from tests.support.factories import DOUBLER, make_problem, make_user, work_off

PYTHON = ["python"]


def judging_of(submission):
    return Judging.objects.get(pk=submission.current_id)


def let_time_pass():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def claimed_in_order():
    return list(iter(lambda: leases.claim(PYTHON), None))


def test_a_submission_is_graded_and_its_job_ends(user, problem, slot):
    submission = submit(user, problem, "python", DOUBLER)
    work_off(slot)
    judging = judging_of(submission)
    assert (judging.status, judging.verdict, judging.score) == ("done", "AC", 100)
    assert judging.results.count() == 2
    assert not Job.objects.exists()


def test_a_submission_is_graded_on_the_revision_that_it_was_sent_to(user, problem, slot):
    submission = submit(user, problem, "python", DOUBLER)
    make_problem(memory_limit_mib=1)
    work_off(slot)
    assert (judging_of(submission).revision.number, judging_of(submission).verdict) == (1, "AC")


@pytest.mark.django_db(transaction=True)
def test_racing_workers_claim_each_job_once(user, problem):
    for _ in range(20):
        submit(user, problem, "python", DOUBLER)
    claimed = []

    def worker():
        claimed.extend(job.pk for job in claimed_in_order())
        connection.close()

    threads = [threading.Thread(target=worker) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(claimed) == sorted(Job.objects.values_list("pk", flat=True))


def test_users_take_turns(user, problem):
    for _ in range(3):
        submit(user, problem, "python", DOUBLER)
    submit(make_user("other"), problem, "python", DOUBLER)
    names = [job.user.username for job in claimed_in_order()]
    assert names == ["learner", "other", "learner", "learner"]


def test_background_work_goes_last_and_leaves_a_worker_free(user, problem):
    Worker.objects.bulk_create(Worker(name=name) for name in "abc")
    library.enqueue_missing()
    submit(user, problem, "python", DOUBLER)
    priorities = [job.priority for job in claimed_in_order()]
    assert priorities == [Priority.PRACTICE, Priority.BACKGROUND, Priority.BACKGROUND]


def test_a_job_waits_for_the_worker_that_has_its_language(user, problem):
    Worker.objects.create(name="with-compiler", languages={"python": "", "c": "gcc"})
    submit(user, problem, "c", "int main() {}")
    submit(user, problem, "python", DOUBLER)
    assert [job.language for job in claimed_in_order()] == ["python"]
    Worker.objects.all().delete()
    assert [job.language for job in claimed_in_order()] == ["c"]


def test_the_sweep_leaves_a_renewed_lease_alone(user, problem):
    submit(user, problem, "python", DOUBLER)
    job = leases.claim(PYTHON)
    let_time_pass()
    assert leases.renew(job)
    runner.sweep()
    assert Job.objects.get().token == job.token


def test_a_worker_that_lost_its_lease_can_write_nothing(user, problem, slot):
    submission = submit(user, problem, "python", DOUBLER)
    stale = leases.claim(PYTHON)
    let_time_pass()
    runner.sweep()
    current = leases.claim(PYTHON)
    runner.perform(stale, slot)
    assert (judging_of(submission).status, judging_of(submission).results.count()) == ("queued", 0)
    runner.perform(current, slot)
    work_off(slot)
    finished = judging_of(submission)
    for late in (stale, current):
        runner.perform(late, slot)
    assert (finished.verdict, finished.results.count()) == ("AC", 2)
    assert judging_of(submission).version == finished.version


def test_a_job_that_keeps_losing_its_worker_ends_as_a_judge_error(user, problem):
    submission = submit(user, problem, "python", DOUBLER)
    for _ in range(runner.MAX_ATTEMPTS):
        assert leases.claim(PYTHON)
        let_time_pass()
        runner.sweep()
    judging = judging_of(submission)
    assert (judging.verdict, judging.judge_error) == ("JE", "its worker stopped answering")
    assert not Job.objects.exists()


def test_a_job_put_back_with_no_delay_is_due_in_the_same_instant(user, problem, monkeypatch):
    submit(user, problem, "python", DOUBLER)
    job = leases.claim(PYTHON)
    # The clock stands still, and reads as the database's does: SQLite's is text, to the ms.
    now = ("TIMESTAMPTZ " if IS_POSTGRESQL else "") + "'2030-01-01 00:00:00.123'"
    monkeypatch.setattr(leases, "Now", lambda: RawSQL(now, [], DateTimeField()))
    leases.put_back(job, "", timedelta(), attempts=0)
    assert leases.waiting().exists()


def test_a_job_that_is_handed_back_loses_no_attempt(user, problem):
    submit(user, problem, "python", DOUBLER)
    runner.hand_back(leases.claim(PYTHON))
    assert leases.claim(PYTHON).attempts == 1


@pytest.mark.parametrize(("is_mended", "verdict"), [(True, "AC"), (False, "JE")])
def test_a_fault_of_the_judge_is_retried_and_never_blamed_on_the_user(
    user, problem, slot, is_mended, verdict
):
    submission = submit(user, problem, "python", DOUBLER)
    answer = store.local_path(problem.revision.tests.last().answer_digest)
    content = answer.read_bytes()
    answer.unlink()
    work_off(slot)
    assert judging_of(submission).status == "queued"
    if is_mended:
        answer.write_bytes(content)
    for _ in range(runner.MAX_ATTEMPTS):
        let_time_pass()
        work_off(slot)
    assert judging_of(submission).verdict == verdict


def test_bundled_problems_are_built_once_and_again_when_they_change(db, slot, monkeypatch):
    monkeypatch.setattr(bundled, "bundled_slugs", lambda: ["stones"])
    for _ in range(2):
        library.enqueue_missing()
        library.enqueue_missing()
        work_off(slot)
    assert Revision.objects.count() == 1
    monkeypatch.setattr(bundled, "fingerprint", lambda slug: "upgraded")
    library.enqueue_missing()
    work_off(slot)
    assert Problem.objects.get().revision.number == 2


def test_health_needs_a_live_worker_and_the_starter_problems(db):
    assert health.trouble() == "no worker is ready"
    Worker.objects.create(name="a")
    make_problem("stones")
    assert health.trouble() == "not built yet: game-of-stones, shell-game"
    make_problem("game-of-stones")
    make_problem("shell-game")
    assert health.trouble() == ""
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert health.trouble() == "no worker is ready"
