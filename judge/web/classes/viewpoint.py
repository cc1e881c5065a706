"""Whose view of a class a page shows. Staff can see it as a student does, which changes nothing."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from judge.access.classes import overseen_by
from judge.classes.models import Classroom, Enrolment, Rank
from judge.web.common.requests import number_in, signed_in_user


def student_viewing(request: HttpRequest, classroom: Classroom) -> tuple[Enrolment | None, bool]:
    """The student whose view it is, if any, and whether staff have asked for that with ?student=.

    Student 0 is someone who has just joined. For such a view, the class's `rank` is lowered.
    """
    user = signed_in_user(request)
    if not classroom.rank.is_staff:
        return classroom.enrolments.get(user=user), False
    if (chosen := number_in(request, "student")) is None:
        return None, False
    classroom.rank = Rank.STUDENT
    if chosen == 0:
        return Enrolment(pk=0, classroom=classroom, user_id=0, name="a new student"), True
    return get_object_or_404(overseen_by(user), classroom=classroom, pk=chosen), True
