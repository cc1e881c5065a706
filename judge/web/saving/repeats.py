"""Gives a form sent twice running, by a double click or a reload, its first response again.

Each rendering of a page has a CSRF token of its own, so the same words typed into a fresh page are
no repeat. A response may show a secret, so it is stored encrypted, with a key made from what the
form sent.
"""

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from cryptography.fernet import Fernet
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from judge.changes.models import Receipt
from judge.web.saving.rescue import rescue_page
from judge.web.saving.sent import TOKEN, is_from_form

LIFE = timedelta(days=1)
# If a request has no response after this long, the process that was handling it has died.
ABANDONED_AFTER = timedelta(minutes=5)
MAX_WAIT_S, POLL_S = 20, 0.05
KEY = "cairn.receipt_key"
STILL_SAVING = "You sent this a moment ago, and the site is still working on it."

View = TypeVar("View", bound=Callable[..., Any])


def repeatable(view: View) -> View:
    """Exempts a view that is meant to get the same form again, or that detects repeats itself."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


def key_of(request: HttpRequest) -> bytes:
    files = []
    for name, uploads in request.FILES.lists():
        for each in uploads:
            content = hashlib.sha256()
            for chunk in each.chunks():
                content.update(chunk)
            each.seek(0)
            files.append((name, each.name, content.hexdigest()))
    sent = [request.get_full_path(), list(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(sent).encode()).digest()


def digest_of(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def seal(key: bytes, reply: HttpResponse) -> str:
    cookies = [each.OutputString() for each in reply.cookies.values()]
    parts = [reply.status_code, dict(reply.headers), cookies, reply.content.decode("latin-1")]
    packed = zlib.compress(json.dumps(parts).encode())
    return Fernet(base64.urlsafe_b64encode(key)).encrypt(packed).decode()


def unseal(key: bytes, sealed: str) -> HttpResponse:
    packed = Fernet(base64.urlsafe_b64encode(key)).decrypt(sealed)
    status, headers, cookies, content = json.loads(zlib.decompress(packed))
    parts = {"content": content.encode("latin-1"), "status": status, "headers": headers}
    target = headers.get("Location")
    reply = HttpResponseRedirect(target, **parts) if target else HttpResponse(**parts)
    for each in cookies:
        reply.cookies.load(each)
    return reply


@transaction.atomic
def earlier_receipt(user_id: int, digest: str) -> Receipt | None:
    """The receipt of an earlier request with the same form, if this one repeats it.

    Otherwise stores a receipt for this request, which is to run the view, and returns None.
    """
    now = timezone.now()
    receipt, _ = Receipt.objects.select_for_update().get_or_create(user_id=user_id)
    life = LIFE if receipt.sealed_reply else ABANDONED_AFTER
    if receipt.digest == digest and now - receipt.created_at < life:
        return receipt
    Receipt(user_id=user_id, digest=digest, created_at=now).save(force_update=True)
    return None


class Repeats(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: object
    ) -> HttpResponse | None:
        if not is_from_form(request) or hasattr(view, "is_repeatable"):
            return None
        if TOKEN not in request.POST or (user_id := request.user.pk) is None:
            return None
        key, deadline = key_of(request), time.monotonic() + MAX_WAIT_S
        while receipt := earlier_receipt(user_id, digest_of(key)):
            if receipt.sealed_reply:
                return unseal(key, receipt.sealed_reply)
            if time.monotonic() > deadline:
                return rescue_page(request, STILL_SAVING, 409)
            time.sleep(POLL_S)
        request.META[KEY] = user_id, key
        return None

    def process_response(self, request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
        if KEY in request.META:
            user_id, key = request.META[KEY]
            own = Receipt.objects.filter(user=user_id, digest=digest_of(key))
            # Failing to store the receipt must not hide the view's own response.
            with suppress(DatabaseError):
                if isinstance(reply, HttpResponse) and reply.status_code < 400:
                    own.update(sealed_reply=seal(key, reply))
                else:
                    own.delete()
        return reply
