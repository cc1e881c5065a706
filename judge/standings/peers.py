"""Compares an accepted submission with other people's, and lists those that are shared."""

from dataclasses import dataclass

from django.db.models import QuerySet

from judge.access.contests import is_frozen
from judge.access.people import seen_by
from judge.accounts.models import User
from judge.submissions.models import Submission
from problems.models import Problem

# How many of the latest accepted submissions are compared, so that a popular problem is no slower.
LOOKED_AT = 2000


@dataclass(frozen=True)
class Cost:
    cpu_ms: int
    memory_kib: int


@dataclass(frozen=True)
class Peers:
    own: Cost
    # Each other person's fastest, in the same language.
    others: list[Cost]

    @property
    def faster(self) -> int:
        return sum(each.cpu_ms < self.own.cpu_ms for each in self.others)

    @property
    def leaner(self) -> int:
        return sum(each.memory_kib < self.own.memory_kib for each in self.others)


def solving(problem: Problem) -> QuerySet[Submission]:
    return problem.submissions.filter(~is_frozen(), current__is_solved=True, user__is_active=True)


def peers_of(submission: Submission) -> Peers:
    others = solving(submission.problem).filter(language=submission.language)
    rows = others.exclude(user=submission.user_id).order_by("-pk")
    costs = rows.values_list("current__cpu_ms", "current__memory_kib", "user")[:LOOKED_AT]
    fastest = {
        user: Cost(cpu_ms or 0, kib or 0) for cpu_ms, kib, user in sorted(costs, reverse=True)
    }
    own = Cost(submission.judging.cpu_ms or 0, submission.judging.memory_kib or 0)
    return Peers(own, list(fastest.values()))


def shared_solutions(problem: Problem, viewer: User | None) -> QuerySet[Submission]:
    """A problem's shared solutions, fastest first. Show them only to someone who has solved it."""
    # A private account's is left out rather than unnamed, as people put their names in their code.
    shared = solving(problem).filter(seen_by(viewer, "user__"), is_shared=True)
    return shared.select_related("user", "current").order_by("current__cpu_ms", "pk")
