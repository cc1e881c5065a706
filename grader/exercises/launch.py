"""The files and the sandbox with which a solution is run as a module."""

import dataclasses
import importlib.util
from pathlib import Path

from grader.exercises import inside
from grader.exercises.inside import protocol
from grader.languages.coding_line import python_file
from grader.languages.runnable import Runnable
from grader.sandbox.inside.protocol import SOURCE_NAME
from grader.sandbox.profile import Profile
from grader.tasks import Setup

HARNESS = (protocol.PACKAGE, str(Path(inside.__file__).parent))
PYTEST_NEEDS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")


def with_harness(profile: Profile, *preload: str) -> Profile:
    own = (f"{protocol.PACKAGE}.{each}" for each in preload)
    harness = tuple(dict.fromkeys((*profile.harness, HARNESS)))
    return dataclasses.replace(profile, harness=harness, preload=(*profile.preload, *own))


def as_module(script: Runnable, setup: Setup) -> Runnable:
    """Turns a Python script into a program that imports it, and runs the call on its input."""
    files = dict(script.files)
    files[protocol.SOURCE_PATH] = files[SOURCE_NAME]
    if setup.given:
        files[protocol.GIVEN_PATH] = python_file(setup.given)
    files[SOURCE_NAME] = launcher("calls", f"main{arguments_for(setup)}")
    profile = with_harness(script.profile, "calls")
    return dataclasses.replace(script, profile=profile, files=tuple(files.items()))


def arguments_for(setup: Setup) -> tuple[str, bool, bool]:
    return setup.module, bool(setup.given), setup.judges_printed


def launcher(module: str, call: str) -> bytes:
    return f"from {protocol.PACKAGE} import {module}\n{module}.{call}\n".encode()


def as_server(solution: Runnable) -> Runnable:
    profile = dataclasses.replace(with_harness(solution.profile, "server"), piped_input=True)
    return dataclasses.replace(solution, profile=profile).with_arguments([protocol.SERVE])


def profile_for_tests(uses_pytest: bool, may_write: bool) -> Profile:
    """No solution ever runs in a sandbox of this profile."""
    profile = Profile(preload=("doctest", "unittest.mock"), piped_input=True, may_write=may_write)
    if uses_pytest:
        harness = tuple((path.name, str(path)) for path in map(place_of, PYTEST_NEEDS))
        profile = dataclasses.replace(
            profile, harness=harness, preload=(*profile.preload, "pytest")
        )
    return with_harness(profile, "runners")


def place_of(module: str) -> Path:
    spec = importlib.util.find_spec(module)
    assert spec and spec.origin
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
