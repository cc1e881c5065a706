"""When a form fails for any reason, shows a page that holds what was typed and can resend it."""

from collections import Counter
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import render, resolve_url
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from judge.infra.outages import outage_behind
from judge.web.saving.sent import CONFIRMED, fields_of, is_from_form, way_back

SIGNED_OUT = "You are signed out."
OUTDATED = "The page was opened before you last signed in, or this browser keeps no cookies."
FAILURE = "cairn.failure"
# Fields whose names end like this are not typed by anyone, so the page does not display them.
UNTYPED_ENDINGS = ("opened_as", "stamp", CONFIRMED, "signed")


def can_be_rescued(request: HttpRequest) -> bool:
    """Whether what the request sent may be put on a rescue page.

    A password is never sent back, and a form from another site may not fill a page of ours.
    """
    origin = request.headers.get("Origin")
    is_own = origin in (None, settings.CAIRN.url) or urlsplit(origin).netloc == request.get_host()
    return is_from_form(request) and is_own and not any("password" in each for each in request.POST)


def rescue_page(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    fields = fields_of(request)
    counts = Counter(name for name, _ in fields)
    context = {
        "reason": reason,
        "is_signed_out": reason == SIGNED_OUT,
        "fields": fields,
        "typed": [
            (name.rpartition("-")[2].replace("_", " ").capitalize(), value)
            for name, value in fields
            if value.strip() and counts[name] == 1 and not name.endswith(UNTYPED_ENDINGS)
        ],
        "had_files": bool(request.FILES),
        "way_back": way_back(request),
        "csrf_token": get_token(request),
    }
    # After a server error, render with no request: showing who is signed in needs the database.
    page = render_to_string("saving/rescue.html", context, request if status < 500 else None)
    reply = HttpResponse(page, status=status)
    add_never_cache_headers(reply)
    return reply


def reason_for(error: Exception) -> str:
    if isinstance(error, PermissionDenied):
        return str(error) or "Your account has no right to do this."
    if isinstance(error, Http404):
        return "What this form belongs to has been deleted, or is not yours to see."
    if cause := outage_behind(error):
        return f"The site cannot do that now, as {cause}. Try again shortly."
    return "Something went wrong on our side. The fault is in the site's log."


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if can_be_rescued(request):
        return rescue_page(request, OUTDATED if request.user.is_authenticated else SIGNED_OUT, 403)
    return render(request, "403_csrf.html", status=403)


class Rescue(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        """Notes why the view failed. Django still logs the exception and chooses the status."""
        request.META[FAILURE] = reason_for(exception)

    def process_response(self, request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
        sign_in_pages = (f"{resolve_url(settings.LOGIN_URL)}?", "/admin/login/?")
        if reply.get("Location", "").startswith(sign_in_pages) and not request.user.pk:
            return signed_out(request) or reply
        # After a 400 the form cannot be read.
        if FAILURE in request.META and reply.status_code > 400 and can_be_rescued(request):
            rescued = rescue_page(request, request.META[FAILURE], reply.status_code)
            if "Retry-After" in reply:
                rescued["Retry-After"] = reply["Retry-After"]
            return rescued
        return reply


def signed_out(request: HttpRequest) -> HttpResponse | None:
    """What a signed-out user gets in place of the redirect to sign in. None keeps the redirect."""
    if "HX-Request" in request.headers:
        # On a redirect, htmx would put the sign-in page in place of a part of the open page.
        text = f"{SIGNED_OUT} Sign in in another tab, and this page goes on working."
        return HttpResponse(text, "text/plain; charset=utf-8", status=403)
    if not can_be_rescued(request):
        return None
    if fields_of(request) or request.FILES:
        return rescue_page(request, SIGNED_OUT, 403)
    return redirect_to_login(urlsplit(way_back(request)).path)
