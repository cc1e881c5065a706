"""Puts users, or a history of submissions, into the site that CAIRN_DATA names."""

import sys
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from judge.cli.site import load_site, site_module
from problems.bundled import LIBRARY

USERS_WITH_HISTORY = 500
BATCH = 2000


def new_users(count: int) -> list[Any]:
    users = site_module("judge.accounts.models").User
    names = (f"user-{number}" for number in range(count))
    return list(users.objects.bulk_create(users(username=name, folded_name=name) for name in names))


def sign_in_users(count: int) -> None:
    """Prints each one's session, and enters them all in a running contest."""
    problem = site_module("problems.models").Problem.objects.get(slug="sum")
    admin = site_module("judge.accounts.models").User.objects.get(username="admin")
    hosting, now = site_module("judge.hosting.contests"), timezone.now()
    plan = hosting.Plan(
        "Rush", "", "icpc", True, now, None, now + timedelta(hours=1), [problem.slug]
    )
    contest = hosting.create(admin, "rush", plan)
    for user in new_users(count):
        contest.participants.create(user=user)
        client = Client()
        client.force_login(user)
        print(client.session.session_key)


def add_history(count: int) -> None:
    """All to the measured problem, with results. The admin sent some."""
    models = site_module("judge.submissions.models")
    revision = site_module("problems.models").Problem.objects.get(slug="sum").revision
    users = [
        *site_module("judge.accounts.models").User.objects.all(),
        *new_users(USERS_WITH_HISTORY - 1),
    ]
    for first in range(0, count, BATCH):
        sent = models.Submission.objects.bulk_create(
            models.Submission(
                user=users[number % len(users)],
                problem=revision.problem,
                language="python",
                source="pass\n" * 100,
            )
            for number in range(first, first + BATCH)
        )
        models.Judging.objects.bulk_create(
            models.Judging(
                pk=each.pk, submission=each, revision=revision, status="done", verdict="AC"
            )
            for each in sent
        )
    add_results()


def add_class(count: int) -> None:
    """Prints the ids of a class and its assignment. Each student tried each problem three times."""
    models, now = site_module("judge.submissions.models"), timezone.now()
    admin = site_module("judge.accounts.models").User.objects.get(username="admin")
    classes = site_module("judge.classes.models")
    classroom, users = (
        classes.Classroom.objects.create(title="Large", teacher=admin),
        new_users(count),
    )
    classes.Enrolment.objects.bulk_create(
        classes.Enrolment(classroom=classroom, user=each, name=each.username) for each in users
    )
    assignment = classroom.assignments.create(title="All", opens_at=now, due_at=now + timedelta(1))
    sources = [each.read_text() for each in sorted(LIBRARY.glob("*/submissions/accepted/*.py"))]
    for position, problem in enumerate(site_module("problems.models").Problem.objects.all()):
        assignment.exercises.create(problem=problem, position=position)
        for verdict in ("WA", "WA", "AC"):
            sent = models.Submission.objects.bulk_create(
                models.Submission(
                    user=each,
                    problem=problem,
                    language="python",
                    source=f"{sources[each.pk % len(sources)]}print({each.pk})\n",
                )
                for each in users
            )
            is_right = verdict == "AC"
            result = {"verdict": verdict, "is_solved": is_right, "score": 100 * is_right}
            models.Judging.objects.bulk_create(
                models.Judging(
                    pk=each.pk, submission=each, revision=problem.revision, status="done", **result
                )
                for each in sent
            )
    add_results()
    print(classroom.pk, assignment.pk)


def add_results() -> None:
    """A wrong submission fails on its fifth test."""
    site_module("judge.submissions.models").Submission.objects.update(current=F("pk"))
    connection.cursor().execute(
        "INSERT INTO submissions_testresult (judging_id, test_id, verdict, cpu_ms, memory_kib,"
        " cause, exit_code, exception, exception_line, thread_exception, thread_exception_line)"
        " SELECT j.id, t.id, CASE t.position WHEN 5 THEN j.verdict ELSE 'AC' END,"
        " 1, 1, '', 0, '', 0, '', 0 FROM submissions_judging j"
        " CROSS JOIN problems_testcase t ON t.revision_id = j.revision_id"
        " WHERE t.position <= 5 OR j.verdict = 'AC'"
    )


if __name__ == "__main__":
    load_site()
    with transaction.atomic():
        actions = {"users": sign_in_users, "history": add_history, "class": add_class}
        actions[sys.argv[1]](int(sys.argv[2]))
