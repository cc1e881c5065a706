"""Making and revoking one's own API tokens."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.accounts.passwords import TOKEN_CHANGES
from judge.accounts.tokens import issue_api_token
from judge.changes.journal import Journal
from judge.changes.questions import Question
from judge.changes.undo import ChangeKind, anyone
from judge.web.accounts.forms import TokenForm
from judge.web.common.forms import form_page
from judge.web.common.requests import as_number, posted, signed_in_user
from judge.web.saving.confirmation import confirm, offer_undo

MAX_TOKENS = 20
TOKEN = ChangeKind(TOKEN_CHANGES, anyone)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    user, made = signed_in_user(request), ""
    if "revoke" in request.POST:
        revoke(request, as_number(request.POST["revoke"]) or 0)
        return redirect("tokens")
    form = TokenForm(posted(request))
    if form.is_valid() and user.api_tokens.count() >= MAX_TOKENS:
        form.add_error(None, f"You may have {MAX_TOKENS} tokens. Revoke one first.")
    if form.is_valid():
        made, form = issue_api_token(user, form.cleaned_data["name"]), TokenForm()
    return form_page(
        request, "account/tokens.html", form, made=made, tokens=user.api_tokens.order_by("-pk")
    )


@transaction.atomic
def revoke(request: HttpRequest, token_id: int) -> None:
    user, journal = signed_in_user(request), Journal()
    if token := (own := user.api_tokens.filter(pk=token_id)).first():
        effects = ["Every program that uses it will be refused from now on."]
        name = f"“{token.name}”" if token.name else "made with cairn token"
        confirm(request, Question(f"Revoke the token {name}?", effects, "Revoke it"))
        journal.delete(own)
        summary = f"The token {name} is revoked."
        offer_undo(request, TOKEN.record(user, token_id, journal, summary, request.path))
