"""Runs a test file with unittest, pytest or doctest, against a stand-in for the solution."""

from __future__ import annotations

import ast
import importlib
import io
import json
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any, NoReturn

from . import protocol
from .codec import TYPES
from .outcomes import Outcomes
from .stand_in import Client, Finder

MAX_ARGUMENT_CHARACTERS = 1000
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PYTEST_OPTIONS = """-q -s --no-header --tb=no -p no:cacheprovider -p no:faulthandler -p no:logging
    -p no:warnings -p no:terminalprogress --rootdir=. --confcutdir=. -c /dev/null"""


def main() -> NoReturn:
    with open(protocol.PLAN_PATH, encoding="utf-8") as file:
        plan = json.load(file)
    client = Client(plan["own_modules"], plan["offered"])
    Finder(plan["module"], client).install()
    outcomes = Outcomes(client, plan["file"], plan["ids"], plan["goes_on"])
    # Some files end by calling it, with no guard.
    unittest.main = lambda *arguments, **named: None  # type: ignore[assignment]
    try:
        with open(outcomes.file, encoding="utf-8") as file:
            text = file.read()
        if not outcomes.file.endswith(".py"):
            run_doctests({"examples": text}, plan["module"], outcomes)
        elif plan["uses_pytest"]:
            run_pytest(outcomes)
        elif "unittest" in text or "TestCase" in text:
            run_unittest(outcomes)
        if outcomes.file.endswith(".py") and ">>>" in text:
            run_doctests(dict(docstrings_in(ast.parse(text), "")), plan["module"], outcomes)
    except BaseException as error:
        outcomes.fail_generally(error)
    outcomes.finish()
    os._exit(0)


def chosen(tests: dict[str, Any], outcomes: Outcomes) -> dict[str, Any]:
    ids = tests if outcomes.wanted is None else outcomes.wanted
    return {each: tests[each] for each in ids if each in tests}


def run_unittest(outcomes: Outcomes) -> None:
    module = importlib.import_module(outcomes.file.removesuffix(".py"))
    classes = [
        each
        for each in vars(module).values()
        if issubclass(type(each), type) and issubclass(each, unittest.TestCase)
    ]
    tests = {}
    for kind in classes:
        # As they are written, which is usually from easy to hard.
        written = [name for base in reversed(kind.__mro__) for name in vars(base)]
        for name in sorted(unittest.TestLoader().getTestCaseNames(kind), key=written.index):
            tests[f"{outcomes.file}::{kind.__name__}::{name}"] = kind(name)
    tests = chosen(tests, outcomes)
    unittest.TestSuite(tests.values()).run(Result(tests, outcomes))


class Result(unittest.TestResult):
    def __init__(self, tests: dict[str, Any], outcomes: Outcomes) -> None:
        super().__init__()
        self.ids = {id(test): test_id for test_id, test in tests.items()}
        self.outcomes = outcomes
        self.last_passed: object = None

    def addSuccess(self, test: object) -> None:
        self.last_passed = test

    def stopTest(self, test: unittest.TestCase) -> None:
        # unittest reports nothing of a test that a KeyboardInterrupt ends.
        if test is not self.last_passed and self.outcomes.outcome["status"] == protocol.PASSED:
            self.outcomes.fail("The test was interrupted.")
        test_id = self.ids[id(test)]
        self.outcomes.end(test_id, getattr(test, test_id.rpartition("::")[2]))

    def addError(self, test: object, err: Any) -> None:
        # A class's or a module's set-up is reported as a test that never started.
        report = self.outcomes.fail if id(test) in self.ids else self.outcomes.fail_generally
        report(err[1])

    addFailure = addError

    def addSubTest(self, test: object, subtest: object, details: Any) -> None:
        if details:
            self.outcomes.fail(details[1])

    def addSkip(self, test: object, reason: object) -> None:
        if isinstance(test, unittest.TestCase):
            self.outcomes.skip()

    def addExpectedFailure(self, test: object, err: object) -> None:
        self.outcomes.skip()

    def addUnexpectedSuccess(self, test: object) -> None:
        self.outcomes.skip()


