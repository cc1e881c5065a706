"""How a DMOJ problem's output is judged."""

import dataclasses
import shlex
import string
from dataclasses import dataclass

from grader.checking.protocols import FILE_NAME, NO_FILES, Protocol
from grader.kinds import INTERACTIVE, PROGRAM
from grader.tasks import TOOL_LIMITS, Limits
from problems.definition import CheckerKind, ProblemError, Role, Tool
from problems.packages.config import Config, score_in
from problems.packages.dmoj import known, stock
from problems.packages.dmoj.cases import Entry
from problems.packages.dmoj.helpers import helper_in, limits_in, unbuffered, with_flags
from problems.packages.dmoj.scripts import Check, adapted
from problems.packages.limits import MAX_TOOL_TIME_S, milliseconds
from problems.packages.tree import Tree

BRIDGED = "bridged"
INTERACTOR_TYPES = {"default": Protocol.PLAIN, "testlib": Protocol.TESTLIB, "coci": Protocol.COCI}
CHECKER_TYPES = INTERACTOR_TYPES | {"peg": Protocol.PEG, "cms": Protocol.CMS}
TOLERANCES = {
    "default": "float_tolerance",
    "absolute": "float_absolute_tolerance",
    "relative": "float_relative_tolerance",
}
Flags = tuple[str, ...]


@dataclass(frozen=True)
class Checking:
    kind: CheckerKind
    # The checker's flags for each case.
    flags: list[Flags]
    tool: Tool | None = None
    limits: Limits = TOOL_LIMITS
    kind_key: str = PROGRAM.key


def checking_of(tree: Tree, config: Config, entries: list[Entry]) -> Checking:
    if config.values.keys() & {"custom_judge", "interactive"}:
        if any(each.config.values.get("checker", "standard") != "standard" for each in entries):
            tree.omit(f"{config.place}: the checker is not used, as the interactor decides alone")
        if "custom_judge" not in config.values:
            return interactor(tree, config.section("interactive"), len(entries))
        name, flags = config.text("custom_judge"), (e.config.flag("binary_data") for e in entries)
        checks = [Check(name, {}, is_binary, is_interactive=True) for is_binary in flags]
        return through_adapter(tree, INTERACTIVE.key, checks, entries)
    checks = [check_of(tree, each.config) for each in entries]
    if any(each.name == BRIDGED for each in checks):
        return bridged(tree, checks, f"{config.place}: checker: args")
    comparisons = [*filter(None, map(comparison_for, checks))]
    if len(comparisons) == len(checks) and len({kind for kind, _ in comparisons}) == 1:
        return Checking(comparisons[0][0], [flags for _, flags in comparisons])
    return through_adapter(tree, PROGRAM.key, checks, entries)


def check_of(tree: Tree, case: Config) -> Check:
    stated = case.values.get("checker") or "standard"
    checker = Config(stated if isinstance(stated, dict) else {"name": stated}, case.place)
    name, options = checker.text("name"), checker.section("args")
    if name == BRIDGED:
        tree.account_for(options.values, f"the checker {name}", known.BRIDGED)
    elif name in stock.CHECKERS:
        tree.account_for(options.values, f"the checker {name}", known.STOCK)
        options = Config(options.values | stock.CHECKERS[name][1], options.place)
        check_arguments(options)
        if not (case.text("out") or case.values.get("generator")):
            raise ProblemError(f"{case.place}: the case has no out file")
    elif "." not in name:
        raise ProblemError(f"{case.place}: the checker {name} is not supported")
    if name == "linecount":
        tree.assume("a solution that crashes or is stopped earns nothing for the lines it printed")
    return Check(name, options.values, case.flag("binary_data"))


def check_arguments(options: Config) -> None:
    options.choice("error_mode", list(TOLERANCES), "default")
    options.choice("split_on", ("lines", "whitespace"), "lines")
    digits = options.text("precision") or "6"
    if not (digits.isascii() and digits.isdecimal()):
        raise ProblemError(f"{options.place}: precision must be a number of digits")
    weights = options.values.get("point_distribution", [1])
    place = f"{options.place}: point_distribution"
    are_numbers = isinstance(weights, list) and all(isinstance(x, int | float) for x in weights)
    if not (are_numbers and max((score_in(str(x), place) for x in weights), default=0) > 0):
        raise ProblemError(f"{place} must be a list of numbers, not all 0")


