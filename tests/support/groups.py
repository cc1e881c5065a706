"""Contests and classes, with verdicts written straight to the database."""

from datetime import timedelta

from django.utils import timezone

from judge.accounts.models import User
from judge.accounts.tokens import issue_api_token
from judge.classes.models import Classroom
from judge.contests.models import Timing
from judge.hosting import contests
from judge.standings import verdicts
from judge.submissions.models import Judging, Status, Submission


def at(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def person(name, **fields):
    return User.objects.create_user(name, **fields)


def bearer(user):
    return {"Authorization": f"Bearer {issue_api_token(user)}"}


def make_contest(
    organiser, problems, start=-60, end=60, freeze=None, slug="round", people=(), **more
):
    """Times are minutes from now."""
    plan = {
        "title": "The Round",
        "description": "",
        "rule": "icpc",
        "is_public": True,
        "starts_at": at(start),
        "freeze_at": None if freeze is None else at(freeze),
        "ends_at": at(end),
        "problems": [each.slug for each in problems],
    }
    contest = contests.create(organiser, slug, contests.Plan(**plan | more))
    for each in people:
        contest.participants.create(user=each)
    return contest


def make_assignment(teacher, problems, students, due=60, **fields):
    classroom = Classroom.objects.create(title="Year 11", teacher=teacher)
    for each in students:
        classroom.enrolments.create(user=each, name=each.username.title())
    fields = {"title": "Week 1", "opens_at": at(-100_000), "due_at": at(due)} | fields
    assignment = classroom.assignments.create(**fields)
    for position, problem in enumerate(problems):
        assignment.exercises.create(problem=problem, position=position)
    return assignment


def sent(user, problem, when, verdict="", contest=None, source="pass\n", **result):
    submission = Submission.objects.create(
        user=user,
        problem=problem,
        contest=contest,
        language="python",
        source=source,
        created_at=when,
    )
    submission.current = Judging.objects.create(submission=submission, revision=problem.revision)
    submission.save()
    if contest:
        own = contest.participants.filter(user=user).first()
        is_running = own and own.starts_at <= when < own.ends_at
        verdicts.enter(submission, {contest: own.timing if is_running else Timing.AFTER})
    if verdict:
        judge(submission.current, verdict, **result)
        verdicts.have_changed([submission])
    return submission


def judge(judging, verdict, groups=None):
    score = sum(groups.values()) if groups else 100 * (verdict == "AC")
    judging.status, judging.verdict, judging.is_solved = Status.DONE, verdict, verdict == "AC"
    judging.score, judging.group_scores = score, groups or {}
    judging.cpu_ms = judging.memory_kib = 1
    judging.save()
