"""Taking one's data away, and deleting one's account."""

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.operations import erasure
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import asker


@require_safe
@login_required
@never_cache
def own_data(request: HttpRequest) -> HttpResponse:
    return render(request, "account/data.html")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    """Asks for the password again, as a computer in a classroom is easily left signed in."""
    can_be_asked = get_adapter(request).get_reauthentication_methods(request.user)
    reply: HttpResponse = (reauthentication_required(delete) if can_be_asked else delete)(request)
    return reply


def delete(request: HttpRequest) -> HttpResponse:
    try:
        erasure.erase(signed_in_user(request), asker(request))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("own_data")
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")
