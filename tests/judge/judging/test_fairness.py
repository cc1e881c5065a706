import errno
import json
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import OperationalError

from judge.access.contests import seat_for
from judge.judging.jobs import library, submission
from judge.judging.models import Job, Priority, Worker
from judge.judging.queue import leases, shares
from judge.judging.queue.admission import TooManySubmissions
from judge.judging.queue.kinds import JobKind
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.submissions.models import Judging
from problems.storage import store
from problems.storage.store import StoreUnreachable
from tests.support.factories import DOUBLER, make_problem, work_off
from tests.support.groups import at, bearer, make_contest, person

ENDLESS = "while True: pass"


def finishing_order():
    return list(
        Judging.objects.order_by("finished_at").values_list("submission__user__username", flat=True)
    )


@pytest.mark.parametrize("is_in_a_contest", [False, True])
def test_a_flood_of_endless_loops_holds_another_up_for_one_of_them(user, slot, is_in_a_contest):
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
    assert finishing_order().index("learner") == 1


def next_in_line():
    return [job.user.username for job in leases.waiting()]


def test_a_sleeper_gives_way_between_its_tests_to_someone_who_came_later(user, problem, slot):
    slow = person("slow")
    for _ in range(2):
        submit(slow, problem, "python", f"import time\ntime.sleep(0.9)\n{DOUBLER}")
    submit(user, problem, "python", DOUBLER)
    work_off(slot)
    assert finishing_order() == ["learner", "slow", "slow"]
    assert set(Judging.objects.values_list("verdict", flat=True)) == {"AC"}


def test_whoever_has_used_least_goes_first_and_sleeping_counts_for_more(problem):
    uses = {"sleeper": (5, 5), "computer": (10, 0), "light": (1.5, 0), "idle": (0, 0)}
    for name, (held_s, slept_s) in uses.items():
        sent = submit(person(name), problem, "python", DOUBLER)
        shares.charge(sent.judging.jobs.get(), held_s, slept_s)
    assert next_in_line() == ["light", "idle", "computer", "sleeper"]


def test_use_is_forgotten_in_time_however_heavy_it_was(user, problem, monkeypatch):
    shares.charge(submit(user, problem, "python", DOUBLER).judging.jobs.get(), 10_000, 10_000)
    submit(person("soon"), problem, "python", DOUBLER)
    later = time.time_ns() + (shares.MAX_SETBACK_MS + 1000) * 1_000_000
    monkeypatch.setattr(shares.time, "time_ns", lambda: later)
    submit(person("later"), problem, "python", DOUBLER)
    assert next_in_line() == ["soon", "learner", "later"]


def test_a_contest_goes_first_yet_starves_no_other_priority(user, problem, slot, monkeypatch):
    monkeypatch.setattr(runner, "perform", lambda job, *rest: done.append(job) or job.delete())
    done, racers = [], [person(f"racer{number}") for number in range(6)]
    submit(user, problem, "python", DOUBLER)
    library.enqueue_missing()
    make_contest(person("host", is_teacher=True), [problem], people=racers)
    for each in racers:
        submit(each, problem, "python", DOUBLER, seat_for(each, "round"))
    worker = runner.Runner(slot, ["python"])
    for waited in (0, 1, 1, 1):
        Job.objects.update(created_at=at(-waited))
        worker.overdue_at = 0
        worker.run_next()
        worker.run_next()
    others = [job.priority for job in done[::2]]
    assert others == [Priority.CONTEST, Priority.PRACTICE, *[Priority.BACKGROUND] * 2]
    assert {job.priority for job in done[1::2]} == {Priority.CONTEST}


def test_what_one_person_has_queued_is_capped_and_they_are_told(
    signed_in, user, problem, slot, configure
):
    configure(max_queued=2)
    for button, name in (({}, "submissions"), ({"run": ""}, "runs")):
        replies = [
            signed_in.post("/problems/double/", {"source": f"{DOUBLER}# {number}", **button})
            for number in range(3)
        ]
        assert [each.status_code for each in replies] == [302, 302, 429]
        words = f"The limit is 2 {name} of yours in the queue. Try again once one of them is done."
        assert words in replies[2].text and "# 2" in replies[2].text
    submit(person("other"), problem, "python", DOUBLER)
    work_off(slot)
    assert submit(user, problem, "python", DOUBLER)


def test_an_endless_output_stores_little_and_counts_toward_the_quota(
    user, problem, slot, configure
):
    before = set(store.digests())
    sent = submit(user, problem, "python", "while True: print(12345)")
    worker = runner.Runner(slot, ["python"])
    while Judging.objects.get().status != "done":
        worker.run_next()
    judging = Judging.objects.get()
    assert (judging.verdict, set(store.digests())) == ("OLE", before)
    assert len(json.dumps(judging.results.get().evidence)) < judging.stored_bytes < 20_000
    configure(quota_mib=1)
    for _ in range(5):
        submit(user, problem, "python", "#" * 250_000)
    with pytest.raises(TooManySubmissions, match=r"1 MiB of submissions and their results a day"):
        submit(user, problem, "python", DOUBLER)
    user.submissions.filter(pk__lte=sent.pk + 1).update(created_at=at(-25 * 60))
    assert submit(user, problem, "python", DOUBLER)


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

    monkeypatch.setattr(submission, "prepare_for", fail)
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
