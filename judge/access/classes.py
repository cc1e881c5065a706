"""What someone may see and do in a class. To anyone outside it, it does not exist."""

from collections import Counter, defaultdict

from anyascii import anyascii
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from judge.accounts.models import User
from judge.classes.models import Assignment, Classroom, Enrolment, Extension
from judge.infra import clock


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


def set_for(user_id: int) -> QuerySet[Assignment]:
    """The assignments that have opened in the classes that the user attends."""
    return Assignment.objects.filter(classroom__enrolments__user=user_id, opens_at__lte=clock.now())


def open_on(user_id: int, problem_id: int) -> list[Assignment]:
    """The user's assignments that have this problem, and for which their work still counts."""
    return [
        each
        for each in set_for(user_id).filter(exercises__problem=problem_id)
        if clock.now() <= each.closes_after(each.due_for(user_id))
    ]


def students_of(classroom: Classroom) -> list[Enrolment]:
    """The class's enrolments in order of name. Namesakes are given a `distinction`."""
    by_name = defaultdict(list)
    for each in classroom.enrolments.select_related("user").order_by("pk"):
        by_name[anyascii(each.name).casefold()].append(each)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            distinguish(namesakes)
    return [each for name in sorted(by_name) for each in by_name[name]]


def distinguish(namesakes: list[Enrolment]) -> None:
    """Tells namesakes apart by a student ID or an email that is theirs alone.

    The username is the last resort, as theirs may differ only by a number.
    """
    counts = Counter(text for each in namesakes for text in (each.student_number, each.email))
    for each in namesakes:
        own = [text for text in (each.student_number, each.email) if text and counts[text] == 1]
        each.distinction = own[0] if own else each.user.username


def extensions_of(assignment: Assignment) -> list[Extension]:
    """The assignment's extensions, with students ordered and told apart as in `students_of`."""
    given = {each.enrolment_id: each for each in assignment.extensions.all()}
    students = [each for each in students_of(assignment.classroom) if each.pk in given]
    for each in students:
        given[each.pk].enrolment = each
    return [given[each.pk] for each in students]