def run_pytest(outcomes: Outcomes) -> None:
    pytest = importlib.import_module("pytest")

    class Plugin:
        def pytest_sessionstart(self) -> None:
            sys.stdout = outcomes.printed

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            items[:] = chosen({each.nodeid: each for each in items}, outcomes).values()

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            if not isinstance(node, pytest.Item):
                error = call.excinfo.value
                is_wrapped = isinstance(error, pytest.Collector.CollectError)
                outcomes.fail_generally((is_wrapped and error.__cause__) or error)

        @pytest.hookimpl(wrapper=True, tryfirst=True)  # type: ignore[untyped-decorator]
        def pytest_runtest_makereport(self, call: Any) -> Any:
            report = yield
            if report.skipped or hasattr(report, "wasxfail"):
                outcomes.skip()
            elif report.failed:
                outcomes.fail(call.excinfo.value if call.excinfo else str(report.longrepr))
            return report

        @pytest.hookimpl(wrapper=True)  # type: ignore[untyped-decorator]
        def pytest_runtest_protocol(self, item: Any) -> Any:
            outcomes.begin()
            try:
                return (yield)
            except BaseException as error:
                outcomes.fail(error)
                raise
            finally:
                outcomes.end(item.nodeid, getattr(item, "function", None), arguments_of(item))

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    sys.stdout = io.StringIO()  # pytest keeps this one for its own report, which nobody needs.
    status = pytest.main([*PYTEST_OPTIONS.split(), outcomes.file], plugins=[Plugin()])
    if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
        outcomes.fail_generally(f"pytest stopped: {outcomes.printed.getvalue()[-1000:]}")


def arguments_of(item: Any) -> str:
    """A parametrised test's own plain arguments, as assignments."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    plain = (each for each in parameters.items() if type(each[1]).__name__ in TYPES)
    return "".join(f"{name} = {value!r:.{MAX_ARGUMENT_CHARACTERS}}\n" for name, value in plain)


def docstrings_in(node: Any, path: str) -> Iterator[tuple[str, str]]:
    """The file is not run: its own functions must not answer for any that the solution lacks."""
    if ">>>" in (text := ast.get_docstring(node, clean=False) or ""):
        yield path or "examples", text
    for each in node.body:
        if isinstance(each, (*FUNCTIONS, ast.ClassDef)):
            yield from docstrings_in(each, f"{path}.{each.name}".lstrip("."))


def run_doctests(texts: dict[str, str], module_name: str, outcomes: Outcomes) -> None:
    doctest = importlib.import_module("doctest")

    class Runner(doctest.DocTestRunner):  # type: ignore[name-defined, misc]
        def report_failure(self, out: object, test: object, example: Any, got: str) -> None:
            wanted, given = (each or "nothing\n" for each in (example.want, got))
            outcomes.fail(f">>> {example.source}Expected:\n{wanted}Got:\n{given}".rstrip())

        def report_unexpected_exception(self, *details: Any) -> None:
            outcomes.fail(details[-1][1])

    tests = {f"{outcomes.file}::doctest::{name}": text for name, text in texts.items()}
    for test_id, text in chosen(tests, outcomes).items():
        test = doctest.DocTestParser().get_doctest(text, {}, test_id, outcomes.file, 0)
        if not test.examples:
            continue
        module = importlib.import_module(module_name)
        names = (each for each in dir(module) if not each.startswith("__"))
        test.globs = {"__name__": module_name} | {each: getattr(module, each) for each in names}
        Runner(verbose=False).run(test, out=lambda text: None)
        shown = (
            ">>> " + x.source.replace("\n", "\n... ").removesuffix("... ") + x.want
            for x in test.examples
        )
        outcomes.end(test_id, source="".join(shown))
