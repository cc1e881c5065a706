"""Reading what a form has sent, and which page it came from."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

TOKEN, CONFIRMED = "csrfmiddlewaretoken", "confirmed"


def is_from_form(request: HttpRequest) -> bool:
    """Whether this is a plain form's POST, whose response replaces the page (not htmx or API)."""
    is_scripted = "HX-Request" in request.headers or request.path.startswith(("/api/", "/kattis/"))
    return request.method == "POST" and not is_scripted


def fields_of(request: HttpRequest) -> list[tuple[str, str]]:
    lists = request.POST.lists()
    return [(name, value) for name, values in lists if name != TOKEN for value in values]


def way_back(request: HttpRequest) -> str:
    """The address of the page that the form was on, or else of the home page."""
    page = request.headers.get("Referer", "")
    is_own = url_has_allowed_host_and_scheme(page, request.get_host())
    return page if is_own else "/"
