import re
import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from judge.accounts.models import User
from judge.accounts.tokens import issue_setup_token
from judge.judging.authoring import bundled_builds
from judge.judging.jobs import library
from judge.judging.models import Job
from tests.support.factories import PASSWORD, make_problem, make_user
from tests.support.overtaking import last_pages

pytestmark = pytest.mark.django_db


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def signs_in(name, password, address="127.0.0.1"):
    return (
        Client(REMOTE_ADDR=address)
        .post("/accounts/login/", {"login": name, "password": password})
        .status_code
        == 302
    )


def test_signing_up_makes_an_ordinary_user(client):
    client.post("/accounts/signup/", account("learner") | {"is_superuser": "on"})
    assert not User.objects.get().is_admin
    assert signs_in("Learner", PASSWORD)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (account("LEARNER"), "already exists"),
        (account("\uff4cearner"), "already exists"),
        (account("<b>"), "valid username"),
        (account("new", "password"), "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, form, cause):
    make_user(date_joined=timezone.now() - timedelta(minutes=1))
    reply = client.post("/accounts/signup/", form)
    assert cause in reply.text
    assert reply.context["form"]["username"].value() == form["username"]
    assert User.objects.count() == 1


def test_a_password_can_be_changed(signed_in):
    form = {"oldpassword": PASSWORD} | account("", "three-piles-high")
    assert "changed" in signed_in.post("/accounts/password/change/", form, follow=True).text
    assert (signs_in("learner", PASSWORD), signs_in("learner", "three-piles-high")) == (False, True)


def test_guessing_a_password_is_slowed_down(user):
    assert not any(signs_in("learner", f"guess {number}") for number in range(10))
    assert not signs_in("\uff4cearner", PASSWORD)
    assert signs_in("learner", PASSWORD, address="127.0.0.2")


def test_letter_case_does_not_matter_beyond_ascii():
    make_user("Émile")
    assert signs_in("éMILE", PASSWORD)


def test_a_malformed_next_address_is_ignored(client):
    assert client.get("/accounts/login/?next=http://[").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_at_once_make_one_account_and_no_error(monkeypatch):
    both_validated = threading.Barrier(2, timeout=30)
    set_password, replies = User.set_password, []
    monkeypatch.setattr(
        User, "set_password", lambda *given: (both_validated.wait(), set_password(*given))
    )

    def click():
        replies.append(Client().post("/accounts/signup/", account("learner")).status_code)
        connection.close()

    clicks = [threading.Thread(target=click) for _ in range(2)]
    for thread in clicks:
        thread.start()
    for thread in clicks:
        thread.join()
    assert (replies, User.objects.count()) == ([302, 302], 1)


def test_the_second_click_of_a_double_click_signs_in_with_the_same_password_only():
    link = f"/setup/{issue_setup_token()}/"
    forms = (account("teacher"), account("teacher"), account("teacher", "another-password"))
    assert [Client().post(link, form).status_code for form in forms] == [302, 302, 404]


def test_the_set_up_link_makes_one_admin(client):
    link = f"/setup/{issue_setup_token()}/"
    assert client.post("/setup/guess/", account("intruder")).status_code == 404
    assert client.post(link, account("teacher", "short")).status_code == 200
    assert "admin" in client.post(link, account("teacher"), follow=True).text
    assert Client().post(link, account("second")).status_code == 404
    assert [(user.username, user.is_admin) for user in User.objects.all()] == [("teacher", True)]
    assert issue_setup_token() is None


def test_a_set_up_link_ends_with_a_newer_one_or_any_admin(client):
    old, new = (f"/setup/{issue_setup_token()}/" for _ in range(2))
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    make_user("admin", is_superuser=True)
    assert client.get(new).status_code == 404


def test_error_pages_explain_themselves_and_give_nothing_away(monkeypatch):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    monkeypatch.setattr(library, "is_building", lambda: {}["private detail"])
    replies = {
        "There is no such page": (404, client.get("/nothing/")),
        "That form has expired": (403, client.post("/accounts/login/", {"password": "x"})),
        "CAIRN_ALLOWED_HOSTS": (400, client.get("/problems/", headers={"Host": "other.test"})),
        "Something went wrong on our side": (500, client.get("/problems/")),
    }
    for words, (status, reply) in replies.items():
        assert reply.status_code == status
        assert words in reply.text and "Go to the problems" in reply.text
        assert "private detail" not in reply.text


def test_pages_allow_no_inline_script_and_no_frame(client):
    policy = client.get("/problems/")["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert not any(directive.startswith("script-src") for directive in policy)


def test_the_empty_list_says_that_problems_are_on_their_way(client):
    library.enqueue_missing()
    assert "being built" in client.get("/problems/").text


@pytest.mark.parametrize(
    ("address", "part", "shown"),
    [("/", "home", 'href="/tracks/[^"]'), ("/problems/", "problems", 'href="/problems/stones/"')],
)
def test_a_page_that_stops_waiting_for_problems_shows_the_last_one(client, address, part, shown):
    def finish_building():
        bundled_builds.join_tracks(make_problem("stones"))
        Job.objects.all().delete()

    library.enqueue_missing()
    for page in last_pages(lambda: client.get(address), finish_building, part):
        assert re.search(shown, page)
