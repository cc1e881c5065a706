"""What has to follow when a verdict comes to count."""

from collections.abc import Iterable

from judge.contests.models import Contest
from judge.standings import progress
from judge.submissions.models import Submission


def have_changed(submissions: Iterable[Submission]) -> None:
    """Call it in the same transaction."""
    changed = list(submissions)
    for contest in locked_contests(changed):
        own = [each for each in changed if each.contest_id == contest.pk]
        is_secret = all(
            contest.freezes(each.created_at)
            and [each.user_id, each.problem_id] not in contest.revealed
            for each in own
        )
        tell_board(contest, own, is_secret=is_secret)
    progress.refresh((each.user_id, each.problem_id) for each in changed)


def locked_contests(submissions: Iterable[Submission]) -> list[Contest]:
    """Locks are taken in the order user, contest, submission, progress."""
    ids = {each.contest_id for each in submissions if each.contest_id}
    return list(Contest.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def tell_board(contest: Contest, changed: list[Submission], *, is_secret: bool = False) -> None:
    contest.note_change(is_secret=is_secret)
    version = Contest.objects.filter(pk=contest.pk).values("board_version")
    Submission.objects.filter(pk__in=[each.pk for each in changed]).update(board_version=version)
