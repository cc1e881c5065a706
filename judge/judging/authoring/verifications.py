"""What verifying a draft found, as it is stored."""

import dataclasses
from typing import Any

from judge.judging.models import Kind
from problems.build.verify import Verification
from problems.models import Revision
from problems.storage.stamps import grading_stamp


def result_of(found: Verification, answers: dict[str, str]) -> dict[str, Any]:
    return {
        "is_sound": found.is_sound,
        "findings": [dataclasses.asdict(finding) for finding in found.findings],
        "rows": [dataclasses.asdict(row) for row in found.rows],
        "numbers": list(found.tests),
        "proposed_time_limit_ms": found.proposed_time_limit_ms,
        "answers": answers,
    }


def verified_answers(draft: Revision) -> dict[str, str] | None:
    """None unless the draft, as it is now, is known to be sound."""
    stamp, current = grading_stamp(draft), draft.problem.current
    latest = draft.problem.analyses.filter(kind=Kind.VERIFY, stamp=stamp, is_done=True).first()
    if latest:
        return latest.result["answers"] if latest.result.get("is_sound") else None
    if current and grading_stamp(current) == stamp:
        # Only its words have changed.
        return dict(current.tests.values_list("key", "answer_digest"))
    return None
