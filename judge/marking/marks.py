"""Stores marks, and notes in their history who changed what, and why."""

from collections.abc import Mapping

from django.db import transaction

from judge.accounts.models import User
from judge.changes.notices import tell
from judge.classes.models import Assignment, Enrolment
from judge.marking import gradebook
from judge.marking.gradebook import Mark, Sheet
from judge.marking.models import MarkChange, MarkRecord
from problems.models import Problem

BATCH_ROWS = 500


def lock(assignment: Assignment) -> Assignment:
    """Locks the assignment, and with it its marks. Returns it as it is now."""
    now = Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
    now.classroom = assignment.classroom
    return now


def cause_of(mark: Mark) -> str:
    if not mark.submission_id:
        return "No submission counts."
    return f"Submission {mark.submission_id} counts, with {mark.verdict}."


def store(
    assignment: Assignment, sheets: list[Sheet], by: User | None = None, why: str = ""
) -> None:
    """Stores the marks that are not as they were. Call it with the assignment locked."""
    every = assignment.marks.filter(enrolment__in=[each.student for each in sheets])
    stored = {(each.enrolment_id, each.problem_id): each for each in every}
    changed = []
    for sheet in sheets:
        for mark in sheet.marks:
            record = stored.get((sheet.student.pk, mark.problem_id))
            if mark.points != record.points if record else not mark.is_blank:
                own = {"enrolment": sheet.student, "problem_id": mark.problem_id}
                changed.append((record or MarkRecord(assignment=assignment, **own), mark))
    history = [
        MarkChange(
            mark=record, by=by, before=record.points, after=x.points, what=cause_of(x), why=why
        )
        for record, x in changed
    ]
    for record, mark in changed:
        record.points = mark.points
    records = [record for record, _ in changed]
    MarkRecord.objects.bulk_update([x for x in records if x.pk], ["points"], BATCH_ROWS)
    MarkRecord.objects.bulk_create([x for x in records if not x.pk], BATCH_ROWS)
    MarkChange.objects.bulk_create(history, BATCH_ROWS)


@transaction.atomic
def catch_up(assignment: Assignment, by: User | None = None, why: str = "") -> None:
    """Stores what verdicts have done to the assignment's marks."""
    assignment = lock(assignment)
    students = list(assignment.classroom.enrolments.all())
    store(assignment, gradebook.sheets_of(assignment, students), by, why)


def give(
    by: User,
    assignment: Assignment,
    student: Enrolment,
    problem: Problem,
    rubric: Mapping[str, float],
    override: float | None,
    why: str,
) -> None:
    """Sets the rubric's scores and the override. Call it with the assignment locked."""
    store(assignment, gradebook.sheets_of(assignment, [student]))
    record, _ = MarkRecord.objects.get_or_create(
        assignment=assignment, enrolment=student, problem=problem
    )
    parts = [
        (each["title"], record.rubric.get(each["key"]), rubric.get(each["key"]))
        for each in assignment.rubric
    ]
    what = " ".join(
        f"{name}: {in_words(old)} to {in_words(new)}."
        for name, old, new in (*parts, ("Override", record.override, override))
        if old != new
    )
    if not what:
        return
    # The scores of criteria that were taken out stay, in case that is undone.
    current = {each["key"] for each in assignment.rubric}
    record.rubric = {key: x for key, x in record.rubric.items() if key not in current} | {**rubric}
    record.override, before = override, record.points
    record.save()
    record.points = gradebook.sheets_of(assignment, [student])[0].mark_on(problem.pk).points
    record.save()
    record.history.create(by=by, before=before, after=record.points, what=what, why=why)
    if record.points != before and assignment.has_opened and not assignment.is_held:
        text = f"Your mark in {assignment} went from {before:g} to {record.points:g} points"
        tell([student.user_id], f"{text} on one problem.", assignment.get_absolute_url())


def in_words(points: float | None) -> str:
    return "none" if points is None else f"{points:g}"
