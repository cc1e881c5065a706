"""Questions and announcements, and the stream that tells open pages of any change."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from datetime import datetime

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.access.contests import Seat, organised_by, seat_for
from judge.changes.journal import Journal
from judge.contests import messages
from judge.contests.models import Message
from judge.hosting.contest_changes import CONTEST, locked
from judge.infra import clock
from judge.submissions.watcher import (
    CONTEST_NEWS,
    CONTESTS,
    UNFROZEN_CONTESTS,
    Feed,
    Pulse,
    watcher,
)
from judge.web.common.requests import as_number, is_htmx, page_of, posted, signed_in_user, viewer
from judge.web.contests.forms import AnswerForm, MessageForm
from judge.web.saving.confirmation import offer_undo
from judge.web.saving.sent import way_back
from judge.web.submissions.streams import RECONNECT_MS, event_response, stream_life_s
from problems.models import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def message_list(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method == "POST" and not viewer(request):
        return redirect_to_login(request.path)
    seat = seat_for(viewer(request), slug)
    if not seat.sees_news:
        raise PermissionDenied("Join this contest to read its messages.")
    entries = {each.problem_id: each for each in seat.entries()}
    is_answer = "question" in request.POST
    form, refused = MessageForm(entries, None if is_answer else posted(request)), {}
    if is_answer and not (refused := answer(request, organised_by(seat.user, slug))):
        return redirect("contests:messages", slug)
    if form.is_valid():
        with form.saving():
            entry = entries.get(form.cleaned_data["about"])
            send(request, seat, entry.problem if entry else None, form.cleaned_data["text"])
            return redirect("contests:messages", slug)
    page = page_of(request, seat.messages().select_related("asker"))
    if unread := seat.participant and seat.news().first():
        messages.mark_read(seat.participant, unread.updated_at)
    shown = [
        (each, refused.get(each.pk) or answer_form(each))
        for each in (*seat.messages().filter(pk__in=refused), *page)
    ]
    context = {"seat": seat, "tab": "messages", "page": page, "form": form}
    return render(
        request,
        "contests/messages.html",
        context | {"shown": dict(shown).items()},
        status=422 if refused or form.errors else 200,
    )


def send(request: HttpRequest, seat: Seat, problem: Problem | None, text: str) -> None:
    if not seat.is_organiser:
        return messages.ask(seat.asker(), problem, text)
    journal = Journal()
    journal.made(messages.announce(seat.contest, problem, text))
    record(request, seat, journal, f"Announced in {seat.contest}: {Truncator(text).chars(80)}")


def answer_form(message: Message, data: QueryDict | None = None) -> AnswerForm:
    return AnswerForm(data, initial={"text": message.answer}, auto_id=f"answer-{message.pk}-%s")


@transaction.atomic
def answer(request: HttpRequest, seat: Seat) -> dict[int, AnswerForm]:
    """Saves the organiser's answer to a question.

    Returns {} if it is saved, and otherwise the form with its errors, keyed by the message's id.
    """
    locked(seat.contest)
    own = seat.contest.messages.filter(pk=as_number(request.POST["question"]) or 0)
    message, journal = get_object_or_404(own), Journal()
    if not (form := answer_form(message, request.POST)).is_valid():
        return {message.pk: form}
    text, is_for_all = form.cleaned_data["text"], "all" in request.POST or not message.asker_id
    journal.update(own, answer=text, is_for_all=is_for_all)
    if journal.steps:
        journal.update(own, updated_at=clock.now())
        seat.contest.note_news()
        whom = "to everyone" if is_for_all else "privately"
        record(request, seat, journal, f"Answered {whom}: {Truncator(text).chars(80)}")
    return {}


def record(request: HttpRequest, seat: Seat, journal: Journal, summary: str) -> None:
    user, link = signed_in_user(request), request.path
    offer_undo(request, CONTEST.record(user, seat.contest.pk, journal, summary, link))


@require_POST
@login_required
def dismiss(request: HttpRequest, slug: str) -> HttpResponse:
    """Marks as read the messages up to the latest that the page showed."""
    seat = seat_for(viewer(request), slug)
    with suppress(ValueError):
        if (until := datetime.fromisoformat(request.POST.get("until", ""))).tzinfo:
            messages.mark_read(seat.participant, min(until, clock.now()))
    return HttpResponse() if is_htmx(request) else redirect(way_back(request))


@require_safe
def events(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    seat = seat_for(viewer(request), slug)
    board = UNFROZEN_CONTESTS if seat.is_organiser else CONTESTS
    feed = board if "board" in request.GET else CONTEST_NEWS
    return event_response(versions(feed, seat.contest.pk))


async def versions(feed: Feed[Pulse], contest_id: int) -> AsyncIterator[str]:
    yield f"retry: {RECONNECT_MS}\n\n"
    async with aclosing(watcher.follow(feed, contest_id, stream_life_s())) as pulses:
        async for pulse in pulses:
            assert isinstance(pulse, Pulse)
            board, news = pulse.version
            yield f"data: {news} {'' if feed is CONTEST_NEWS else board}\n\n"
