"""Changes to a contest that may hide results or show them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.contests.access.contests import is_frozen
from judge.contests.models import Contest, Phase
from judge.standings import boards, progress
from judge.standings.board_names import named_for
from judge.standings.scoreboard import next_to_reveal
from judge.submissions.models import Submission


def frozen_in(contest: Contest) -> set[tuple[int, int, int]]:
    """Each submission's id, with those of its user and its problem."""
    if not contest.is_frozen:
        return set()
    sent = Submission.objects.filter(
        is_frozen(),
        user__in=contest.participants.values("user"),
        problem__in=contest.entries.values("problem"),
        created_at__gte=contest.freeze_at,
    )
    return set(sent.values_list("pk", "user", "problem"))


def locked(contest: Contest) -> Contest:
    return Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)


@contextmanager
def changing(contest: Contest) -> Iterator[Contest]:
    """Yields it locked. Profiles and the leaderboard follow what is done to it."""
    with transaction.atomic():
        contest = locked(contest)
        before = frozen_in(contest)
        yield contest
        contest.note_change()
        contest.note_news()  # So that every open page gets the new times.
        progress.refresh((user, problem) for _, user, problem in before ^ frozen_in(contest))


def check_over(contest: Contest) -> None:
    if contest.phase is not Phase.OVER:
        raise ValidationError("The scoreboard can be unfrozen once the contest is over.")


def thaw(contest: Contest) -> None:
    with changing(contest) as contest:
        check_over(contest)
        contest.is_thawed, contest.revealed = True, []
        contest.save(update_fields=["is_thawed", "revealed"])


@transaction.atomic
def reveal_next(contest: Contest) -> None:
    """Shows one person's frozen attempts at one problem. With none left, it ends the freeze."""
    contest = locked(contest)
    check_over(contest)
    board = named_for(None, contest, boards.board_of(contest))
    if cell := next_to_reveal(board.places, board.columns):
        contest.revealed.append(list(cell))
        contest.save(update_fields=["revealed"])
        contest.note_change()
    if sum(each.is_frozen for place in board.places for each in place.row.cells.values()) <= 1:
        thaw(contest)
