"""OpenID Connect on a site with no mail, and with a provider that misbehaves."""

import dataclasses
import json

import pytest
import requests

from judge.accounts.models import User
from tests.support.provider import SILENCE, provider

DISCOVERY = "/.well-known/openid-configuration"
FAULTS = {
    "5xx": (503, b"Down for maintenance"),
    "silence": SILENCE,
    "a page": (200, b"<html>Sign in to the network</html>"),
    "bytes": (200, b"\xff\xfe\x00"),
    "a list": (200, b'["access_token"]'),
    "an empty object": (200, b"{}"),
    "null": (200, b"null"),
}


@pytest.fixture(scope="module")
def server():
    with provider() as found:
        yield found


@pytest.fixture
def school(server, settings, db, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    app = {"provider_id": "oidc", "name": "School", "client_id": "cairn", "secret": "secret"}
    app["settings"] = {"server_url": server.url}
    settings.CAIRN = dataclasses.replace(settings.CAIRN, oidc=app)
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
    server.faults = {}
    server.person = {"sub": "4711", "preferred_username": "pupil", "email": "pupil@example.org"}
    return server


def way_back(client):
    there = client.post("/accounts/oidc/login/").url
    return requests.get(there, allow_redirects=False, timeout=30).headers["Location"]


def assert_is_explained(page):
    assert page.status_code == 502
    assert "School did not answer as it should" in page.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "address", ["pupil@example.org", None, "not an address", ["a list"], "x" * 300]
)
def test_someone_signs_up_on_a_site_with_no_mail(client, school, address):
    school.person["email"] = address
    form = client.get(way_back(client), follow=True)
    assert 'value="pupil"' in form.text and 'name="email"' not in form.text
    assert client.post(form.request["PATH_INFO"], {"username": "pupil"}).url == "/"
    assert client.get("/submissions/").status_code == 200


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_any_step_gets_a_page_that_says_so(client, school, settings, fault):
    for step in (DISCOVERY, "/token", "/me"):
        school.faults, settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = {}, 30
        callback = way_back(client)
        school.faults = {step: FAULTS[fault]}
        if fault == "silence":
            settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.2
        assert_is_explained(client.get(callback))
        if step == DISCOVERY:
            assert_is_explained(client.post("/accounts/oidc/login/"))


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("/token", {"access_token": "a", "expires_in": "soon"}),
        ("/token", {"access_token": "a", "id_token": "not.a.token"}),
        ("/me", {"sub": "somebody else"}),
        ("/me", {"sub": "4711", "name": "with \0 in it"}),
        ("/me", {"sub": "4711", "name": "half a pair: \ud800"}),
    ],
)
def test_claims_that_make_no_sense_make_no_account(client, school, step, reply):
    school.faults = {step: (200, json.dumps(reply).encode())}
    assert_is_explained(client.get(way_back(client)))


def test_someone_with_no_subject_is_not_taken_for_a_person_called_none(client, school):
    school.faults = {"/token": (200, b'{"access_token": "a"}'), "/me": (200, b'{"sub": null}')}
    assert_is_explained(client.get(way_back(client)))


@pytest.mark.parametrize("endpoint", [None, "nowhere", "javascript:void(0)"])
def test_nobody_is_sent_to_what_is_no_address(client, school, endpoint):
    config = {"authorization_endpoint": endpoint, "token_endpoint": f"{school.url}/token"}
    school.faults = {DISCOVERY: (200, json.dumps(config).encode())}
    assert_is_explained(client.post("/accounts/oidc/login/"))


def test_a_refusal_and_a_used_callback_are_told_apart_from_a_fault(client, school):
    callback = way_back(client)
    assert_is_explained(client.get(f"{callback}&error=server_error"))
    again = client.get(callback)
    assert again.status_code == 400 and "too old" in again.text
    cancelled = client.get(f"{way_back(client)}&error=access_denied", follow=True)
    assert "Cancelled" in cancelled.text
