"""Server-sent events that carry a submission's report, its explanations or a run as they change."""

import json
import random
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from judge.judging.queue import line
from judge.submissions.access import check_reading, own_runs
from judge.submissions.reports import Report
from judge.submissions.watcher import EXPLANATIONS, RUNS, SUBMISSIONS, Note, State, watcher
from judge.web.common.requests import number_in, signed_in_user

# A stream ends after this long, before a proxy would cut it, and even if its browser has gone
# unnoticed. Browsers reconnect by themselves.
STREAM_LIFE_S = 50
RECONNECT_MS = 500


@require_safe
@login_required
def events(request: HttpRequest, submission_id: int) -> StreamingHttpResponse:
    check_reading(signed_in_user(request), submission_id)
    # A page that has just been given this judging as queued need not get it again.
    queued = number_in(request, "queued")
    query = {"lists_tests": "tests" in request.GET, "queued": queued}
    rendered = renderer(request, "submissions/report.html", "report", **query)
    states = watcher.follow(
        SUBMISSIONS,
        submission_id,
        stream_life_s(),
        note_on=line.recent_words_for,
        seen=(queued, 0) if queued else None,
    )
    return event_response(stream(states, rendered, progress_between))


def progress_between(old: Report, new: Report) -> str | None:
    """What turns the old report's page into the new one's, as JSON. None if it takes a new page."""
    is_same_judging = (old.version[0], old.test_count) == (new.version[0], new.test_count)
    remarks = [(each.failed_test, each.test_with_warning) for each in (old, new)]
    if (
        new.is_done
        or not is_same_judging
        or len(new.tests) < len(old.tests)
        or remarks[0] != remarks[1]
    ):
        return None
    tests = [
        (each.number, each.verdict, f"{each.verdict.label}, {each.cpu_ms} ms")
        for each in new.tests[len(old.tests) :]
    ]
    summary = render_to_string("submissions/under_way.html", {"report": new})
    return json.dumps({"summary": summary, "tests": tests})


@require_safe
@login_required
def explanation_events(request: HttpRequest, submission_id: int) -> StreamingHttpResponse:
    check_reading(signed_in_user(request), submission_id)
    rendered = renderer(request, "explanations/panel.html", "explanations")
    return event_response(
        stream(watcher.follow(EXPLANATIONS, submission_id, stream_life_s()), rendered)
    )


@require_safe
@login_required
def run_events(request: HttpRequest, run_id: int) -> StreamingHttpResponse:
    get_object_or_404(own_runs(signed_in_user(request)), pk=run_id)
    rendered = renderer(request, "submissions/run.html", "run")
    return event_response(stream(watcher.follow(RUNS, run_id, stream_life_s()), rendered))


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
    states: AsyncGenerator[State | Note],
    rendered: Callable[[State], str],
    changes: Callable[[State, State], str | None] = lambda old, new: None,
) -> AsyncIterator[str]:
    shown: State | None = None
    yield f"retry: {RECONNECT_MS}\n\n"
    async with aclosing(states) as reports:
        async for report in reports:
            if isinstance(report, Note):
                yield f"event: note\n{as_event(report.text)}"
                continue
            change = changes(shown, report) if shown else None
            yield f"event: progress\n{as_event(change)}" if change else as_event(rendered(report))
            shown = report


def as_event(html: str) -> str:
    # A bare carriage return ends an event's line too, and a program can print one.
    lines = html.replace("\r", "&#13;").split("\n")
    return "".join(f"data: {line}\n" for line in lines) + "\n"
