"""The job of recording a run step by step, for the stepper."""

from grader.results import CompileError
from grader.slot import Slot
from grader.tasks import Program
from grader.tracing.steps import trace
from judge.judging.jobs.run import TRACE, finish, give_up
from judge.judging.models import Job
from judge.judging.queue.kinds import Handler
from judge.submissions.models import Run
from problems.storage import revisions


def perform(job: Job, run: Run, slot: Slot) -> None:
    task = revisions.task_of(run.revision, [])
    program = task.as_run(Program(run.language, run.source))
    files = revisions.files_of(run.revision.tests.filter(is_sample=True).first())
    steps = trace(slot, program, run.input.encode(), task.limits, files)
    if isinstance(steps, CompileError):
        return finish(job, run, compile_message=steps.message, compile_line=steps.line)
    finish(job, run, trace=steps.dump())


HANDLER = Handler(TRACE, perform, give_up)
