"""Takes a submission. Once this returns, it is stored and will get a verdict."""

import logging
import math
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from grader.languages.catalog import PYTHON
from grader.languages.source import SourceError, clean_source
from judge.access.contests import Seat, competing_on
from judge.accounts.models import User
from judge.contests.models import Contest, Timing
from judge.infra import clock
from judge.judging.models import Job, Kind, Priority
from judge.judging.queue import leases
from judge.judging.queue.capacity import offered_languages
from judge.standings import progress, verdicts
from judge.submissions.models import Judging, Status, Submission
from problems.models import Problem

logger = logging.getLogger(__name__)

WINDOWS = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}
DOUBLE_CLICK = timedelta(seconds=3)
what_was_sent = attrgetter("contest_id", "language", "source")


class SubmissionRefused(Exception):
    """Its message is fit to show to the user."""


class TooManySubmissions(SubmissionRefused):
    def __init__(self, limit: str, wait_s: int) -> None:
        wait = f"{wait_s} s" if wait_s <= 120 else f"{math.ceil(wait_s / 60)} min"
        super().__init__(f"The limit is {limit}. Try again in {wait}.")
        self.wait_s = wait_s


def admitted_source(problem: Problem, language: str, source: str) -> str:
    if language != PYTHON.key and language not in (offered := offered_languages()):
        raise SubmissionRefused(f"That language is not offered here. Use {', '.join(offered)}.")
    if not problem.revision.allows(language):
        allowed = ", ".join(problem.revision.solution_languages)
        raise SubmissionRefused(f"This problem may be solved only in {allowed}.")
    try:
        return clean_source(source)
    except SourceError as error:
        raise SubmissionRefused(str(error)) from None


def lock(user: User) -> None:
    """One at a time for each user, or two clicks would each find no other."""
    if connection.features.has_select_for_update:  # SQLite has only one writer.
        User.objects.select_for_update(no_key=True).values_list("pk").get(pk=user.pk)


def submit(
    user: User,
    problem: Problem,
    language: str,
    source: str,
    seat: Seat | None = None,
    *,
    merge_repeat: bool = False,
) -> Submission:
    """With `merge_repeat`, sending the same again at once returns the first submission."""
    submission = Submission(user=user, problem=problem, language=language, created_at=clock.now())
    if seat:
        seat.check_submitting(problem)
        submission.contest = seat.contest
    submission.source = admitted_source(problem, language, source)
    timings = timings_for(user, problem, seat) if seat else {}
    is_racing = Timing.LIVE in timings.values()
    with transaction.atomic():
        lock(user)
        if merge_repeat and (first := repeated_by(submission)):
            return first
        check_rate(
            user, user.submissions.all(), settings.CAIRN.submissions_per_minute, "submissions"
        )
        submission.save()
        verdicts.enter(submission, timings)
        progress.touch(user, problem)
        submission.current = Judging.objects.create(
            submission=submission, revision=problem.revision
        )
        submission.save(update_fields=["current"])
        # One at a time, or a flood from one participant would keep all practice waiting.
        is_racing = is_racing and not leases.last_turn_of(user.pk, Priority.CONTEST)
        leases.enqueue(
            Job(
                kind=Kind.JUDGE,
                priority=Priority.CONTEST if is_racing else Priority.PRACTICE,
                user=user,
                judging=submission.current,
                language=language,
            )
        )
    logger.info(
        "submission %d: received from user %d, for %s", submission.pk, user.pk, problem.slug
    )
    return submission


def timings_for(user: User, problem: Problem, seat: Seat) -> dict[Contest, Timing]:
    """It counts in every contest with this problem whose clock runs for them."""
    running = {each.contest: each.timing for each in competing_on(user.pk, problem.pk)}
    return {seat.contest: Timing.AFTER} | running


def repeated_by(new: Submission) -> Submission | None:
    earlier = Submission.objects.filter(user=new.user_id, problem=new.problem_id)
    last = earlier.select_related("current").last()
    if last is None or what_was_sent(last) != what_was_sent(new):
        return None
    is_recent = abs(new.created_at - last.created_at) < DOUBLE_CLICK
    return last if is_recent or last.judging.status != Status.DONE else None


def check_rate(
    user: User, sent: QuerySet[Any], limit: int, name: str, window: str = "a minute"
) -> None:
    if user.is_admin:
        return
    times = sent.order_by("-pk").values_list("created_at", flat=True)
    for oldest in times[limit - 1 : limit]:
        wait = oldest + WINDOWS[window] - timezone.now()
        # A longer wait means that the clock has been set back since.
        if timedelta() < wait <= WINDOWS[window]:
            raise TooManySubmissions(f"{limit} {name} {window}", math.ceil(wait.total_seconds()))
