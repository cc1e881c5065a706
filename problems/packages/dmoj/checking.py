"""How a DMOJ problem's output is judged."""

import ast
import json
import warnings
from dataclasses import dataclass
from pathlib import Path

from grader.languages import PYTHON
from grader.protocols import Protocol
from grader.tasks import Program
from problems.definition import CheckerKind, ProblemError, Role, Tool
from problems.packages.config import Config
from problems.packages.programs import Unusable, read_program
from problems.packages.tree import Tree

PROTOCOLS = {"default": Protocol.PLAIN, "testlib": Protocol.TESTLIB}
TOLERANCES = {
    "default": "float_tolerance",
    "absolute": "float_absolute_tolerance",
    "relative": "float_relative_tolerance",
}
FLOAT_MODES = {"floats": "default", "floatsabs": "absolute", "floatsrel": "relative"}
ADAPTER = Path(__file__).with_name("adapter.py")
# What the adapter has of DMOJ's own modules, and what it cannot tell a script.
PROVIDED = {
    "dmoj.result": {"CheckerResult"},
    "dmoj.utils.unicode": {"utf8text", "utf8bytes"},
    "dmoj.graders.interactive": {"InteractiveGrader", "WrongAnswer"},
}
WITHHELD = {
    "submission_source",
    "submission_language",
    "execution_time",
    "run_on_error",
    "problem_id",
}


@dataclass(frozen=True)
class Checking:
    kind: CheckerKind
    flags: tuple[str, ...] = ()
    tool: Tool | None = None
    # It is then told each case's points, position and batch.
    is_script: bool = False


def checking_of(tree: Tree, case: Config) -> Checking:
    if "interactive" in case.values:
        if case.text("checker") not in ("", "standard"):
            raise ProblemError(f"{case.place}: a checker after an interactor is not supported")
        return native(tree, case.section("interactive"), CheckerKind.INTERACTIVE)
    if name := case.text("custom_judge"):
        return script(tree, name, {}, CheckerKind.INTERACTIVE)
    stated = case.values.get("checker", "standard")
    checker = Config(stated if isinstance(stated, dict) else {"name": stated}, case.place)
    name, options = checker.text("name"), checker.section("args")
    if name in FLOAT_MODES:
        mode = options.text("error_mode") or FLOAT_MODES[name]
        if mode not in TOLERANCES:
            raise ProblemError(f"{options.place}: the error_mode {mode} is not known")
        digits = options.text("precision") or "6"
        if not (digits.isascii() and digits.isdecimal()):
            raise ProblemError(f"{options.place}: precision must be a number of digits")
        return Checking(CheckerKind.BY_LINE, ("case_sensitive", TOLERANCES[mode], f"1e-{digits}"))
    if name == "standard":
        return Checking(CheckerKind.BY_LINE, ("case_sensitive",))
    if name == "identical":
        return Checking(CheckerKind.TOKENS, ("case_sensitive", "space_change_sensitive"))
    if name in ("sorted", "unordered"):
        is_by_token = name == "unordered" or options.text("split_on") == "whitespace"
        return Checking(CheckerKind.TOKEN_SET if is_by_token else CheckerKind.LINES)
    if name == "bridged":
        return native(tree, options, CheckerKind.CUSTOM)
    if name.endswith(".py"):
        return script(tree, name, options.values, CheckerKind.CUSTOM)
    raise ProblemError(f"{case.place}: the checker {name} is not supported")


def program_of(tree: Tree, names: object, what: str) -> tuple[str, Program]:
    """From a file's name, or a list of names with the main one first."""
    listed = Config({"files": names if isinstance(names, list) else [names or ""]}, what)
    paths = []
    for name in listed.texts("files") or ("",):
        if (path := tree.find(name)) is None:
            raise ProblemError(f"{what} needs the file {name!r}, which is not in the package")
        paths.append(path)
    try:
        return paths[0].name, read_program(tree, paths[0], beside=paths[1:])
    except Unusable as reason:
        raise ProblemError(f"{what} {paths[0].name} cannot be used: {reason}") from None


def native(tree: Tree, options: Config, kind: CheckerKind) -> Checking:
    protocol = options.text("type") or "default"
    if protocol not in PROTOCOLS:
        raise ProblemError(f"{options.place}: the type {protocol} is not supported")
    if "args_format_string" in options.values:
        raise ProblemError(f"{options.place}: args_format_string is not supported")
    omit_compiler_flags(tree, options)
    name, program = program_of(tree, options.values.get("files"), "the checker")
    return Checking(kind, tool=Tool(Role.CHECKER, name, program, PROTOCOLS[protocol]))


def omit_compiler_flags(tree: Tree, options: Config) -> None:
    if flags := options.texts("flags"):
        tree.omit(f"the compiler flags {' '.join(flags)} are not used")


def script(tree: Tree, path: str, options: dict[str, object], kind: CheckerKind) -> Checking:
    name, program = program_of(tree, path, "the script")
    if need := unmet_need(program.source, kind):
        raise ProblemError(f"{name} {need}, which is not supported")
    settings = json.dumps({str(key): value for key, value in options.items()}, default=str)
    files = (("script.py", program.source), ("arguments.json", settings))
    adapted = Program(PYTHON.key, ADAPTER.read_text("utf-8"), files)
    tree.change(f"{name} runs through an adapter that stands for DMOJ's modules")
    return Checking(kind, tool=Tool(Role.CHECKER, name, adapted), is_script=True)


def unmet_need(source: str, kind: CheckerKind) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return "is not valid Python 3"
    for node in nodes:
        module = getattr(node, "module", None) or ""
        for each in node.names if isinstance(node, ast.Import | ast.ImportFrom) else []:
            whole = f"{module}.{each.name}".lstrip(".")
            if whole.partition(".")[0] == "dmoj" and each.name not in PROVIDED.get(module, ()):
                return f"uses {whole}"
        for field in ("id", "attr", "value"):
            if isinstance(word := getattr(node, field, None), str) and word in WITHHELD:
                return f"uses {word}"
    wanted = "interact" if kind is CheckerKind.INTERACTIVE else "check"
    methods = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    if wanted not in methods or (wanted == "interact" and methods & {"grade", "check_result"}):
        return f"judges by something other than a function named {wanted}"
    return ""
