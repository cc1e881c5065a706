"""What a contest or an assignment withholds cannot be had by signing out, nor through tags."""

import pytest
from django.test import Client

from judge.access.aids import Aid, aids_for, withheld_by_problem
from tests.support.factories import make_problem
from tests.support.groups import at, bearer, make_assignment, make_contest, person, sent

DAY = 24 * 60
EVERY_AID = list(Aid.values)
NOTICE = "A contest or an assignment is using this problem"


@pytest.fixture
def problem(db):
    texts = {"hints": ("a telling hint",), "editorial": "a telling editorial"}
    return make_problem("double", {"solution/p.png": b"picture"}, tags=("telling-tag",), **texts)


@pytest.fixture
def teacher(db):
    return person("teacher", is_teacher=True)


def contest(start, end, virtual_start=None):
    def make(teacher, problem, student):
        made = make_contest(teacher, [problem], start, end, people=[student])
        if virtual_start:
            began = at(virtual_start)
            made.participants.update(virtual_start=began, virtual_end=began + made.length)

    return make


def assignment(due, extended=None, opens=-100 * DAY, **fields):
    def make(teacher, problem, student):
        made = make_assignment(
            teacher,
            [problem],
            [student],
            due,
            withheld_aids=EVERY_AID,
            opens_at=at(opens),
            **fields,
        )
        if extended:
            made.extensions.create(enrolment=made.classroom.enrolments.get(), due_at=at(extended))

    return make


RUNNING = {
    "contest": contest(-60, 60),
    "virtual run": contest(-30 * DAY, -30 * DAY + 60, virtual_start=-59),
    "virtual run of a long contest": contest(-30 * DAY, -20 * DAY, virtual_start=-9 * DAY),
    "assignment": assignment(60),
    "late days": assignment(-9 * DAY, late_days=10),
    "extension": assignment(-30 * DAY, extended=60),
    "late days after an extension": assignment(-30 * DAY, extended=-9 * DAY, late_days=10),
    "extension overtaken by the due date": assignment(60, extended=-30 * DAY),
}
IDLE = {
    "coming contest": contest(60, 120),
    "past contest": contest(-60, -1),
    "past virtual run": contest(-DAY, -DAY + 60, virtual_start=-61),
    "coming assignment": assignment(120, opens=60),
    "past assignment": assignment(-1),
    "past late days": assignment(-30 * DAY, extended=-10 * DAY - 120, late_days=10),
}


@pytest.mark.parametrize("case", RUNNING | IDLE)
def test_a_visitor_loses_an_aid_exactly_while_a_student_does(case, teacher, problem):
    student, other = person("student"), person("other")
    (RUNNING | IDLE)[case](teacher, problem, student)
    left = aids_for(student.pk, problem.revision)
    assert (Aid.HINTS in left) == (case in IDLE)
    assert aids_for(None, problem.revision) == left
    assert withheld_by_problem(student)[problem.pk] == set(Aid) - left
    assert not withheld_by_problem(other)[problem.pk]
    assert aids_for(None, make_problem("unused").revision) == set(Aid)


def test_only_what_an_assignment_withholds_needs_a_sign_in(client, teacher, problem):
    make_assignment(teacher, [problem], [person("student")], withheld_aids=[Aid.EDITORIAL])
    statement = client.get("/problems/double/?hints=1").text
    assert "a telling hint" in statement and "telling-tag" in statement
    assert "a telling editorial" not in client.get("/problems/double/editorial/?spoil").text


def test_a_classmates_extension_keeps_nothing_from_a_student(teacher, problem):
    student, classmate = person("student"), person("classmate")
    made = make_assignment(teacher, [problem], [student, classmate], -1, withheld_aids=EVERY_AID)
    made.extensions.create(enrolment=made.classroom.enrolments.get(user=classmate), due_at=at(60))
    assert [bool(withheld_by_problem(each)) for each in (student, classmate, None)] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("case", ["contest", "assignment"])
def test_no_page_gives_away_what_is_withheld(case, teacher, problem):
    student, other = person("student"), person("other")
    sent(other, problem, at(-DAY), "AC")
    RUNNING[case](teacher, problem, student)
    signs = {
        "/problems/double/?hints=1": "a telling hint",
        "/problems/double/": "telling-tag",
        "/problems/double/editorial/?spoil": "a telling editorial",
        "/problems/double/editorial/p.png": "picture",
        "/problems/": "telling-tag",
        "/problems/?q=telling": "/problems/double/",
        "/problems/?tag=telling-tag": "/problems/double/",
        "/users/other/": "telling-tag",
        "/api/v1/problems": "telling-tag",
        "/api/v1/problems/double": "telling-tag",
    }

    def given_to(user):
        client = Client(headers=bearer(user) if user else {})
        if user:
            client.force_login(user)
        return {
            path for path, sign in signs.items() if sign.encode() in client.get(path).getvalue()
        }

    assert (given_to(None), given_to(student), given_to(other)) == (set(), set(), set(signs))
    assert "/problems/double/" in Client().get("/problems/?q=double").text
    for path in signs:
        if not path.startswith(("/users/", "/problems/?")) and path != "/problems/":
            assert NOTICE in Client().get(path).text, path
    assert "need a sign-in" in Client().get("/problems/?tag=telling-tag").text
