import pytest
from django.db.models.functions import Now

from judge.classes.exams.models import Sitting
from judge.infra import clock
from judge.judging.jobs.run import start
from judge.judging.models import Job
from judge.marking.gradebook import tries_left
from judge.submissions.models import Submission
from problems.models import Problem
from tests.support.factories import DOUBLER, make_problem, work_off, work_off_early
from tests.support.forms import client_of, press, say_yes
from tests.support.groups import at, bearer, sent

CODE, PROBLEM = "abcd-ef", "/problems/double/"


@pytest.fixture
def exam(course):
    course.set(exam_minutes=30, access_code=CODE, opens_at=at(-10), due_at=at(60))
    Problem.objects.update(is_hidden=True)
    course.start = lambda name, code=" ABCDEF": press(
        course.get(name, course.page), "Start", code=code
    )
    return course


def draft(user, source, **request):
    fields = {"language": "python", "source": source}
    return client_of(user).post(f"{PROBLEM}draft", fields, **request).status_code


def test_nothing_of_it_is_seen_or_counts_before_the_right_code(exam, problem):
    sent(exam.one, problem, at(-1), "AC")
    assert "Double" not in exam.get("one", exam.page).text
    assert exam.get("one", PROBLEM).status_code == 404
    assert "not this exam" in exam.start("one", "wrong").text
    assert "Double" in exam.start("one").text
    assert (exam.get("one", PROBLEM).status_code, exam.points()) == (200, [0, 0])
    for _ in range(10):
        exam.start("two", "wrong")
    assert "too many" in exam.start("two").text


def test_earlier_work_is_closed_until_it_ends(exam, problem, client, slot):
    make_problem("other")
    old = sent(exam.one, problem, at(-100), "AC", source="earlier_code = 1\n")
    run = start(exam.one, problem, "python", "earlier_code = 1\n", None)
    work_off(slot)
    exam.start("one")
    pages = [old.get_absolute_url(), "/problems/other/", "/work.zip", "/notes/double/"]
    calls = [f"submissions/{old.pk}", f"runs/{run.pk}", "problems/other", "problems"]

    def statuses():
        by_api = (client.get(f"/api/v1/{each}", headers=bearer(exam.one)) for each in calls)
        return [each.status_code for each in (*(exam.get("one", x) for x in pages), *by_api)]

    assert statuses() == [403] * 5 + [404, 403, 403]
    for query in ("", f"?from={old.pk}", f"?run={run.pk}", "submissions/"):
        assert "earlier_code" not in exam.get("one", PROBLEM + query).text
    assert client.get("/api/v1/submissions", headers=bearer(exam.one)).json()["items"] == []
    with clock.set_to(at(31)):
        assert statuses() == [200] * 8


def test_the_last_draft_is_handed_in_once_as_of_the_end(exam, problem, slot):
    exam.set(counts_last=True)
    for name in ("one", "two"):
        exam.start(name)
    sent(exam.two, problem, at(0), "AC")
    assert [draft(exam.one, each) for each in ("print(", DOUBLER, "\0")] == [200, 200, 422]
    assert draft(exam.two, "print('half done')") == 200
    assert DOUBLER in exam.get("one", PROBLEM).text
    work_off_early(slot)
    assert not exam.one.submissions.exists()
    with clock.set_to(at(31)):
        assert draft(exam.one, "too late") == 403
        for _ in range(2):
            work_off_early(slot)
    handed_in = exam.one.submissions.get()
    assert handed_in.created_at == Sitting.objects.get(enrolment__user=exam.one).ends_at
    sent(exam.one, problem, at(32), "WA")
    assert (exam.points(), exam.two.submissions.count()) == ([100, 100], 2)


def test_drafts_are_collected_in_slices_and_each_once(exam, interrupted):
    for name in ("one", "two"):
        exam.start(name)
        draft(getattr(exam, name), DOUBLER)
    Job.objects.update(due_at=Now())
    with clock.set_to(at(31)):
        interrupted.claim_once()
        assert Submission.objects.count() == 1
        interrupted.work_off()
    assert (exam.one.submissions.count(), exam.two.submissions.count()) == (1, 1)


def test_extra_time_outlasts_the_window_and_lets_a_student_back_in(exam, slot):
    exam.set(due_at=at(20))
    say_yes(press(exam.start("one"), "Finish the exam"))
    work_off_early(slot)
    assert (draft(exam.one, DOUBLER), exam.get("one", "/work.zip").status_code) == (403, 200)
    page = exam.get("teacher", f"{exam.page}sittings/")
    assert "Finished: 1" in page.text and "Not started: 1" in page.text
    say_yes(press(page, "Give extra time", minutes="15"))
    for minutes, status in ((34, 200), (36, 403)):
        with clock.set_to(at(minutes)):
            assert draft(exam.one, DOUBLER) == status
    with clock.set_to(at(21)):
        assert "This exam is over" in exam.get("two", exam.page).text


def test_it_is_sat_only_from_its_addresses(exam, client):
    page = exam.get("teacher", f"{exam.page}edit/")
    assert "is no address" in press(page, "Save", networks="the lab").text
    press(page, "Save", networks="192.0.2.10 - 192.0.2.20, 2001:db8::/32")
    assert "your address is 127.0.0.1" in exam.start("one").text
    inside, outside = {"REMOTE_ADDR": "192.0.2.20"}, {"REMOTE_ADDR": "192.0.2.21"}
    client_of(exam.one).post(f"{exam.page}exam/start", {"code": CODE}, **inside)
    assert [draft(exam.one, DOUBLER, **each) for each in (inside, outside)] == [200, 403]
    address, headers = "/api/v1/problems/double", bearer(exam.one)
    statuses = [client.get(address, headers=headers, **x).status_code for x in (inside, outside)]
    assert statuses == [200, 403]


def test_a_draft_is_handed_in_although_it_was_also_submitted_too_late(exam, problem, slot):
    exam.set(max_tries=1)
    exam.start("one")
    draft(exam.one, DOUBLER)
    sent(exam.one, problem, at(30.5), "AC", source=DOUBLER)
    with clock.set_to(at(31)):
        work_off_early(slot)
        asked = press(exam.get("teacher", f"{exam.page}sittings/"), "Give extra time", minutes="9")
    assert (exam.points(), "1 submission since" in asked.text) == ([100, 0], True)
    assert tries_left(Sitting.objects.get().assignment, exam.one.pk, problem.pk) == 1


def test_a_tab_that_is_overtaken_replaces_nothing_unless_it_insists(exam):
    exam.start("one")
    first, second = (round(1000 * at(minutes).timestamp()) for minutes in (-2, -1))

    def send(page, **more):
        fields = {"language": "python", "source": str(page), "page": page} | more
        return client_of(exam.one).post(f"{PROBLEM}draft", fields).status_code

    assert [send(first), send(second), send(first)] == [200, 409, 200]
    assert [send(second, insist="yes"), send(first)] == [200, 409]
    assert Sitting.objects.get().drafts.get().source == str(second)


def test_a_postponed_exam_is_sat_afresh(exam):
    exam.start("one")
    draft(exam.one, DOUBLER)
    times = {name: f"{at(x):%Y-%m-%dT%H:%M}" for name, x in (("opens_at", 100), ("due_at", 200))}
    asked = press(exam.get("teacher", f"{exam.page}edit/"), "Save", **times)
    assert "called off for 1 student" in asked.text
    say_yes(asked)
    assert exam.get("one", "/work.zip").status_code == 200
    with clock.set_to(at(150)):
        assert "Double" in exam.start("one").text
        assert DOUBLER not in exam.get("one", PROBLEM).text
