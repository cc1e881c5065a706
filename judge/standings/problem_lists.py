"""Lists problems as one person sees them."""

import re
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Lower

from judge.access.aids import untagged_for
from judge.accounts.models import User
from judge.standings.models import Progress
from problems.models import Problem, Tag, Track, TrackItem

SOLVED, TRIED, NEW = "solved", "tried", "new"
BOOKMARKED = "bookmarked"
RATING = F("current__rating")
ORDERS = {
    "rating": (RATING.asc(nulls_last=True), "pk"),
    "-rating": (RATING.desc(nulls_last=True), "pk"),
    "title": (Lower("current__title"), "slug"),
    "-title": (Lower("current__title").desc(), "slug"),
    "newest": ("-pk",),
}
MAX_WORDS = 8
# What a list needs of a revision. Its texts are large.
LISTED = ("slug", "current__title", "current__rating")


@dataclass(frozen=True)
class Query:
    words: str = ""
    tag: str = ""
    lowest: int | None = None
    highest: int | None = None
    state: str = ""
    order: str = "rating"


@dataclass(frozen=True)
class Step:
    problem: Problem
    state: str


@dataclass(frozen=True)
class TrackProgress:
    track: Track
    steps: list[Step]

    @property
    def solved(self) -> int:
        return sum(step.state == SOLVED for step in self.steps)

    @property
    def next_problem(self) -> Problem | None:
        return next((step.problem for step in self.steps if step.state != SOLVED), None)


def listed() -> QuerySet[Problem]:
    return Problem.objects.published().only(*LISTED)


def progress_of(user: User | None) -> QuerySet[Progress]:
    return user.progress.all() if user else Progress.objects.none()


def solved_by(user: User | None) -> QuerySet[Progress]:
    return progress_of(user).filter(solved_at__isnull=False)


def states_of(user: User | None, among: Q) -> dict[int, str]:
    """SOLVED or TRIED, by the problem's id. A problem that is missing is new to the user."""
    rows = progress_of(user).filter(among, tries__gt=0).values_list("problem_id", "solved_at")
    return {problem_id: SOLVED if solved_at else TRIED for problem_id, solved_at in rows}


def search(user: User | None, query: Query) -> QuerySet[Problem]:
    problems = listed()
    may_use_tags = ~Q(pk__in=untagged_for(user) if query.words or query.tag else ())
    for word in query.words.split()[:MAX_WORDS]:
        # SQLite, and PostgreSQL with no locale, know the case of ASCII letters only.
        lookup, wanted = ("icontains", word) if word.isascii() else ("regex", in_any_case(word))
        parts = (
            Q(**{f"{field}__{lookup}": wanted})
            for field in ("current__title", "slug", "current__source")
        )
        tagged = Tag.objects.filter(**{f"name__{lookup}": wanted}).values("revision")
        problems = problems.filter(Q(*parts, may_use_tags & Q(current__in=tagged), _connector=Q.OR))
    if query.tag:
        problems = problems.filter(may_use_tags, current__tags__name=query.tag)
    if query.lowest is not None:
        problems = problems.filter(current__rating__gte=query.lowest)
    if query.highest is not None:
        problems = problems.filter(current__rating__lte=query.highest)
    tried = progress_of(user).filter(tries__gt=0)
    if query.state == NEW:
        problems = problems.exclude(pk__in=tried.values("problem"))
    elif query.state == BOOKMARKED:
        problems = problems.filter(
            pk__in=progress_of(user).filter(is_bookmarked=True).values("problem")
        )
    elif query.state:
        own = tried.filter(solved_at__isnull=query.state == TRIED)
        problems = problems.filter(pk__in=own.values("problem"))
    return problems.order_by(*ORDERS[query.order])


def in_any_case(word: str) -> str:
    forms = ({each, each.lower(), each.upper()} for each in word)
    return "".join(f"(?:{'|'.join(map(re.escape, sorted(each)))})" for each in forms)


def tag_counts(problems: QuerySet[Problem]) -> list[tuple[str, int]]:
    tags = Tag.objects.filter(revision__in=problems.values("current"))
    return list(tags.values_list("name").annotate(count=Count("*")).order_by("name"))


def tracks_of(user: User | None, tracks: QuerySet[Track]) -> list[TrackProgress]:
    items = TrackItem.objects.filter(
        track__in=tracks,
        problem__current__isnull=False,
        problem__is_hidden=False,
        problem__is_archived=False,
    )
    states = states_of(user, Q(problem__in=items.values("problem")))
    found = {track.pk: TrackProgress(track, []) for track in tracks}
    fields = ("track_id", *(f"problem__{field}" for field in LISTED))
    for item in items.select_related("problem__current").only(*fields):
        if item.track_id in found:
            found[item.track_id].steps.append(Step(item.problem, states.get(item.problem.pk, NEW)))
    return list(found.values())
