"""What follows an accepted solution: how it compares, sharing it, and what to try next."""

import math
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from judge.access.aids import Aid, aids_for
from judge.access.classes import counting_on
from judge.access.contests import seat_at
from judge.access.exams import sitting_of
from judge.standings import peers, suggestions
from judge.submissions.access import submission_for
from judge.web.common.requests import is_htmx, signed_in_user
from judge.web.problems.panes import tab_choices

# The plot's area, within its view box.
LEFT, RIGHT, TOP, BOTTOM = 52, 292, 8, 88


@dataclass(frozen=True)
class Plot:
    own: tuple[int, int]
    others: set[tuple[int, int]]
    max_ms: int
    max_mib: int


def plot_of(found: peers.Peers) -> Plot:
    costs = [found.own, *found.others]
    max_ms = round_up(max(each.cpu_ms for each in costs))
    max_mib = round_up(max(each.memory_kib for each in costs) / 1024)
    own, *others = (
        (
            round(LEFT + (RIGHT - LEFT) * each.cpu_ms / max_ms),
            round(BOTTOM - (BOTTOM - TOP) * each.memory_kib / 1024 / max_mib),
        )
        for each in costs
    )
    return Plot(own, set(others), max_ms, max_mib)


def round_up(value: float) -> int:
    power = 10 ** math.floor(math.log10(max(value, 1)))
    return int(next(step * power for step in (1, 2, 5, 10) if step * power > value))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def accepted(request: HttpRequest, submission_id: int) -> HttpResponse:
    user = signed_in_user(request)
    submission = submission_for(user, submission_id)
    if not submission.judging.is_solved:
        raise Http404
    aids = aids_for(user.pk, submission.judging.revision)
    may_share = Aid.SOLUTIONS in aids
    if request.method == "POST":
        if submission.user != user:
            raise PermissionDenied("Only its author may share a solution.")
        submission.is_shared = request.POST.get("share") == "yes"
        if submission.is_shared and not may_share:
            raise PermissionDenied("You may share it once your contest or assignment is over.")
        submission.save(update_fields=["is_shared"])
        if "in_pane" in request.POST:
            query = tab_choices(request) | (
                {} if submission.is_shared else {"unshared": str(submission.pk)}
            )
            return redirect(
                reverse("problem_solutions", args=[submission.problem.slug], query=query)
            )
        if not is_htmx(request):
            return redirect("accepted", submission.pk)
    page = "accepted" if is_htmx(request) else "accepted_page"
    seat = seat_at(user, submission.problem)
    events = [seat.contest] if seat else counting_on(user, submission.problem_id)
    # No comparison with other learners in a contest, where they are rivals, or in an exam.
    found = None if seat or sitting_of(user) else peers.peers_of(submission)
    context = {
        "submission": submission,
        "peers": found,
        "plot": found and plot_of(found),
        "shared_count": may_share
        and peers.shared_solutions(submission.problem, user).exclude(user=user).count(),
        "suggested": None if events else suggestions.next_after(user, submission.problem),
        "event": events[0] if events else None,
        "may_share": may_share,
        "has_editorial": Aid.EDITORIAL in aids,
    }
    response = render(request, f"submissions/{page}.html", context)
    return trigger_client_event(response, "cairn:sharing") if request.POST else response
