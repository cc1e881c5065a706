"""LTI 1.3, against a platform that was written by others."""

from urllib.parse import urlsplit

import jwt
import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from judge.accounts.models import User
from judge.classes.models import Classroom
from judge.infra import clock
from judge.judging.jobs import marks
from judge.judging.jobs.lms import SEND
from judge.judging.queue import leases
from judge.lms import tool
from judge.lms.models import Column, Identity, Platform
from tests.support.factories import work_off, work_off_early
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, make_assignment, person, sent
from tests.support.lms import INSTRUCTOR, LEARNER, ROLE, SILENCE, key_pair, running_lms


@pytest.fixture
def lms(db, client):
    with running_lms("http://testserver", client.get("/lti/keys").json()) as running:
        Platform.objects.create(**running.details)
        yield running


def signed(lms, browser, subject, **claims):
    there = urlsplit(browser.get(lms.login_address())["Location"])
    assert there.path == "/login"
    return lms.launch_for(there.query, subject, **claims)


def launch(lms, browser, subject, **claims):
    return browser.post("/lti/launch", signed(lms, browser, subject, **claims), follow=True)


def signed_in_as(browser):
    return User.objects.filter(pk=browser.session.get("_auth_user_id")).first()


@pytest.fixture
def teacher(lms, problem):
    """A browser whose teacher has connected their class, which is its `assignment`'s."""
    browser = client_of(user := person("teacher", is_teacher=True))
    browser.assignment = make_assignment(user, [problem], [])
    press(press(launch(lms, browser, "t", role=INSTRUCTOR), "Use teacher"), "Use this class")
    browser.page = f"/classes/{browser.assignment.classroom_id}/lms/"
    return browser


def test_a_teacher_links_to_an_assignment_and_a_student_lands_on_it(lms, teacher, problem, slot):
    page = press(launch(lms, teacher, "t", role=INSTRUCTOR, link="choose"), "Link to this")
    answer = form_with(page, "Add it to The LMS")
    assert answer.action == f"{lms.url}/return"
    assert lms.url in page["Content-Security-Policy"]
    [item] = lms.settings.validate_deeplinking_resp({"JWT": answer.values["JWT"][0]})
    assert (item["title"], item["lineItem"]["scoreMaximum"]) == ("Week 1", 100)
    assert item["window"] == {"targetName": "_blank"}

    page = press(launch(lms, Client(), "s", name="Zoë One", link=item), "Make me an account")
    assert page.request["PATH_INFO"] == teacher.assignment.get_absolute_url()
    student = teacher.assignment.classroom.enrolments.get().user
    assert (student.username, student.is_private) == ("zoe.one", True)
    launch(lms, again := Client(), "s", link=item)
    assert signed_in_as(again) == student

    for verdict in ("WA", "AC", "AC"):
        sent(student, problem, at(0), verdict)
        marks.request(teacher.assignment)
        work_off_early(slot)
    assert lms.scores == [("s", 0, 100), ("s", 100, 100)]
    assert [each["tag"] for each in lms.columns] == [item["lineItem"]["tag"]]


def test_a_launch_works_once_even_with_its_cookies(lms, teacher):
    fields = signed(lms, first := Client(), "t", role=INSTRUCTOR)
    thief = Client()
    thief.cookies.load({name: each.value for name, each in first.cookies.items()})
    arrival = first.post("/lti/launch", fields)["Location"]
    replayed = thief.post("/lti/launch", fields)
    assert (replayed.status_code, "used already" in replayed.text) == (403, True)
    assert thief.get(arrival).status_code == 403
    first.get(arrival, follow=True)
    assert signed_in_as(first).username == "teacher"
    first.post("/accounts/logout/")
    assert (first.get(arrival).status_code, signed_in_as(first)) == (403, None)


def resigned(fields, key, algorithm="RS256", **changes):
    claims = jwt.decode(fields["id_token"], options={"verify_signature": False}) | changes
    kid = jwt.get_unverified_header(fields["id_token"])["kid"]
    claims = {name: value for name, value in claims.items() if value is not None}
    return fields | {"id_token": jwt.encode(claims, key, algorithm, {"kid": kid})}


def test_a_launch_that_is_wrong_in_any_way_is_refused(lms, teacher):
    own, claim = key_pair("own")[0], "https://purl.imsglobal.org/spec/lti/claim/"
    changes = [
        {"aud": "another"}, {"iss": "https://other.example"}, {"nonce": "other"}, {"exp": 1},
        {"exp": None}, {"iat": 1}, {"sub": None}, {"sub": "a\0"}, {claim + "deployment_id": "2"},
        {claim + "context": None}, {claim + "roles": 7}, {"aud": []},
    ]  # fmt: skip
    spoilers = [
        lambda fields: resigned(fields, key_pair("other")[0]),
        lambda fields: resigned(fields, None, "none"),
        lambda fields: resigned(fields, "a shared secret of at least 32 bytes", "HS256"),
        lambda fields: fields | {"state": "state-other"},
        lambda fields: fields | {"id_token": "a.b.c"},
        *(lambda fields, each=each: resigned(fields, own, **each) for each in changes),
    ]
    for number, spoil in enumerate(spoilers):
        fields = spoil(signed(lms, browser := Client(), "t"))
        assert browser.post("/lti/launch", fields).status_code == 403, number
    fields = resigned(signed(lms, browser := Client(), "t"), own)
    assert Client().post("/lti/launch", fields).status_code == 403
    assert browser.post("/lti/launch", fields).status_code == 302


