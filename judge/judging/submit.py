"""Takes a submission. Once submit() returns, it is stored and will get a verdict."""

import logging
from datetime import timedelta
from operator import attrgetter

from django.db import transaction

from judge.access.classes import counting_on, set_for
from judge.access.contests import Seat, competing_on
from judge.accounts.models import User
from judge.changes.questions import counted
from judge.classes.models import Assignment
from judge.contests.models import Contest, Timing
from judge.infra import clock
from judge.judging.jobs import marks
from judge.judging.jobs.submission import store_and_queue
from judge.judging.models import Job, Priority
from judge.judging.queue.admission import (
    Recent,
    SubmissionRefused,
    admitted_source,
    lock,
)
from judge.judging.queue.shares import turn_behind
from judge.marking.gradebook import tries_left
from judge.standings import verdicts
from judge.submissions.models import Status, Submission
from problems.models import Problem

logger = logging.getLogger(__name__)

DOUBLE_CLICK = timedelta(seconds=3)
what_was_sent = attrgetter("contest_id", "language", "source")


def submit(
    user: User,
    problem: Problem,
    language: str,
    source: str,
    seat: Seat | None = None,
    *,
    merge_repeat: bool = False,
) -> Submission:
    """Checks a solution, stores it as a submission, and queues its judging.

    With `merge_repeat`, sending the same again at once returns the first submission.
    """
    submission = Submission(user=user, problem=problem, language=language, created_at=clock.now())
    if seat:
        seat.check_submitting(problem)
        if reason := seat.why_not_now:
            raise SubmissionRefused(reason)
        submission.contest = seat.contest
    submission.source = admitted_source(problem, language, source)
    timings = timings_for(user, problem, seat) if seat else {}
    is_set = getattr(problem, "is_in_assignment", True)
    assignments = counting_on(user, problem.pk) if is_set else []
    submission.runs_every_test = is_set and credits_each_test(user, problem)
    is_racing = Timing.LIVE in timings.values() or any(each.is_exam for each in assignments)
    with transaction.atomic():
        lock(user)
        recent = Recent.of(user)
        if merge_repeat and (first := repeated_by(submission, recent)):
            return first
        recent.check(user)
        check_tries(submission, assignments)
        # One job a user at contest priority, or one participant's flood would hold up all practice.
        is_urgent = is_racing and not (
            recent.unfinished and Job.objects.filter(user=user, priority=Priority.CONTEST).exists()
        )
        priority = Priority.CONTEST if is_urgent else Priority.PRACTICE
        store_and_queue(submission, priority, turn_behind(recent.unfinished))
        verdicts.enter(submission, timings)
        for each in assignments:
            marks.request(each)
    logger.info(
        "submission %d: received from user %d, for %s", submission.pk, user.pk, problem.slug
    )
    return submission


def credits_each_test(user: User, problem: Problem) -> bool:
    """Closed assignments count too, as an extension may be given afterwards."""
    own = set_for(user.pk).filter(exercises__problem=problem, classroom__archived_at=None)
    return own.filter(credits_each_test=True).exists()


def check_tries(new: Submission, assignments: list[Assignment]) -> None:
    """Refuses a submission that would count nowhere, as all its assignments' tries are used up."""
    left = [tries_left(each, new.user_id, new.problem_id) for each in assignments]
    if set(left) == {0} and not new.contest:
        first = assignments[0]
        raise SubmissionRefused(
            f"You have used the {counted(first.max_tries or 0, 'try', 'tries')} that {first} "
            "allows on this problem. Run still works."
        )


def timings_for(user: User, problem: Problem, seat: Seat) -> dict[Contest, Timing]:
    """The contests that a submission goes into, each with its timing.

    Besides the seat's, they are all that have this problem and are running for the user.
    """
    running = seat.running or competing_on(user.pk, problem.pk)
    taking = (each for each in running if not Seat(each.contest, user, each).why_not_now)
    return {seat.contest: Timing.AFTER} | {each.contest: each.timing for each in taking}


def repeated_by(new: Submission, recent: Recent) -> Submission | None:
    if not (
        recent.unfinished or (recent.last_at and new.created_at - recent.last_at < DOUBLE_CLICK)
    ):
        return None
    earlier = Submission.objects.filter(user=new.user_id, problem=new.problem_id)
    last = earlier.select_related("current").last()
    if last is None or what_was_sent(last) != what_was_sent(new):
        return None
    is_recent = abs(new.created_at - last.created_at) < DOUBLE_CLICK
    return last if is_recent or last.judging.status != Status.DONE else None
