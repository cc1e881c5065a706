"""Checkers and graders in Python that DMOJ would load into its judge. An adapter runs them."""

import ast
import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.languages.catalog import PYTHON
from grader.tasks import Program
from problems.definition import ProblemError, Role, Tool
from problems.packages.dmoj import adapter, stock
from problems.packages.dmoj.helpers import program_at, required_file
from problems.packages.tree import Tree

# The parts of DMOJ's modules that the adapter provides, and the names that it cannot give a script.
PROVIDED = {
    "dmoj.result": {"CheckerResult"},
    "dmoj.utils.unicode": {"utf8text", "utf8bytes"},
    "dmoj.graders.interactive": {"InteractiveGrader", "Interactor", "WrongAnswer"},
    "dmoj.checkers": set(stock.CHECKERS),
    **{f"dmoj.checkers.{name}": {"check"} for name in stock.CHECKERS},
}
WITHHELD = {*adapter.UNKNOWN, "run_on_error"}
# A grader that defines one of these methods does more than interact, and is not supported.
JUDGE_METHODS = """grade check_result populate_result _launch_process _interact_with_process
    _generate_binary"""


@dataclass(frozen=True)
class Check:
    """A stock checker, or a script by its path, with its arguments."""

    name: str
    arguments: dict[str, object] = field(default_factory=dict)
    is_binary: bool = False
    is_interactive: bool = False

    @property
    def is_stock(self) -> bool:
        return self.name in stock.CHECKERS and not self.is_interactive


def adapted(tree: Tree, checks: Sequence[Check]) -> Tool:
    """One checker that runs all these checks through the adapter. Each test's flags pick one."""
    files = {"stock.py": Path(stock.__file__).read_text("utf-8")}
    names: dict[str, str] = {}
    for check in checks:
        if not check.is_stock and check.name not in names:
            names[check.name] = f"script{len(names) or ''}.py"
            script = script_of(tree, check)
            files = dict(script.files) | files | {names[check.name]: script.source}
    listed = [vars(check) | {"name": names.get(check.name, check.name)} for check in checks]
    try:
        files["checkers.json"] = json.dumps(listed, default=str)
    except TypeError:
        raise ProblemError(
            "a checker's args have a key that is neither text nor a number"
        ) from None
    source = Path(adapter.__file__).read_text("utf-8")
    name = f"{Path(next(iter(names), checks[0].name)).stem}.py"
    return Tool(Role.CHECKER, name, Program(PYTHON.key, source, tuple(files.items())))


def script_of(tree: Tree, check: Check) -> Program:
    """Reads a script, with the files beside it that it names, since it may read them."""
    path = required_file(tree, check.name, "the script")
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(
                ast.walk(ast.parse(program_at(tree, path, "the script", (), PYTHON).source))
            )
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise ProblemError(f"{path.name} is not valid Python 3, which is not supported") from None
    if need := unmet_import(nodes) or unmet_need(nodes, check.is_interactive):
        raise ProblemError(f"{path.name} {need}, which is not supported")
    tree.change(f"{path.name} runs through an adapter that stands for DMOJ's modules")
    named = {text.rpartition("/")[2] for text in texts_in(nodes) if "." in text}
    beside = [each for each in tree.entries(path.parent) if each.name in named and each.is_file()]
    return program_at(tree, path, "the script", beside, PYTHON)


def texts_in(nodes: list[ast.AST]) -> set[str]:
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {each for each in constants if isinstance(each, str)}


def unmet_import(nodes: list[ast.AST]) -> str:
    for node in nodes:
        module = getattr(node, "module", None) or ""
        for each in node.names if isinstance(node, ast.Import | ast.ImportFrom) else []:
            whole = f"{module}.{each.name}".lstrip(".")
            is_provided = whole in PROVIDED or each.name in PROVIDED.get(module, ())
            if whole.partition(".")[0] == "dmoj" and not is_provided:
                return f"uses {whole}"
    return ""


def unmet_need(nodes: list[ast.AST], is_interactive: bool) -> str:
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    used = names | texts_in(nodes) | {getattr(node, "attr", "") for node in nodes}
    # `result` is DMOJ's only as a parameter of check(). Elsewhere it is the script's own variable.
    parameters = ast.walk(functions["check"].args) if "check" in functions else ()
    if "result" not in names & {getattr(each, "arg", "") for each in parameters}:
        used.discard("result")
    if withheld := used & WITHHELD:
        return f"uses {min(withheld)}"
    if is_interactive:
        is_usual = "interact" in functions and not functions.keys() & JUDGE_METHODS.split()
    else:
        imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        is_usual = "check" in {*functions, *names, *imported}
    wanted = "interact" if is_interactive else "check"
    return "" if is_usual else f"judges by something other than a function named {wanted}"
