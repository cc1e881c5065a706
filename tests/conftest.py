import functools
import gc
import os

import hypothesis
import pytest

from grader.sandbox.detect import detect_host
from grader.slot import Slot
from judge.cli.main import COLLECT_AFTER_OBJECTS
from judge.cli.test import PYTHON_VERSIONS
from tests.support import needs, tiers
from tests.support.exercises import Exercise

LONGEST = {"operations", "cli", "browser", "test_containment.py", "test_library.py"}

gc.set_threshold(COLLECT_AFTER_OBJECTS)
hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow ones")
    parser.addoption("--whole-library", action="store_true", help="verify every bundled problem")
    parser.addoption("--python", help="the interpreter on which to compare honest programs")
    parser.addoption("--only-database", action="store_true", help="only those for each database")
    parser.addoption("--fault-submissions", type=int, default=100, help="for the fault run")
    parser.addoption("--fault-seed", type=int, default=1, help="for the fault run")


def pytest_collection_modifyitems(config, items):
    # The longest first, so that no process is left working alone at the end. They also wait most.
    items.sort(key=lambda each: LONGEST.isdisjoint(each.path.parts[-2:]))
    if config.getoption("--quick"):
        items[:] = filter(tiers.is_quick, items)
    if config.getoption("--only-database"):
        items[:] = [
            each
            for each in items
            if {"db", "transactional_db"} & set(each.fixturenames)
            or {"django_db", "each_database"} & {marker.name for marker in each.iter_markers()}
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb():
    """It goes with its folder. Until then the watcher's thread is connected, which bars a DROP."""
    return True


@pytest.fixture(scope="session")
def host():
    return detect_host()


@pytest.fixture(scope="session")
def slot(host, tmp_path_factory):
    with Slot(host, tmp_path_factory.mktemp("programs")) as shared:
        yield shared


@pytest.fixture(scope="module", params=PYTHON_VERSIONS)
def slot_of_each_python(request):
    with Slot(detect_host(needs.python(request.param))) as own:
        yield own


@pytest.fixture
def exercise(slot, tmp_path):
    return functools.partial(Exercise, slot, tmp_path)


@pytest.fixture
def program(exercise):
    return functools.partial(exercise, kind="program")
