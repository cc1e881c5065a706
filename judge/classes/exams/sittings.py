"""Starting an exam, keeping its drafts, and working out when each student's time ends."""

import ipaddress
from datetime import datetime, timedelta

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from judge.accounts.models import User
from judge.accounts.tokens import as_issued
from judge.classes.exams.models import Draft, Sitting
from judge.classes.models import Assignment, Enrolment
from judge.infra import clock
from problems.models import Problem

MAX_WRONG_CODES, WRONG_CODES_KEPT_S = 10, 300


def running() -> QuerySet[Sitting]:
    return Sitting.objects.filter(ends_at__gt=clock.now())


def end_of(sitting: Sitting, exam: Assignment) -> datetime | None:
    if sitting.started_at is None or exam.exam_minutes is None:
        return None
    allowed = timedelta(minutes=exam.exam_minutes + sitting.extra_minutes)
    ends = (sitting.started_at + allowed, exam.due_for(sitting.enrolment.user_id))
    return min(filter(None, [*ends, sitting.finished_at]))


def update_ends(exam: Assignment, sittings: QuerySet[Sitting]) -> None:
    """Call it after any change to what `end_of` reads. More time lets a student back in."""
    for each in sittings.exclude(started_at=None).select_related("enrolment"):
        if (end := end_of(each, exam)) != each.ends_at:
            each.ends_at = end
            each.is_collected &= not each.is_running
            each.save(update_fields=["ends_at", "is_collected"])
    sitting_now = running().filter(pk__in=sittings).values("enrolment__user")
    User.objects.filter(pk__in=sitting_now).update(may_be_sitting=True)


def fault_in_address(exam: Assignment, address: str) -> str:
    """Why the exam cannot be sat from this IP address, or "" if it can."""
    if not exam.networks:
        return ""
    if any(ipaddress.ip_address(address) in ipaddress.ip_network(each) for each in exam.networks):
        return ""
    return f"This exam can be sat only on its own network, and your address is {address}."


def check_code(exam: Assignment, student: Enrolment, typed: str) -> None:
    key = f"exam-code:{exam.pk}:{student.pk}"
    if (wrong := cache.get(key, 0)) >= MAX_WRONG_CODES:
        raise ValidationError({"code": "There were too many wrong tries. Try again in 5 minutes."})
    if not constant_time_compare(as_issued(typed), as_issued(exam.access_code)):
        cache.set(key, wrong + 1, WRONG_CODES_KEPT_S)
        raise ValidationError({"code": "That is not this exam's code."})


@transaction.atomic
def start(exam: Assignment, student: Enrolment, address: str) -> None:
    """Starts the student's clock, once. Check their code first."""
    User.objects.select_for_update(no_key=True).get(pk=student.user_id)
    own = exam.sittings.filter(enrolment=student)
    if own.exclude(started_at=None).exists():
        return
    if exam.classroom.archived_at or clock.now() >= exam.due_for(student.user_id):
        raise ValidationError("This exam is over.")
    if running().filter(enrolment__user=student.user_id).exists():
        raise ValidationError("Finish your other exam first.")
    if fault := fault_in_address(exam, address):
        raise ValidationError(fault)
    exam.sittings.update_or_create(enrolment=student, defaults={"started_at": clock.now()})
    update_ends(exam, own)


def is_overtaken(sitting: Sitting, problem: Problem, page: float) -> bool:
    """Whether another page has sent a draft since this one was opened."""
    other = sitting.drafts.filter(problem=problem).exclude(page=page).first()
    return other is not None and other.saved_at.timestamp() > page


@transaction.atomic
def keep_draft(sitting: Sitting, problem: Problem, language: str, source: str, page: float) -> None:
    """Keeps the draft, unless one that arrived later is kept already."""
    locked = Sitting.objects.select_for_update(no_key=True).get(pk=sitting.pk)
    own, now = sitting.drafts.filter(problem=problem), clock.now()
    if not own.filter(saved_at__gt=now).exists():
        typed = {"language": language, "source": source, "saved_at": now, "page": page}
        Draft.objects.update_or_create(sitting=sitting, problem=problem, defaults=typed)
        # It arrived in time, but has waited for longer than the collecting did.
        if locked.is_collected:
            Sitting.objects.filter(pk=sitting.pk).update(is_collected=False)
