"""Server-sent events that carry a submission's report as it changes."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from judge.submissions.access import submission_for
from judge.submissions.watcher import watcher
from judge.web.views.requests import signed_in_user

# Browsers reconnect by themselves. This ends streams before a proxy would, or a lost peer's.
STREAM_LIFE_S = 50
RECONNECT_MS = 500


@require_safe
@login_required
async def events(request: HttpRequest, submission_id: int) -> StreamingHttpResponse:
    await sync_to_async(lambda: submission_for(signed_in_user(request), submission_id))()
    return StreamingHttpResponse(
        stream(submission_id, lists_tests="tests" in request.GET),
        content_type="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )


async def stream(submission_id: int, lists_tests: bool) -> AsyncIterator[str]:
    yield f"retry: {RECONNECT_MS}\n\n"
    async with aclosing(watcher.follow(submission_id, STREAM_LIFE_S)) as reports:
        async for report in reports:
            context = {"report": report, "lists_tests": lists_tests}
            yield as_event(render_to_string("submissions/report.html", context))


def as_event(html: str) -> str:
    # A bare carriage return ends an event's line too, and a program can print one.
    lines = html.replace("\r", "&#13;").split("\n")
    return "".join(f"data: {line}\n" for line in lines) + "\n"
