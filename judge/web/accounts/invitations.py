"""Links that let people sign up, on a site where that needs an invitation."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.accounts.adapter import INVITATION
from judge.accounts.models import Invitation, User
from judge.accounts.tokens import as_issued, digest_of, issue_invitation, open_invitations
from judge.changes.journal import Journal
from judge.changes.questions import Ask, Question, counted
from judge.changes.undo import ChangeKind
from judge.web.accounts.forms import InvitationForm
from judge.web.common.forms import form_page
from judge.web.common.requests import as_number, posted, signed_in_user
from judge.web.saving.confirmation import confirm, offer_undo


def check_inviting(user: User) -> None:
    if not user.may_host:
        raise PermissionDenied("Invitations are made by teachers and admins.")


@contextmanager
def undoing(user: User, invitation_id: int, ask: Ask) -> Iterator[None]:
    check_inviting(user)
    yield


REVOKED = ChangeKind("invitation", undoing)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def invitation_list(request: HttpRequest) -> HttpResponse:
    user, link = signed_in_user(request), ""
    check_inviting(user)
    own = open_invitations() if user.is_admin else open_invitations().filter(created_by=user)
    if "revoke" in request.POST:
        revoke(request, own.filter(pk=as_number(request.POST["revoke"]) or 0))
        return redirect("invitations")
    form = InvitationForm(posted(request))
    if form.is_valid():
        link = reverse("invited", args=[issue_invitation(user, **form.cleaned_data)])
        form = InvitationForm()
    invitations = own.select_related("created_by").order_by("-pk")
    return form_page(
        request,
        "account/invitations.html",
        form,
        link=link,
        invitations=invitations,
        mode=settings.CAIRN.signup,
    )


@transaction.atomic
def revoke(request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
    if found := chosen.first():
        left = counted(found.uses_left, "more person", "more people")
        effects = [f"It would have let {left} sign up. Those who have used it keep their accounts."]
        confirm(request, Question(f"Revoke the invitation for {found.note}?", effects, "Revoke it"))
        journal, summary = Journal(), f"The invitation for {found.note} is revoked."
        journal.delete(chosen)
        user = signed_in_user(request)
        offer_undo(request, REVOKED.record(user, found.pk, journal, summary, request.path))


@require_safe
@never_cache
def invited(request: HttpRequest, token: str) -> HttpResponse:
    if not open_invitations().filter(digest=(digest := digest_of(as_issued(token)))).exists():
        return render(request, "account/welcome_spent.html", status=404)
    request.session[INVITATION] = digest
    return redirect("account_signup")
