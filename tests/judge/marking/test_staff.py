from datetime import UTC, datetime

from judge.classes.models import Classroom
from problems.models import Problem
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, bearer, person, sent
from tests.support.rows import everything


def test_sections_are_filled_from_any_list_and_a_stranger_is_named(course):
    page = course.get("teacher", f"/classes/{course.classroom.pk}/staff/")
    typed = {"section-name": "Lab 1", "section-students": " ONE \r\n\r\nthree"}
    assert "No student here is three." in press(page, "Put them in it", **typed).text
    press(page, "Put them in it", **typed | {"section-students": "One, two"})
    assert {each.section for each in course.classroom.enrolments.all()} == {"Lab 1"}


def test_a_class_is_handed_over_and_its_old_owner_can_leave(course):
    heir, address = person("heir"), f"/classes/{course.classroom.pk}/staff/"
    page = course.get("teacher", address)
    assert "student here" in press(page, "Add to the staff", username="one").text
    assert "Ask an admin" in press(page, "Add to the staff", username="heir", role="teacher").text
    heir.is_teacher = True
    heir.save()
    page = say_yes(press(page, "Add to the staff", username="heir", role="teacher"))
    settings = f"/classes/{course.classroom.pk}/settings/"
    assert client_of(heir).post(settings, {"delete": "yes"}).status_code == 403
    page = say_yes(press(page, "Hand the class over"))
    assert Classroom.objects.get().teacher == heir
    say_yes(press(page, "Take off"))
    assert course.get("teacher", address).status_code == 404


def test_viewing_as_a_student_shows_their_page_and_changes_nothing(course, problem):
    sent(course.one, problem, at(0), "AC")
    course.classroom.assignments.create(title="Later", opens_at=at(10), due_at=at(20))
    teacher, one = client_of(course.teacher), course.classroom.enrolments.get(user=course.one)
    before = everything()
    home = teacher.get(f"{course.classroom.get_absolute_url()}?student=0").text
    own = teacher.get(f"{course.page}?student={one.pk}").text
    assert ("Week 1" in home, "Later" in home, "Gradebook" in home) == (True, False, False)
    assert "100 of 100" in own
    assert everything() == before
    assert "100 of 100" not in course.get("two", f"{course.page}?student={one.pk}").text


def test_a_teachers_problem_stays_private(course):
    press(course.get("teacher", "/workbench/"), "Create", title="Mine")
    reply = client_of(course.teacher).post("/workbench/problems/mine/visibility/", {"wish": "show"})
    assert (reply.status_code, Problem.objects.get(slug="mine").is_hidden) == (403, True)
    assert course.get("teacher", "/workbench/problems/double/").status_code == 403
    assert course.get("assistant", "/workbench/").status_code == 403


def test_a_copy_keeps_the_time_of_day_and_an_archive_takes_no_more_work(course, problem):
    times = {
        "opens_at": datetime(2026, 1, 5, 8, tzinfo=UTC),
        "due_at": datetime(2026, 1, 9, 16, tzinfo=UTC),
    }
    course.set(**times, zone="Europe/Berlin", max_tries=3, holds_marks=True, released_at=at(0))
    page = course.get("teacher", f"/classes/{course.classroom.pk}/next-term/")
    press(page, "Make the copy", title="Next", first_day="2026-07-06", keeps_staff="on")
    new = Classroom.objects.get(title="Next")
    copy = new.assignments.get()
    assert (copy.due_at, copy.max_tries) == (datetime(2026, 7, 10, 15, tzinfo=UTC), 3)
    assert (copy.is_held, copy.exercises.get().problem) == (True, problem)
    assert (new.staff.get().user, new.enrolments.count()) == (course.assistant, 0)

    course.set(due_at=at(60))
    sent(course.one, problem, at(-1), "AC")
    say_yes(press(page, "Archive the class"))
    late = sent(course.two, problem, at(1), "AC")
    assert course.points() == [100, 0]
    assert course.get("teacher", late.get_absolute_url()).status_code == 403
    joining = client_of(person("new")).get(f"/classes/join?code={course.classroom.join_code}")
    assert "archived" in form_with(joining, "Join").send(name="New").text


def test_a_roster_gives_sections_also_to_those_who_are_invited(course, client):
    invited = person("known")
    body = {"text": "Name,Username,Section\nNew Student,new,Lab 1\nKnown Student,known,Lab 2\n"}
    address = f"/api/v1/classes/{course.classroom.pk}/roster"
    client.post(address, body, "application/json", headers=bearer(course.teacher))
    client_of(invited).post("/classes/invitations", {"accept": course.classroom.pk})
    rows = course.classroom.enrolments.order_by("pk").values_list("section", flat=True)
    assert list(rows) == ["A", "B", "Lab 1", "Lab 2"]
