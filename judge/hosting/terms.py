"""Copying a class for the next term, and archiving one."""

from datetime import UTC, date, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.accounts.models import User
from judge.accounts.tokens import readable_secret
from judge.changes.journal import Journal
from judge.changes.questions import Ask, Question, counted
from judge.classes.exams import sittings
from judge.classes.models import Assignment, Classroom, Exercise, Role, Staff
from judge.contests.models import YEARS
from judge.infra import clock
from judge.judging.jobs import marks
from judge.marking.models import Snippet

CODE_LETTERS = 6


def first_day_of(classroom: Classroom) -> date | None:
    first = classroom.assignments.order_by("opens_at").first()
    return first.on_the_clock(first.opens_at).date() if first else None


@transaction.atomic
def copy_class(
    user: User, old: Classroom, title: str, first_day: date, *, keeps_staff: bool
) -> Classroom:
    """A class with the same assignments, the first of which opens on `first_day`. No students."""
    new = Classroom.objects.create(title=title, teacher=user)
    shift = first_day - (first_day_of(old) or first_day)
    for each in old.assignments.all():
        exercises = list(each.exercises.values("problem_id", "position", "points"))
        copy = copy_of(each, new, shift)
        Exercise.objects.bulk_create(Exercise(assignment=copy, **x) for x in exercises)
    Snippet.objects.bulk_create(Snippet(classroom=new, text=x.text) for x in old.snippets.all())
    if keeps_staff:
        posts = list(old.staff.exclude(user=user).values("user_id", "role", "section"))
        posts += [{"user_id": old.teacher_id, "role": Role.TEACHER, "section": ""}] * (
            old.teacher_id != user.pk
        )
        Staff.objects.bulk_create(Staff(classroom=new, **each) for each in posts)
    return new


def copy_of(old: Assignment, classroom: Classroom, shift: timedelta) -> Assignment:
    columns = dict(Assignment.objects.filter(pk=old.pk).values().get())
    # On the clock, so that 17:00 stays 17:00 whether or not it is summer time.
    opens_at, due_at = (old.on_the_clock(each) for each in (old.opens_at, old.due_at))
    if any(each.year + shift.days // 365 not in YEARS for each in (opens_at, due_at)):
        raise ValidationError({"first_day": f"That would move {old} too far."})
    return Assignment.objects.create(
        **columns
        | {
            "id": None,
            "classroom_id": classroom.pk,
            "opens_at": (opens_at + shift).astimezone(UTC),
            "due_at": (due_at + shift).astimezone(UTC),
            "released_at": None,
            "access_code": readable_secret(CODE_LETTERS) if old.is_exam else "",
        }
    )


@transaction.atomic
def set_archived(classroom: Classroom, is_archived: bool, ask: Ask) -> Journal:
    own, journal = Classroom.objects.filter(pk=classroom.pk), Journal()
    if is_archived == bool(own.select_for_update(no_key=True).get().archived_at):
        return journal
    if is_archived:
        if sittings.running().filter(assignment__classroom=classroom).exists():
            raise ValidationError("Students are sitting an exam. Archive the class afterwards.")
        effects = ["Nobody can join it, and no more work counts. Marks and comments stay readable."]
        if count := classroom.assignments.filter(due_at__gt=clock.now()).count():
            effects.append(f"That closes {counted(count, 'assignment')} before the due date.")
        ask(Question(f"Archive {classroom}?", effects, "Archive it"))
    else:
        effects = ["Work that was sent meanwhile counts, if it was in time."]
        ask(Question(f"Bring {classroom} back?", effects, "Bring it back"))
    journal.update(own, archived_at=clock.now() if is_archived else None)
    for each in classroom.assignments.all():
        marks.request(each)
    return journal
