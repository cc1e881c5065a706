"""Puts users, or a history of submissions, into the site that CAIRN_DATA names."""

import sys
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from judge.cli.site import load_site, site_module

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
    """All to the measured problem, with a result for each test. The admin sent some."""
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
                pk=each.pk, submission=each, revision=revision, status="done", verdict="WA"
            )
            for each in sent
        )
    models.Submission.objects.update(current=F("pk"))
    connection.cursor().execute(
        "INSERT INTO submissions_testresult (judging_id, test_id, verdict, cpu_ms, memory_kib,"
        " cause, exit_code, exception, exception_line, thread_exception, thread_exception_line)"
        " SELECT j.id, t.id, 'WA', 1, 1, '', 0, '', 0, '', 0 FROM submissions_judging j"
        " CROSS JOIN problems_testcase t ON t.revision_id = j.revision_id"
    )


if __name__ == "__main__":
    load_site()
    with transaction.atomic():
        {"users": sign_in_users, "history": add_history}[sys.argv[1]](int(sys.argv[2]))
