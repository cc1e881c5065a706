"""Puts a Polygon package's parts together."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from grader.protocols import Protocol
from problems.definition import (
    ACCEPTED,
    UNSURE,
    CheckerKind,
    Definition,
    ProblemError,
    Role,
    Solver,
    Tool,
)
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S
from problems.packages.polygon import texts
from problems.packages.polygon.descriptor import NAME, Descriptor, name_of, source_of
from problems.packages.polygon.testset import Testset
from problems.packages.programs import Unusable
from problems.packages.tree import Tree

# Polygon states none.
OUTPUT_LIMIT_MIB = 64
GIVES_POINTS = re.compile(r"\b(quitp|_points)\b|\bpoints ")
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
Comparison = tuple[CheckerKind, tuple[str, ...]]
EXACT: Comparison = (CheckerKind.TOKENS, ("case_sensitive",))
# Stock checkers that decide just as a built-in one does, which needs no compiler.
SAME_AS_BUILT_IN = dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp"), EXACT) | dict.fromkeys(
    ("yesno", "nyesno"), (CheckerKind.TOKENS, ())
)
# These differ on blank lines or on how a number is spelled, so their own source is preferred.
LIKE_BUILT_IN: dict[str, Comparison] = {
    "lcmp": (CheckerKind.BY_LINE, ("case_sensitive",)),
    "uncmp": (CheckerKind.TOKEN_SET, ()),
    "rcmp4": (CheckerKind.TOKENS, ("float_tolerance", "1e-4")),
    "rcmp6": (CheckerKind.TOKENS, ("float_tolerance", "1e-6")),
    "rcmp9": (CheckerKind.TOKENS, ("float_tolerance", "1e-9")),
    "dcmp": (CheckerKind.TOKENS, ("float_tolerance", "1e-6")),
    "rcmp": (CheckerKind.TOKENS, ("float_absolute_tolerance", "1.5e-6")),
    "acmp": (CheckerKind.TOKENS, ("float_absolute_tolerance", "1.5e-6")),
}


def is_package(folder: Path) -> bool:
    return (folder / NAME).is_file()


def read(tree: Tree, slug: str) -> Definition:
    descriptor = Descriptor(tree)
    refuse_unsupported(descriptor)
    testset = Testset(descriptor)
    (kind, flags), checkers = read_checking(descriptor)
    cases, groups = testset.scheme(
        flags, any(GIVES_POINTS.search(each.program.source) for each in checkers)
    )
    tags = (each.get("value", "") for each in descriptor.xml.findall("tags/tag"))
    return Definition(
        slug=slug,
        time_limit_ms=math.ceil(testset.number("time-limit", MAX_TIME_LIMIT_S * 1000)),
        memory_limit_mib=math.ceil(testset.number("memory-limit", MAX_MEMORY_MIB << 20) / 2**20),
        output_limit_mib=OUTPUT_LIMIT_MIB,
        checker_kind=kind,
        groups=tuple(groups),
        tools=(*checkers, *validators(descriptor)),
        solvers=tuple(solvers(descriptor)),
        tags=tuple(dict.fromkeys(filter(None, tags))),
        **texts.read_texts(descriptor, cases, slug),
    )


def refuse_unsupported(descriptor: Descriptor) -> None:
    xml = descriptor.xml
    judging = xml.findall("judging")[0]
    files = {judging.get("input-file", ""), judging.get("output-file", "")}
    percents = "judging/*[@treat-points-from-checker-as-percent='true']"
    features = {
        "has solutions read or write named files": bool(files - {"", "stdin", "stdout"}),
        "runs each solution more than once": judging.get("run-count", "1") != "1",
        "takes the checker's points as percentages": bool(xml.findall(percents))
        or judging.get("treat-points-from-checker-as-percent") == "true",
        "has a grader that is compiled with each solution": any(
            each.findall("assets/asset[@name='solution']") for each in descriptor.resources
        ),
        "has a scorer": xml.find("assets/scorer") is not None,
    }
    for feature, is_used in features.items():
        if is_used:
            raise ProblemError(f"the problem {feature}, which is not supported")


def read_checking(descriptor: Descriptor) -> tuple[Comparison, list[Tool]]:
    def tool(role: Role, holder: Element) -> Tool:
        program = descriptor.essential(holder, holder.tag)
        return Tool(role, name_of(holder), program, Protocol.TESTLIB)

    checker = descriptor.xml.find("assets/checker")
    interactor = descriptor.xml.find("assets/interactor")
    if interactor is not None:
        second = [] if checker is None else [tool(Role.RESULT_CHECKER, checker)]
        return (CheckerKind.INTERACTIVE, ()), [tool(Role.CHECKER, interactor), *second]
    if checker is None:
        raise ProblemError(f"{NAME} names no checker")
    name = checker.get("name", "")
    stock = name.removeprefix("std::").removesuffix(".cpp") if name.startswith("std::") else ""
    has_source = descriptor.tree.find(source_of(checker).get("path", ""))
    if built_in := SAME_AS_BUILT_IN.get(stock) or (not has_source and LIKE_BUILT_IN.get(stock)):
        descriptor.tree.change(f"a built-in comparison stands for the stock checker {stock}")
        return built_in, []
    return (CheckerKind.CUSTOM, ()), [tool(Role.CHECKER, checker)]


def validators(descriptor: Descriptor) -> Iterator[Tool]:
    # Older packages have the one validator outside a list.
    for each in descriptor.xml.iterfind("assets//validator"):
        try:
            yield Tool(Role.VALIDATOR, name_of(each), descriptor.program(each), Protocol.TESTLIB)
        except Unusable as reason:
            descriptor.tree.omit(f"the validator {name_of(each)} is skipped: {reason}")


def solvers(descriptor: Descriptor) -> Iterator[Solver]:
    for each in descriptor.xml.findall("assets/solutions/solution"):
        tag = each.get("tag", "")
        try:
            if tag in ("do-not-run", "failed"):
                raise Unusable(f"it is tagged {tag}")
            program = descriptor.program(each)
            yield Solver(name_of(each), LABELS.get(tag, UNSURE), program, tag == "main")
        except Unusable as reason:
            descriptor.tree.omit(f"solutions/{name_of(each)} is skipped: {reason}")
