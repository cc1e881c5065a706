"""What only a contest's organiser does."""

import dataclasses
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.contests.access.contests import check_hosting, organised_by
from judge.contests.access.problems import publishable_after
from judge.contests.models import Contest, Rule
from judge.judging import hosting
from judge.web.views import planning
from judge.web.views.comparing import similarity_context
from judge.web.views.planning import MomentField, ProblemsField, ZonedForm
from judge.web.views.requests import signed_in_user


class ContestForm(ZonedForm):
    title = forms.CharField(max_length=200)
    description = forms.CharField(
        widget=forms.Textarea({"rows": 4}),
        max_length=hosting.MOST_DESCRIPTION_CHARACTERS,
        required=False,
        help_text="Markdown. It is shown before the start too.",
    )
    problems = ProblemsField(rows=6)
    rule = forms.ChoiceField(
        label="Rules",
        widget=forms.RadioSelect,
        choices=[
            (Rule.ICPC, "ICPC: problems solved, then penalty time"),
            (Rule.IOI, "IOI: points, the best for each group of tests"),
        ],
    )
    is_public = forms.BooleanField(
        label="Anyone may see it and join", required=False, help_text="Otherwise it has a code."
    )
    starts_at = MomentField(label="Start")
    freeze_at = MomentField(label="Freeze, if any", required=False)
    ends_at = MomentField(label="End")

    def plan(self) -> hosting.Plan:
        values = {
            each.name: self.cleaned_data[each.name] for each in dataclasses.fields(hosting.Plan)
        }
        values["problems"] = planning.slugs_in(values["problems"])
        return hosting.Plan(**values)


def initial_for(contest: Contest | None) -> dict[str, Any]:
    if contest is None:
        start = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=1)
        end = start + timedelta(hours=2)
        return {"rule": Rule.ICPC, "is_public": True, "starts_at": start, "ends_at": end}
    plan = hosting.plan_of(contest)
    return dataclasses.asdict(plan) | {"problems": "\n".join(plan.problems)}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, slug: str = "") -> HttpResponse:
    user = signed_in_user(request)
    contest = organised_by(user, slug).contest if slug else None
    if contest is None:
        check_hosting(user)
    form = ContestForm(request, initial_for(contest), is_new=not contest)
    if form.is_valid():
        with form.saving():
            plan = form.plan()
            if contest:
                return redirect(hosting.change(user, contest, plan))
            slug = planning.free_slug(plan.title, "contest", Contest.objects.all())
            return redirect(hosting.create(user, slug, plan))
    return planning.form_page(request, "contests/edit.html", form, contest=contest)


@require_POST
@login_required
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    contest = organised_by(signed_in_user(request), slug).contest
    try:
        contest.delete()
    except ProtectedError:
        messages.error(request, "This contest has submissions, so it is kept.")
        return redirect(contest)
    messages.success(request, f"{contest} is deleted.")
    return redirect("contests:list")


@require_POST
@login_required
def publish_problems(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    contest = organised_by(user, slug).contest
    if publishable_after(contest, user).update(is_unpublished=False):
        messages.success(request, "The problems are now in the site's list.")
    return redirect(contest)


@require_safe
@login_required
@never_cache
def similarity(request: HttpRequest, slug: str) -> HttpResponse:
    seat = organised_by(signed_in_user(request), slug)
    contest = seat.contest
    sent = contest.submissions.filter(created_at__lt=contest.ends_at)
    context = similarity_context(request, [each.problem for each in seat.entries()], sent, {})
    return render(
        request, "contests/similarity.html", context | {"seat": seat, "tab": "similarity"}
    )
