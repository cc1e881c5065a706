"""What someone may see and do in a class. To anyone outside it, it does not exist."""

from collections import Counter, defaultdict

from anyascii import anyascii
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from judge.access.exams import ClosedByExam, sitting_of
from judge.accounts.models import User
from judge.classes.exams.models import Sitting
from judge.classes.models import Assignment, Classroom, Enrolment, Extension, Rank, Role, Staff
from judge.infra import clock

WHO = {Rank.ASSISTANT: "staff", Rank.TEACHER: "teachers", Rank.OWNER: "owner"}


def taught_by(user: User) -> QuerySet[Classroom]:
    if user.is_admin:
        return Classroom.objects.all()
    if not user.is_teacher:
        return Classroom.objects.none()
    joined = Staff.objects.filter(user=user, role=Role.TEACHER).values("classroom")
    return Classroom.objects.filter(Q(teacher=user) | Q(pk__in=joined))


def staffed_by(user: User) -> QuerySet[Classroom]:
    assisted = Staff.objects.filter(user=user, role=Role.ASSISTANT).values("classroom")
    return Classroom.objects.filter(Q(pk__in=taught_by(user)) | Q(pk__in=assisted))


def attended_by(user: User) -> QuerySet[Classroom]:
    return Classroom.objects.filter(enrolments__user=user)


def overseen_by(user: User) -> QuerySet[Enrolment]:
    """The students whose work the user may see and mark: in their classes, or their sections."""
    posts = Staff.objects.filter(
        Q(section="") | Q(section=OuterRef("section")),
        user=user,
        role=Role.ASSISTANT,
        classroom=OuterRef("classroom"),
    )
    return Enrolment.objects.filter(Q(classroom__in=taught_by(user)) | Q(Exists(posts)))


def teachers_of(classroom: Classroom) -> set[int]:
    others = classroom.staff.filter(role=Role.TEACHER).values_list("user", flat=True)
    return {classroom.teacher_id, *others}


def overseers_of(student: Enrolment) -> set[int]:
    own = student.classroom.staff.filter(section__in=("", student.section))
    return {student.classroom.teacher_id, *own.values_list("user", flat=True)}


def rank_in(user: User, classroom: Classroom) -> Rank | None:
    if user.is_admin or (user.is_teacher and classroom.teacher_id == user.pk):
        return Rank.OWNER
    role = classroom.staff.filter(user=user).values_list("role", flat=True).first()
    if role == Role.ASSISTANT:
        return Rank.ASSISTANT
    if role and user.is_teacher:
        return Rank.TEACHER
    return Rank.STUDENT if classroom.enrolments.filter(user=user).exists() else None


def teaches(user: User, classroom: Classroom) -> bool:
    return (rank_in(user, classroom) or Rank.STUDENT).teaches


def class_for(user: User, class_id: int, least: Rank) -> Classroom:
    """The class, with the user's `rank`, which has to be at least `least`."""
    classroom = get_object_or_404(Classroom, pk=class_id)
    if (rank := rank_in(user, classroom)) is None:
        raise Http404
    if rank < least:
        raise PermissionDenied(f"Only this class's {WHO[least]} may do that.")
    classroom.rank = rank
    return classroom


def assignment_for(user: User, assignment_id: int, least: Rank) -> Assignment:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    assignment.classroom = class_for(user, assignment.classroom_id, least)
    if not (assignment.has_opened or assignment.classroom.rank.is_staff):
        raise Http404
    if (sitting := sitting_of(user)) and sitting.assignment_id != assignment.pk:
        raise ClosedByExam(sitting)
    return assignment


def set_for(user_id: int) -> QuerySet[Assignment]:
    """The assignments that have opened in the classes that the user attends."""
    return Assignment.objects.filter(classroom__enrolments__user=user_id, opens_at__lte=clock.now())


def shown_to(user_id: int) -> QuerySet[Assignment]:
    """Those of them whose problems the user may know: an exam's only once they have started it."""
    started = Sitting.objects.filter(enrolment__user=user_id).exclude(started_at=None)
    return set_for(user_id).filter(Q(exam_minutes=None) | Q(pk__in=started.values("assignment")))


def counting_on(user: User, problem_id: int) -> list[Assignment]:
    """The assignments for which the user's submission to this problem would count now."""
    sitting = sitting_of(user)
    return [
        each
        for each in open_on(user.pk, problem_id)
        if not each.is_exam or (sitting and sitting.assignment_id == each.pk)
    ]


def open_on(user_id: int, problem_id: int) -> list[Assignment]:
    """The user's assignments that have this problem, and have not closed for them."""
    return [
        each
        for each in set_for(user_id).filter(
            exercises__problem=problem_id, classroom__archived_at=None
        )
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


def students_for(user: User, classroom: Classroom) -> list[Enrolment]:
    """As `students_of`, but only those whom the user oversees. The class is from `class_for`."""
    students = students_of(classroom)
    if classroom.rank.teaches:
        return students
    own = set(overseen_by(user).filter(classroom=classroom).values_list("pk", flat=True))
    return [each for each in students if each.pk in own]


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
