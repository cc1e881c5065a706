"""Questions and announcements, and the stream that tells open pages of any change."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.contests import taking_part
from judge.contests.access.contests import Seat, organised_by, seat_for
from judge.submissions.watcher import (
    CONTEST_NEWS,
    CONTESTS,
    UNFROZEN_CONTESTS,
    Feed,
    Pulse,
    watcher,
)
from judge.web.saving.forms import EditForm
from judge.web.views import planning
from judge.web.views.live import RECONNECT_MS, event_response, stream_life_s
from judge.web.views.requests import as_number, page_of, posted, viewer


class MessageForm(EditForm):
    about = forms.ChoiceField(required=False)
    text = forms.CharField(
        widget=forms.Textarea({"rows": 3}), max_length=taking_part.MOST_CHARACTERS
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def message_list(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(viewer(request), slug)
    if not seat.sees_news:
        raise PermissionDenied("Join this contest to read its messages.")
    entries = {each.label: each for each in seat.entries()}
    form = MessageForm(posted(request), is_new=True)
    about = form.fields["about"]
    assert isinstance(about, forms.ChoiceField)
    about.choices = [
        ("", "The contest"),
        *((label, f"{label}. {each.problem.revision.title}") for label, each in entries.items()),
    ]
    if form.is_valid():
        with form.saving():
            entry, text = entries.get(form.cleaned_data["about"]), form.cleaned_data["text"]
            problem = entry.problem if entry else None
            if "question" in request.POST:
                answer(request, organised_by(seat.user, slug), text)
            elif seat.is_organiser:
                taking_part.announce(seat.contest, problem, text)
            else:
                taking_part.ask(seat, problem, text)
            return redirect("contests:messages", slug)
    labels = {each.problem_id: label for label, each in entries.items()}
    page = page_of(request, seat.messages().select_related("asker"))
    return planning.form_page(
        request,
        "contests/messages.html",
        form,
        seat=seat,
        tab="messages",
        page=page,
        shown=[(each, labels.get(each.problem_id or 0)) for each in page],
        most_characters=taking_part.MOST_CHARACTERS,
    )


def answer(request: HttpRequest, seat: Seat, text: str) -> None:
    question = get_object_or_404(seat.messages(), pk=as_number(request.POST["question"]))
    taking_part.answer(question, text, is_for_all="all" in request.POST or not question.asker_id)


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
