"""Which helps a person gets on a problem. What an author takes away goes for old results too."""

from django.db.models import Q

from grader.languages import LANGUAGES
from judge.submissions.models import Judging
from problems.models import Problem, Revision


def shows_tests(judging: Judging) -> bool:
    return not is_withdrawn(judging.revision, "hides_tests")


def allows_explanations(user_id: int, revision: Revision) -> bool:
    return not is_withdrawn(revision, "hides_explanations")


def can_be_traced(language: str, revision: Revision) -> bool:
    return LANGUAGES[language].is_python and not revision.is_interactive


def is_withdrawn(revision: Revision, flag: str) -> bool:
    now = Problem.objects.filter(Q(**{f"current__{flag}": True}) | Q(is_unpublished=True))
    return bool(getattr(revision, flag) or now.filter(pk=revision.problem_id).exists())
