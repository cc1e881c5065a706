"""Chooses the problem that someone should try next, by their level and their weak topics."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Abs

from judge.access.aids import untagged_for
from judge.accounts.models import User
from judge.standings.problem_lists import RATING, SOLVED, listed, solved_by, tracks_of
from judge.standings.reviews import MANY_TRIES
from problems.models import Problem, Tag, Track

FIRST_RATING, STEP = 800, 100
# How many of the problems that they tried last tell their level, and their weak topics.
FOR_LEVEL, FOR_TOPICS = 8, 20
# A track is left once this many solved problems show that its next one is this far too easy.
MIN_SOLVES, FAR_BELOW = 5, 300
MIN_STRUGGLES = 2


@dataclass(frozen=True)
class Suggestion:
    problem: Problem
    why: str
    track: Track | None = None


@dataclass(frozen=True)
class Attempt:
    revision_id: int
    rating: int | None
    is_solved: bool
    was_hard: bool


def latest_attempts(user: User, untagged: set[int]) -> list[Attempt]:
    tried = user.progress.filter(tries__gt=0, problem__is_hidden=False)
    tried = tried.exclude(problem__in=untagged).order_by("-touched_at")
    fields = ("problem__current", "problem__current__rating", "solved_at", "took_help", "tries")
    return [
        Attempt(revision, rating, bool(solved_at), took_help or tries >= MANY_TRIES)
        for revision, rating, solved_at, took_help, tries in tried.values_list(*fields)[:FOR_TOPICS]
    ]


def level_of(solves: list[Attempt]) -> int:
    """A step above what they solve with ease, and no higher than what was hard going."""
    ratings = sorted((each.rating or 0) + STEP * (not each.was_hard) for each in solves)
    # The harder half, so that an easy one now and then does not count against them.
    return int(round(fmean(ratings[len(ratings) // 2 :]), -2)) if ratings else FIRST_RATING


def weak_topics(attempts: list[Attempt]) -> list[tuple[str, int]]:
    """Each with how often it was hard going, if that is more often than not. The weakest first."""
    by_revision = {each.revision_id: each for each in attempts}
    hard: Counter[str] = Counter()
    easy: Counter[str] = Counter()
    for revision, name in Tag.objects.filter(revision__in=by_revision).values_list(
        "revision", "name"
    ):
        hard[name] += by_revision[revision].was_hard
        easy[name] += by_revision[revision].is_solved and not by_revision[revision].was_hard
    return [
        (x, count) for x, count in hard.most_common() if count >= max(MIN_STRUGGLES, easy[x] + 1)
    ]


def nearest(problems: QuerySet[Problem], rating: int) -> Problem | None:
    return problems.order_by(Abs(RATING - rating).asc(nulls_last=True), "pk").first()


def next_after(user: User, problem: Problem) -> Suggestion | None:
    # A tag is a hint, so this may not give away one that a contest or an assignment withholds.
    untagged = untagged_for(user)
    attempts = latest_attempts(user, untagged)
    solves = [each for each in attempts if each.is_solved and each.rating][:FOR_LEVEL]
    level = level_of(solves)
    unsolved = listed().filter(~Exists(solved_by(user).filter(problem=OuterRef("pk"))))
    unsolved = unsolved.exclude(pk=problem.pk)
    for topic, count in weak_topics(attempts):
        within = unsolved.filter(current__tags__name=topic, current__rating__lte=level)
        if found := nearest(within.exclude(pk__in=untagged), level - STEP):
            named = "its topic" if user.hides_tags else topic
            why = f"Lately, {count} problems on {named} took you help or many tries."
            return Suggestion(found, f"{why} Here is another, within your level.")
    for each in tracks_of(user, Track.objects.filter(items__problem=problem)):
        place = next((at for at, step in enumerate(each.steps) if step.problem == problem), 0)
        for step in (*each.steps[place + 1 :], *each.steps[:place]):
            rating = step.problem.revision.rating or level
            if step.state != SOLVED and (len(solves) < MIN_SOLVES or rating > level - FAR_BELOW):
                return Suggestion(step.problem, f"It comes next in {each.track}.", each.track)
    if (found := nearest(unsolved, level)) is None:
        return None
    if not (solves and found.revision.rating):
        return Suggestion(found, "You have not solved it yet.")
    why = (
        f"It is rated {found.revision.rating}, and your latest solutions put you at about {level}."
    )
    return Suggestion(found, why)
