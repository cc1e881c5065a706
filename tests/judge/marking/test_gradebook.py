import csv
import io
import re
from datetime import timedelta

import pytest
from django.urls import reverse

from grader.tasks import Group
from judge.judging.submit import submit
from judge.marking import gradebook
from judge.web.classes import gradebooks
from tests.support.factories import DOUBLER, body_of, make_problem, work_off
from tests.support.forms import say_yes
from tests.support.groups import at, make_assignment, person, sent

DAY = 24 * 60


@pytest.fixture
def teacher(client, db):
    client.force_login(made := person("teacher", is_teacher=True))
    return made


def sheet_of(assignment):
    return gradebook.sheets_of(assignment, list(assignment.classroom.enrolments.all()))[0]


@pytest.mark.parametrize(
    ("seconds_late", "points"),
    [(-1, 100), (0, 100), (1, 85), (86_400, 85), (86_401, 70), (172_801, 0)],
)
def test_each_day_begun_costs_the_penalty_until_late_work_stops_counting(
    teacher, user, problem, seconds_late, points
):
    assignment = make_assignment(
        teacher, [problem], [user], due=-9 * DAY, late_percent=15, late_days=2
    )
    sent(user, problem, assignment.due_at + timedelta(seconds=seconds_late), "AC")
    assert sheet_of(assignment).percent == points


def test_the_submission_that_earns_most_counts_and_an_extension_changes_which(
    client, teacher, user, problem
):
    scored = make_problem("scored", groups=(Group("a", 30), Group("b", 20)))
    assignment = make_assignment(
        teacher, [scored, problem], [user], due=-DAY / 2, late_percent=50, late_days=1
    )
    sent(user, problem, assignment.opens_at - timedelta(seconds=1), "AC")
    partial = sent(user, scored, at(-DAY), "WA", groups={"a": 30, "b": 0})
    late = sent(user, scored, at(-5), "AC", groups={"a": 30, "b": 20})
    assert [(m.points, m.submission_id) for m in sheet_of(assignment).marks] == [
        (60, partial.pk),
        (0, 0),
    ]
    extension = {"student": assignment.classroom.enrolments.get().pk, "zone": "UTC"}
    say_yes(
        client.post(
            f"/classes/assignments/{assignment.pk}/extensions/",
            extension | {"due_at": f"{at(9):%Y-%m-%dT%H:%M}"},
        )
    )
    assert (sheet_of(assignment).percent, sheet_of(assignment).marks[0].submission_id) == (
        50,
        late.pk,
    )


def test_it_counts_the_students_who_failed_each_test(teacher, problem, slot):
    students = [person(name) for name in "abc"]
    assignment = make_assignment(teacher, [problem], students)
    for who, source in [
        (0, "print(42)"),
        (0, "print(42)"),
        (1, "print(42)"),
        (1, "print(0)"),
        (2, DOUBLER),
    ]:
        submit(students[who], problem, "python", source)
    submit(person("outsider"), problem, "python", "print(0)")
    work_off(slot)
    found = gradebook.stumbles_on(gradebook.sent_for(assignment), problem)
    assert [(each.test_number, each.students, each.submissions) for each in found] == [
        (2, 2, 3),
        (1, 1, 1),
    ]


def test_a_teacher_reads_only_what_was_sent_for_their_own_assignments(
    client, teacher, user, problem
):
    assignment = make_assignment(teacher, [problem], [user])
    other = make_problem("other")
    make_assignment(person("colleague", is_teacher=True), [other], [user])
    earlier = sent(user, problem, assignment.opens_at - timedelta(days=1))
    every = [sent(user, problem, at(0)), sent(user, other, at(0)), earlier]
    assert [client.get(each.get_absolute_url()).status_code for each in every] == [200, 403, 403]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a;"=1', "a\n=1"]
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_name_becomes_a_formula(client, teacher, user, problem, name, delimiter):
    assignment = make_assignment(teacher, [problem], [user], title=name)
    assignment.classroom.enrolments.update(name=name, student_number=name)
    for path in (f"assignments/{assignment.pk}", assignment.classroom_id):
        text = body_of(client.get(f"/classes/{path}/gradebook.csv")).decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert [each for each in cells if each.lstrip(' \t"').startswith(tuple("=+-@"))] == []


def test_ordinary_names_are_exported_as_they_are(client, teacher, user, problem):
    assignment = make_assignment(teacher, [problem], [user])
    assignment.classroom.enrolments.update(name="O'One-Two, Zoë", student_number="007")
    sent(user, problem, at(0), "AC")
    assert body_of(client.get(f"/classes/assignments/{assignment.pk}/gradebook.csv")).decode() == (
        "\ufeffName,Username,Student ID,Email,Double,Mark\r\n"
        '"O\'One-Two, Zoë",learner,007,,100,100\r\n'
    )


def test_a_large_class_is_shown_by_pages_searched_and_exported_whole(client, problem, monkeypatch):
    monkeypatch.setattr(gradebooks, "STUDENTS_A_PAGE", 2)
    client.force_login(teacher := person("teacher", is_teacher=True))
    students = [person(name) for name in ("ana", "bo", "zoë")]
    assignment = make_assignment(teacher, [problem], students)
    sent(students[2], problem, at(0), "AC")
    for name, pk in (("gradebook", assignment.pk), ("totals", assignment.classroom_id)):
        page = reverse(f"classes:{name}", args=[pk])

        def shown(address=page, **query):
            return re.findall(
                r'"row"[^>]*>(?:<a [^>]*>)?(Ana|Bo|Zoë)', client.get(address, query).text
            )

        assert (shown(), shown(page=2), shown(q=" ZOE"), shown(q="x")) == (
            ["Ana", "Bo"],
            ["Zoë"],
            ["Zoë"],
            [],
        )
        rows = b"".join(client.get(reverse(f"classes:{name}_csv", args=[pk]))).splitlines()
        assert (len(rows), rows[-1][-4:]) == (4, b",100")
