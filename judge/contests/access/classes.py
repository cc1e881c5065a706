"""What someone may see and do in a class. To anyone outside it, it does not exist."""

from datetime import datetime

from anyascii import anyascii
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from judge.accounts.models import User
from judge.contests.models import Assignment, Classroom, Enrolment
from judge.prepared import Prepared


def taught_by(user: User) -> QuerySet[Classroom]:
    if user.is_admin:
        return Classroom.objects.all()
    return Classroom.objects.filter(teacher=user) if user.is_teacher else Classroom.objects.none()


def attended_by(user: User) -> QuerySet[Classroom]:
    return Classroom.objects.filter(enrolments__user=user)


def teaches(user: User, classroom: Classroom) -> bool:
    return user.is_admin or (user.is_teacher and classroom.teacher_id == user.pk)


def class_for(user: User, class_id: int, *, as_teacher: bool) -> Classroom:
    classroom = get_object_or_404(Classroom, pk=class_id)
    if teaches(user, classroom):
        return classroom
    if not classroom.enrolments.filter(user=user).exists():
        raise Http404
    if as_teacher:
        raise PermissionDenied("Only this class's teacher may do that.")
    return classroom


def assignment_for(user: User, assignment_id: int, *, as_teacher: bool) -> Assignment:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    assignment.classroom = class_for(user, assignment.classroom_id, as_teacher=as_teacher)
    if not (assignment.has_opened or teaches(user, assignment.classroom)):
        raise Http404
    return assignment


def set_for(user_id: int, at: datetime | None = None) -> QuerySet[Assignment]:
    """Those that have opened, in the classes that they attend."""
    return Assignment.objects.filter(
        classroom__enrolments__user=user_id, opens_at__lte=at or timezone.now()
    )


@Prepared
def set_with(user_id: int, problem_id: int, at: datetime) -> QuerySet[Assignment]:
    return set_for(user_id, at).filter(exercises__problem=problem_id)


def open_on(user_id: int, problem_id: int) -> list[Assignment]:
    """Those with this problem for which their work still counts."""
    return [
        each
        for each in set_with(user_id, problem_id, timezone.now())
        if timezone.now() <= each.closes_after(each.due_for(user_id))
    ]


def unclaimed(classroom: Classroom) -> QuerySet[Enrolment]:
    """Those for whom the teacher may make a sign-in link. An account in use is its owner's."""
    has_role = Q(user__is_superuser=True) | Q(user__is_teacher=True) | Q(user__is_author=True)
    unused = classroom.enrolments.filter(
        is_from_roster=True, user__last_login=None, user__password__startswith="!"
    )
    return unused.exclude(has_role)


def students_of(classroom: Classroom) -> list[Enrolment]:
    every = classroom.enrolments.select_related("user")
    return sorted(every, key=lambda each: (anyascii(each.name).casefold(), each.pk))
