"""Hashes of what someone looked at, by which it can later be told whether that has changed."""

import hashlib
import json

from problems.definition import ACCEPTED, Role
from problems.models import Revision, TestCase

LIMITS = ("time_limit_ms", "memory_limit_mib", "output_limit_mib", "checker_limits")
CREDITS = ("author", "source", "source_url", "licence", "rights_owner")
TEXTS = (
    "title",
    "statement",
    "translations",
    "editorial",
    "hints",
    "rating",
    "hides_tests",
    "hides_explanations",
    "solution_languages",
    *CREDITS,
)
PROGRAM = ("language", "source", "files")


def stamp(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()


def stamp_of_test(test: TestCase) -> str:
    """A computed answer is no part of it: that follows from the rest."""
    typed = test.answer_digest if test.is_answer_typed else None
    return stamp(test.input_digest, typed, test.checker_flags, test.validator_flags)


def setup_stamp(revision: Revision) -> str:
    """Of all that decides whether an input is valid and what its answer is."""
    solvers = revision.solvers.filter(label=ACCEPTED)
    tools = revision.tools.exclude(role=Role.GENERATOR)
    return stamp(
        [getattr(revision, name) for name in (*LIMITS, "checker_kind", "is_unbuffered")],
        list(solvers.values_list("is_reference", *PROGRAM)),
        list(tools.values_list("role", "protocol", *PROGRAM)),
    )


def grading_stamp(revision: Revision) -> str:
    """Of all that verifying looks at."""
    return stamp(
        setup_stamp(revision),
        revision.groups,
        revision.total_flags,
        revision.source_limit_kib,
        revision.doubts,
        list(revision.solvers.values_list("name", "label", *PROGRAM)),
        [
            (each.key, stamp_of_test(each), each.is_sample, each.group, each.points)
            for each in revision.tests.all()
        ],
    )


def whole_stamp(revision: Revision) -> str:
    return stamp(
        grading_stamp(revision),
        [getattr(revision, name) for name in TEXTS],
        list(revision.tags.values_list("name")),
        list(revision.tools.values_list("role", *PROGRAM)),
        list(revision.tests.values_list("name")),
        sorted(revision.assets.values_list("name", "digest")),
    )
