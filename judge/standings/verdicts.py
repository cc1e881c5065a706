"""What has to follow when a submission, or a verdict on it, comes to count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Subquery

from judge.contests.models import Contest, Timing
from judge.contests.models.entrants import key_of
from judge.standings import progress
from judge.submissions.models import ContestAttempt, Submission


def enter(submission: Submission, timings: Mapping[Contest, Timing]) -> None:
    """Puts a new submission into these contests."""
    for contest in sorted(timings, key=lambda each: each.pk):
        contest.note_change()
        version = Contest.objects.filter(pk=contest.pk).values("board_version")
        team = contest.participants.filter(user=submission.user_id).values("team")
        contest.attempts.create(
            submission=submission,
            timing=timings[contest],
            team_id=Subquery(team) if timings[contest] == Timing.LIVE else None,
            board_version=Subquery(version),
        )


def have_changed(submissions: Iterable[Submission]) -> None:
    """Updates scoreboards and progress for new verdicts. Call it in the verdicts' transaction."""
    changed = list(submissions)
    tell_boards(changed)
    progress.refresh((each.user_id, each.problem_id) for each in changed)


def has_come(submission: Submission, *, is_solved: bool) -> None:
    """As have_changed(), for a submission's first verdict."""
    tell_boards([submission])
    progress.note_verdict(submission, is_solved=is_solved)


def tell_boards(changed: list[Submission]) -> None:
    for contest, own in locked_contests(changed).items():
        is_secret = all(contest.freezes(each.created_at) for each in own)
        tell_board(contest, own, is_secret=is_secret and not is_any_revealed(contest, own))


def is_any_revealed(contest: Contest, submissions: list[Submission]) -> bool:
    own = contest.attempts.filter(submission__in=submissions)
    cells = own.values_list("submission__user", "team", "submission__problem")
    return bool(contest.revealed) and any(
        [key_of(user_id, team_id), problem_id] in contest.revealed
        for user_id, team_id, problem_id in cells
    )


def locked_contests(submissions: Iterable[Submission]) -> dict[Contest, list[Submission]]:
    """Locks the contests that these submissions are in, and returns each with its submissions.

    Locks go in the order user, contest, submission, progress.
    """
    by_id = {each.pk: each for each in submissions if each.contest_id}
    if not by_id:
        return {}
    attempts, own = ContestAttempt.objects.filter(submission__in=by_id), defaultdict(list)
    for contest_id, submission_id in attempts.values_list("contest", "submission"):
        own[contest_id].append(by_id[submission_id])
    contests = Contest.objects.select_for_update(no_key=True).filter(pk__in=own).order_by("pk")
    return {contest: own[contest.pk] for contest in contests}


def tell_board(contest: Contest, changed: list[Submission], *, is_secret: bool = False) -> None:
    contest.note_change(is_secret=is_secret)
    version = Contest.objects.filter(pk=contest.pk).values("board_version")
    contest.attempts.filter(submission__in=changed).update(board_version=version)
