"""What only a contest's organiser does."""

import dataclasses
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.access.contests import check_hosting, organised_by
from judge.access.problems import publishable_after
from judge.changes.journal import Journal
from judge.changes.notices import tell
from judge.changes.questions import Question, counted, named
from judge.contests.models import Contest, Rule, Timing
from judge.hosting import contests
from judge.hosting.contest_changes import CONTEST, locked
from judge.infra import clock
from judge.submissions.models import sent_to
from judge.web.common.forms import (
    form_page,
    free_slug,
)
from judge.web.common.requests import signed_in_user
from judge.web.contests.forms import ContestForm
from judge.web.saving.confirmation import asker, confirm, offer_undo
from judge.web.submissions.comparison import similarity_context
from problems.models import Problem


def initial_for(contest: Contest | None) -> dict[str, Any]:
    if contest is None:
        start = clock.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=1)
        end = start + timedelta(hours=2)
        times = {"starts_at": start, "ends_at": end}
        return {"rule": Rule.ICPC, "is_public": True, "team_size": 1, **times}
    plan = contests.plan_of(contest)
    return dataclasses.asdict(plan) | {"problems": "\n".join(plan.problems)}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, slug: str = "") -> HttpResponse:
    user = signed_in_user(request)
    contest = organised_by(user, slug).contest if slug else None
    if contest is None:
        check_hosting(user)
    with transaction.atomic():
        contest = contest and locked(contest)
        form = ContestForm(request, initial_for(contest), is_new=not contest)
        if form.is_valid():
            with form.saving():
                return redirect(save(request, contest, form.plan()))
    return form_page(request, "contests/edit.html", form, contest=contest)


def save(request: HttpRequest, contest: Contest | None, plan: contests.Plan) -> Contest:
    user = signed_in_user(request)
    if contest is None:
        slug = free_slug(plan.title, "contest", Contest.objects.all())
        return contests.create(user, slug, plan, asker(request))
    if change := contests.change(user, contest, plan, asker(request)):
        offer_undo(request, change)
    return contest


@require_POST
@login_required
@transaction.atomic
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    contest, journal = locked(organised_by(user, slug).contest), Journal()
    if contest.attempts.exists():
        messages.error(request, "This contest has submissions, so it is kept.")
        return redirect(contest)
    people = list(contest.participants.values_list("user", flat=True))
    effects = ["Its page, its messages and its code will be gone. Its problems are kept."]
    if people:
        effects.append(
            f"{counted(len(people), 'person has', 'people have')} joined, and will be told."
        )
    confirm(request, Question(f"Delete {contest}?", effects, "Delete the contest"))
    journal.delete(Contest.objects.filter(pk=contest.pk))
    tell(people, f"The contest {contest} is called off.", reverse("contests:list"))
    record(request, contest, journal, f"{contest} is deleted.")
    return redirect("contests:list")


@require_POST
@login_required
@transaction.atomic
def publish_problems(request: HttpRequest, slug: str) -> HttpResponse:
    user, journal = signed_in_user(request), Journal()
    contest = organised_by(user, slug).contest
    if problems := list(publishable_after(contest, user)):
        effects = [f"Everyone will find {named(problems)} in the list, with hints and editorials."]
        confirm(request, Question("Publish the problems?", effects, "Publish"))
        chosen = Problem.objects.filter(pk__in=[each.pk for each in problems])
        journal.update(chosen, is_hidden=False)
        record(request, contest, journal, f"The problems of {contest} are in the site's list.")
    return redirect(contest)


def record(request: HttpRequest, contest: Contest, journal: Journal, summary: str) -> None:
    user, link = signed_in_user(request), contest.get_absolute_url()
    offer_undo(request, CONTEST.record(user, contest.pk, journal, summary, link))


@require_safe
@login_required
@never_cache
def similarity(request: HttpRequest, slug: str) -> HttpResponse:
    seat = organised_by(signed_in_user(request), slug)
    contest = seat.contest
    sent = sent_to(contest, Timing.LIVE)
    context = similarity_context(request, [each.problem for each in seat.entries()], sent, {})
    teams = {x.user_id: x.team for x in contest.participants.select_related("team") if x.team}
    context["pairs"] = [
        (percent, *((each, str(teams.get(each.user_id, name))) for each, name in sides))
        for percent, *sides in context["pairs"]
        # Teammates are meant to share code.
        if len({teams.get(each.user_id, each.user_id) for each, _ in sides}) > 1
    ]
    return render(
        request, "contests/similarity.html", context | {"seat": seat, "tab": "similarity"}
    )
