"""The three addresses that an LMS is given: to begin a launch, to end it, and for the keys."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.lms import launches, tool
from judge.web.saving.repeats import repeatable

COOKIE, COOKIE_LIFE_S = "cairn_launch", 3600

View = Callable[..., HttpResponse]


def keeps_opener(view: View) -> View:
    """An LMS that has opened this window waits to hear from it, when a link has been chosen."""

    @wraps(view)
    def opened(request: HttpRequest, **parts: int) -> HttpResponse:
        reply = view(request, **parts)
        reply["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return reply

    return never_cache(opened)


def launch_url(request: HttpRequest) -> str:
    """On the host that the browser is at, which is the one that has its cookies."""
    return request.build_absolute_uri(reverse("lms:launch"))


def refused(request: HttpRequest, reason: object, status: int = 403) -> HttpResponse:
    return render(request, "lms/refused.html", {"reason": reason}, status=status)


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
def way_out_of_frame(request: HttpRequest) -> HttpResponse:
    """The one page that may be framed. It has a link, and nothing of whoever is signed in."""
    address = f"{request.path}?{(request.POST or request.GET).urlencode()}"
    return render(request, "lms/new_window.html", {"address": address})


@csrf_exempt
@repeatable
@require_http_methods(["GET", "POST"])
@keeps_opener
def login(request: HttpRequest) -> HttpResponse:
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        return cast(HttpResponse, way_out_of_frame(request))
    try:
        return launches.begin(request, launch_url(request))
    except launches.Refused as reason:
        return refused(request, reason, 400)


@csrf_exempt
@repeatable
@require_POST
@keeps_opener
def launch(request: HttpRequest) -> HttpResponse:
    """It only redirects: this POST comes from another site, and so without the session's cookie."""
    try:
        made, secret = launches.finish(request)
    except launches.Refused as reason:
        return refused(request, reason)
    reply = redirect("lms:arrive", made.pk)
    reply.set_cookie(
        COOKIE,
        secret,
        COOKIE_LIFE_S,
        path=reply.url,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    for name in request.COOKIES:
        if name.endswith((made.nonce, request.POST["state"])) and name.startswith("lti1p3-"):
            reply.delete_cookie(name, samesite="None" if request.is_secure() else None)
    return reply


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(tool.public_keys())
