"""The job of generating tests for a draft."""

from typing import Any

from judge.judging.authoring import inspections
from judge.judging.authoring.analyses import Work, handler_for
from judge.judging.models import AnalysisKind
from problems.build.inspector import Inspector
from problems.definition import ProblemError
from problems.models import Problem, TestCase
from problems.storage import drafts, store


def generate(work: Work) -> dict[str, Any]:
    inspector = Inspector(work.definition, work.slot, work.workspace)
    made = {}
    if lines := work.request.get("arguments"):
        for done, line in enumerate(lines):
            work.on_progress("Running the generator", done, len(lines))
            made[f"generator {line}"] = inspector.generate(line.split())
    elif inspector.spec:
        drawn = inspector.spec.generate_tests(work.request["seed"], work.request["count"])
        made = {each.name: each.file for each in drawn}
    else:
        raise ProblemError("the problem has no input spec")
    return {
        "inputs": {name: store.put(file) for name, file in made.items()},
        "group": work.request["group"],
    }


def add_generated(problem: Problem, made: dict[str, Any]) -> dict[str, Any]:
    inputs = made["inputs"]
    with drafts.changing(problem) as draft:
        tests = (
            TestCase(name=name, input_digest=inputs[name], group=made["group"]) for name in inputs
        )
        added = drafts.add_tests(draft, tests)
    inspections.request_inspection(drafts.working_revision(problem))
    return {"added": added.new}


HANDLER = handler_for(AnalysisKind.GENERATE, generate, add_generated)
