import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from judge.judging.submit import submit
from judge.submissions.models import Submission
from problems.models import Problem
from tests.support.factories import DOUBLER, HIDDEN_INPUT, make_problem, make_user, work_off

PAGE = "/problems/double/"
TYPED = "print('<typed> & kept')"


def test_a_visitor_can_read_the_problem_and_its_samples(client, problem):
    page = client.get(PAGE).text
    assert "<math>" in page and ">\n21\n</pre>" in page and "Sign in to submit" in page
    assert HIDDEN_INPUT not in page


def test_a_page_with_someones_source_is_not_kept_for_the_back_button(signed_in, problem):
    assert "no-store" in signed_in.get(PAGE)["Cache-Control"]


def test_a_hidden_problem_is_not_found(signed_in, problem):
    problem.current = None
    problem.save()
    assert signed_in.get(PAGE).status_code == 404
    assert signed_in.post(PAGE, {"source": DOUBLER}).status_code == 404
    assert "Double" not in signed_in.get("/problems/").text


def test_without_javascript_a_submission_leads_to_a_page_that_refreshes(signed_in, problem, slot):
    reply = signed_in.post(PAGE, {"source": DOUBLER.replace("\n", "\r\n")}, follow=True)
    assert 'http-equiv="refresh"' in reply.text
    assert Submission.objects.get().source == DOUBLER
    work_off(slot)
    page = signed_in.get(reply.redirect_chain[0][0]).text
    assert "Accepted" in page and "refresh" not in page


def test_an_uploaded_file_is_submitted_instead_of_the_editors_text(signed_in, problem):
    upload = SimpleUploadedFile("a.py", DOUBLER.encode("utf-16"))
    signed_in.post(PAGE, {"source": TYPED, "file": upload})
    assert Submission.objects.get().source == DOUBLER


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\0\1\2\3\xff" * 10, "binary"),
        (json.dumps({"cells": []}).encode(), "Jupyter notebook"),
        (b"#" * (5 << 20), "256 KiB"),
    ],
    ids=["empty", "binary", "notebook", "large"],
)
def test_a_bad_file_is_named_and_the_editor_keeps_its_text(signed_in, problem, content, cause):
    reply = signed_in.post(PAGE, {"source": TYPED, "file": SimpleUploadedFile("a.py", content)})
    assert reply.status_code == 422
    assert cause in str(reply.context["error"])
    assert escape(TYPED) in reply.text
    assert not Submission.objects.exists()


@pytest.mark.parametrize("is_hidden", [False, True])
def test_code_is_kept_and_not_sent_unless_its_owner_is_signed_in(
    signed_in, user, problem, is_hidden
):
    address = signed_in.get(PAGE).context["form_address"]
    Problem.objects.update(is_hidden=is_hidden)
    for who, words in ((None, "signed out"), (make_user("next"), "Another account")):
        signed_in.force_login(who) if who else signed_in.logout()
        page = signed_in.post(address, {"source": TYPED})
        assert (page.status_code, words in page.text) == (403, True)
        assert escape(TYPED) in page.text
        reply = signed_in.post(address, {"source": TYPED}, headers={"HX-Request": "true"})
        assert (reply.status_code, words in reply.text, "<" in reply.text) == (403, True, False)
    assert not Submission.objects.exists()


def test_a_hint_takes_the_focus_only_when_it_is_asked_for(client, db):
    make_problem(hints=("Add it to itself.",))
    assert "autofocus" in client.get(f"{PAGE}?hints=1").text
    page = client.get(PAGE).text
    assert "Add it to itself." in page and "autofocus" not in page


def test_the_same_source_twice_at_once_is_one_submission(signed_in, problem, slot):
    first = signed_in.post(PAGE, {"source": DOUBLER}).url
    assert signed_in.post(PAGE, {"source": DOUBLER}).url == first
    assert signed_in.post(PAGE, {"source": TYPED}).url != first
    assert Submission.objects.count() == 2


def test_the_editor_starts_from_ones_own_source_only(signed_in, user, problem):
    first = submit(user, problem, "python", "first = 1")
    submit(user, problem, "python", "second = 2")
    theirs = submit(make_user("other"), problem, "python", "theirs = 3")
    assert "second = 2" in signed_in.get(PAGE).text
    assert "first = 1" in signed_in.get(f"{PAGE}?from={first.pk}").text
    assert "theirs" not in signed_in.get(f"{PAGE}?from={theirs.pk}").text


def test_a_picture_is_served_harmlessly_and_the_editorials_is_not(client, db):
    make_problem(pictures={"statement/a.svg": "<svg/>", "solution/b.svg": "<svg/>"})
    reply = client.get(f"{PAGE}pictures/a.svg")
    assert (reply.content, reply["Content-Type"]) == (b"<svg/>", "image/svg+xml")
    assert "sandbox" in reply["Content-Security-Policy"]
    assert client.get(f"{PAGE}pictures/b.svg").status_code == 404


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("x = 1\r\nif x\r\n  pass", 2),
        ("return 1", 1),
        ("print('\\d')", None),
        ("(" * 70_000, None),
        ("\0", 1),
    ],
    ids=["colon", "found by compiling", "only a warning", "too long", "NUL"],
)
def test_the_editor_is_told_of_a_syntax_error_with_no_query(client, source, line):
    assert client.post("/editor/syntax/", {"source": source}).json().get("line") == line
