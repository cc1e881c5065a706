from datetime import UTC, datetime

import pytest

from judge.contests.models import Contest
from problems.models import Problem
from tests.support.forms import press, say_yes
from tests.support.groups import at, bearer, make_assignment, make_contest, person, sent

FORM = {
    "title": "Spring Round",
    "problems": "https://judge.example/problems/double/?contest=old",
    "rule": "icpc",
    "zone": "Europe/Berlin",
    "starts_at": "2031-03-29T10:00",
    "ends_at": "2031-03-30T10:00",
}


@pytest.fixture
def organiser(client, problem):
    client.force_login(made := person("organiser", is_teacher=True))
    return made


@pytest.fixture
def api(client, organiser):
    def api(method, path, body=None, user=organiser):
        return getattr(client, method)(
            f"/api/v1/{path}", body, content_type="application/json", headers=bearer(user)
        )

    return api


def new(**changes):
    times = {"starts_at": at(-5).isoformat(), "ends_at": at(60).isoformat()}
    return {
        "slug": "round",
        "title": "Round",
        "rule": "icpc",
        "problems": ["double"],
        **times,
    } | changes


def test_times_are_read_in_the_named_zone_across_a_change_of_clocks(client, organiser):
    assert client.post("/contests/new", FORM).url == "/contests/spring-round/"
    contest = Contest.objects.get()
    assert (contest.starts_at, contest.ends_at) == (
        datetime(2031, 3, 29, 9, tzinfo=UTC),
        datetime(2031, 3, 30, 8, tzinfo=UTC),
    )
    client.cookies["cairn_zone"] = "Asia/Tokyo"
    assert 'value="2031-03-29T18:00"' in client.get("/contests/spring-round/edit/").text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"ends_at": "2031-03-30T02:30"}, "may be ambiguous or it may not exist"),
        ({"ends_at": "2031-03-01T10:00"}, "must come after the start"),
        ({"freeze_at": "2031-03-01T10:00"}, "between the start and the end"),
        ({"starts_at": "0001-01-01T00:00"}, "The year must be"),
        ({"problems": "double nothing"}, "There is no problem"),
        ({"problems": "double, double"}, "more than once"),
        ({"zone": "../etc"}, "valid choice"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(client, organiser, change, words):
    reply = client.post("/contests/new", FORM | change)
    assert (reply.status_code, Contest.objects.count()) == (422, 0)
    assert words in reply.text
    assert "Spring Round" in reply.text


def test_editing_the_title_keeps_the_seconds_of_the_start(client, organiser, problem):
    before = make_contest(organiser, [problem])
    press(client.get("/contests/round/edit/"), "Save", title="Spring Round")
    assert Contest.objects.values_list("title", "starts_at").get() == (
        "Spring Round",
        before.starts_at,
    )


def test_only_a_contest_with_no_submissions_is_deleted(client, organiser, problem):
    sent(organiser, problem, at(0), contest=make_contest(organiser, [problem]))
    make_contest(organiser, [problem], slug="unused")
    assert "so it is kept" in client.post("/contests/round/delete", follow=True).text
    say_yes(client.post("/contests/unused/delete"))
    assert Contest.objects.get().slug == "round"


def test_a_contest_by_code_through_the_api(api, client, user):
    made = api("post", "contests", new(is_public=False))
    assert (made.status_code, len(made.json()["warnings"])) == (201, 1)
    solution = {"problem": "double", "source": "print(1)", "contest": "round"}
    assert client.get("/api/v1/contests").json() == {"items": [], "count": 0}
    assert api("post", "submissions", solution, user).status_code == 403
    assert api("post", "contests/round/join", {"code": "wrong"}, user).status_code == 403
    joined = api("post", "contests/round/join", {"code": made.json()["code"].upper()}, user).json()
    assert (joined["has_joined"], joined["code"], joined["problems"]) == (True, None, ["double"])
    assert (
        api("post", "submissions", solution | {"contest": None}, user).json()["contest"] == "round"
    )
    assert api("get", "submissions?contest=round&limit=1", user=user).json()["count"] == 1
    assert api("patch", "contests/round", {"title": "Mine"}, user).status_code == 403
    assert api("post", "contests/round/unfreeze").status_code == 422
    assert api("patch", "contests/round", {"ends_at": at(-1).isoformat()}).json()["phase"] == "over"
    late = person("late")
    api("post", "contests/round/join", {"code": made.json()["code"]}, late)
    rows = api("get", "contests/round/scoreboard", user=late).json()["rows"]
    assert [row["name"] for row in rows] == ["learner"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"starts_at": "2031-01-01T10:00:00"}, "starts_at: Input should have timezone"),
        ({"starts_at": "0001-01-01T00:00:00+14:00"}, "The year must be"),
        ({"rule": "golf"}, "rule"),
        ({"public": False}, "public: Extra inputs"),
        ({"problems": [1]}, "problems: Input should be"),
        ({"slug": "a/b"}, "slug"),
        ({"slug": "a\n"}, "slug"),
        ({"slug": "taken"}, "taken"),
        ({"title": "a\0"}, "title"),
        ({"title": "\ud800"}, "title"),
        ({"problems": []}, "from 1 to 26"),
        ({"problems": ["\0"]}, "There is no problem"),
    ],
)
def test_the_api_refuses_a_bad_contest_in_its_one_format(api, change, words):
    api("post", "contests", new(slug="taken"))
    reply = api("post", "contests", new(**change))
    assert (reply.status_code, list(reply.json())) == (422, ["detail"])
    assert words in reply.json()["detail"]


def test_a_learner_makes_no_contest_and_submits_to_none_before_its_start(api, user):
    assert api("post", "contests", new(), user).status_code == 403
    api("post", "contests", new(starts_at=at(5).isoformat()))
    assert api("post", "contests/round/join", user=user).status_code == 200
    reply = api(
        "post", "submissions", {"problem": "double", "source": "1", "contest": "round"}, user
    )
    assert (reply.status_code, reply.json()) == (403, {"detail": "This contest has not started."})


def test_naming_a_past_contest_takes_no_try_out_of_a_running_one(api, organiser, user, problem):
    make_contest(organiser, [problem], start=-99, end=-90, slug="old")
    make_contest(organiser, [problem], people=[user])
    solution = {"problem": "double", "source": "print(1)", "contest": "old"}
    assert api("post", "submissions", solution, user).json()["contest"] == "round"


def test_the_organiser_is_warned_of_a_problem_that_is_used_elsewhere(api, organiser, problem):
    make_contest(organiser, [problem], slug="twin")
    make_assignment(organiser, [problem], [])
    make_contest(organiser, [problem])
    Problem.objects.update(is_hidden=True)
    warnings = api("get", "contests/round").json()["warnings"]
    assert [each[:28] for each in warnings] == [
        "double is in another contest",
        "double is set in an assignme",
    ]
