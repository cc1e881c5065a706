"""Server-sent events that carry a submission's report, its explanations or a run as they change."""

import random
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from judge.judging.queue import line
from judge.submissions.access import check_reading
from judge.submissions.models import Status
from judge.submissions.reports import Report
from judge.submissions.watcher import EXPLANATIONS, RUNS, SUBMISSIONS, Feed, Note, State, watcher
from judge.web.common.requests import signed_in_user

# A stream ends after this long, before a proxy would cut it, and even if its browser has gone
# unnoticed. Browsers reconnect by themselves.
STREAM_LIFE_S = 50
RECONNECT_MS = 500


@require_safe
@login_required
def events(request: HttpRequest, submission_id: int) -> StreamingHttpResponse:
    check_reading(signed_in_user(request), submission_id)
    lists_tests = "tests" in request.GET
    rendered = renderer(request, "submissions/report.html", "report", lists_tests=lists_tests)
    return event_response(stream(SUBMISSIONS, submission_id, rendered, place_of))


def place_of(report: Report) -> str | None:
    return line.recent_words_for(report.submission_id) if report.status is Status.QUEUED else None


@require_safe
@login_required
def explanation_events(request: HttpRequest, submission_id: int) -> StreamingHttpResponse:
    check_reading(signed_in_user(request), submission_id)
    rendered = renderer(request, "explanations/panel.html", "explanations")
    return event_response(stream(EXPLANATIONS, submission_id, rendered))


@require_safe
@login_required
def run_events(request: HttpRequest, run_id: int) -> StreamingHttpResponse:
    get_object_or_404(signed_in_user(request).runs, pk=run_id)
    return event_response(stream(RUNS, run_id, renderer(request, "submissions/run.html", "run")))


def renderer(
    request: HttpRequest, template: str, name: str, **context: object
) -> Callable[[object], str]:
    """A function that renders a streamed state, which the template knows as `name`.

    It renders with no request, as that would query the database from the event loop.
    """
    context["csrf_token"] = get_token(request)
    return lambda state: render_to_string(template, context | {name: state})


def stream_life_s() -> float:
    """How long a stream lasts. It varies, so pages opened together do not reconnect together."""
    return STREAM_LIFE_S * random.uniform(0.6, 1)


def event_response(events: AsyncIterator[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        events,
        content_type="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )


async def stream(
    feed: Feed[State],
    subject_id: int,
    rendered: Callable[[State], str],
    note_on: Callable[[State], str | None] | None = None,
) -> AsyncIterator[str]:
    yield f"retry: {RECONNECT_MS}\n\n"
    async with aclosing(
        watcher.follow(feed, subject_id, stream_life_s(), note_on=note_on)
    ) as reports:
        async for report in reports:
            yield (
                f"event: note\n{as_event(report.text)}"
                if isinstance(report, Note)
                else as_event(rendered(report))
            )


def as_event(html: str) -> str:
    # A bare carriage return ends an event's line too, and a program can print one.
    lines = html.replace("\r", "&#13;").split("\n")
    return "".join(f"data: {line}\n" for line in lines) + "\n"
