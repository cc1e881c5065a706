"""The state of the whole site. It comes from the database, so every web process tells the same."""

import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from grader.verdicts import Verdict
from judge.infra.data_folder import disk_warning
from judge.judging.authoring import damage
from judge.judging.models import Job, Priority, Worker
from judge.submissions.models import Judging, Status, Submission

RECENT = timedelta(minutes=15)
MAX_RECENT = 5000


@dataclass(frozen=True)
class Lane:
    name: str
    waiting: int
    running: int
    oldest_wait: timedelta


@dataclass(frozen=True)
class Pace:
    verdicts: Counter[str]
    # From submitting to the verdict, in order.
    seconds: list[float]

    def within(self, share: float) -> float | None:
        return self.seconds[int(share * len(self.seconds))] if self.seconds else None


def lanes() -> list[Lane]:
    waits, now = Q(token=""), timezone.now()
    # The next clean-up is always in the table, and is no backlog.
    jobs = (
        Job.objects.exclude(priority=Priority.CLEANING)
        .values_list("priority")
        .annotate(
            waiting=Count("pk", filter=waits),
            running=Count("pk", filter=~waits),
            since=Min("created_at", filter=waits),
        )
    )
    found = {priority: figures for priority, *figures in jobs}
    return [
        Lane(each.name.lower(), waiting, running, max(now - (since or now), timedelta()))
        for each in Priority
        if each is not Priority.CLEANING
        for waiting, running, since in [found.get(each, [0, 0, None])]
    ]


def pace() -> Pace:
    last = Judging.objects.aggregate(last=Max("pk", default=0))["last"]
    recent = Judging.objects.filter(
        pk__gt=last - MAX_RECENT, status=Status.DONE, rejudge=None, finished_at__gt=Now() - RECENT
    )
    rows = list(recent.values_list("verdict", "created_at", "finished_at"))
    seconds = sorted((end - start).total_seconds() for _, start, end in rows if end)
    return Pace(Counter(verdict for verdict, _, _ in rows), seconds)


def judge_errors() -> QuerySet[Judging]:
    """The judgings with the verdict JE that still count, the latest first."""
    errors = Judging.objects.filter(verdict=Verdict.JE)
    return errors.filter(submission__current=F("pk")).order_by("-pk")


def losses() -> list[damage.Loss]:
    return damage.losses_of(damage.recorded())


def free_bytes() -> int:
    return shutil.disk_usage(settings.CAIRN.data).free


def disk_warnings() -> list[str]:
    warnings = (disk_warning(each) for each in settings.CAIRN.private_folders)
    return [each for each in warnings if each]


class Metrics(Collector):
    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily(
            "cairn_workers", "Workers that are alive", Worker.objects.alive().count()
        )
        now = lanes()
        for name, meaning, values in (
            ("jobs_waiting", "Jobs in the queue", [each.waiting for each in now]),
            ("jobs_running", "Jobs that a worker holds", [each.running for each in now]),
            (
                "oldest_wait_seconds",
                "Age of the oldest job in the queue",
                [each.oldest_wait.total_seconds() for each in now],
            ),
        ):
            family = GaugeMetricFamily(f"cairn_{name}", meaning, labels=["priority"])
            for lane, value in zip(now, values, strict=True):
                family.add_metric([lane.name], value)
            yield family
        last = Submission.objects.aggregate(last=Max("pk", default=0))["last"]
        yield CounterMetricFamily("cairn_submissions", "The latest submission's number", last)
        yield GaugeMetricFamily(
            "cairn_judge_errors", "Submissions whose verdict is JE", judge_errors().count()
        )
        yield GaugeMetricFamily(
            "cairn_damaged_files", "Files of problems found damaged or missing", len(losses())
        )
        recent = pace()
        family = GaugeMetricFamily(
            "cairn_verdict_seconds",
            "From submitting to the verdict, in the last 15 minutes",
            labels=["quantile"],
        )
        for share in (0.5, 0.95):
            if (seconds := recent.within(share)) is not None:
                family.add_metric([str(share)], seconds)
        yield family
        yield GaugeMetricFamily(
            "cairn_disk_free_bytes", "Free space in the data folder", free_bytes()
        )
