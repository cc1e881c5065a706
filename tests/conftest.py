import os

import hypothesis
import pytest

from grader.sandbox.detect import detect_host
from grader.slot import Slot

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_addoption(parser):
    parser.addoption("--python", help="the interpreter on which to compare honest programs")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def host():
    return detect_host()


@pytest.fixture(scope="session")
def slot(host, tmp_path_factory):
    with Slot(host, tmp_path_factory.mktemp("programs")) as shared:
        yield shared
