import errno
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import OperationalError

from judge.access.contests import seat_for
from judge.judging.jobs import submission
from judge.judging.models import Job, Worker
from judge.judging.queue import leases
from judge.judging.queue.kinds import JobKind
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.submissions.models import Judging
from problems.storage.store import StoreUnreachable
from tests.support.factories import DOUBLER, make_problem, work_off
from tests.support.groups import at, bearer, make_contest, person

ENDLESS = "while True: pass"


def finishing_order():
    return list(
        Judging.objects.order_by("finished_at").values_list("submission__user__username", flat=True)
    )


@pytest.mark.parametrize("is_in_a_contest", [False, True])
def test_a_flood_of_endless_loops_holds_another_up_for_one_or_two_of_them(
    user, slot, is_in_a_contest
):
    problem, flooder = (
        make_problem(time_limit_ms=50, hides_explanations=True),
        person("flooder", is_teacher=True),
    )
    make_contest(flooder, [problem], people=[flooder])
    for _ in range(8):
        submit(
            flooder,
            problem,
            "python",
            ENDLESS,
            seat_for(flooder, "round") if is_in_a_contest else None,
        )
    submit(user, problem, "python", DOUBLER)
    work_off(slot)
    assert finishing_order().index("learner") == 1 + is_in_a_contest


def test_a_long_submission_lets_another_users_in_between_its_tests(
    user, problem, slot, monkeypatch
):
    monkeypatch.setattr(runner, "FAIR_SHARE_S", 0)
    slow = person("slow")
    for who in (slow, slow):
        submit(who, problem, "python", f"import time\ntime.sleep(0.15)\n{DOUBLER}")
    submit(user, problem, "python", DOUBLER)
    work_off(slot)
    assert finishing_order() == ["learner", "slow", "slow"]
    assert set(Judging.objects.values_list("verdict", flat=True)) == {"AC"}


def test_a_queued_submission_shows_its_place_or_that_no_worker_is_alive(signed_in, user, problem):
    for name in "ab":
        submit(person(name), problem, "python", DOUBLER)
    own = submit(user, problem, "python", DOUBLER)

    def seen():
        state = signed_in.get(f"/api/v1/submissions/{own.pk}", headers=bearer(user)).json()
        return (state["queue_place"], state["has_worker"]), signed_in.get(
            own.get_absolute_url()
        ).text

    assert seen()[0] == (3, False)
    assert "No worker is running" in seen()[1]
    Worker.objects.create(name="one", languages={"python": ""})
    leases.claim(["python"])
    assert seen()[0] == (2, True)
    assert "number 2 in line" in seen()[1]


@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "No space"), StoreUnreachable("no answer")]
)
def test_an_outage_costs_no_attempt_until_it_has_lasted_for_hours(
    user, problem, slot, monkeypatch, error
):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(submission, "grade", fail)
    monkeypatch.setattr(runner, "RETRY_DELAY", timedelta())
    submit(user, problem, "python", DOUBLER)
    for _ in range(2 * runner.MAX_ATTEMPTS):
        assert runner.Runner(slot, ["python"]).run_next()
    assert Job.objects.get().attempts == 0
    Job.objects.update(created_at=at(-7 * 60))
    work_off(slot)
    assert Judging.objects.get().verdict == "JE"


def test_a_submission_that_cannot_be_stored_gets_503_and_the_cause(
    signed_in, user, problem, monkeypatch
):
    def fail(*subject, **columns):
        with closing(sqlite3.connect(":memory:")) as tiny, pytest.raises(sqlite3.Error) as full:
            tiny.executescript("PRAGMA max_page_count = 2; CREATE TABLE t AS SELECT zeroblob(9999)")
        raise OperationalError from full.value

    monkeypatch.setattr(JobKind, "enqueue", fail)
    body = {"problem": "double", "source": DOUBLER}
    for reply in (
        signed_in.post("/problems/double/", body),
        signed_in.post("/api/v1/submissions", body, "application/json", headers=bearer(user)),
    ):
        assert (reply.status_code, reply["Retry-After"], "disk is full" in reply.text) == (
            503,
            "5",
            True,
        )
    assert not user.submissions.exists()
