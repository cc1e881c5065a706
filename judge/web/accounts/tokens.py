"""Making and revoking one's own API tokens."""

from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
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
from judge.web.common.site_address import site_address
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
    is_for_kattis = "kattisrc" in request.POST
    form = TokenForm(QueryDict("name=kattis-cli") if is_for_kattis else posted(request))
    if form.is_valid() and user.api_tokens.count() >= MAX_TOKENS:
        form.add_error(None, f"You may have {MAX_TOKENS} tokens. Revoke one first.")
    if form.is_valid():
        made, form = issue_api_token(user, form.cleaned_data["name"]), TokenForm()
        if is_for_kattis:
            return kattisrc(request, made)
    return form_page(
        request, "account/tokens.html", form, made=made, tokens=user.api_tokens.order_by("-pk")
    )


def kattisrc(request: HttpRequest, token: str) -> HttpResponse:
    site = site_address(request).url.replace("%", "%%")
    lines = [
        "# Save this as .kattisrc in your home folder. It holds a token, so keep it to yourself.",
        *("[user]", f"username: {request.user.get_username()}", f"token: {token}", ""),
        *("[kattis]", f"hostname: {urlsplit(site).netloc}"),
        f"loginurl: {site}{reverse('kattis:login')}",
        f"submissionurl: {site}{reverse('kattis:submit')}",
        f"submissionsurl: {site}{reverse('kattis:submissions')}",
    ]
    headers = {"Content-Disposition": 'attachment; filename=".kattisrc"'}
    return HttpResponse("\n".join(lines) + "\n", "application/octet-stream", headers=headers)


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
