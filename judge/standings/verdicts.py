"""What has to follow when a verdict comes to count."""

from collections.abc import Iterable

from judge.contests.models import Contest
from judge.standings import progress
from judge.submissions.models import Submission


def have_changed(submissions: Iterable[Submission]) -> None:
    """Call it in the same transaction. Locks are taken in the order user, contest, progress."""
    changed = list(submissions)
    if contest_ids := {each.contest_id for each in changed if each.contest_id}:
        contests = Contest.objects.select_for_update(no_key=True).filter(pk__in=contest_ids)
        for contest in contests.order_by("pk"):
            own = (each for each in changed if each.contest_id == contest.pk)
            contest.note_change(
                is_secret=all(
                    contest.freezes(each.created_at)
                    and [each.user_id, each.problem_id] not in contest.revealed
                    for each in own
                )
            )
    progress.refresh((each.user_id, each.problem_id) for each in changed)
