"""Starting a rejudge, reviewing what it would change, and applying or discarding it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.judging import rejudges as rejudging
from judge.submissions.models import Rejudge
from judge.web.common.requests import page_of, signed_in_user
from judge.web.saving.confirmation import offer_undo
from judge.web.workbench.forms.rejudges import RejudgeForm


def for_staff(request: HttpRequest) -> User:
    user = signed_in_user(request)
    if not user.may_author:
        raise PermissionDenied("Rejudges are started by authors and teachers.")
    return user


@never_cache
@login_required
def rejudges(request: HttpRequest) -> HttpResponse:
    user = for_staff(request)
    form = RejudgeForm(
        user, request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if form.is_valid():
        try:
            return redirect(rejudging.start(user, form.submissions(), form.description()))
        except rejudging.RejudgeRefused as refusal:
            form.add_error(None, str(refusal))
    own = Rejudge.objects.all() if user.is_admin else Rejudge.objects.filter(created_by=user)
    context = {
        "form": form,
        "page": page_of(request, own.select_related("created_by").order_by("-pk")),
    }
    return render(request, "workbench/rejudges.html", context, status=422 if form.errors else 200)


@never_cache
@login_required
def rejudge(request: HttpRequest, rejudge_id: int) -> HttpResponse:
    user, found = for_staff(request), get_object_or_404(Rejudge, pk=rejudge_id)
    rejudging.check_owner(user, found)
    if request.method == "POST":
        try:
            if "discard" in request.POST:
                rejudging.discard(found)
                return redirect("workbench:rejudges")
            offer_undo(request, rejudging.apply(user, found))
        except rejudging.RejudgeRefused as refusal:
            messages.error(request, str(refusal))
        return redirect(found)
    changes = rejudging.changes(found).select_related("submission__user", "submission__problem")
    total = found.judgings.count()
    context = {
        "rejudge": found,
        "total": total,
        "done": total - rejudging.unfinished(found).count(),
        "failed": found.judgings.filter(verdict=Verdict.JE).count(),
        "outdated": 0 if found.applied_at else rejudging.outdated(found).count(),
        "page": page_of(request, changes),
    }
    return render(request, "workbench/rejudge.html", context)
