"""Puts an ICPC package's parts together."""

import dataclasses
import math
from pathlib import Path

from grader.kinds import INTERACTIVE, PROGRAM
from grader.languages.catalog import PYPY, PYTHON
from grader.tasks import Rule
from problems.definition import CheckerKind, Definition, ProblemError
from problems.exercises import file_tests
from problems.packages.icpc import (
    exercise,
    extras,
    groups,
    known,
    legacy_groups,
    plan,
    solutions,
    texts,
)
from problems.packages.icpc.data import Data
from problems.packages.icpc.manifest import Manifest
from problems.packages.icpc.planned import PlannedTests
from problems.packages.icpc.tools import Tools
from problems.packages.leftovers import account_for_files
from problems.packages.limits import (
    MAX_MEMORY_MIB,
    MAX_OUTPUT_MIB,
    MAX_TIME_LIMIT_S,
    USUAL_MEMORY_MIB,
    milliseconds,
    stated_or_usual,
)
from problems.packages.programs import language_named, looks_like_program
from problems.packages.tree import Tree


def is_package(folder: Path) -> bool:
    is_exercise = (folder / extras.NAME).is_file() and (folder / "submissions").is_dir()
    return is_exercise or any(
        (folder / x).is_file() for x in ("problem.yaml", "domjudge-problem.ini")
    )


def has_data(folder: Path) -> bool:
    """Whether it has data/sample or data/secret, which is all that DOMjudge asks of a package."""
    return any((folder / "data" / name).is_dir() for name in ("sample", "secret"))


def read(tree: Tree, slug: str) -> Definition:
    manifest = Manifest(tree)
    limits, tools = manifest.limits, Tools(manifest)
    checkers = tools.checkers()
    planned = PlannedTests(manifest, tuple(solutions.solvers(manifest)))
    solvers = tuple(planned.solvers.values())
    data = Data(manifest, planned, has_checker=bool(checkers))
    test_files = exercise.test_files(tree)
    of_files = tuple(file_tests.whole_files(test_files, tree.workspace))
    scheme = read_scheme(data, may_be_empty=bool(of_files))
    has_grader = scheme.total_flags or any(group.rule is Rule.GRADER for group in scheme.groups)
    has_grader = has_grader or extras.extras_of(tree).flag("has_grader")
    checker_kind = CheckerKind.CUSTOM if checkers else CheckerKind.TOKENS
    time_limit_ms = manifest.time_limit_ms()
    # With no manifest and no solution, it is a plain folder of tests in all but its layout.
    if not (time_limit_ms or is_package(tree.root) or (tree.root / "submissions").exists()):
        time_limit_ms = stated_or_usual(None, USUAL_MEMORY_MIB, tree.assume)[0]
    definition = Definition(
        slug=slug,
        cases=(*scheme.cases, *of_files),
        groups=scheme.groups,
        total_flags=scheme.total_flags,
        memory_limit_mib=math.ceil(limits.number("memory", MAX_MEMORY_MIB) or 2048),
        output_limit_mib=math.ceil(limits.number("output", MAX_OUTPUT_MIB) or 8),
        time_limit_ms=time_limit_ms,
        time_multiplier=manifest.time_multiplier(),
        time_step_ms=milliseconds(limits.number("time_resolution", MAX_TIME_LIMIT_S) or 1),
        tools=(
            *checkers,
            *([tools.grader()] if has_grader else []),
            *tools.included(),
            *tools.input_tools(),
            *test_files,
        ),
        kind_key=(INTERACTIVE if "interactive" in manifest.kinds else PROGRAM).key,
        checker_kind=CheckerKind.CUSTOM if "interactive" in manifest.kinds else checker_kind,
        solvers=solvers,
        timed_solvers=solutions.timed(manifest, solvers),
        checker_limits=manifest.checker_limits(),
        source_limit_kib=manifest.source_limit_kib(),
        may_write=manifest.config.flag("allow_file_writing"),
        hides_tests=data.hides_tests,
        solution_languages=solution_languages(manifest),
        tags=manifest.config.texts("keywords"),
        **texts.read_texts(manifest, data.interactions(), slug),
        **manifest.credits(),
    )
    if exercise.is_function(tree) and definition.kind is INTERACTIVE:
        raise ProblemError("a problem cannot both be interactive and ask for a function")
    definition = extras.apply(tree, dataclasses.replace(definition, **exercise.fields_of(tree)))
    lacks_tests = all(x.is_sample for x in definition.cases) and not extras.is_only_samples(tree)
    if lacks_tests:
        note_only_samples(tree)
    harmless = f"{known.HARMLESS_FILES} {' '.join(extras.stand_ins(tree))}"
    account_for_files(tree, harmless, "*" if lacks_tests else "data/*", has_checker=bool(checkers))
    return definition


def note_only_samples(tree: Tree) -> None:
    """Notes that there are no hidden tests, as a doubt if a script seems meant to make them."""
    folders = ("data", "data/secret", "generators", "input_generators")
    paths = (path for folder in folders for path in tree.entries(tree.root / folder))
    scripts = [path for path in paths if path.is_file() and looks_like_script(path)]
    if scripts and not tree.find(plan.NAME):
        tree.doubt(
            f"data/secret has no tests, and {tree.name_of(scripts[0])} may be what makes them; "
            f"run that first, or say only_samples: true in {extras.NAME}"
        )
    else:
        tree.assume("the samples are the only tests, so printing their answers is enough to pass")


def looks_like_script(path: Path) -> bool:
    return looks_like_program(path) or path.suffix in ("", ".sh")


def read_scheme(data: Data, may_be_empty: bool) -> groups.Scheme:
    cases = data.cases(may_be_empty)
    if "scoring" not in data.manifest.kinds:
        legacy_groups.doubt_unscored(data, cases)
        return groups.Scheme(cases)
    if all(case.is_sample for case in cases):
        raise ProblemError("the problem is scored, but data/secret has no tests")
    if legacy_groups.is_used(data, cases):
        return legacy_groups.LegacyScoring(data, cases).scheme()
    return groups.read_scheme(data, cases)


def solution_languages(manifest: Manifest) -> tuple[str, ...]:
    codes = manifest.config.texts("languages")
    if not codes or "all" in codes:
        return ()
    keys = {language.key for language in map(language_named, codes) if language}
    if not keys:
        raise ProblemError(f"it may be solved only in {', '.join(codes)}, which Cairn does not run")
    return tuple(sorted(keys | {PYPY.key} if PYTHON.key in keys else keys))
