"""Hashes of what someone looked at, by which it can later be told whether that has changed."""

import hashlib
import json

from problems.definition import ACCEPTED, STORED_FIELDS, Role
from problems.fields import ANSWERS, PAGES, VERDICTS
from problems.models import Revision, TestCase

PROGRAM = ("language", "source", "files")


def stamp(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()


def values_affecting(what: str, revision: Revision) -> list[object]:
    return [getattr(revision, name) for name, each in STORED_FIELDS.items() if each.affects == what]


def stamp_of_test(test: TestCase) -> str:
    """A stamp of a test's content, leaving out a computed answer, which follows from the rest."""
    typed = test.answer_digest if test.is_answer_typed else None
    return stamp(test.input_digest, typed, test.checker_flags, test.validator_flags, test.files)


def setup_stamp(revision: Revision) -> str:
    """A stamp of all that decides whether an input is valid and what its answer is."""
    solvers = revision.solvers.filter(label=ACCEPTED)
    tools = revision.tools.exclude(role=Role.GENERATOR)
    return stamp(
        values_affecting(ANSWERS, revision),
        list(solvers.values_list("is_reference", *PROGRAM)),
        list(tools.values_list("role", "protocol", *PROGRAM)),
        list(revision.data_files.values_list("name", "digest")),
    )


def grading_stamp(revision: Revision) -> str:
    """A stamp of all that verifying looks at."""
    return stamp(
        setup_stamp(revision),
        values_affecting(VERDICTS, revision),
        list(revision.solvers.values_list("name", "label", *PROGRAM)),
        [
            (each.key, stamp_of_test(each), each.is_sample, each.group, each.points)
            for each in revision.tests.all()
        ],
    )


def whole_stamp(revision: Revision) -> str:
    return stamp(
        grading_stamp(revision),
        values_affecting(PAGES, revision),
        list(revision.tags.values_list("name")),
        list(revision.tools.values_list("role", *PROGRAM)),
        list(revision.tests.values_list("name")),
        sorted(revision.assets.values_list("name", "digest")),
    )
