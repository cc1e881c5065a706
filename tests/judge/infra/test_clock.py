import pytest

from judge.infra import clock
from judge.infra.clock import ARRIVED_AT
from judge.marking import gradebook
from judge.standings import verdicts
from judge.submissions.models import Submission
from tests.support.forms import client_of
from tests.support.groups import at, bearer, judge, make_assignment, make_contest, person


@pytest.mark.parametrize("way", ["page", "api"])
def test_what_arrived_before_the_end_counts_though_it_is_stored_after(
    way, user, signed_in, problem
):
    contest = make_contest(person("host"), [problem], end=-1, people=[user])
    for minutes, counted_in in ((-2, contest), (0, None)):
        body = {"problem": problem.slug, "source": f"print({minutes})"}
        extra = {ARRIVED_AT: (arrived_at := at(minutes))}
        if way == "page":
            signed_in.post(problem.get_absolute_url(), body, **extra)
        else:
            kind = "application/json"
            signed_in.post("/api/v1/submissions", body, kind, headers=bearer(user), **extra)
        stored = Submission.objects.latest("pk")
        assert (stored.contest, stored.created_at) == (counted_in, arrived_at)


def solved_at(minutes, client, problem):
    with clock.set_to(at(minutes)):
        client.post(problem.get_absolute_url(), {"source": f"print({minutes})"})
        submission = Submission.objects.latest("pk")
        judge(submission.current, "AC")
        verdicts.have_changed([submission])
    return submission


def test_a_contest_starts_freezes_and_ends_by_the_clock_that_is_given(client, problem):
    people = [person(name) for name in ("early", "timely", "frozen", "late")]
    make_contest(person("host"), [problem], start=100, freeze=300, end=400, people=people)
    for minutes, each in zip((99, 130.5, 350, 401), people, strict=True):
        solved_at(minutes, client_of(each), problem)
    with clock.set_to(at(402)):
        board = client.get("/api/v1/contests/round/scoreboard").json()
    results = {row["name"]: (row["solved"], row["penalty_minutes"]) for row in board["rows"]}
    assert results == {"timely": (1, 30), "early": (0, 0), "frozen": (0, 0), "late": (0, 0)}
    assert board["is_frozen"]
    assert not client.get("/api/v1/contests/round/scoreboard").json()["is_frozen"]


@pytest.mark.parametrize(("minutes", "percent"), [(59, 100), (61, 80), (1501, 60), (2941, 0)])
def test_late_work_goes_by_the_clock_that_is_given(user, signed_in, problem, minutes, percent):
    assignment = make_assignment(person("teacher"), [problem], [user], late_days=2, late_percent=20)
    solved_at(minutes, signed_in, problem)
    [sheet] = gradebook.sheets_of(assignment, list(assignment.classroom.enrolments.all()))
    assert sheet.percent == percent
