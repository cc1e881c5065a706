"""A problem's pictures, attachments and public data files."""

import mimetypes

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from judge.access.aids import Aid, aids_for, why_withheld
from judge.access.problems import problem_for
from judge.infra.downloads import attachment, streamed
from judge.web.common.requests import viewer
from problems.definition import DATA_FILES
from problems.models import Revision
from problems.storage import store

# An SVG opened by its own address is a page, and could otherwise run scripts as this site.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
# Browsers show no PDF in a sandbox. They keep it apart from the site by themselves.
PDF_POLICY = "default-src 'none'; object-src 'self'; frame-ancestors 'self'"


def asset_response(revision: Revision, name: str) -> HttpResponseBase:
    asset = next((each for each in revision.assets.all() if each.name == name), None)
    if asset is None:
        raise Http404
    if name.startswith(("attachments/", DATA_FILES)):
        return attachment(store.opened(asset.digest), name.rpartition("/")[2])
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    if kind == "application/pdf":
        headers = {"Content-Security-Policy": PDF_POLICY, "X-Frame-Options": "SAMEORIGIN"}
        return streamed(store.opened(asset.digest), kind, headers)
    headers = {"Content-Security-Policy": PICTURE_POLICY}
    return HttpResponse(store.read(asset.digest), kind, headers=headers)


@require_safe
@cache_control(private=True, max_age=60)
def asset(request: HttpRequest, slug: str, folder: str, name: str) -> HttpResponseBase:
    revision = problem_for(viewer(request), slug).revision
    if folder == "solution" and Aid.EDITORIAL not in aids_for(request.user.pk, revision):
        raise PermissionDenied(why_withheld(is_signed_in=request.user.is_authenticated))
    return asset_response(revision, f"{folder}/{name}")


@require_safe
@cache_control(private=True, no_cache=True)
def sample_file(request: HttpRequest, slug: str, number: int, name: str) -> HttpResponseBase:
    samples = problem_for(viewer(request), slug).revision.tests.filter(is_sample=True)
    digest = get_object_or_404(samples, position=number).files.get(name)
    if digest is None:
        raise Http404
    return attachment(store.opened(digest), name.rpartition("/")[2])
