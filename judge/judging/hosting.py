"""Makes and changes contests, and chooses problems for them and for assignments."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from string import ascii_uppercase

from django.core.exceptions import ValidationError
from django.core.validators import slug_re
from django.db import IntegrityError, transaction
from django.db.models import Q

from judge.accounts.models import User
from judge.contests.access.problems import choosable_by
from judge.contests.models import Contest, Entry, Exercise, Phase
from judge.contests.models.classes import new_join_code
from judge.judging import analyses
from judge.standings import freezing
from problems import drafts
from problems.models import Problem

MOST_PROBLEMS = len(ascii_uppercase)
MOST_DESCRIPTION_CHARACTERS = 20_000
LONGEST = timedelta(days=366)
YEARS = range(2000, 3000)


@dataclass(frozen=True)
class Plan:
    title: str
    description: str
    rule: str
    is_public: bool
    starts_at: datetime
    freeze_at: datetime | None
    ends_at: datetime
    # Slugs.
    problems: Sequence[str]


def plan_of(contest: Contest) -> Plan:
    return Plan(
        title=contest.title,
        description=contest.description,
        rule=contest.rule,
        is_public=not contest.join_code,
        starts_at=contest.starts_at,
        freeze_at=contest.freeze_at,
        ends_at=contest.ends_at,
        problems=list(contest.entries.values_list("problem__slug", flat=True)),
    )


def check_times(plan: Plan) -> None:
    for name in ("starts_at", "freeze_at", "ends_at"):
        if (moment := getattr(plan, name)) and moment.year not in YEARS:
            raise ValidationError({name: f"The year must be from {YEARS[0]} to {YEARS[-1]}."})
    if plan.ends_at <= plan.starts_at:
        raise ValidationError({"ends_at": "The end must come after the start."})
    if plan.ends_at - plan.starts_at > LONGEST:
        raise ValidationError({"ends_at": f"A contest may last {LONGEST.days} days at most."})
    if plan.freeze_at and not plan.starts_at <= plan.freeze_at <= plan.ends_at:
        raise ValidationError({"freeze_at": "The freeze must lie between the start and the end."})


def create(user: User, slug: str, plan: Plan) -> Contest:
    try:
        with transaction.atomic():
            return write(user, Contest(slug=slug, organiser=user), plan)
    except IntegrityError:
        raise ValidationError(f"The address {slug} is taken.") from None


def change(user: User, contest: Contest, plan: Plan) -> Contest:
    with freezing.changing(contest) as contest:
        return write(user, contest, plan)


def write(user: User, contest: Contest, plan: Plan) -> Contest:
    check_times(plan)
    kept = list(contest.entries.values_list("problem", flat=True)) if contest.pk else []
    problems = chosen_problems(user, plan.problems, kept)
    contest.title, contest.description, contest.rule = plan.title, plan.description, plan.rule
    contest.starts_at, contest.ends_at = plan.starts_at, plan.ends_at
    contest.freeze_at = plan.freeze_at
    contest.join_code = "" if plan.is_public else contest.join_code or new_join_code()
    if contest.phase is not Phase.OVER:
        contest.is_thawed, contest.revealed = False, []
    contest.save()
    if contest.phase is not Phase.OVER:
        # It has been given a new end, so those who were replaying it are in time for it.
        contest.participants.update(virtual_start=None, is_late=False)
    contest.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(contest=contest, problem=problem, position=position)
        for position, problem in enumerate(problems)
    )
    return contest


def chosen_problems(user: User, slugs: Sequence[str], kept: Iterable[int]) -> list[Problem]:
    """Call in a transaction. `kept` are the ids of those that were chosen before."""
    if not 1 <= len(slugs) <= MOST_PROBLEMS:
        raise ValidationError({"problems": f"Choose from 1 to {MOST_PROBLEMS} problems."})
    allowed = Problem.objects.filter(Q(pk__in=choosable_by(user)) | Q(pk__in=kept))
    known = allowed.in_bulk([each for each in slugs if slug_re.match(each)], field_name="slug")
    for slug, count in Counter(slugs).items():
        if slug not in known:
            raise ValidationError({"problems": f"There is no problem {slug[:100]!a}."})
        if count > 1:
            raise ValidationError({"problems": f"{slug} is listed more than once."})
        if known[slug].current_id is None:
            make_ready(user, known[slug])
    return [known[slug] for slug in slugs]


def make_ready(user: User, problem: Problem) -> None:
    """A problem that is only a draft gets its first revision, without being shown to anyone."""
    with drafts.locked(problem) as draft:
        if not draft.is_draft:
            return
        answers = analyses.verified_answers(draft)
        if answers is None:
            message = f"{problem.slug} is a draft that is not verified. Verify it in the workbench."
            raise ValidationError({"problems": message})
        Problem.objects.filter(pk=problem.pk).update(is_unpublished=True)
        draft.published_by = user
        drafts.publish(draft, answers)


def warnings_about(contest: Contest) -> list[str]:
    if contest.phase is Phase.OVER:
        return []
    others = Entry.objects.exclude(contest=contest)
    overlapping = others.filter(
        contest__starts_at__lt=contest.ends_at, contest__ends_at__gt=contest.starts_at
    )
    secret = Q(problem__is_unpublished=True)
    troubles = {
        "public. While the contest runs, help with a public problem needs a sign-in and is kept "
        "from participants, but they can read it beforehand, or from another account.": ~secret,
        "in another contest at the same time. Someone in both can try a solution there first.": Q(
            problem__in=overlapping.values("problem")
        ),
        "known from an earlier contest.": secret
        & Q(problem__in=others.filter(contest__ends_at__lte=contest.starts_at).values("problem")),
        "set in an assignment. Its students may have seen that, and lose it until this contest "
        "is over.": secret & Q(problem__in=Exercise.objects.values("problem")),
    }
    return [
        f"{', '.join(slugs)} {'is' if len(slugs) == 1 else 'are'} {words}"
        for words, which in troubles.items()
        if (slugs := list(contest.entries.filter(which).values_list("problem__slug", flat=True)))
    ]
