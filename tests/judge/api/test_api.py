import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from judge.accounts.tokens import issue_api_token
from judge.judging.submit import submit
from judge.submissions.models import Submission
from tests.support.factories import (
    DOUBLER,
    HIDDEN_ANSWER,
    HIDDEN_INPUT,
    make_problem,
    make_user,
    work_off,
)
from tests.support.groups import judge

SUBMISSIONS = "/api/v1/submissions"


def client_of(user):
    headers = {"Authorization": f"Bearer {issue_api_token(user)}"}
    return Client(enforce_csrf_checks=True, headers=headers)


def post(client, **changes):
    body = {"problem": "double", "language": "python", "source": DOUBLER} | changes
    return client.post(SUBMISSIONS, json.dumps(body), "application/json")


@pytest.fixture
def api(user, problem):
    return client_of(user)


def test_problems_are_listed_in_pages_without_a_token(client, db):
    for slug in "abc":
        make_problem(slug)
    page = client.get("/api/v1/problems?limit=1&offset=1").json()
    assert page["count"] == 3
    assert [(item["slug"], item["title"]) for item in page["items"]] == [("b", "Double")]


def test_a_problem_comes_with_its_samples_only(client, problem):
    reply = client.get("/api/v1/problems/double")
    assert reply.json()["samples"] == [{"input": "21\n", "answer": "42\n"}]
    assert HIDDEN_INPUT not in reply.text


def test_a_submission_is_queued_and_then_done(api, slot):
    reply = post(api)
    assert (reply.status_code, reply.json()["status"], reply.json()["verdict"]) == (
        201,
        "queued",
        None,
    )
    work_off(slot)
    state = api.get(f"{SUBMISSIONS}/{reply.json()['id']}?wait=5").json()
    assert (state["status"], state["verdict"], state["score"]) == ("done", "AC", 100)
    assert [(test["number"], test["verdict"]) for test in state["tests"]] == [(1, "AC"), (2, "AC")]
    assert state["cpu_ms"] > 0 and state["memory_kib"] > 1000


@pytest.mark.django_db(transaction=True)
def test_wait_gives_up_with_the_state_so_far(api):
    assert api.get(f"{SUBMISSIONS}/{post(api).json()['id']}?wait=0.05").json()["status"] == "queued"


def test_a_syntax_error_comes_with_its_line(api, slot):
    number = post(api, source="x = 1\nif x\n").json()["id"]
    work_off(slot)
    state = api.get(f"{SUBMISSIONS}/{number}").json()
    assert (state["verdict"], state["compile_error"]["line"], state["tests"]) == ("CE", 2, [])


def test_a_program_cannot_report_a_hidden_test(api, slot):
    leak = (
        "n = int(input())\nprint(n * 2)\n"
        "if n != 21: raise type(f'E{n}', (ValueError,), {})(n, n * 2)\n"
    )
    number = post(api, source=leak).json()["id"]
    work_off(slot)
    reply = api.get(f"{SUBMISSIONS}/{number}")
    assert reply.json()["tests"][1]["explanation"] == "ValueError on line 3."
    for secret in (HIDDEN_INPUT, HIDDEN_ANSWER, "telling-name"):
        assert secret not in reply.text


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"problem": "nope"}, 404, "no problem 'nope'"),
        ({"problem": "a\0b"}, 404, "no problem"),
        ({"contest": "cup"}, 404, "no contest 'cup'"),
        ({"language": "cobol"}, 422, "not offered here. Use python"),
        ({"source": " \n"}, 422, "empty"),
        ({"source": "a\0b"}, 422, "binary"),
        ({"source": "#" * 300_000}, 422, "256 KiB"),
        ({"source": 5}, 422, "source: Input should be a valid string"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_submission_is_refused_with_its_cause(api, changes, status, cause):
    reply = post(api, **changes)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
    assert not Submission.objects.exists()


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/submissions", "{not json", 400),
        ("POST", "/submissions", "[" * 100_000, 400),
        ("POST", "/submissions", "[]", 422),
        ("GET", "/submissions/" + "9" * 30, "", 404),
        ("GET", "/submissions/1?wait=nan", "", 422),
        ("GET", "/problems?limit=-1", "", 422),
        ("GET", "/problems?offset=" + "9" * 30, "", 422),
        ("DELETE", "/problems", "", 405),
        ("POST", "/nothing", "", 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_error_has_the_one_format(api, method, path, body, status):
    reply = api.generic(method, f"/api/v1{path}", body, "application/json")
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])
    assert isinstance(reply.json()["detail"], str)


def test_only_a_valid_token_of_an_active_user_signs_in(api, user, signed_in):
    assert post(signed_in).status_code == 401
    assert post(Client(headers={"Authorization": "Bearer cairn_guess"})).status_code == 401
    user.is_active = False
    user.save()
    assert post(api).status_code == 401


def test_a_submission_is_its_authors_and_the_admins(user, problem):
    address = f"{SUBMISSIONS}/{submit(user, problem, 'python', DOUBLER).pk}"
    assert client_of(make_user("other")).get(address).status_code == 403
    assert client_of(make_user("admin", is_superuser=True)).get(address).status_code == 200


def test_a_burst_passes_and_a_flood_is_told_how_long_to_wait(api):
    assert {post(api).status_code for _ in range(30)} == {201}
    refused = post(api)
    assert refused.status_code == 429
    assert 1 <= int(refused["Retry-After"]) <= 60
    Submission.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    assert "30 submissions of yours in the queue" in post(api).text
    judge(Submission.objects.first().judging, "WA")
    assert post(api).status_code == 201


def test_admins_have_no_rate_limit(problem):
    admin = client_of(make_user("admin", is_superuser=True))
    assert {post(admin).status_code for _ in range(35)} == {201}


def test_the_openapi_page_lists_the_routes_and_loads_nothing_from_elsewhere(client, db):
    assert SUBMISSIONS in client.get("/api/v1/openapi.json").json()["paths"]
    page = client.get("/api/v1/docs")
    assert page.status_code == 200
    assert "://" not in page.text
