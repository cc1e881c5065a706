"""Ends a contest's freeze, at once or one result at a time."""

from django.core.exceptions import ValidationError
from django.db import transaction

from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask, Prompt, agree
from judge.contests.log import log
from judge.contests.models import Contest, Phase
from judge.hosting.contest_changes import CONTEST, changing, locked
from judge.infra import clock
from judge.standings import boards
from judge.standings.board_names import named_for
from judge.standings.scoreboard import next_to_reveal


def check_over(contest: Contest) -> None:
    if contest.phase is not Phase.OVER:
        raise ValidationError("The scoreboard can be unfrozen once the contest is over.")


def thaw(user: User, contest: Contest, ask: Ask = agree) -> Change | None:
    """Ends the freeze, showing all results. Returns the change, or None if there was no freeze."""
    with changing(contest.pk, Prompt(ask, "Reveal all results?", "Reveal all")):
        check_over(contest := locked(contest))
        if not contest.is_frozen:
            return None
        journal = Journal()
        journal.update(Contest.objects.filter(pk=contest.pk), thawed_at=clock.now(), revealed=[])
        summary = f"All results of {contest} are revealed."
        return CONTEST.record(user, contest.pk, journal, summary, contest.get_absolute_url())


@transaction.atomic
def reveal_next(user: User, contest: Contest) -> None:
    """Shows one entrant's frozen attempts at one problem. With none left, it ends the freeze."""
    check_over(contest := locked(contest))
    board = named_for(None, contest, boards.board_of(contest))
    if sum(each.is_frozen for place in board.places for each in place.row.cells.values()) <= 1:
        thaw(user, contest)
    elif cell := next_to_reveal(board.places, board.columns):
        set_revealed(contest, [*contest.revealed, list(cell)])
        log(user, contest.pk, "The next frozen result is revealed.")


@transaction.atomic
def hide_last(user: User, contest: Contest) -> None:
    contest = locked(contest)
    set_revealed(contest, contest.revealed[:-1])
    if contest.revealed:
        log(user, contest.pk, "The last revealed result is hidden again.")


def set_revealed(contest: Contest, cells: list[list[int]]) -> None:
    Contest.objects.filter(pk=contest.pk).update(revealed=cells)
    contest.note_change()
