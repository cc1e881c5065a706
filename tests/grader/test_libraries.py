import dataclasses

import pytest

from grader.compiler import prepare
from grader.feedback.imports import imports_in
from grader.sandbox.libraries import Library
from grader.slot import MAX_SANDBOXES, Slot
from grader.tasks import Program
from tests.support import needs
from tests.support.factories import DOUBLER, grade_source, write_files

SORTED = "from sortedcontainers import SortedList\nprint(SortedList([int(input())])[0] * 2)\n"
NUMPY = f"import numpy\n{DOUBLER}"


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import os, numpy as np, a.b", ["numpy", "a.b"]),
        ("from scipy.sparse import (csgraph as g)", ["scipy.sparse", "scipy.sparse.csgraph"]),
        ("if x: import a; from b import *", ["a", "b"]),
        ("# import a\nx = 'import b'\nfrom . import c\nimportant = 1", []),
    ],
)
def test_imports_are_found(source, names):
    assert imports_in(source) == names


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_sortedcontainers_is_there(slot, language):
    assert grade_source(slot, SORTED, needs.language(language), memory_mib=256).verdict == "AC"


@pytest.mark.parametrize(
    ("allowed", "verdicts"),
    [("[numpy]", "AC RTE"), ("SortedContainers", "RTE AC"), ("none", "RTE RTE")],
)
def test_a_problem_narrows_the_list(program, allowed, verdicts):
    problem = program(DOUBLER, ["1"], f"libraries: {allowed}")
    assert " ".join(map(problem.verdicts, (NUMPY, SORTED))) == verdicts


def test_a_library_that_is_not_allowed_cannot_be_reached_by_its_path(program, host):
    source = f"open('{host.interpreter.numpy_folder}/version.py')\n{DOUBLER}"
    assert program(DOUBLER, ["1"]).verdicts(source) == "AC"
    assert program(DOUBLER, ["1"], "libraries: []").verdicts(source) == "RTE"


def test_only_a_librarys_public_packages_are_preloaded(slot):
    source = "import numpy.f2py.__main__, numpy.testing, nothing\nfrom numpy.linalg import solve"
    preloaded = prepare(slot, Program("python", source)).profile.preload_if_possible
    assert preloaded == ("numpy", "numpy.f2py", "numpy.linalg")


def test_a_preloaded_generator_differs_from_run_to_run(slot):
    source = "from numpy import random\nprint(random.rand())"
    assert len({grade_source(slot, source).tests[0].output for _ in range(2)}) == 2


def test_preloading_prints_nothing_into_a_run_and_keeps_few_sandboxes(host, tmp_path):
    names = [f"loud{number}" for number in range(MAX_SANDBOXES + 1)]
    write_files(tmp_path, {f"{name}.py": "print('hello')" for name in names}).chmod(0o755)
    own = tuple(Library(x, "1", (x,), (f"{tmp_path}/{x}.py",), True) for x in names)
    with Slot(dataclasses.replace(host, libraries=own)) as slot:
        assert {grade_source(slot, f"import {x}\n{DOUBLER}").verdict for x in names} == {"AC"}
        assert len(slot.sandboxes) == MAX_SANDBOXES
