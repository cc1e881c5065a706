"""Files that are sent in pieces."""

import mimetypes
from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from problems import store
from problems.models import Revision

CHUNK_BYTES = 1 << 20
# An SVG opened by its own address is a page, and could otherwise run scripts as this site.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
# Browsers show no PDF in a sandbox. They keep it apart from the site by themselves.
PDF_POLICY = "default-src 'none'; object-src 'self'; frame-ancestors 'self'"


def streamed(file: IO[bytes], kind: str, headers: dict[str, str]) -> StreamingHttpResponse:
    """Under ASGI, Django's FileResponse would read the whole file before sending any."""

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await sync_to_async(file.read)(CHUNK_BYTES):
                yield chunk

    return StreamingHttpResponse(chunks(), kind, headers=headers)


def attachment(file: IO[bytes], name: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, name) or "attachment"
    return streamed(file, "application/octet-stream", {"Content-Disposition": disposition})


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
