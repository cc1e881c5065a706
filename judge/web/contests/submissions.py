"""A contest's submissions: the list with the jury's filters, and ignoring one."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from grader.languages.catalog import LANGUAGES
from grader.verdicts import Verdict
from judge.access.contests import Seat, organised_by, seat_for
from judge.contests.models import Timing
from judge.hosting import rulings
from judge.submissions.models import Submission, attempts_of, sent_to
from judge.web.common.forms import form_page
from judge.web.common.requests import page_of, posted, signed_in_user
from judge.web.contests.forms import ReasonForm
from judge.web.people.views import names_for
from judge.web.saving.confirmation import asker, offer_undo

# By its value in the address: a choice's words, and the attempts that it lets through.
Choices = dict[str, tuple[str, Q]]


def by_words(choices: Iterable[tuple[str, str, Q]]) -> Choices:
    return {key: (words, q) for key, words, q in sorted(choices, key=lambda x: x[1].casefold())}


def filters_for(request: HttpRequest, seat: Seat) -> dict[str, Choices]:
    contest, names = seat.contest, names_for(request)
    alone = contest.participants.filter(team=None).select_related("user")
    used = sent_to(contest).values_list("language", flat=True).distinct()
    return {
        "problem": {
            x.problem.slug: (
                f"{x.label}. {x.problem.revision.title}",
                Q(submission__problem=x.problem),
            )
            for x in seat.entries()
        },
        "team": by_words((x.public_id, x.name, Q(team=x)) for x in contest.teams.all())
        | by_words(
            (x.public_id, names.of(x.user, contest.pk), Q(team=None, submission__user=x.user_id))
            for x in alone
        ),
        "verdict": {x.value: (x.label, Q(submission__current__verdict=x.value)) for x in Verdict}
        | {
            "waiting": ("No verdict yet", Q(submission__current__verdict="")),
            "ignored": ("Ignored", ~Q(ignored_for="")),
        },
        "language": by_words((x, LANGUAGES[x].name, Q(submission__language=x)) for x in used),
    }


@require_safe
@login_required
@never_cache
def submission_list(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(signed_in_user(request), slug)
    if not seat.sees_news:
        raise PermissionDenied("Join this contest first.")
    attempts, filters = seat.contest.attempts.all(), {}
    if seat.is_organiser:
        filters = filters_for(request, seat)
    elif seat.participant:
        attempts = attempts_of(seat.participant)
    else:
        attempts = attempts.filter(submission__user=seat.user)
    chosen = {name: value for name in filters if (value := request.GET.get(name))}
    for name, value in chosen.items():
        attempts = attempts.filter(filters[name].get(value, ("", Q(pk=None)))[1])
    sent = Submission.objects.filter(attempts__in=attempts).annotate(
        timing=F("attempts__timing"), ignored_for=F("attempts__ignored_for")
    )
    sent = sent.select_related("user", "problem", "current__revision").defer("source")
    page = page_of(request, sent.order_by("-created_at"))
    context = {
        "seat": seat,
        "tab": "submissions",
        "page": page,
        "has_pending": any(not each.judging.verdict for each in page),
        "names_users": seat.is_organiser or (seat.participant and seat.participant.team_id),
        "filters": [
            (name, chosen.get(name), [(value, words) for value, (words, _) in choices.items()])
            for name, choices in filters.items()
        ],
        "is_filtered": bool(chosen),
    }
    return render(request, "contests/submissions.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def ignore(request: HttpRequest, slug: str, submission_id: int) -> HttpResponse:
    seat = organised_by(user := signed_in_user(request), slug)
    attempt = get_object_or_404(
        seat.contest.attempts,
        submission=get_object_or_404(Submission, pk=submission_id),
        timing=Timing.LIVE,
    )
    form = ReasonForm(posted(request), is_new=True)
    if form.is_valid():
        decide = rulings.count_again if "restore" in request.POST else rulings.ignore
        with form.saving():
            if change := decide(user, attempt, form.cleaned_data["reason"], asker(request)):
                offer_undo(request, change)
            return redirect("contests:attempts", slug)
    restores = "restore" in request.POST if form.is_bound else bool(attempt.ignored_for)
    context = {"seat": seat, "tab": "submissions", "attempt": attempt, "restores": restores}
    return form_page(request, "contests/ignore.html", form, **context)
