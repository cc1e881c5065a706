"""Tells those whose verdicts, contests or gradebooks a rejudge has changed."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.urls import reverse

from grader.verdicts import Verdict
from judge.access.classes import teachers_of
from judge.accounts.models import User
from judge.changes.notices import tell
from judge.changes.questions import counted, named
from judge.classes.models import Assignment
from judge.contests import messages
from judge.contests.log import log
from judge.contests.models import Entry, Timing
from judge.marking import gradebook
from judge.submissions.models import Submission


class Result(NamedTuple):
    user_id: int
    problem_id: int
    slug: str
    verdict: str
    score: float | None

    def __str__(self) -> str:
        label = Verdict(self.verdict).label if self.verdict else "not graded"
        return f"{label} ({self.score:g} points)" if self.score else label


def results_of(submissions: QuerySet[Submission]) -> dict[int, Result]:
    fields = ("pk", "user", "problem", "problem__slug", "current__verdict", "current__score")
    return {pk: Result(*rest) for pk, *rest in submissions.values_list(*fields)}


def tell_affected(user: User, before: dict[int, Result], after: dict[int, Result]) -> None:
    changed = [pk for pk in sorted(after) if after[pk] != before[pk]]
    by_user = defaultdict(list)
    for pk in changed:
        by_user[after[pk].user_id].append(pk)
    for user_id, own in by_user.items():
        if len(own) == 1:
            [pk] = own
            what = f"your submission to {after[pk].slug} from {before[pk]} to {after[pk]}"
            link = reverse("submission", args=[pk])
        else:
            slugs = named(sorted({after[pk].slug for pk in own}))
            what, link = f"{len(own)} of your results on {slugs}", reverse("submissions")
        tell([user_id], f"A rejudge changed {what}.", link)
    tell_contests(user, changed)
    tell_teachers(changed, {after[pk].problem_id for pk in changed})


def tell_contests(user: User, submission_ids: list[int]) -> None:
    """Announces the rejudge in each contest, but not what changed, since that may be frozen."""
    entries = Entry.objects.filter(
        contest__attempts__submission__in=submission_ids,
        contest__attempts__timing=Timing.LIVE,
        contest__attempts__submission__problem=F("problem"),
    )
    for entry in entries.distinct().select_related("contest", "problem"):
        text = "This problem was rejudged, so standings may have changed."
        messages.announce(entry.contest, entry.problem, text)
        log(user, entry.contest_id, f"A rejudge changed results on problem {entry.label}.")


def tell_teachers(submission_ids: list[int], problem_ids: set[int]) -> None:
    assignments = Assignment.objects.filter(exercises__problem__in=problem_ids).distinct()
    for each in assignments.select_related("classroom"):
        if count := gradebook.sent_for(each).filter(pk__in=submission_ids).count():
            text = f"A rejudge changed {counted(count, 'result')} in {each} ({each.classroom})."
            tell(teachers_of(each.classroom), text, reverse("classes:gradebook", args=[each.pk]))
