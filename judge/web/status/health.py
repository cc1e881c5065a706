from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES
from grader.sandbox.profile import THREADS_OF_A_SOLUTION
from grader.tasks import MAX_SOURCE_BYTES
from judge.judging.queue.capacity import offered_languages
from judge.operations import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = health.trouble()
    response = HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=503 if trouble else 200)
    # Not being ready is no error for Django to log at every probe.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


@require_safe
def grading(request: HttpRequest) -> HttpResponse:
    context = {
        "languages": [(LANGUAGES[key], text) for key, text in offered_languages().items()],
        "source_limit_kib": MAX_SOURCE_BYTES >> 10,
        "thread_limit": THREADS_OF_A_SOLUTION,
        "rate_limit": settings.CAIRN.submissions_per_minute,
    }
    return render(request, "home/grading.html", context)