def comparison_for(check: Check) -> tuple[CheckerKind, Flags] | None:
    """The built-in comparison that equals a stock checker, if there is one.

    It is quicker than a script, and explains a mismatch better.
    """
    compare = stock.CHECKERS[check.name][0] if check.is_stock else None
    options = Config(check.arguments, check.name)
    if compare is stock.identical:
        return CheckerKind.TOKENS, ("case_sensitive", "space_change_sensitive")
    # A binary answer may have carriage returns for line ends.
    if check.is_binary:
        return None
    if compare is stock.standard:
        return CheckerKind.BY_LINE, ("case_sensitive",)
    if compare is stock.floats:
        mode, digits = options.text("error_mode") or "default", options.text("precision") or "6"
        return CheckerKind.BY_LINE, ("case_sensitive", TOLERANCES[mode], f"1e-{digits}")
    if compare is stock.in_any_order:
        is_by_token = options.text("split_on") == "whitespace"
        return CheckerKind.TOKEN_SET if is_by_token else CheckerKind.LINES, ()
    return None


def through_adapter(
    tree: Tree, kind_key: str, checks: list[Check], entries: list[Entry]
) -> Checking:
    distinct = {repr(check): check for check in checks}
    places = {key: place for place, key in enumerate(distinct)}
    flags: list[Flags] = [
        (f"{entry.points:.15g}", *map(str, (entry.position, entry.batch, places[repr(check)])))
        for entry, check in zip(entries, checks, strict=True)
    ]
    return Checking(
        CheckerKind.CUSTOM, flags, adapted(tree, list(distinct.values())), kind_key=kind_key
    )


def bridged(tree: Tree, checks: list[Check], place: str) -> Checking:
    programs = [(each.name, each.arguments | {"args_format_string": ""}) for each in checks]
    if any(each != programs[0] for each in programs):
        raise ProblemError("different checkers, of which one is bridged, are not supported")
    options = Config(checks[0].arguments, place)
    protocol = protocol_in(options, CHECKER_TYPES)
    if protocol is Protocol.TESTLIB and options.flag("treat_checker_points_as_percentage"):
        protocol = Protocol.TESTLIB_PERCENT
    name, program = helper_in(tree, options, "the checker", "files", "lang")
    if protocol is Protocol.CMS:
        # This macro switches the testlib.h that such checkers use to the CMS protocol.
        program = with_flags(tree, program, ["-DCMS"], options.place)
    tool = Tool(Role.CHECKER, name, program, protocol)
    flags = [arguments_in(Config(each.arguments, place)) for each in checks]
    return Checking(CheckerKind.CUSTOM, flags, tool, limits_in(options, TOOL_LIMITS))


def interactor(tree: Tree, options: Config, count: int) -> Checking:
    protocol = protocol_in(options, INTERACTOR_TYPES)
    name, program = helper_in(tree, options, "the interactor", "files", "lang")
    if "unbuffered" not in options.values or options.flag("unbuffered"):
        program = unbuffered(program)
    limits = limits_in(options, TOOL_LIMITS)
    if options.values.get("preprocessing_time"):
        more_ms = milliseconds(options.number("preprocessing_time", MAX_TOOL_TIME_S / 2) or 0)
        limits = dataclasses.replace(limits, time_ms=limits.time_ms + more_ms)
    tool = Tool(Role.CHECKER, name, program, protocol)
    return Checking(
        CheckerKind.CUSTOM, [arguments_in(options)] * count, tool, limits, INTERACTIVE.key
    )


def protocol_in(options: Config, types: dict[str, Protocol]) -> Protocol:
    if (name := options.text("type") or "default") not in types:
        raise ProblemError(f"{options.place}: the type {name} is not supported")
    return types[name]


def arguments_in(options: Config) -> Flags:
    if not (template := options.text("args_format_string")):
        return ()
    text, place = "", f"{options.place}: args_format_string"
    try:
        for literal, name, _, _ in string.Formatter().parse(template):
            field = "" if name is None else f"{{{name}}}"
            if field and not FILE_NAME.fullmatch(field):
                raise ValueError(f"{field} is none of input_file, output_file and answer_file")
            text += literal + field
        words = shlex.split(text)
    except ValueError as reason:
        raise ProblemError(f"{place} is not valid: {reason}") from None
    return tuple(words) if FILE_NAME.search(text) else (NO_FILES, *words)
