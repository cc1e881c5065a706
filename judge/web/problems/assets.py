"""A problem's pictures and attachments."""

import mimetypes

from django.http import Http404, HttpResponse, HttpResponseBase

from judge.infra.downloads import attachment, streamed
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
    if name.startswith("attachments/"):
        return attachment(store.opened(asset.digest), name.partition("/")[2])
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    if kind == "application/pdf":
        headers = {"Content-Security-Policy": PDF_POLICY, "X-Frame-Options": "SAMEORIGIN"}
        return streamed(store.opened(asset.digest), kind, headers)
    headers = {"Content-Security-Policy": PICTURE_POLICY}
    return HttpResponse(store.read(asset.digest), kind, headers=headers)
