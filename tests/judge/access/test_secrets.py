"""What a contest or an assignment keeps back, and for how long."""

import pytest
from django.test import Client

from grader.tasks import Program
from judge.contests.models import Contest
from judge.hosting import freezes
from judge.judging.jobs.run import start
from judge.judging.submit import submit
from judge.standings import verdicts
from problems.definition import ACCEPTED, Solver
from problems.models import Problem
from tests.support.factories import DOUBLER, HIDDEN_INPUT, make_problem, work_off
from tests.support.forms import client_of, press, say_yes
from tests.support.groups import at, bearer, judge, make_assignment, make_contest, person, sent


@pytest.fixture
def organiser(db):
    return person("organiser", is_teacher=True, is_author=True)


@pytest.fixture
def problem(organiser):
    reference = Solver("right.py", ACCEPTED, Program("python", DOUBLER))
    made = make_problem(
        hints=("Add it to itself",), editorial="The whole trick", solvers=(reference,)
    )
    made.authors.add(organiser)
    return made


def test_a_hidden_problem_is_seen_only_from_the_start_and_only_by_participants(
    client, organiser, user, problem
):
    Problem.objects.update(is_hidden=True)
    make_contest(organiser, [problem], start=10, people=[user])
    outsider = person("outsider")

    def sees(who):
        client.force_login(who)
        pages = [
            "/contests/round/",
            "/contests/round/scoreboard/",
            "/contests/round/banner?problems",
        ]
        pages += [
            "/problems/",
            "/api/v1/contests/round",
            "/api/v1/problems",
            "/contests/round/messages/",
        ]
        is_named = any(
            "double" in client.get(each, headers=bearer(who)).text.lower() for each in pages
        )
        assert is_named == (client.get("/problems/double/").status_code == 200)
        return is_named

    assert [sees(each) for each in (user, outsider, organiser)] == [False, False, True]
    Contest.objects.update(starts_at=at(-1))
    assert [sees(each) for each in (user, outsider)] == [True, False]
    Contest.objects.update(starts_at=at(-2), ends_at=at(-1))
    assert [sees(each) for each in (user, outsider)] == [True, True]
    assert client.get("/api/v1/problems").json()["count"] == 0
    client.force_login(organiser)
    say_yes(client.post("/contests/round/publish"))
    assert client.get("/api/v1/problems").json()["count"] == 1


@pytest.mark.parametrize("setting", ["contest", "assignment"])
def test_help_with_a_public_problem_goes_for_old_results_too_and_comes_back(
    signed_in, organiser, user, problem, slot, setting
):
    wrong = submit(user, problem, "python", "print(42)")
    run = start(user, problem, "python", "print(0)", "4444")
    sent(user, problem, at(-999), "AC")
    shared = sent(person("sharer"), problem, at(-999), "AC", source="sharers_variable = 1")
    problem.submissions.filter(pk=shared.pk).update(is_shared=True)
    work_off(slot)
    helps = {
        f"/submissions/{wrong.pk}/": HIDDEN_INPUT,
        f"/problems/double/?from={wrong.pk}": HIDDEN_INPUT,
        f"/problems/double/?run={run.pk}": "8888",
        f"/api/v1/runs/{run.pk}": "8888",
        "/problems/double/editorial/": "The whole trick",
        "/problems/double/?hints=1": "Add it to itself",
        "/problems/double/solutions/": "sharers_variable",
    }

    def given():
        return {
            page
            for page, words in helps.items()
            if words in signed_in.get(page, headers=bearer(user)).text
        }

    assert given() == set(helps)
    if setting == "contest":
        made = make_contest(organiser, [problem], people=[user])
    else:
        everything = [
            "tests",
            "answers",
            "steps",
            "explanations",
            "hints",
            "editorial",
            "solutions",
        ]
        made = make_assignment(organiser, [problem], [user], withheld_aids=everything)
    assert given() == set()
    assert signed_in.get(f"/submissions/{wrong.pk}/input.txt").status_code == 404
    as_organiser = Client()
    as_organiser.force_login(person("admin", is_superuser=True))
    assert HIDDEN_INPUT in as_organiser.get(f"/submissions/{wrong.pk}/").text
    made.ends_at = made.due_at = at(-1)
    made.save()
    assert given() == set(helps)


def test_the_organiser_is_warned_of_a_public_problem(client, organiser, problem):
    make_contest(organiser, [problem])
    assert "is public" not in client.get("/contests/round/").text
    client.force_login(organiser)
    assert "double is public" in client.get("/contests/round/").text


def test_no_page_differs_by_a_frozen_verdict_until_the_thaw(client, organiser, user, problem):
    contest = make_contest(organiser, [problem], end=-1, freeze=-30, people=[user])
    teacher = person("teacher", is_teacher=True)
    assignment = make_assignment(teacher, [problem], [user])
    sent(teacher, problem, at(-999), "AC")
    client.force_login(teacher)
    pages = ["/users/learner/", "/leaderboard/", "/problems/", "/problems/double/solutions/"]
    pages += [
        "/api/v1/contests/round/scoreboard?unfrozen=true",
        "/contests/round/scoreboard/?unfrozen",
    ]
    pages += [f"/classes/assignments/{assignment.pk}/gradebook/"]

    def look():
        lines = (line for each in pages for line in client.get(each).text.splitlines())
        return [line for line in lines if "csrf" not in line]

    look()  # Opening a problem leaves a mark of its own.
    pending = sent(user, problem, at(-10), contest=contest)
    before, version = look(), Contest.objects.get().public_version
    judge(pending.current, "AC")
    verdicts.have_changed([pending])
    assert (look(), Contest.objects.get().public_version) == (before, version)
    assert client.get(f"/submissions/{pending.pk}/").status_code == 403
    freezes.thaw(contest.organiser, contest)
    assert "learner" in client.get("/leaderboard/").text
    assert client.get(f"/submissions/{pending.pk}/").status_code == 200


def test_an_author_who_competes_loses_the_workbench_until_the_end(client, organiser, problem):
    contest = make_contest(person("other", is_teacher=True), [problem], people=[organiser])
    client.force_login(organiser)
    assert client.get("/workbench/problems/double/tests.zip").status_code == 403
    Contest.objects.filter(pk=contest.pk).update(ends_at=at(-1))
    assert client.get("/workbench/problems/double/tests.zip").status_code == 200


def test_a_private_answer_is_read_only_by_its_asker(client, organiser, user, problem):
    rival = person("rival")
    contest = make_contest(organiser, [problem], people=[user, rival])

    def as_(who, **fields):
        client.force_login(who)
        if fields:
            assert client.post("/contests/round/messages/", fields).status_code == 302
        return client.get("/contests/round/messages/").text

    as_(user, about=problem.pk, text="Is <b>n</b> even?")
    question = contest.messages.get().pk
    press(
        client_of(organiser).get("/contests/round/messages/"), "Answer privately", text="Not always"
    )
    assert "Not always" in as_(user)
    assert "even?" not in as_(rival)
    assert (
        client.post("/contests/round/messages/", {"question": question, "text": "x"}).status_code
        == 403
    )
    press(client_of(organiser).get("/contests/round/messages/"), "Answer to everyone")
    assert "Is &lt;b&gt;n&lt;/b&gt; even?" in as_(rival)
