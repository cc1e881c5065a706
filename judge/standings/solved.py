"""Whether someone has solved a problem for a contest or an assignment, and not just ever."""

from django.db.models import Q

from judge.access.classes import counting_on
from judge.access.contests import Seat, competing_on
from judge.accounts.models import User
from judge.classes.models import Assignment
from judge.contests.models import Contest, Timing
from judge.marking.gradebook import is_sent_for
from judge.standings.problem_lists import SOLVED, TRIED
from judge.submissions.models import attempts_of
from problems.models import Problem

UPSOLVED = "upsolved"
ORDER = (TRIED, UPSOLVED, SOLVED)


def states_in(seat: Seat) -> dict[int, str]:
    """TRIED, UPSOLVED or SOLVED by the problem's id, for those tried in the seat's contest."""
    own = seat.contest.attempts.filter(submission__user=seat.user)
    if seat.participant:
        # What they sent for a team that they have left is no longer theirs.
        own = attempts_of(seat.participant).filter(Q(team=None) | Q(team=seat.participant.team_id))
    rows = own.filter(submission__created_at__gte=seat.starts_at, ignored_for="").values_list(
        "submission__problem", "timing", "submission__created_at", "submission__current__is_solved"
    )
    states: dict[int, str] = {}
    for problem_id, timing, sent_at, is_solved in rows:
        counts = timing != Timing.AFTER and sent_at < seat.ends_at
        state = (SOLVED if counts else UPSOLVED) if is_solved else TRIED
        states[problem_id] = max(state, states.get(problem_id, TRIED), key=ORDER.index)
    return states


def unsolved_for(user: User, problem: Problem) -> list[Contest | Assignment]:
    """Of their running contests and open assignments, those in which it is still to be solved."""
    seats = [Seat(each.contest, user, each) for each in competing_on(user.pk, problem.pk)]
    right = user.submissions.filter(problem=problem, current__is_solved=True)
    assignments = counting_on(user, problem.pk)
    return [
        *(each.contest for each in seats if states_in(each).get(problem.pk) != SOLVED),
        *(each for each in assignments if not right.filter(is_sent_for(each)).exists()),
    ]
