"""The state of the site, for admins and for Prometheus."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from judge.judging.models import Job, Worker
from judge.operations import health, status
from judge.web.common.requests import signed_in_user, viewer

SHOWN = 20


@require_safe
@login_required
@never_cache
def status_page(request: HttpRequest) -> HttpResponse:
    if not signed_in_user(request).is_admin:
        raise PermissionDenied("The site's status is for admins.")
    alive, pace = set(Worker.objects.alive().values_list("pk", flat=True)), status.pace()
    errors, losses, site = status.judge_errors(), status.losses(), settings.CAIRN
    context = {
        "workers": [
            (each, each.pk in alive)
            for each in Worker.objects.order_by("-seen_at")[: len(alive) + SHOWN]
        ],
        "losses": losses[:SHOWN],
        "loss_count": len(losses),
        "alive_count": len(alive),
        "lanes": status.lanes(),
        "pace": pace,
        "median_s": pace.within(0.5),
        "slow_s": pace.within(0.95),
        "retried": Job.objects.exclude(last_error="")
        .select_related("judging")
        .order_by("pk")[:SHOWN],
        "errors": errors.select_related("revision")[:SHOWN],
        "error_count": errors.count(),
        "free_bytes": status.free_bytes(),
        "disk_warnings": status.disk_warnings(),
        "database": connection.display_name,
        "broker": "Redis" if site.redis_url else "Embedded",
        "files": site.files or "In the data folder",
    }
    return render(request, "status/status.html", context)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, sent = settings.CAIRN.metrics_token, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(sent, f"Bearer {token}")) and not (
        (user := viewer(request)) and user.is_admin
    ):
        refusal = "Send CAIRN_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(
            refusal, "text/plain", status=401, headers={"WWW-Authenticate": "Bearer"}
        )
    registry = CollectorRegistry()
    registry.register(status.Metrics())
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_PLAIN_0_0_4)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = health.trouble()
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=503 if trouble else 200)
