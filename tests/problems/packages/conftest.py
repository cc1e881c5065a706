import pytest

from grader.grade import grade
from grader.tasks import Program
from problems.build import builder
from problems.packages.finder import open_problem
from tests.support.factories import write_files


@pytest.fixture
def opened(tmp_path):
    return lambda files: open_problem(str(write_files(tmp_path / "p", files)), tmp_path)


@pytest.fixture
def solved(opened, slot, tmp_path):
    def solved(files, source, language="python"):
        built = builder.complete(opened(files), slot, tmp_path)
        return grade(slot, builder.task_of(built), Program(language, source))

    return solved
