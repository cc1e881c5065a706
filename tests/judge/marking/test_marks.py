import csv
import io
import zipfile

import pytest
from django.core.exceptions import ValidationError

from judge.judging import rejudges
from judge.judging.queue.admission import SubmissionRefused
from judge.judging.submit import submit
from judge.marking import rubrics
from judge.marking.models import MarkChange
from tests.support.factories import DOUBLER, body_of, work_off, work_off_early
from tests.support.forms import press, say_yes
from tests.support.groups import at, bearer, judge, sent

NAMES = [{"key": "k", "title": "Names", "percent": 20}]


def test_a_mark_is_tests_and_rubric_and_an_override_survives_a_rejudge(course, problem, slot):
    course.set(rubric=NAMES)
    submit(course.one, problem, "python", DOUBLER)
    work_off_early(slot)
    press(course.get("assistant", course.desks[0]), "Save", **{"mark-for_k": "15"})
    assert course.points() == [95, 0]
    desk, override = course.get("teacher", course.desks[0]), {"mark-override": "70"}
    assert "Say why" in press(desk, "Save", **override).text
    press(desk, "Save", **override, **{"mark-why": "Copied in part"})
    rejudge = rejudges.start(course.teacher, problem.submissions.all(), "All")
    judge(rejudge.judgings.get(), "WA")
    rejudges.apply(course.teacher, rejudge)
    assert course.points() == [70, 0]
    press(course.get("teacher", course.desks[0]), "Save", **{"mark-override": "", "mark-why": "No"})
    assert list(MarkChange.objects.order_by("pk").values_list("by__username", "after", "why")) == [
        (None, 80, ""),
        ("assistant", 95, ""),
        ("teacher", 70, "Copied in part"),
        ("teacher", 15, "No"),
    ]


def test_a_rejudge_and_an_edit_are_in_the_history(course, problem):
    sent(course.one, problem, at(0), "WA")
    rejudge = rejudges.start(course.teacher, problem.submissions.all(), "All")
    judge(rejudge.judgings.get(), "AC")
    rejudges.apply(course.teacher, rejudge)
    say_yes(press(course.get("teacher", f"{course.page}edit/"), "Save", rubric="Names 25%"))
    assert list(MarkChange.objects.order_by("pk").values_list("by", "after", "why")) == [
        (None, 0, ""),
        (course.teacher.pk, 100, "A rejudge"),
        (course.teacher.pk, 75, "The assignment was changed"),
    ]


def test_best_or_last_and_what_comes_too_late(course, problem):
    for minutes, verdict in ((-3, "AC"), (-2, "WA")):
        sent(course.one, problem, at(minutes), verdict)
    for minutes, verdict in ((-3, "AC"), (-2, "CE"), (500, "WA")):
        sent(course.two, problem, at(minutes), verdict)
    assert course.points() == [100, 100]
    course.set(counts_last=True)
    assert course.points() == [0, 100]


def test_tries_are_capped_and_a_compile_error_is_free(course, problem):
    course.set(max_tries=2)
    for verdict in ("WA", "CE", "JE"):
        sent(course.one, problem, at(-1), verdict)
    second = submit(course.one, problem, "python", DOUBLER)
    with pytest.raises(SubmissionRefused, match="the 2 tries"):
        submit(course.one, problem, "python", DOUBLER)
    judge(second.judging, "AC")
    assert course.points() == [100, 0]
    course.set(max_tries=1)
    assert course.points() == [0, 0]


def test_each_test_earns_credit_in_the_assignment_alone(course, problem, slot):
    fails_the_sample = "n = int(input())\nprint(2 * n + (n == 21))\n"
    before = submit(course.one, problem, "python", fails_the_sample)
    course.set(credits_each_test=True)
    after = submit(course.two, problem, "python", fails_the_sample)
    work_off(slot)
    after.refresh_from_db()
    assert (course.points(), after.judging.score, after.judging.verdict) == ([0, 50], 0, "WA")
    rejudge = rejudges.start(course.teacher, problem.submissions.filter(pk=before.pk), "One")
    work_off(slot)
    rejudges.apply(course.teacher, rejudge)
    assert course.points() == [50, 50]


def test_held_marks_and_comments_reach_no_student_until_released(course, problem):
    course.set(holds_marks=True)
    thread = f"{course.page}work/{sent(course.one, problem, at(0), 'AC').pk}/"
    desk = course.get("assistant", course.desks[0])
    press(desk, "Save", **{"mark-override": "73.5", "mark-why": "My reason"})
    press(desk, "Add the comment", text="My remark", line="1", is_kept="on")

    def seen():
        pages = ("/", course.classroom.get_absolute_url(), course.page, thread, "/notices/")
        text = "".join(course.get("one", each).text for each in pages)
        archive = zipfile.ZipFile(io.BytesIO(body_of(course.get("one", "/work.zip"))))
        text += archive.read("account.json").decode()
        return [each in text for each in ("73.5", "My reason", "My remark", "An answer")]

    assert seen() == [False] * 4
    press(course.get("one", thread), "Send", text="A <b>question</b>")
    assert "A &lt;b&gt;question" in course.get("assistant", f"{course.page}marking/").text
    assert course.assistant.notices.count() == 1
    press(course.get("assistant", thread), "Add the comment", text="My remark, again")
    assert "A &lt;b&gt;question" in course.get("assistant", f"{course.page}marking/").text
    press(course.get("assistant", thread), "Add the comment", text="An answer", is_answer="on")
    assert seen() == [False, False, False, True]
    say_yes(press(course.get("teacher", f"{course.page}marking/"), "Release the marks"))
    assert seen() == [True] * 4
    assert "are released" in course.one.notices.last().text
    assert [each.text for each in course.classroom.snippets.all()] == ["My remark"]


