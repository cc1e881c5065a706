import dataclasses
import io
import tempfile
import zipfile
from pathlib import Path

from asgiref.sync import async_to_sync
from django.db.models.functions import Now

from grader.grade import grade
from grader.tasks import Limits, Program, Task, Test
from judge.accounts.models import User
from judge.judging.models import Job
from judge.judging.worker.runner import Runner
from problems.definition import Asset, Case, Definition
from problems.storage import revisions

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
PASSWORD = "pebbles-in-a-row"
DOUBLER = "print(int(input()) * 2)\n"
HIDDEN_INPUT, HIDDEN_ANSWER = "31337001", "62674002"
MINIMAL = {
    "problem.yaml": "name: Double\n",
    "data/secret/1.in": "21\n",
    "data/secret/1.ans": "42\n",
}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grade_source(slot, source, language="python", tests=(("21\n", "42\n"),), **limits):
    limits = Limits(**{"time_ms": 2000, "memory_mib": 64} | limits)
    with tempfile.TemporaryDirectory() as name:
        folder, made = Path(name), []
        for number, (given, answer) in enumerate(tests, start=1):
            write_files(folder, {f"{number}.in": given, f"{number}.ans": answer})
            made.append(Test(str(number), folder / f"{number}.in", folder / f"{number}.ans"))
        return grade(slot, Task(tuple(made), limits), Program(language, source))


class OnlyPython:
    """A worker's languages, without their self-tests."""

    def __init__(self, slot):
        self.offered, self.tested = {"python": ""}, ["python"]


def body_of(reply):
    async def read():
        return b"".join([chunk async for chunk in reply.streaming_content])

    return async_to_sync(read)()


def make_user(name="learner", **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_problem(slug="double", pictures=(), sample_files=(), **changes):
    """Asks for twice a number. It has one sample and one hidden test."""
    with tempfile.TemporaryDirectory() as name:
        files = {"1.in": "21\n", "1.ans": "42\n", "2.in": HIDDEN_INPUT, "2.ans": HIDDEN_ANSWER}
        folder = write_files(Path(name), files | dict(pictures))
        definition = Definition(
            slug=slug,
            title="Double",
            statement="Print $2n$.",
            cases=(
                Case(
                    "sample/1",
                    True,
                    folder / "1.in",
                    folder / "1.ans",
                    files=tuple((Path(x).name, folder / x) for x in sample_files),
                ),
                Case("secret/telling-name", False, folder / "2.in", folder / "2.ans"),
            ),
            assets=tuple(Asset(name, folder / name) for name in dict(pictures)),
            time_limit_ms=2000,
            memory_limit_mib=64,
            output_limit_mib=1,
        )
        stored = revisions.store_files(dataclasses.replace(definition, **changes))
        return revisions.publish(stored).problem


def work_off(slot):
    """Does what a worker does when it is woken."""
    runner = Runner(slot, ["python"])
    while runner.run_next():
        pass


def work_off_early(slot):
    """Also does the jobs that are not due yet, though not those that they leave for later."""
    work_off(slot)
    Job.objects.update(due_at=Now())
    work_off(slot)
