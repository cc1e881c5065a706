"""The figures of a profile and of the leaderboard."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from statistics import median

from django.db.models import Count, QuerySet
from django.utils import timezone

from judge.access.aids import untagged_for
from judge.access.people import seen_by
from judge.accounts.models import User
from judge.standings import problem_lists
from judge.standings.models import Progress, Total
from problems.models import Problem

WEEKS = 53
# The fewest submissions in a day for each shade of the calendar.
SHADES = (1, 3, 6, 12)


@dataclass(frozen=True)
class Day:
    date: date
    count: int

    @property
    def shade(self) -> int:
        return sum(self.count >= least for least in SHADES)


@dataclass(frozen=True)
class Profile:
    solved: int
    tried: int
    # None until they have solved something.
    rank: int | None
    by_tag: list[tuple[str, int]]
    # By the hundred, with None for unrated problems.
    by_rating: list[tuple[int | None, int]]
    # From a Monday to today.
    days: list[Day]
    median_time: timedelta | None

    @property
    def submission_count(self) -> int:
        return sum(day.count for day in self.days)

    @property
    def active_days(self) -> int:
        return sum(day.count > 0 for day in self.days)

    @property
    def streak(self) -> int:
        """The days in a row with a submission, up to today or, if today has none, yesterday."""
        days = self.days if self.days[-1].count else self.days[:-1]
        return next((at for at, day in enumerate(reversed(days)) if not day.count), len(days))


def time_to_solve(opened_at: datetime | None, solved_at: datetime | None) -> timedelta | None:
    return solved_at - opened_at if opened_at and solved_at and opened_at <= solved_at else None


def profile_of(user: User, viewer: User | None, zone: tzinfo) -> Profile:
    solved = problem_lists.solved_by(user)
    rows = list(solved.values_list("opened_at", "solved_at"))
    public = Problem.objects.published().filter(pk__in=solved.values("problem"))
    ratings = Counter(
        rating and rating // 100 * 100
        for rating in public.values_list("current__rating", flat=True)
    )
    times = [took.total_seconds() for both in rows if (took := time_to_solve(*both)) is not None]
    tags = problem_lists.tag_counts(public.exclude(pk__in=untagged_for(viewer)))
    rank = rank_of(len(rows), viewer)
    return Profile(
        solved=len(rows),
        tried=user.progress.filter(tries__gt=0, solved_at=None).count(),
        rank=rank if rows else None,
        by_tag=sorted(tags, key=lambda each: -each[1]),
        by_rating=sorted(ratings.items(), key=lambda each: (each[0] is None, each[0] or 0)),
        days=calendar_of(user, zone),
        median_time=timedelta(seconds=median(times)) if times else None,
    )


def calendar_of(user: User, zone: tzinfo) -> list[Day]:
    today = timezone.localdate(timezone=zone)
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    sent = user.submissions.filter(created_at__gte=datetime.combine(first, time(), zone))
    counts = Counter(
        each.astimezone(zone).date() for each in sent.values_list("created_at", flat=True)
    )
    dates = (first + timedelta(days=number) for number in range((today - first).days + 1))
    return [Day(each, counts[each]) for each in dates]


def solves_of(user: User) -> QuerySet[Progress]:
    """The user's progress on the public problems that they have solved, the latest first."""
    solved = problem_lists.solved_by(user).filter(
        problem__is_hidden=False, problem__is_archived=False
    )
    fields = (
        "user",
        "opened_at",
        "solved_at",
        "tries",
        *(f"problem__{each}" for each in problem_lists.LISTED),
    )
    return solved.select_related("problem__current").only(*fields).order_by("-solved_at")


def leaders(viewer: User | None) -> QuerySet[Total]:
    """The leaderboard of those whom the viewer may see.

    Ranks are among them, so none is skipped.
    """
    seen = Total.objects.filter(seen_by(viewer, "user__"), solved__gt=0, user__is_active=True)
    totals = seen.select_related("user")
    return totals.only("solved", "last_solved_at", "user__username").order_by(
        "-solved", "last_solved_at", "pk"
    )


def rank_of(solved: int, viewer: User | None) -> int:
    return leaders(viewer).filter(solved__gt=solved).count() + 1


def ranks(viewer: User | None) -> dict[int, int]:
    """The rank for each number of problems solved. Those who have solved as many share a rank."""
    found, ahead = {}, 0
    for solved, people in (
        leaders(viewer).values_list("solved").annotate(people=Count("*")).order_by("-solved")
    ):
        found[solved], ahead = ahead + 1, ahead + people
    return found
