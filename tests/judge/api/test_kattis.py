"""The addresses of kattis-cli, asked as it asks them."""

import configparser
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.accounts.tokens import issue_api_token
from judge.submissions.models import Submission
from tests.support.factories import DOUBLER, PASSWORD, make_problem, make_user, work_off
from tests.support.forms import client_of, press
from tests.support.groups import at, make_contest, person, sent

pytestmark = pytest.mark.django_db


def log_in(name, **secret):
    client = Client(enforce_csrf_checks=True)
    return client, client.post("/kattis/login", {"user": name, "script": "true", **secret})


@pytest.fixture
def cli():
    make_problem()
    return log_in("learner", token=issue_api_token(make_user()))[0]


def submit(client, *sources, problem="double", language="Python 3", **more):
    files = [SimpleUploadedFile("double.py", each.encode()) for each in sources]
    data = {"problem": problem, "language": language, "sub_file[]": files, "script": "true"}
    return client.post("/kattis/submit", data | more)


@pytest.mark.parametrize(
    ("source", "status", "marks"),
    [
        (DOUBLER, 16, "accepted accepted"),
        ("print(0)", 14, "rejected empty"),
        ("(<i", 8, "empty empty"),
    ],
)
def test_a_verdict_in_its_numbers(cli, slot, source, status, marks):
    address = (
        "/kattis/submissions/" + re.search(r"Submission ID: (\d+)", submit(cli, source).text)[1]
    )
    assert cli.get(f"{address}?json").json()["status_id"] == 4
    work_off(slot)
    state = cli.get(f"{address}?json").json()
    found = re.findall(r'<i class="is-(\w+)" title', state["row_html"])
    assert (state["status_id"], " ".join(found), state["row_html"].count("<i")) == (
        status,
        marks,
        3,
    )
    assert ("SyntaxError" in state["feedback_html"], "<i" in state["feedback_html"]) == (
        status == 8,
        False,
    )


@pytest.mark.parametrize(
    ("sources", "fields", "words"),
    [
        ([DOUBLER], {"problem": "other"}, "no problem 'other'"),
        ([DOUBLER], {"language": "Python 2"}, "'Python 2' is not a language"),
        ([DOUBLER], {"contest": "other"}, "no contest 'other'"),
        ([DOUBLER, DOUBLER], {}, "one file"),
        ([""], {}, "empty"),
    ],
)
def test_a_refusal_has_the_status_whose_words_the_client_prints(cli, sources, fields, words):
    reply = submit(cli, *sources, **fields)
    assert (reply.status_code, words in reply.text, Submission.objects.count()) == (200, True, 0)


def test_in_a_contest_a_letter_names_the_problem():
    own = make_user()
    contest = make_contest(person("host"), [make_problem("x1"), make_problem("x2")], people=[own])
    submit(log_in("learner", token=issue_api_token(own))[0], DOUBLER, problem="b")
    assert contest.attempts.get().submission.problem.slug == "x2"


def test_the_downloaded_file_signs_in_until_its_token_is_revoked_and_opens_no_page():
    user, problem = make_user(), make_problem()
    config = configparser.ConfigParser()
    config.read_string(press(client_of(user).get("/accounts/tokens/"), "Download a .kattisrc").text)
    assert config["kattis"]["submissionsurl"] == "http://testserver/kattis/submissions"
    client, _ = log_in(config["user"]["username"], token=config["user"]["token"])
    assert "Submission ID" in submit(client, DOUBLER).text
    assert client.get("/submissions/").status_code == 302
    other = sent(person("other"), problem, at(0), "AC")
    assert client.get(f"/kattis/submissions/{other.pk}?json").status_code == 403
    user.api_tokens.all().delete()
    assert submit(client, DOUBLER).status_code == 403


def test_wrong_tries_count_against_the_same_limit_as_on_the_sign_in_page():
    token = issue_api_token(make_user())
    assert {log_in("learner", token=token)[1].status_code for _ in range(12)} == {200}
    assert log_in("other", token=token)[1].status_code == 403
    assert {log_in("Learner", password=PASSWORD)[1].status_code for _ in range(10)} == {403}
    assert log_in("learner", token=token)[1].status_code == 429
    page = Client().post("/accounts/login/", {"login": "learner", "password": PASSWORD})
    assert page.status_code == 429
