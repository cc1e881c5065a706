"""Puts a Polygon package's parts together."""

import math
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from grader.checking.protocols import Protocol
from grader.kinds import INTERACTIVE
from grader.languages.catalog import CPP
from grader.tasks import Program
from problems.definition import ACCEPTED, UNSURE, Definition, ProblemError, Role, Solver, Tool
from problems.exercises import data_files
from problems.packages.leftovers import account_for_files
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S
from problems.packages.polygon import known, texts
from problems.packages.polygon.checkers import read_checking
from problems.packages.polygon.descriptor import NAME, Descriptor, name_of
from problems.packages.polygon.testset import Testset
from problems.packages.programs import Unusable, companions
from problems.packages.tree import Tree

# Polygon states no output limit.
OUTPUT_LIMIT_MIB = 64
LABELS = {
    "main": ACCEPTED,
    "accepted": ACCEPTED,
    "wrong-answer": "wrong_answer",
    "presentation-error": "wrong_answer",
    "time-limit-exceeded": "time_limit_exceeded",
    "time-limit-exceeded-or-memory-limit-exceeded": "brute_force",
    "memory-limit-exceeded": "run_time_error",
    "rejected": "rejected",
}


def is_package(folder: Path) -> bool:
    return (folder / NAME).is_file()


def read(tree: Tree, slug: str) -> Definition:
    descriptor = Descriptor(tree)
    refuse_unsupported(descriptor)
    testset = Testset(descriptor)
    checking, grader = read_checking(descriptor), tuple(grader_files(descriptor))
    languages = (CPP.key,) if grader else ()
    own = tuple(solvers(descriptor, languages, checking.may_award))
    cases, groups = testset.scheme(checking, has_main=any(each.is_reference for each in own))
    if not groups and (giver := checking.giver_of_points()):
        tree.doubt(
            f"{giver.name} gives points, but no test has any, so what passes is not known; give "
            f"the tests their points in {NAME}"
        )
    tags = (each.get("value", "") for each in descriptor.xml.findall("tags/tag"))
    definition = Definition(
        slug=slug,
        time_limit_ms=math.ceil(testset.number("time-limit", MAX_TIME_LIMIT_S * 1000)),
        memory_limit_mib=math.ceil(testset.number("memory-limit", MAX_MEMORY_MIB << 20) / 2**20),
        output_limit_mib=OUTPUT_LIMIT_MIB,
        kind_key=checking.kind_key,
        checker_kind=checking.kind,
        input_file=named_file(descriptor, "input-file", checking.kind_key),
        output_file=named_file(descriptor, "output-file", checking.kind_key),
        groups=tuple(groups),
        tools=(*checking.tools, *grader, *validators(descriptor)),
        solvers=own,
        solution_languages=languages,
        hides_tests=testset.hides_tests(),
        tags=tuple(dict.fromkeys(filter(None, tags))),
        **texts.read_texts(descriptor, cases, slug),
    )
    if fault := next(data_files.faults_in(definition), ""):
        raise ProblemError(f"{NAME}: {fault}")
    # Polygon's own scripts and copies are in every package, and not worth a warning.
    for pattern in known.HARMLESS_FILES.split():
        tree.looked_at.update(tree.root.glob(pattern))
    harmless = " ".join((known.HARMLESS_FILES, *testset.files_of_others()))
    account_for_files(tree, harmless, tests_in=testset.files(), has_checker=True)
    return definition


def refuse_unsupported(descriptor: Descriptor) -> None:
    if descriptor.judging.get("run-count", "1") != "1":
        raise ProblemError("the problem runs each solution more than once, which is not supported")


def named_file(descriptor: Descriptor, key: str, kind_key: str) -> str:
    """An interactor has these files to itself, while the solution uses its standard streams."""
    name = descriptor.judging.get(key, "")
    return "" if name in ("stdin", "stdout") or kind_key == INTERACTIVE.key else name


def grader_files(descriptor: Descriptor) -> Iterator[Tool]:
    """The files that are compiled with each solution. Only those for C++ are kept."""
    tree, resources = descriptor.tree, descriptor.resources_for("solution")
    if not resources:
        return
    try:
        files = {}
        for each in filter(is_for_cpp, resources):
            if not (path := tree.find(name := each.get("path", ""))):
                raise Unusable(f"{name} is not in the package")
            files[path.name] = path
        if not (kept := companions(files, CPP, str)):
            raise Unusable("it is not for C++")
    except Unusable as reason:
        raise ProblemError(
            f"the problem has a grader that is compiled with each solution, but {reason}"
        ) from None
    tree.assume("only C++ may be submitted, as a grader is compiled with each solution")
    yield from (Tool(Role.INCLUDED, name, Program(CPP.key, text)) for name, text in kept)


def is_for_cpp(resource: Element) -> bool:
    kinds = (resource.get("for-types") or "*").split(";")
    return any(kind.startswith(("cpp", "*")) for kind in kinds)


def validators(descriptor: Descriptor) -> Iterator[Tool]:
    # Older packages have the one validator outside a list.
    for each in descriptor.xml.iterfind("assets//validator"):
        try:
            yield Tool(Role.VALIDATOR, name_of(each), descriptor.program(each), Protocol.TESTLIB)
        except Unusable as reason:
            descriptor.tree.omit(f"the validator {name_of(each)} is skipped: {reason}")


def solvers(
    descriptor: Descriptor, languages: tuple[str, ...], may_award: bool
) -> Iterator[Solver]:
    for each in descriptor.xml.findall("assets/solutions/solution"):
        tag = each.get("tag", "")
        try:
            if tag in ("do-not-run", "failed"):
                raise Unusable(f"it is tagged {tag}")
            program = descriptor.program(each)
            if languages and program.language not in languages:
                raise Unusable("the grader is only for C++")
            yield Solver(name_of(each), label_of(each, may_award), program, tag == "main")
        except Unusable as reason:
            descriptor.tree.omit(f"solutions/{name_of(each)} is skipped: {reason}")


def label_of(solution: Element, may_award: bool) -> str:
    tag = solution.get("tag", "")
    of_groups = {each.get("tag") for each in solution.findall("extra-tags/extra-tag")}
    if tag == "accepted" and of_groups - {"accepted"}:
        return UNSURE
    if tag == "rejected" and may_award:
        return "partially_accepted"
    return LABELS.get(tag, UNSURE)
