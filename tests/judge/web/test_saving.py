"""The mechanism itself. test_every_form.py checks that each form uses it."""

import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from judge.changes.models import Receipt
from judge.changes.notices import tell
from judge.classes.models import Classroom
from judge.web.classes import views
from judge.web.saving import repeats
from judge.web.tracks import views as tracks
from problems.models import Track
from tests.support.factories import make_problem
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import person

EDIT = "/tracks/first/edit/"
TYPED = 'Words with <b>, "quotes" & more'


@pytest.fixture
def admin(problem):
    track = Track.objects.create(slug="first", title="First")
    track.items.create(problem=problem, position=0)
    user = person("admin", is_superuser=True)
    client = client_of(user, enforce_csrf_checks=True, raise_request_exception=False)
    client.user = user
    return client


def test_saving_again_after_a_conflict_chooses_and_keeps_what_was_merged(admin):
    stale = form_with(admin.get(EDIT), "Save")
    press(admin.get(EDIT), "Save", title="Theirs", position=7)
    refused = stale.send(title="Mine", description="Only mine")
    assert Track.objects.values_list("title", "description").get() == ("Theirs", "")
    press(refused, "Save")
    assert Track.objects.values_list("title", "description", "position").get() == (
        "Mine",
        "Only mine",
        7,
    )


def test_the_same_change_on_both_sides_is_no_conflict_and_no_version_is_no_licence(admin):
    stale = form_with(admin.get(EDIT), "Save")
    press(admin.get(EDIT), "Save", title="Same")
    assert stale.send(title=" Same ").status_code == 200
    assert stale.send(title="Blind", opened_as=None).status_code == 422
    assert Track.objects.get().title == "Same"


def fail_with(error):
    def fail(*arguments):
        raise error

    return fail


def busy():
    error, error.__cause__ = OperationalError(), sqlite3.OperationalError()
    error.__cause__.sqlite_errorcode = sqlite3.SQLITE_BUSY
    return error


@pytest.mark.parametrize(
    ("cause", "status", "words"),
    [
        ("fault", 500, "went wrong on our side"),
        ("outage", 503, "the database is busy"),
        ("deleted", 404, "has been deleted"),
        ("demoted", 403, "Only admins"),
        ("token", 403, "before you last signed in"),
    ],
)
def test_a_save_that_fails_for_any_reason_keeps_the_text(admin, monkeypatch, cause, status, words):
    form = form_with(admin.get(EDIT), "Save")
    if cause in ("fault", "outage"):
        monkeypatch.setattr(tracks, "save", fail_with(busy() if cause == "outage" else KeyError()))
    Track.objects.update(slug="gone" if cause == "deleted" else "first")
    type(admin.user).objects.update(is_superuser=cause != "demoted")
    if cause == "token":
        admin.cookies["cairn_csrf"] = "a" * 32
    failed = form.send(description=TYPED)
    assert (failed.status_code, words in failed.text, TYPED in failed.text) == (status, True, False)

    monkeypatch.undo()
    Track.objects.update(slug="first")
    type(admin.user).objects.update(is_superuser=True)
    press(failed, "Send it again")
    assert Track.objects.get().description == TYPED


def test_neither_another_sites_form_nor_a_password_is_offered_again(admin):
    foreign = admin.post(EDIT, {"title": "Planted"}, headers={"Origin": "http://other.test"})
    assert (foreign.status_code, "Planted" in foreign.text) == (403, False)
    failed = admin.post("/accounts/password/change/", {"password1": "my secret words"})
    assert (failed.status_code, "my secret words" in failed.text) == (403, False)


def test_a_part_of_a_page_is_never_replaced_by_the_sign_in_page(client, problem):
    reply = client.post("/workbench/problems/double/preview", headers={"HX-Request": "true"})
    assert (reply.status_code, reply["Content-Type"][:10]) == (403, "text/plain")


def test_a_reload_shows_the_same_secret_which_is_not_stored(admin):
    form = form_with(admin.get("/accounts/tokens/"), "Make a token")
    first, again = (re.findall(r"cairn_[-\w]{43}", form.send(name="laptop").text) for _ in "12")
    assert (len(first), again, admin.user.api_tokens.count()) == (1, first, 1)
    assert first[0] not in str(Receipt.objects.values().get())
    press(admin.get("/accounts/tokens/"), "Make a token", name="laptop")
    assert admin.user.api_tokens.count() == 2


def test_another_file_under_the_same_name_is_no_repeat(admin):
    form = form_with(admin.get("/workbench/imports/"), "Import")
    for content in (b"one", b"one", b"two"):
        form.send(files=SimpleUploadedFile("same.zip", content))
    assert admin.user.imports.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_second_click_waits_for_the_first(admin, monkeypatch):
    form, second_has_come = form_with(admin.get("/classes/"), "Make a class"), threading.Event()
    monkeypatch.setattr(views, "check_hosting", lambda user: second_has_come.wait(30))
    monkeypatch.setattr(
        repeats, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: second_has_come.set())
    )

    def click(_):
        try:
            return form.send(title="Once", follow=False).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(click, range(2))
    assert (second_has_come.is_set(), first, Classroom.objects.count()) == (True, second, 1)


def test_a_yes_counts_only_for_what_was_asked(admin, problem):
    for slug in "bc":
        make_problem(slug)
    asked = press(admin.get(EDIT), "Save", problems="b")
    yes = form_with(asked, "Take them out")
    Track.objects.get().items.update(problem=make_problem("d"))
    again = yes.send(
        "Take them out", opened_as=form_with(admin.get(EDIT), "Save").values["opened_as"]
    )
    assert "no longer find d " in again.text
    changed = say_yes(again)
    press(admin.get(EDIT), "Save", problems="b c")
    assert "Undo the later change first" in press(changed, "Undo").text
    assert list(Track.objects.get().items.values_list("problem__slug", flat=True)) == ["b", "c"]


def test_a_notice_stays_until_it_is_dismissed_and_a_newer_one_outlasts_that(admin):
    tell([admin.user.pk], "The first <news>", "/")
    page = admin.get("/problems/")
    assert "The first &lt;news&gt;" in page.text
    tell([admin.user.pk], "The second news", "/")
    page = press(page, "Dismiss")
    assert ("The first" in page.text, "The second" in page.text) == (False, True)
    assert "The first" in admin.get("/notices/").text
