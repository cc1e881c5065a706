"""The routes of the Contest API. A client signs in with a username and an API token."""

import base64
import functools
import io
import zipfile
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    StreamingHttpResponse,
)
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from grader.languages.catalog import LANGUAGES
from judge.access.contests import Seat, contests_for, organised_by, seat_for
from judge.access.exams import check_request
from judge.accounts.models import User
from judge.accounts.tokens import user_of_header, user_with_token
from judge.api.clics import feed
from judge.api.clics.formats import id_of_name
from judge.api.clics.snapshot import COLLECTIONS, SINGLES, Snapshot, Thing
from judge.submissions.models import sent_to

VERSION = "2026-01"
SIGN_IN = "Sign in with your username, and an API token as the password."


class NotSignedIn(PermissionDenied):
    pass


def client_of(request: HttpRequest) -> User | None:
    if not (header := request.headers.get("Authorization")):
        return None
    user, (scheme, _, encoded) = user_of_header(header), header.partition(" ")
    if scheme.lower() == "basic":
        try:
            name, _, token = base64.b64decode(encoded).decode(errors="replace").partition(":")
        except ValueError:
            raise NotSignedIn(SIGN_IN) from None
        user = user_with_token(name, token)
    if user is None:
        raise NotSignedIn(SIGN_IN)
    check_request(user, request)
    return user


def error(code: int, message: str) -> HttpResponse:
    headers = {401: {"WWW-Authenticate": 'Basic realm="Cairn"'}, 405: {"Allow": "GET, HEAD"}}
    return JsonResponse({"code": code, "message": message}, status=code, headers=headers.get(code))


def route(view: Callable[..., object]) -> Callable[..., HttpResponseBase]:
    def answer(request: HttpRequest, **parts: Any) -> object:
        if request.method not in ("GET", "HEAD"):
            return error(405, "This API is read-only.")
        try:
            return view(request, **parts)
        except PermissionDenied as refusal:
            is_unknown = isinstance(refusal, NotSignedIn) or "Authorization" not in request.headers
            return error(401, SIGN_IN) if is_unknown else error(403, str(refusal))
        except Http404 as lack:
            return error(404, str(lack))
        except BadRequest as fault:
            return error(400, str(fault))

    @csrf_exempt
    @never_cache
    @functools.wraps(view)
    def routed(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        found = answer(request, **parts)
        reply = found if isinstance(found, HttpResponseBase) else JsonResponse(found, safe=False)
        # No cookie counts here, so another site's page gets only what it has a token for.
        reply["Access-Control-Allow-Origin"] = "*"
        return reply

    return routed


def seat_of(request: HttpRequest, slug: str) -> Seat:
    return seat_for(client_of(request), slug)


@route
def information(request: HttpRequest) -> Thing:
    client_of(request)
    return {
        "version": VERSION,
        "version_url": f"https://ccs-specs.icpc.io/{VERSION}/contest_api",
        "provider": {"name": "Cairn"},
    }


@route
def contests(request: HttpRequest) -> list[Thing]:
    every = contests_for(user := client_of(request)).order_by("-starts_at", "pk")
    return [Snapshot(Seat(each, user, None)).contest() for each in every]


@route
def contest(request: HttpRequest, slug: str) -> Thing:
    return Snapshot(seat_of(request, slug)).contest()


@route
def access(request: HttpRequest, slug: str) -> Thing:
    unused = "penalty_time" if Snapshot(seat_of(request, slug)).is_by_score else "max_score score"
    return {
        "capabilities": [],
        "endpoints": [
            {"type": name, "properties": [x for x in words.split() if x not in unused.split()]}
            for name, words in (SINGLES | COLLECTIONS).items()
        ],
    }


@route
def state(request: HttpRequest, slug: str) -> Thing:
    return Snapshot(seat_of(request, slug)).state()


@route
def scoreboard(request: HttpRequest, slug: str) -> Thing:
    snapshot, group = Snapshot(seat_of(request, slug)), request.GET.get("group_id", "")
    categories = {"": ""} | {id_of_name(each): each for each in snapshot.board.categories}
    if group not in categories:
        raise BadRequest("This contest has no such group.")
    return snapshot.scoreboard(categories[group])


@route
def event_feed(request: HttpRequest, slug: str) -> HttpResponseBase:
    seat, sent = seat_of(request, slug), feed.NOTHING
    if token := request.GET.get("since_token"):
        sent = feed.events_for(seat)
        if token != sent.token:
            raise BadRequest("The contest has changed since that token. Read the feed afresh.")
    kind = "application/x-ndjson"
    if request.GET.get("stream") in ("false", "0") or request.method == "HEAD":
        return HttpResponse(feed.events_for(seat).since(sent), kind)
    events = feed.stream(seat, lambda: seat_of(request, slug), sent)
    return StreamingHttpResponse(events, kind, headers={"X-Accel-Buffering": "no"})


@route
def collection(request: HttpRequest, slug: str, name: str, thing_id: str = "") -> object:
    seat = seat_of(request, slug)
    if name not in COLLECTIONS:
        raise Http404("There is no such endpoint. They are listed under access.")
    things = Snapshot(seat).collection(name)
    if thing_id:
        if found := [each for each in things if each["id"] == thing_id]:
            return found[0]
        raise Http404(f"There is no such id among the {name}.")
    wanted = [x for x in COLLECTIONS[name].split() if x.endswith("_id") and x in request.GET]
    return [x for x in things if all((x[key] or "") == request.GET[key] for key in wanted)]


@route
def files(request: HttpRequest, slug: str, submission_id: int) -> HttpResponse:
    sent = sent_to(organised_by(client_of(request), slug).contest)
    if (submission := sent.filter(pk=submission_id).first()) is None:
        raise Http404("This contest has no such submission.")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(LANGUAGES[submission.language].source_name, submission.source)
    return HttpResponse(content.getvalue(), "application/zip")
