"""Makes and changes contests, and chooses problems for them and for assignments."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from string import ascii_uppercase
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import slug_re
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.text import Truncator

from judge.access.problems import choosable_by
from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask, Prompt, Question, agree
from judge.classes.models import Exercise
from judge.contests.log import log
from judge.contests.models import Contest, Entry, Phase
from judge.contests.models.classes import new_join_code
from judge.hosting import contest_changes, contest_effects
from judge.hosting.contest_changes import CONTEST
from judge.judging.authoring import analyses
from problems.models import Problem
from problems.storage import drafts

MAX_PROBLEMS = len(ascii_uppercase)
MAX_DESCRIPTION_CHARACTERS = 20_000
LABELS = {
    "title": "Title",
    "description": "Description",
    "rule": "Rules",
    "is_public": "Open to anyone",
    "starts_at": "Start",
    "freeze_at": "Freeze",
    "ends_at": "End",
    "problems": "Problems",
    "team_size": "Size of teams",
}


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
    team_size: int = 1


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
        team_size=contest.team_size,
    )


def columns_for(plan: Plan, join_code: str = "") -> dict[str, Any]:
    plain = ("title", "description", "rule", "starts_at", "freeze_at", "ends_at", "team_size")
    code = "" if plan.is_public else join_code or new_join_code()
    return {name: getattr(plan, name) for name in plain} | {"join_code": code}


@transaction.atomic
def create(user: User, slug: str, plan: Plan, ask: Ask = agree) -> Contest:
    contest, journal = Contest(slug=slug, organiser=user, **columns_for(plan)), Journal()
    contest.check_times()
    try:
        with transaction.atomic():
            contest.save()
    except IntegrityError:
        raise ValidationError(f"The address {slug} is taken.") from None
    set_problems(user, contest, plan, Journal(), has_run=False)
    if effects := list(contest_effects.exposures(None, contest_effects.state_of(contest))):
        ask(Question("The start is in the past", effects, "Start it now"))
        journal.made(contest)
        CONTEST.record(user, contest.pk, journal, f"{contest} is made.", "/contests/")
    return contest


def change(user: User, contest: Contest, plan: Plan, ask: Ask = agree) -> Change | None:
    """Changes a contest to match the plan. Returns the change, or None if nothing differs."""
    with contest_changes.changing(contest.pk, Prompt(ask, "Before you save", "Save it so")):
        old, journal = contest_changes.locked(contest), Journal()
        columns = columns_for(plan, old.join_code)
        if old.is_paused and any(getattr(old, x) != columns[x] for x in contest_effects.TIMES):
            raise ValidationError("The clock is paused. Resume it before you change the times.")
        new, differences = (
            Contest(pk=old.pk, pauses=old.pauses, **columns),
            changed(plan_of(old), plan),
        )
        new.check_times()
        if new.phase is not Phase.OVER:
            columns["revealed"] = []  # Or new attempts in those cells would show.
        journal.update(Contest.objects.filter(pk=old.pk), **columns)
        set_problems(user, new, plan, journal, has_run=old.phase is not Phase.UPCOMING)
        if not journal.steps:
            return None
        made = CONTEST.record(user, old.pk, journal, f"{new} is changed.", old.get_absolute_url())
        for line in differences:
            log(user, old.pk, line)
        return made


def changed(old: Plan, new: Plan) -> list[str]:
    def words(value: object) -> str:
        if isinstance(value, datetime):
            return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (
            ", ".join(value)
            if isinstance(value, list)
            else Truncator(str(value or "none")).chars(80)
        )

    return [
        f"{label}: from {words(before)} to {words(after)}."
        for name, label in LABELS.items()
        if (before := getattr(old, name)) != (after := getattr(new, name))
    ]


def set_problems(
    user: User, contest: Contest, plan: Plan, journal: Journal, *, has_run: bool
) -> None:
    before = dict(contest.entries.values_list("problem", "is_held_back"))
    is_over = contest.phase is Phase.OVER
    wanted = {
        each.pk: is_over and (not has_run or before.get(each.pk, True))
        for each in chosen_problems(user, plan.problems, before)
    }
    if list(wanted.items()) != list(before.items()):
        journal.delete(contest.entries.all())
        entries = (
            Entry(contest=contest, problem_id=pk, position=at, is_held_back=wanted[pk])
            for at, pk in enumerate(wanted)
        )
        journal.made(*Entry.objects.bulk_create(entries))


def chosen_problems(user: User, slugs: Sequence[str], kept: Iterable[int]) -> list[Problem]:
    """The problems with these slugs, checked and made ready for use.

    Call it in a transaction. `kept` has the ids of those chosen before, which stay allowed whoever
    the user is.
    """
    if not 1 <= len(slugs) <= MAX_PROBLEMS:
        raise ValidationError({"problems": f"Choose from 1 to {MAX_PROBLEMS} problems."})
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
    """Publishes a verified draft as a hidden problem's first revision, so that it can be used."""
    with drafts.locked(problem) as draft:
        if not draft.is_draft:
            return
        answers = analyses.verified_answers(draft)
        if answers is None:
            message = f"{problem.slug} is a draft that is not verified. Verify it in the workbench."
            raise ValidationError({"problems": message})
        Problem.objects.filter(pk=problem.pk).update(is_hidden=True)
        draft.published_by = user
        drafts.publish(draft, answers)


def warnings_about(contest: Contest) -> list[str]:
    if contest.phase is Phase.OVER:
        held_back = contest.entries.filter(is_held_back=True, problem__is_hidden=True)
        slugs = list(held_back.values_list("problem__slug", flat=True))
        words = "stays secret, as this contest was saved with its end in the past. Check the times."
        return [f"{slug} {words}" for slug in slugs]
    others = Entry.objects.exclude(contest=contest)
    overlapping = others.filter(
        contest__starts_at__lt=contest.ends_at, contest__ends_at__gt=contest.starts_at
    )
    secret = Q(problem__is_hidden=True)
    troubles = {
        "public. While the contest runs, help with a public problem needs a sign-in and is kept "
        "from participants, but they can read it beforehand, or from another account.": ~secret,
        "in another contest at the same time. A solution from someone in both counts in both, "
        "and shows there even while this scoreboard is frozen.": Q(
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