def test_an_email_or_a_name_takes_over_no_account(lms, teacher):
    owner = person("owner", email="owner@example.org")
    EmailAddress.objects.create(user=owner, email=owner.email, verified=True)
    page = launch(lms, browser := Client(), "x", name="Owner", email=owner.email)
    assert signed_in_as(browser) is None
    form_with(page, "Make me an account").send(account=owner.pk)
    assert not Identity.objects.filter(subject="x").exists()
    press(page, "Make me an account")
    assert signed_in_as(browser).username == "owner2"


def test_a_launch_signs_in_no_admin_and_gives_no_role(lms, teacher):
    User.objects.filter(username="teacher").update(is_superuser=True)
    page = launch(lms, browser := Client(), "t", role=INSTRUCTOR)
    assert (page.request["PATH_INFO"], signed_in_as(browser)) == ("/accounts/login/", None)
    for subject, role in (("i", INSTRUCTOR), ("m", ROLE + "Mentor")):
        page = press(launch(lms, Client(), subject, role=role), "Make me an account")
        assert "to its staff" in page.text
    assert not Classroom.objects.get().enrolments.exists()
    assert User.objects.filter(is_teacher=True).count() == 1


def test_only_the_way_out_of_a_frame_may_be_framed(lms, client):
    page = client.get(lms.login_address(), headers={"Sec-Fetch-Dest": "iframe"})
    assert ('target="_blank"' in page.text, "X-Frame-Options" in page) == (True, False)
    assert "frame-ancestors *" in page["Content-Security-Policy"]
    assert client.get("/lti/login?iss=https://other.example&login_hint=1").status_code == 400
    assert client.get(lms.login_address())["X-Frame-Options"] == "DENY"


def test_the_roster_adds_learners_once_and_doubles_nobody(lms, teacher):
    classroom = teacher.assignment.classroom
    classroom.enrolments.create(user=person("early"), name="Early", email="early@example.org")
    lms.members = [
        {"user_id": "a", "roles": [LEARNER], "name": "A One", "lis_person_sourcedid": "007"},
        {"user_id": "b", "roles": ["Learner"], "given_name": "B", "family_name": "Two"},
        {"user_id": "c", "roles": [LEARNER], "name": "Left", "status": "Inactive"},
        {"user_id": "e", "roles": [LEARNER], "name": "E Bird", "email": "Early@example.org"},
        {"user_id": "t", "roles": [INSTRUCTOR], "name": "Teacher"},
    ]
    said = press(teacher.get(teacher.page), "Fetch the roster").text
    assert "Added 2 students. In the class already, it seems: E Bird." in said
    del lms.members[0]
    said = press(teacher.get(teacher.page), "Fetch the roster").text
    assert "Added 0 students." in said and "still in the class: A One." in said
    rows = classroom.enrolments.order_by("pk").values_list("name", "student_number")
    assert list(rows) == [("Early", ""), ("A One", "007"), ("B Two", "")]


def test_marks_wait_for_their_release_and_are_tried_until_they_arrive(
    lms, teacher, problem, slot, monkeypatch
):
    monkeypatch.setattr(tool, "TIMEOUT_S", 0.5)
    assignment = teacher.assignment
    lms.members = [{"user_id": each, "roles": [LEARNER], "name": each} for each in "abc"]
    press(teacher.get(teacher.page), "Fetch the roster")
    for name in "ab":
        sent(User.objects.get(username=name), problem, at(0), "AC")
    assignment.holds_marks = True
    assignment.save()
    press(teacher.get(teacher.page), "Send its marks")
    work_off(slot)
    assert lms.scores == []

    lms.faults["scores"] = 503
    say_yes(press(teacher.get(f"{assignment.get_absolute_url()}marking/"), "Release the marks"))
    work_off(slot)
    assert "status 503. Next try" in teacher.get(teacher.page).text
    work_off_early(slot)
    assert Column.objects.get().failures == 1
    lms.faults["scores"] = SILENCE
    with clock.set_to(at(2)):
        work_off_early(slot)
    assert "did not answer" in teacher.get(teacher.page).text
    monkeypatch.undo()
    lms.faults, lms.gone = {}, {"a"}
    with clock.set_to(at(10)):
        work_off_early(slot)
    page = teacher.get(teacher.page)
    assert "Refused for a." in page.text and "have not reached The LMS" in page.text
    lms.gone = set()
    press(page, "Try now")
    work_off(slot)
    assert (lms.scores, Column.objects.get().error) == ([("b", 100, 100), ("a", 100, 100)], "")


@pytest.fixture
def owed(lms, teacher, problem):
    """A job is waiting to send the marks of a, b and c."""
    lms.members = [{"user_id": each, "roles": [LEARNER], "name": each} for each in "abc"]
    press(teacher.get(teacher.page), "Fetch the roster")
    for name in "abc":
        sent(User.objects.get(username=name), problem, at(0), "AC")
    press(teacher.get(teacher.page), "Send its marks")


def test_sending_in_slices_tries_each_mark_once(lms, owed, interrupted):
    lms.gone = {"a", "b"}
    interrupted.work_off()
    assert (lms.scores, interrupted.claims["send_marks"]) == ([("c", 100, 100)], 3)
    assert Column.objects.get().failures == 1


def test_a_paused_sending_waits_for_a_later_one_that_has_begun(lms, owed, interrupted):
    interrupted.claim_once()
    SEND.enqueue(Column.objects.get())
    assert leases.take(SEND.jobs().latest("pk"))
    interrupted.work_off()
    assert lms.scores == [("a", 100, 100)]
