import pytest

from judge.classes.models import Classroom
from tests.support.groups import bearer, person


@pytest.fixture
def classroom(client, db):
    client.force_login(teacher := person("teacher", is_teacher=True))
    return Classroom.objects.create(title="Year 11", teacher=teacher)


@pytest.fixture
def send(client, classroom):
    """Imports a roster through the API, as the class's teacher."""

    def send(text, into=classroom, **more):
        reply = client.post(
            f"/api/v1/classes/{into.pk}/roster",
            {"text": text, **more},
            "application/json",
            headers=bearer(into.teacher),
        )
        found = reply.json()
        return found if reply.status_code == 200 else found["detail"]

    return send
