"""Choosing who sees one's account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import attended_by
from judge.web.accounts.forms import PrivacyForm
from judge.web.common.forms import form_page
from judge.web.common.requests import posted, signed_in_user


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    user, form = signed_in_user(request), PrivacyForm(posted(request))
    if form.is_valid():
        user.is_private = form.cleaned_data["make"] == "private"
        user.save(update_fields=["is_private"])
        messages.success(request, f"Your account is now {form.cleaned_data['make']}.")
        return redirect("privacy")
    classes = attended_by(user).order_by("title", "pk")
    return form_page(request, "account/privacy.html", form, classes=classes)