def test_an_assistant_has_only_their_section(course, problem, client):
    own, other = (sent(each, problem, at(0), "AC") for each in (course.one, course.two))
    allowed = (course.desks[0], own.get_absolute_url())
    refused = (course.desks[1], other.get_absolute_url(), f"{course.page}work/{other.pk}/")
    assert [course.get("assistant", each).status_code for each in allowed + refused] == [
        *(200, 200),
        *(404, 403, 403),
    ]
    address = f"/api/v1/assignments/{course.assignment.pk}/marks"
    for user, names in ((course.assistant, ["one"]), (course.teacher, ["one", "two"])):
        items = client.get(address, headers=bearer(user)).json()["items"]
        assert [(x["username"], x["points"]) for x in items] == [(x, 100) for x in names]
    reply = course.get("assistant", f"/classes/{course.classroom.pk}/submissions.zip")
    assert zipfile.ZipFile(io.BytesIO(body_of(reply))).namelist() == [
        f"01-week-1/one-{course.one.pk}/double/{own.pk}-AC.py",
        "submissions.csv",
    ]


@pytest.mark.parametrize(
    ("lms", "rows"),
    [
        ("canvas", ["Student|ID|SIS User ID|SIS Login ID|Section|A+B", "Points Possible|||||40"]),
        ("moodle", ["Full name|ID number|Email address|A+B", "'=One|007|a@example.org|40"]),
        (
            "brightspace",
            ["OrgDefinedId|Username|A B Points Grade|End-of-Line Indicator", "007||40|#"],
        ),
    ],
)
def test_marks_are_exported_as_each_lms_imports_them(course, problem, lms, rows):
    course.set(title="A+B")
    course.assignment.exercises.update(points=40)
    details = {"name": "=One", "student_number": "007", "email": "a@example.org"}
    course.classroom.enrolments.filter(user=course.one).update(**details)
    sent(course.one, problem, at(0), "AC")
    reply = course.get("teacher", f"/classes/{course.classroom.pk}/gradebook.csv?for={lms}")
    found = csv.reader(body_of(reply).decode("utf-8-sig").splitlines())
    assert ["|".join(each) for each in found][:2] == rows


def test_a_criterion_keeps_its_marks_when_it_is_reworded_or_moved():
    first = rubrics.parse("Naems: 20\r\n\r\nPart 2 (10%)", [])
    second = rubrics.parse("Part 2\t15\nNames, 20", first)
    assert [(x["title"], x["percent"]) for x in second] == [("Part 2", 15), ("Names", 20)]
    assert [x["key"] for x in second] == [x["key"] for x in reversed(first)]
    for wrong in ("Names", "Names: 2.5", "Names: 2,5", "A: 60\nB: 50", "A: 1\nA: 2", "A: 0"):
        with pytest.raises(ValidationError):
            rubrics.parse(wrong, [])


def test_the_api_sets_an_assignment(course, client):
    body = {"title": "Two", "opens_at": at(-5), "due_at": at(5), "problems": ["double"]}
    address = f"/api/v1/classes/{course.classroom.pk}/assignments"

    def post(user, **changes):
        return client.post(address, body | changes, "application/json", headers=bearer(user))

    refusals = [
        post(course.assistant),
        post(course.teacher, problems=["none"]),
        post(course.teacher, due_at=at(-9)),
        post(course.teacher, points=[1, 2]),
    ]
    assert [each.status_code for each in refusals] == [403, 422, 422, 422]
    made = post(course.teacher)
    assert (made.status_code, made.json()["id"]) == (201, course.classroom.assignments.first().pk)
    assert course.classroom.assignments.count() == 2


def test_an_edit_says_what_becomes_of_marks_that_were_given_by_hand(course):
    course.set(rubric=NAMES)
    given = {"mark-for_k": "10", "mark-override": "90", "mark-why": "Good"}
    press(course.get("teacher", course.desks[0]), "Save", **given)
    asked = press(
        course.get("teacher", f"{course.page}edit/"), "Save", rubric="Tests 20", points="50"
    )
    assert "given for “Names” will count for “Tests”" in asked.text
    say_yes(asked)
    assert course.points() == [50, 0]
    students = course.get("teacher", f"/classes/{course.classroom.pk}/students/")
    chosen = course.classroom.enrolments.get(user=course.one).pk
    assert "1 hand-given mark" in press(students, "Remove those ticked", student=chosen).text


def test_an_extension_given_afterwards_has_credit_for_each_test(course, problem, slot):
    course.set(credits_each_test=True, due_at=at(-5))
    submit(course.one, problem, "python", "n = int(input())\nprint(2 * n + (n == 21))\n")
    work_off(slot)
    course.set(due_at=at(5))
    assert course.points() == [50, 0]
