"""The checker and the interactor of a Polygon package, and what their sources ask for."""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from grader.checking.protocols import Protocol
from grader.kinds import INTERACTIVE, PROGRAM
from grader.languages.catalog import LANGUAGES
from grader.tasks import Program
from problems.definition import CheckerKind, ProblemError, Role, Tool
from problems.packages.polygon.descriptor import NAME, Descriptor, name_of

# Strings are matched so that a // or a # inside one starts no comment.
STRING = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
C_COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
PYTHON_COMMENT = re.compile(rf"({STRING})|#[^\n]*")
TESTLIB_GUARD = "_TESTLIB_H_"
# Each pattern matches testlib's call, or what a checker without testlib has to spell out.
GIVES_POINTS = re.compile(
    r"""\bquitpi?\s*\(|\bquit\w{0,3}\s*\(\s*_points\b"""
    r"""|(?:\(|<<|stderr,)\s*f?["']points(?: ?["']| [0-9{%])"""
)
GIVES_PERCENT = re.compile(r"""\b_pc\s*\(|\b_partially\b|["']partially correct \(""")
ASKS_FOR_GROUP = re.compile(
    r"""\b(?:checker\s*\.\s*(?:group|testset)|getGroup|getTestset)\s*\(\s*\)"""
    r"""|["']--(?:group|testset)\b"""
)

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


@dataclass(frozen=True)
class Checking:
    kind: CheckerKind
    flags: tuple[str, ...] = ()
    # With both an interactor and a checker, the checker is last.
    tools: tuple[Tool, ...] = ()
    kind_key: str = PROGRAM.key

    @functools.cached_property
    def may_award(self) -> bool:
        return bool(says(self.tools, GIVES_POINTS) or says(self.tools, GIVES_PERCENT))

    def giver_of_points(self) -> Tool | None:
        """The tool, if any, that gives absolute points, which mean nothing if tests have none."""
        return says(
            (tool for tool in self.tools if tool.protocol is Protocol.TESTLIB), GIVES_POINTS
        )

    @functools.cached_property
    def asks_for_group(self) -> bool:
        """Whether the checker asks for a test's group or testset, and so needs flags that say it.

        Others get none: an old testlib.h fails on those flags, and so does any in an interactor.
        """
        role = Role.RESULT_CHECKER if self.kind_key == INTERACTIVE.key else Role.CHECKER
        return bool(says((tool for tool in self.tools if tool.role is role), ASKS_FOR_GROUP))


def says(tools: Iterable[Tool], pattern: re.Pattern[str]) -> Tool | None:
    return next((tool for tool in tools if pattern.search(own_code(tool.program))), None)


def own_code(program: Program) -> str:
    """A program's source without its comments, and without testlib itself."""
    comment = PYTHON_COMMENT if LANGUAGES[program.language].is_python else C_COMMENT
    texts = (program.source, *(text for _, text in program.files if TESTLIB_GUARD not in text))
    return "\n".join(comment.sub(r"\1", text) for text in texts)


def read_checking(descriptor: Descriptor) -> Checking:
    is_percent = descriptor.judging.get("treat-points-from-checker-as-percent") == "true"
    protocol = Protocol.TESTLIB_PERCENT if is_percent else Protocol.TESTLIB

    def tool(role: Role, holder: Element) -> Tool:
        return Tool(role, name_of(holder), descriptor.essential(holder, holder.tag), protocol)

    checker = descriptor.xml.find("assets/checker")
    interactor = descriptor.xml.find("assets/interactor")
    if interactor is not None:
        second = [] if checker is None else [tool(Role.RESULT_CHECKER, checker)]
        both = (tool(Role.CHECKER, interactor), *second)
        return Checking(CheckerKind.CUSTOM, tools=both, kind_key=INTERACTIVE.key)
    if checker is None:
        raise ProblemError(f"{NAME} names no checker")
    name = checker.get("name", "")
    stock = name.removeprefix("std::").removesuffix(".cpp") if name.startswith("std::") else ""
    if stock in SAME_AS_BUILT_IN:
        descriptor.tree.change(f"a built-in comparison stands for the stock checker {stock}")
        return Checking(*SAME_AS_BUILT_IN[stock])
    if stock in LIKE_BUILT_IN and not descriptor.source_path(checker):
        descriptor.tree.assume(
            f"the nearest built-in comparison stands for the stock checker {stock}, whose source "
            "is not in the package"
        )
        return Checking(*LIKE_BUILT_IN[stock])
    return Checking(CheckerKind.CUSTOM, tools=(tool(Role.CHECKER, checker),))
