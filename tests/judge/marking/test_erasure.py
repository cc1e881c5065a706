import io
import json
import zipfile

from django.test import Client

from judge.accounts.models import User
from judge.changes.questions import agree
from judge.classes.rosters.models import RosterAccount
from judge.judging import rejudges
from judge.lms.models import Platform
from judge.operations import erasure
from judge.standings import boards
from tests.support.factories import PASSWORD, body_of, make_user
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, bearer, make_contest, person, sent
from tests.support.rows import everything

SIGNS = ("leaver.login", "Leaver Realname", "leaver@example.org", "ID-4711", "leavers_code")


def test_an_account_is_exported_and_then_leaves_nothing_that_names_it(course, problem):
    admin, leaver = person("admin", is_superuser=True), make_user(SIGNS[0], email=SIGNS[2])
    details = {"name": SIGNS[1], "email": SIGNS[2], "student_number": SIGNS[3]}
    student = course.classroom.enrolments.create(user=leaver, **details)
    RosterAccount.objects.create(user=leaver, teacher=course.teacher, **details)
    contest = make_contest(admin, [problem], people=[leaver, course.one])
    sent(leaver, problem, at(0), "AC", contest, source=f"{SIGNS[4]} = 1\n")
    assert len(boards.board_of(contest).places) == 2
    platform = Platform.objects.create(name="LMS")
    platform.identities.create(user=leaver, subject="s")
    platform.launches.create(nonce="n", claims={"sub": "s", "name": SIGNS[1]})
    rejudges.start(admin, leaver.submissions.all(), f"All submissions by {leaver}")
    bearer(leaver)
    desk = course.get("teacher", f"{course.page}marking/{problem.pk}/{student.pk}/")
    press(desk, "Add the comment", text=f"Well done, {SIGNS[1]}")
    extensions = course.get("teacher", f"{course.page}extensions/")
    press(extensions, "Give the extension", student=student.pk)
    # What it takes to undo a removal holds the whole enrolment.
    students = course.get("teacher", f"/classes/{course.classroom.pk}/students/")
    press(say_yes(press(students, "Remove those ticked", student=student.pk)), "Undo")
    page = client_of(admin).get(f"/admin/accounts/user/{leaver.pk}/change/")
    press(page, "Save", is_author="on")

    browser = client_of(leaver)
    archive = zipfile.ZipFile(io.BytesIO(body_of(browser.get("/work.zip"))))
    exported = "".join(archive.read(each).decode() for each in archive.namelist())
    assert all(each in exported for each in SIGNS)
    assert json.loads(archive.read("account.json"))["comments"][0]["text"].startswith("Well done")
    assert "pbkdf2" not in exported and "md5$" not in exported

    asked = browser.get("/accounts/delete/", follow=True)
    question = form_with(asked, "Confirm").send(password=PASSWORD)
    assert "Your account is deleted" in say_yes(question).text
    assert [each for each in SIGNS if each in str(everything())] == []
    contest.refresh_from_db()
    assert len(boards.board_of(contest).places) == 1
    assert not Client().login(username=SIGNS[0], password=PASSWORD)


def test_an_admin_deletes_staff_and_others_keep_their_work(course, problem):
    admin = client_of(person("admin", is_superuser=True))
    sent(course.one, problem, at(0), "WA")
    desk = course.get("assistant", course.desks[0])
    press(desk, "Save", **{"mark-override": "50", "mark-why": "Nearly"})
    press(desk, "Add the comment", text="Look at line 1")

    def delete(user):
        chosen = {"action": "erase", "_selected_action": user.pk}
        return admin.post("/admin/accounts/user/", chosen, follow=True)

    assert "Hand over or delete these classes first: Year 11" in delete(course.teacher).text
    say_yes(delete(course.assistant))
    assert not User.objects.filter(username="assistant").exists()
    assert course.points() == [50, 0]
    assert "Look at line 1" in course.get("teacher", course.desks[0]).text


def test_a_deleted_assignment_loses_their_part_and_can_still_be_brought_back(course, problem):
    for user, desk in zip((course.one, course.two), course.desks, strict=True):
        sent(user, problem, at(0), "WA")
        given = {"mark-override": "50", "mark-why": f"Reason for user {user.pk}"}
        press(course.get("teacher", desk), "Save", **given)
    page = say_yes(press(course.get("teacher", f"{course.page}edit/"), "Delete this assignment"))
    reason = f"Reason for user {course.one.pk}"
    assert reason in str(everything())
    erasure.erase(course.one, agree)
    assert reason not in str(everything())
    press(page, "Undo")
    assert course.points() == [0, 50]
