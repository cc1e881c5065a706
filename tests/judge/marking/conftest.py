from types import SimpleNamespace

import pytest

from judge.classes.models import Assignment
from judge.marking import gradebook
from tests.support.forms import client_of
from tests.support.groups import make_assignment, person


@pytest.fixture
def course(problem):
    """Students one and two are in sections A and B, and the assistant has A."""
    people = {name: person(name) for name in ("one", "two", "assistant")}
    people["teacher"] = person("teacher", is_teacher=True)
    assignment = make_assignment(people["teacher"], [problem], [people["one"], people["two"]])
    classroom = assignment.classroom
    for name, section in (("one", "A"), ("two", "B")):
        classroom.enrolments.filter(user=people[name]).update(section=section)
    classroom.staff.create(user=people["assistant"], role="assistant", section="A")
    page, students = assignment.get_absolute_url(), list(classroom.enrolments.order_by("pk"))
    return SimpleNamespace(
        **people,
        assignment=assignment,
        classroom=classroom,
        page=page,
        desks=[f"{page}marking/{problem.pk}/{each.pk}/" for each in students],
        get=lambda name, address: client_of(people[name]).get(address, follow=True),
        set=Assignment.objects.filter(pk=assignment.pk).update,
        points=lambda: [
            each.points
            for each in gradebook.sheets_of(Assignment.objects.get(pk=assignment.pk), students)
        ],
    )
