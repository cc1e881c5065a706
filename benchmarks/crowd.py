"""Fills a site with the problems, users and submissions of a large one. Needs Django set up."""

import random
from datetime import timedelta
from itertools import accumulate

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from judge.accounts.models import User
from judge.standings import progress
from judge.standings.models import Progress
from judge.submissions.models import Judging, Submission
from problems.models import Problem, Revision, Tag, TestCase

PROBLEMS, USERS, SUBMISSIONS = 5000, 5000, 500_000
BATCH = 10_000
TAGS = [f"topic {number}" for number in range(40)]
# A few people and problems have most of the submissions: the n-th has 1 / (n + this) of a share.
SKEW = 20


@transaction.atomic
def fill(admin_name: str) -> None:
    """The admin becomes the busiest user, and problem-0 the most popular problem."""
    draw = random.Random(1)
    problems = copies_of(Problem.objects.get(slug="stones").revision, draw)
    names = (f"user-{number}" for number in range(1, USERS))
    others = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    users = [User.objects.get(username=admin_name), *others]
    pairs = set()
    for first in range(0, SUBMISSIONS, BATCH):
        whos, whats = (
            draw.choices(range(count), cum_weights=skewed(count), k=BATCH)
            for count in (USERS, PROBLEMS)
        )
        chosen = [(users[who], problems[what]) for who, what in zip(whos, whats, strict=True)]
        add_submissions(chosen, first, draw)
        pairs |= {(user.pk, problem.pk) for user, problem in chosen}
    progress.refresh(pairs)
    Progress.objects.update(opened_at=timezone.now() - timedelta(days=400))


def skewed(count: int) -> list[float]:
    return list(accumulate(1 / (place + SKEW) for place in range(count)))


def copies_of(model: Revision, draw: random.Random) -> list[Problem]:
    problems = Problem.objects.bulk_create(Problem(slug=f"problem-{n}") for n in range(PROBLEMS))
    copied = (
        "statement",
        "editorial",
        "hints",
        "time_limit_ms",
        "memory_limit_mib",
        "output_limit_mib",
    )
    revisions = Revision.objects.bulk_create(
        Revision(
            problem=problem,
            title=f"Problem {draw.randrange(10**6)}",
            rating=draw.randrange(800, 3500, 100),
            **{name: getattr(model, name) for name in copied},
        )
        for problem in problems
    )
    Tag.objects.bulk_create(
        Tag(revision=each, name=tag) for each in revisions for tag in draw.sample(TAGS, 3)
    )
    tests = list(model.tests.values("position", "is_sample", "input_digest", "answer_digest"))
    TestCase.objects.bulk_create(
        TestCase(revision=each, **test) for each in revisions for test in tests
    )
    Revision.objects.filter(published_at=None).update(number=1, published_at=timezone.now())
    for problem, revision in zip(problems, revisions, strict=True):
        problem.current = revision
    Problem.objects.bulk_update(problems, ["current"], batch_size=500)
    return problems


def add_submissions(chosen: list[tuple[User, Problem]], before: int, draw: random.Random) -> None:
    """Spread over the last year. Two in five are accepted."""
    now, step = timezone.now(), timedelta(days=365) / SUBMISSIONS
    submissions = Submission.objects.bulk_create(
        Submission(
            user=user,
            problem=problem,
            language="python",
            source="print(input())\n" * 30,
            created_at=now - step * (SUBMISSIONS - number),
        )
        for number, (user, problem) in enumerate(chosen, start=before)
    )
    Judging.objects.bulk_create(
        Judging(
            pk=each.pk,
            submission=each,
            revision=each.problem.revision,
            status="done",
            verdict="AC" if is_solved else "WA",
            is_solved=is_solved,
            cpu_ms=draw.randrange(5, 900),
            memory_kib=draw.randrange(8000, 90_000),
        )
        for each in submissions
        for is_solved in [draw.random() < 0.4]
    )
    Submission.objects.filter(pk__gte=submissions[0].pk).update(current=F("pk"))
