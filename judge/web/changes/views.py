"""One's own changes, which can be undone, and notices of other people's."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.changes import undo
from judge.web.common.requests import as_number, is_htmx, page_of, signed_in_user
from judge.web.saving.confirmation import asker
from judge.web.saving.sent import way_back


@require_safe
@login_required
@never_cache
def change_list(request: HttpRequest) -> HttpResponse:
    own = signed_in_user(request).changes.defer("steps").order_by("-pk")
    context = {"page": page_of(request, own), "days": undo.KEPT.days}
    return render(request, "changes/changes.html", context)


@require_POST
@login_required
def take_back(request: HttpRequest, change_id: int) -> HttpResponse:
    user, is_undoing = signed_in_user(request), "redo" not in request.POST
    change = get_object_or_404(user.changes.defer("steps"), pk=change_id)
    try:
        undo.set_undone(user, change.pk, is_undoing, asker(request))
    except ValidationError as refusal:
        messages.error(request, f"Nothing was changed. {refusal.messages[0]}")
        return redirect("changes")
    messages.success(request, f"{'Undone' if is_undoing else 'Done again'}: {change}")
    return redirect(change.link if is_undoing else "changes")


@require_safe
@login_required
@never_cache
def notice_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, signed_in_user(request).notices.order_by("-pk"))
    return render(request, "changes/notices.html", {"page": page})


@require_POST
@login_required
def dismiss(request: HttpRequest) -> HttpResponse:
    """Dismisses notices up to the latest that the page showed, so a newer one is not missed."""
    latest_id = as_number(request.POST.get("latest", "")) or 0
    signed_in_user(request).notices.filter(pk__lte=latest_id).update(is_dismissed=True)
    return HttpResponse() if is_htmx(request) else redirect(way_back(request))
