"""Fills a site with a large contest under each rule. Needs Django set up."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from judge.accounts.models import User
from judge.accounts.tokens import issue_api_token
from judge.contests.models import Contest, Participant, Rule, Timing
from judge.hosting import contests
from judge.submissions.models import ContestAttempt, Judging, Status, Submission
from problems.models import Problem, Revision
from problems.storage import revisions

PEOPLE, PROBLEMS, SUBMISSIONS = 1000, 12, 30_000
GROUPS = {"small": 20, "medium": 30, "large": 50}
ELAPSED = timedelta(hours=4)
SOURCE = "# As long as a usual solution.\n" * 30


@transaction.atomic
def fill(admin_name: str) -> str:
    """The admin takes part, and has sent nothing. Returns their token."""
    admin, now = User.objects.get(username=admin_name), timezone.now()
    names = (f"user-{number}" for number in range(1, PEOPLE))
    others = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    problems = [Problem.objects.get(slug="stones"), *map(scored_problem, range(1, PROBLEMS))]
    for rule in Rule.values:
        slugs = [each.slug for each in problems]
        plan = contests.Plan(rule, "", rule, True, now - ELAPSED, None, now + ELAPSED / 4, slugs)
        contest = contests.create(admin, rule, plan)
        Participant.objects.bulk_create(
            Participant(contest=contest, user=each) for each in [admin, *others]
        )
        add_submissions(contest, others, problems)
    return issue_api_token(admin)


def scored_problem(number: int) -> Problem:
    problem = Problem.objects.create(slug=f"problem-{number}")
    draft = Revision.objects.create(
        problem=problem,
        title=f"Problem {number}",
        groups=[{"name": name, "points": points} for name, points in GROUPS.items()],
        time_limit_ms=1000,
        memory_limit_mib=64,
        output_limit_mib=1,
    )
    revisions.make_current(draft)
    return problem


def add_submissions(contest: Contest, users: list[User], problems: list[Problem]) -> None:
    draw = random.Random(1)
    sent = Submission.objects.bulk_create(
        Submission(
            user=draw.choice(users),
            problem=draw.choice(problems),
            contest=contest,
            language="python",
            source=SOURCE,
            created_at=contest.starts_at + ELAPSED * (number + draw.random()) / SUBMISSIONS,
        )
        for number in range(SUBMISSIONS)
    )
    ContestAttempt.objects.bulk_create(
        ContestAttempt(contest=contest, submission=each, timing=Timing.LIVE) for each in sent
    )
    for each in sent:
        scores = {name: points * (draw.random() < 0.6) for name, points in GROUPS.items()}
        is_solved = scores == GROUPS
        each.current = Judging.objects.create(
            submission=each,
            revision=each.problem.revision,
            status=Status.DONE,
            verdict="AC" if is_solved else "WA",
            is_solved=is_solved,
            score=sum(scores.values()),
            group_scores=scores,
        )
        each.save(update_fields=["current"])
    contest.note_change()
