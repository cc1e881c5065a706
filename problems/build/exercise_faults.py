"""Faults of starter code, and of a problem that asks for a function."""

from collections.abc import Iterator

from grader.grade import grade
from grader.languages.catalog import PYTHON
from grader.slot import Slot
from grader.tasks import Program, Task
from grader.verdicts import Verdict
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import Definition

TRIED_CALLS = 20


def faults_in(built: Definition, slot: Slot, task: Task) -> Iterator[str]:
    if built.credits_each_test and built.groups:
        yield "the problem gives credit for each test, and is also scored by groups; choose one"
    untouched = {"the untouched starter code": built.starter} if built.starter.strip() else {}
    if task.setup.module:
        untouched["an empty file"] = "pass"
    for name, source in untouched.items():
        if grade(slot, task, Program(PYTHON.key, source)).verdict is Verdict.AC:
            yield f"{name} passes every test"


def fault_in_spec(inspector: Inspector) -> str:
    """A call of the spec that the reference cannot answer, in words, or "".

    No test shows this, since a spec cannot read calls.
    """
    for drawn in inspector.spec.search(0, TRIED_CALLS) if inspector.spec else ():
        call = builder.in_brief(drawn.file.read_text("utf-8", "replace"))
        try:
            inspector.reference_output(inspector.as_case(call, drawn.file)[0])
        except builder.ReferenceFailed as failure:
            return f"the input spec makes calls that the reference cannot answer: {failure}"
    return ""
