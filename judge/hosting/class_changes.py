"""Surrounds any change to a class or an assignment: asks the teacher first, and tells students."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse

from judge.access.aids import Aid
from judge.access.classes import staffed_by, students_of, teaches
from judge.accounts.models import User
from judge.changes.notices import tell, tell_each
from judge.changes.questions import Ask, Prompt, counted, named
from judge.changes.undo import ChangeKind
from judge.classes.exams import sittings
from judge.classes.models import Assignment, Classroom, Enrolment
from judge.hosting.contest_effects import shift
from judge.infra import clock
from judge.judging.jobs import collection, lms
from judge.marking import gradebook, marks
from judge.marking.gradebook import Sheet
from problems.models import Problem


@dataclass(frozen=True)
class State:
    """An assignment as its students have it."""

    assignment: Assignment
    problems: list[Problem]
    # By the user's id.
    sheets: dict[int, Sheet]


def state_now(assignment_id: int) -> State | None:
    """Locks an assignment and returns its state, or None if it does not exist or has not opened."""
    found = Assignment.objects.select_for_update(no_key=True).filter(pk=assignment_id).first()
    if found is None or not found.has_opened:
        return None
    sheets = gradebook.sheets_of(found, students_of(found.classroom))
    return State(
        found, gradebook.problems_of(found), {each.student.user_id: each for each in sheets}
    )


@contextmanager
def changing_assignment(user: User, assignment_id: int, prompt: Prompt) -> Iterator[None]:
    """Wraps a change to an assignment: locks it, asks about the effects, and tells the students.

    The block may create or delete the assignment.
    """
    with transaction.atomic():
        if before := state_now(assignment_id):
            marks.store(before.assignment, list(before.sheets.values()))
        was_sitting = ends_in(assignment_id)
        yield
        for each in Assignment.objects.filter(pk=assignment_id):
            each.check_rules()
            if not each.has_opened and each.sittings.exclude(started_at=None).exists():
                raise ValidationError("Students have started it. To postpone it, edit it.")
            sittings.update_ends(each, each.sittings.all())
            collection.schedule(each)
        after = state_now(assignment_id)
        cut_short = interruptions(was_sitting, ends_in(assignment_id))
        prompt.put(*exposures(before, after), *cut_short, *upheavals(before, after))
        if after:
            why = "The assignment was changed"
            marks.store(after.assignment, list(after.sheets.values()), user, why)
            lms.request(after.assignment)
        tell_students(before, after)


def ends_in(assignment_id: int) -> dict[int, datetime]:
    own = sittings.running().filter(assignment=assignment_id)
    return {each.pk: each.ends_at for each in own if each.ends_at}


def interruptions(before: dict[int, datetime], after: dict[int, datetime]) -> Iterator[str]:
    if count := sum(pk not in after or after[pk] < end for pk, end in before.items()):
        yield f"It will end sooner for {counted(count, 'student')} who are sitting it now."


def exposures(before: State | None, after: State | None) -> Iterator[str]:
    if after is None or not after.sheets:
        return
    students = counted(len(after.sheets), "student")
    new = [each for each in after.problems if not before or each not in before.problems]
    if (secret := [each for each in new if each.is_hidden]) and not after.assignment.is_exam:
        yield f"Hidden until now, {named(secret)} will be shown at once to {students}."
    was, now = before.assignment.withheld_aids if before else [], after.assignment.withheld_aids
    if aids := [each.label.lower() for each in Aid if each in was and each not in now]:
        yield f"From now on {students} will get: {'; '.join(aids)}."
    if before and before.assignment.is_held and not after.assignment.is_held:
        yield f"{students} will see their marks and your comments, and will be told."


def upheavals(before: State | None, after: State | None) -> Iterator[str]:
    if before is None or not before.sheets:
        return
    if after is None:
        students = counted(len(before.sheets), "student")
        yield f"{students} will no longer see it or their marks, and will be told."
        return
    if dropped := [each for each in before.problems if each not in after.problems]:
        yield f"{named(dropped)} will no longer count for anyone."
    pairs = [(old, after.sheets[pk]) for pk, old in before.sheets.items() if pk in after.sheets]
    if hurried := [old.student for old, new in pairs if new.due_at < old.due_at]:
        yield f"It will be due earlier for {named(hurried)}."
    if moved := [
        f"{old.student} from {old.percent:g} to {new.percent:g}"
        for old, new in pairs
        if old.percent != new.percent
    ]:
        told = "" if after.assignment.is_held else " Each student is told."
        yield f"{counted(len(moved), 'mark')} will change: {named(moved)}.{told}"


def tell_students(before: State | None, after: State | None) -> None:
    if before and not after:
        classroom = before.assignment.classroom
        text = f"{before.assignment} is no longer set in {classroom}. Your submissions are kept."
        tell(before.sheets, text, classroom.get_absolute_url())
    elif after and not before:
        text = f"{after.assignment} is set in {after.assignment.classroom}."
        tell(after.sheets, text, after.assignment.get_absolute_url())
    elif before and after and before.assignment.is_held and not after.assignment.is_held:
        text = f"Your marks for {after.assignment} are released."
        tell(after.sheets, text, after.assignment.get_absolute_url())
    elif before and after:
        news = {
            pk: " ".join(news_for(pk, before, after)) for pk in before.sheets.keys() & after.sheets
        }
        texts = {pk: f"{after.assignment} was changed. {own}" for pk, own in news.items() if own}
        tell_each(texts, after.assignment.get_absolute_url())


def news_for(user_id: int, before: State, after: State) -> Iterator[str]:
    old, new = before.sheets[user_id], after.sheets[user_id]
    if old.due_at != new.due_at:
        yield f"It is now due {shift(old.due_at, new.due_at)} for you."
    if set(before.problems) != set(after.problems):
        yield "Its problems are not the same."
    was, now = before.assignment, after.assignment
    is_open = clock.now() <= max(was.closes_after(old.due_at), now.closes_after(new.due_at))
    if is_open and (was.late_days, was.late_percent) != (now.late_days, now.late_percent):
        yield "Late work counts differently."
    if (was.max_tries, was.counts_last) != (now.max_tries, now.counts_last) and is_open:
        yield "Tries count differently."
    if old.percent != new.percent and not now.is_held:
        yield f"Your mark went from {old.percent:g}% to {new.percent:g}%."


@contextmanager
def changing_class(class_id: int) -> Iterator[None]:
    """Wraps a change to a class: locks it, and tells the students who leave it or come back."""

    def now() -> tuple[Classroom | None, set[int]]:
        found = Classroom.objects.select_for_update(no_key=True).filter(pk=class_id).first()
        return found, set(
            Enrolment.objects.filter(classroom=class_id).values_list("user", flat=True)
        )

    with transaction.atomic():
        old, before = now()
        yield
        new, after = now()
        gone = f"You are no longer in {old}. Your account and your submissions are kept."
        tell(before - after, gone, reverse("classes:list"))
        tell(after - before, f"You are back in {new}.", reverse("classes:class", args=[class_id]))


@contextmanager
def undoing_by_staff(user: User, class_id: int, ask: Ask) -> Iterator[None]:
    if not staffed_by(user).filter(pk=class_id).exists():
        raise PermissionDenied("Only this class's staff may do that.")
    yield


def check_teacher(user: User, classroom: Classroom | None) -> None:
    if classroom and not teaches(user, classroom):
        raise PermissionDenied("Only this class's teachers may do that.")


@contextmanager
def undoing_in_class(user: User, class_id: int, ask: Ask) -> Iterator[None]:
    own = Classroom.objects.filter(pk=class_id)
    with changing_class(class_id):
        check_teacher(user, own.first())
        yield
        check_teacher(user, own.first())
        for each in Assignment.objects.filter(classroom=class_id).exclude(exam_minutes=None):
            sittings.update_ends(each, each.sittings.all())
            collection.schedule(each)


@contextmanager
def undoing_in_assignment(user: User, assignment_id: int, ask: Ask) -> Iterator[None]:
    own = Classroom.objects.filter(assignments=assignment_id)
    with changing_assignment(user, assignment_id, Prompt(ask, "This affects students", "Go ahead")):
        check_teacher(user, own.first())
        yield
        check_teacher(user, own.first())


CLASS, ASSIGNMENT = (
    ChangeKind("class", undoing_in_class),
    ChangeKind("assignment", undoing_in_assignment),
)
COMMENT = ChangeKind("comment", undoing_by_staff)
