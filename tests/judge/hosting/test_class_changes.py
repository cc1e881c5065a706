"""Changes to classes and assignments ask first, tell the students, and can be undone."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from judge.accounts.models import User
from judge.classes.models import Assignment, Classroom, Enrolment, Extension
from judge.marking import gradebook
from problems.models import Problem
from tests.support.factories import make_problem
from tests.support.forms import client_of, form_with, press, say_yes
from tests.support.groups import at, make_assignment, make_contest, person, sent


@pytest.fixture
def school(user, problem):
    teacher = person("teacher", is_teacher=True, is_author=True)
    assignment = make_assignment(teacher, [problem], [user])
    Enrolment.objects.update(student_number="0017")
    address = assignment.get_absolute_url()
    return SimpleNamespace(
        teacher=teacher,
        client=client_of(teacher),
        assignment=assignment,
        classroom=assignment.classroom,
        edit=f"{address}edit/",
        extensions=f"{address}extensions/",
        settings=f"{assignment.classroom.get_absolute_url()}settings/",
    )


def typed(minutes):
    return f"{at(minutes):%Y-%m-%dT%H:%M}"


def latest_notice(user):
    return user.notices.latest("pk").text


def everything():
    return [list(each.objects.values()) for each in (Classroom, Enrolment, Assignment, Extension)]


def test_an_edit_that_changes_a_mark_names_it_first_and_tells_the_student(school, user, problem):
    sent(user, problem, at(-5), "AC")
    asked = press(school.client.get(school.edit), "Save", due_at=typed(-10))
    assert "1 mark will change: Learner from 100 to 0" in asked.text
    assert not user.notices.exists()
    saved = say_yes(asked)
    assert "Your mark went from 100% to 0%" in latest_notice(user)
    say_yes(press(saved, "Undo"))
    assert Assignment.objects.get().due_at == school.assignment.due_at
    assert "Your mark went from 0% to 100%" in latest_notice(user)


def test_a_later_due_date_needs_no_question_and_a_new_title_no_notice(school, user):
    press(school.client.get(school.edit), "Save", title="Renamed")
    assert (Assignment.objects.get().title, user.notices.count()) == ("Renamed", 0)
    press(school.client.get(school.edit), "Save", due_at=typed(60 + 24 * 60 + 1))
    assert "It is now due 1 day later for you" in latest_notice(user)


def test_setting_a_secret_problem_or_allowing_an_aid_asks_first(school):
    (secret := make_problem("secret")).authors.add(school.teacher)
    Problem.objects.filter(pk=secret.pk).update(is_hidden=True)
    new = school.client.get(f"{school.classroom.get_absolute_url()}assignments/new")
    asked = press(new, "Save", title="Exam", problems="secret")
    assert "secret will be shown at once to 1 student" in asked.text
    assert Assignment.objects.count() == 1
    page = school.client.get(f"{say_yes(asked).request['PATH_INFO']}edit/")
    aids = [*form_with(page, "Save").values["aids"], "editorial"]
    assert "1 student will get: the editorial" in press(page, "Save", aids=aids).text


def test_an_extension_is_replaced_or_withdrawn_only_after_asking(school, user):
    stale = form_with(school.client.get(school.extensions), "Give the extension")
    stale.send(due_at=typed(5000))
    given = Extension.objects.get()
    assert "due 3 days" in latest_notice(user)
    assert "has an extension already" in stale.send(due_at=typed(6000)).text
    withdrawn = say_yes(press(school.client.get(school.extensions), "Withdraw"))
    assert not Extension.objects.exists()
    press(withdrawn, "Undo")
    assert Extension.objects.get().due_at == given.due_at


@pytest.mark.parametrize(
    ("page", "button", "told"),
    [
        ("settings", "Delete this class", "You are no longer in Year 11"),
        ("edit", "Delete this assignment", "Week 1 is no longer set"),
    ],
)
def test_what_is_deleted_comes_back_whole(school, user, page, button, told):
    school.assignment.extensions.create(enrolment=Enrolment.objects.get(), due_at=at(5000))
    before = everything()
    asked = press(school.client.get(getattr(school, page)), button)
    assert ("1 student will" in asked.text, everything()) == (True, before)
    deleted = say_yes(asked)
    assert (Assignment.objects.count(), told in latest_notice(user)) == (0, True)
    press(deleted, "Undo")
    assert everything() == before
    assert gradebook.problems_of(school.assignment)


def test_a_removed_student_comes_back_with_their_id_and_extension(school, user):
    student = Enrolment.objects.get()
    school.assignment.extensions.create(enrolment=student, due_at=at(5000))
    before, page = everything(), school.client.get(f"/classes/{school.classroom.pk}/students/")
    asked = press(page, "Remove those ticked", student=student.pk)
    assert all(words in asked.text for words in ("Learner will be out", "1 extension will go"))
    removed = say_yes(asked)
    assert not Enrolment.objects.exists()
    press(removed, "Undo")
    assert (everything(), latest_notice(user)) == (before, "You are back in Year 11.")


def test_only_someone_who_still_teaches_undoes_and_only_in_order(school):
    say_yes(press(school.client.get(school.edit), "Delete this assignment"))
    say_yes(press(school.client.get(school.settings), "Delete this class"))
    first, second = school.teacher.changes.order_by("pk").values_list("pk", flat=True)

    def undo(change_id):
        return school.client.post(f"/changes/{change_id}/undo", follow=True)

    assert "Undo that first" in undo(first).text
    User.objects.update(is_teacher=False)
    assert (undo(second).status_code, Classroom.objects.count()) == (403, 0)
    User.objects.update(is_teacher=True)
    assert (
        client_of(person("admin", is_superuser=True)).post(f"/changes/{second}/undo").status_code
        == 404
    )
    assert [undo(each).status_code for each in (second, second, first)] == [200] * 3
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize("day", [(3, 29), (10, 25)], ids=["spring", "autumn"])
def test_a_late_day_ends_at_the_same_time_of_day_when_the_clocks_change(school, day):
    due = datetime(2031, *day, 23, 59, tzinfo=ZoneInfo("Europe/Berlin"))
    fields = {"due_at": f"{due:%Y-%m-%dT%H:%M}", "zone": "Europe/Berlin", "late_days": 1}
    school.client.cookies["cairn_zone"] = "Europe/Berlin"
    press(school.client.get(school.edit), "Save", **fields)
    stored, closes = Assignment.objects.get(), (due + timedelta(days=1)).astimezone(UTC)
    assert abs(closes - stored.due_at - timedelta(days=1)) == timedelta(hours=1)
    assert stored.closes_after(stored.due_at) == closes
    seconds = (-60, 0, 1)
    late = [stored.days_late(closes + timedelta(seconds=each), stored.due_at) for each in seconds]
    assert late == [1, 1, 2]


def test_the_first_page_shows_what_is_due(school, signed_in, user, problem):
    make_assignment(school.teacher, [problem], [user], due=-10, title="Closed")
    make_assignment(school.teacher, [problem], [user], due=-10, title="Late", late_days=1)
    make_assignment(school.teacher, [problem], [], title="Not theirs")
    make_contest(school.teacher, [problem], start=30, people=[user])
    page = signed_in.get("/")
    assert [each.title for each, _ in page.context["due"]] == ["Late", "Week 1"]
    assert all(words in page.text for words in ("The Round", "Week 1", "Late work counts"))
