"""Setting an assignment, and changing it."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.access.aids import NEVER_IN_AN_EXAM, Aid
from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.questions import Ask, Prompt, counted, named
from judge.classes.exams.models import Draft
from judge.classes.models import USUAL_POINTS, Assignment, Exercise
from judge.hosting import contests
from judge.hosting.class_changes import changing_assignment
from judge.infra import clock
from judge.marking.rubrics import Rubric

MAX_POINTS = 10_000
# What a new assignment withholds.
GIVING_AWAY = [Aid.EDITORIAL, Aid.SOLUTIONS]


@transaction.atomic
def save(
    user: User,
    assignment: Assignment,
    columns: dict[str, Any],
    slugs: list[str],
    points: Sequence[int],
    ask: Ask,
) -> Journal:
    """Saves a new or a changed assignment. `points` has none, one for all, or one for each slug."""
    journal, prompt = Journal(), Prompt(ask, "Before you save", "Save it so")
    if assignment.classroom.archived_at and not assignment.pk:
        raise ValidationError("This class is archived. Bring it back under Next term first.")
    if assignment.is_exam:
        withheld = {*columns["withheld_aids"], *NEVER_IN_AN_EXAM}
        columns = columns | {"withheld_aids": [each for each in Aid.values if each in withheld]}
    if not assignment.pk:
        # Saved as not yet open, so that opening it below is checked like any other change.
        assignment.opens_at = assignment.due_at = clock.now() + timedelta(days=1)
        assignment.save()
        journal.made(assignment)
    with changing_assignment(user, assignment.pk, prompt):
        journal.update(Assignment.objects.filter(pk=assignment.pk), **columns)
        prompt.effects += fates_of_criteria(assignment, columns.get("rubric", assignment.rubric))
        if columns["opens_at"] > clock.now():
            call_off_sittings(assignment, journal, prompt)
        before = list(assignment.exercises.values_list("problem", "points"))
        kept = [pk for pk, _ in before]
        problems = contests.chosen_problems(user, slugs, kept)
        wanted = list(zip((x.pk for x in problems), spread(points, len(problems)), strict=True))
        if wanted != before:
            journal.delete(assignment.exercises.all())
            exercises = (
                Exercise(assignment=assignment, problem_id=pk, position=at, points=worth)
                for at, (pk, worth) in enumerate(wanted)
            )
            journal.made(*Exercise.objects.bulk_create(exercises))
        public = [
            x for x in problems if x.pk not in kept and not x.is_hidden and assignment.is_exam
        ]
        if public:
            prompt.effects.append(
                f"Anyone can read {named(public)} before the exam, editorial included. A problem "
                "of your own stays hidden from each student until they start."
            )
    return journal


def call_off_sittings(exam: Assignment, journal: Journal, prompt: Prompt) -> None:
    """An exam that is postponed is sat afresh."""
    started = exam.sittings.exclude(started_at=None)
    if count := started.count():
        prompt.effects.append(
            f"It is called off for {counted(count, 'student')} who had started. They have seen "
            "its problems, and can start afresh when it opens."
        )
        journal.delete(Draft.objects.filter(sitting__in=started))
        journal.update(started, started_at=None, finished_at=None, ends_at=None)


def fates_of_criteria(before: Assignment, rubric: Rubric) -> Iterator[str]:
    scored = {key for each in before.marks.values_list("rubric", flat=True) for key in each}
    titles = {each["key"]: each["title"] for each in rubric}
    for each in before.rubric:
        if each["key"] in scored and (title := titles.get(each["key"])) != each["title"]:
            fate = f"will count for “{title}”" if title else "will no longer count"
            yield f"The marks that were given for “{each['title']}” {fate}."


def spread(points: Sequence[int], count: int) -> list[int]:
    if len(points) <= 1:
        return [points[0] if points else USUAL_POINTS] * count
    if len(points) != count:
        have = f"{len(points)} numbers for {counted(count, 'problem')}"
        raise ValidationError({"points": f"There are {have}. Give one for all, or one for each."})
    return list(points)
