"""The checker or the interactor of a Hydro problem."""

from grader.checking.protocols import Protocol
from grader.kinds import INTERACTIVE
from grader.languages.catalog import PYTHON
from grader.tasks import Program
from problems.definition import CheckerKind, ProblemError
from problems.packages.banks import code, special_judges
from problems.packages.config import Config
from problems.packages.dmoj.helpers import program_at, required_file
from problems.packages.hydro.subtasks import DATA
from problems.packages.polygon import checkers as polygon
from problems.packages.polygon.checkers import Checking
from problems.packages.programs import headers_beside
from problems.packages.tree import Tree

BY_STATUS = {"hustoj": special_judges.HUSTOJ_FILES, "qduoj": special_judges.QINGDAO_FILES}
PROTOCOLS = {"testlib": Protocol.TESTLIB, "kattis": Protocol.ICPC}
# No built-in comparison minds every space and yet forgives a missing last line break.
STRICT = """import sys
output, answer = (open(name, "rb").read().removesuffix(b"\\n") for name in sys.argv[2:4])
sys.exit([line.rstrip(b"\\r") for line in output.split(b"\\n")] != answer.split(b"\\n"))
"""


def checking_of(tree: Tree, config: Config) -> Checking:
    if config.text("type") == "interactive":
        tools = scoring_checker(program_of(tree, config, "interactor"), Protocol.TESTLIB).tools
        return Checking(CheckerKind.CUSTOM, tools=tools, kind_key=INTERACTIVE.key)
    kind = config.text("checker_type") or "default"
    if kind == "default":
        return special_judges.USUAL
    if kind == "strict":
        return special_judges.custom(Program(PYTHON.key, STRICT), Protocol.PLAIN)
    if kind in BY_STATUS:
        return special_judges.by_any_status(program_of(tree, config, "checker"), BY_STATUS[kind])
    if kind not in PROTOCOLS:
        raise ProblemError(f"{config.place}: the checker_type {kind[:40]} is not supported")
    name = source_of(config, "checker").text("file")
    if kind == "testlib" and name and "." not in name:
        return stock(tree, name)
    return scoring_checker(program_of(tree, config, "checker"), PROTOCOLS[kind])


def stock(tree: Tree, name: str) -> Checking:
    if name in polygon.SAME_AS_BUILT_IN:
        tree.change(f"a built-in comparison stands for the stock checker {name}")
        return Checking(*polygon.SAME_AS_BUILT_IN[name])
    if name in polygon.LIKE_BUILT_IN:
        tree.assume(f"the nearest built-in comparison stands for the stock checker {name}")
        return Checking(*polygon.LIKE_BUILT_IN[name])
    raise ProblemError(f"the stock checker {name[:40]} is not supported; add its source")


def scoring_checker(program: Program, protocol: Protocol) -> Checking:
    """Hydro has its own reading of the points that a checker gives, except for _pc(N)."""
    own = polygon.own_code(program)
    if polygon.TESTLIB_GUARD in own:
        own = own.rpartition("#endif")[2]
    if polygon.GIVES_POINTS.search(own) or "score.txt" in own:
        raise ProblemError("a checker that gives points (quitp or score.txt) is not supported")
    return special_judges.custom(program, protocol)


def source_of(config: Config, key: str) -> Config:
    """A program is named by its file, or by a map that also has its language."""
    if isinstance(config.values.get(key), dict):
        return config.section(key)
    return Config({"file": config.text(key)}, config.place)


def program_of(tree: Tree, config: Config, key: str) -> Program:
    stated, what = source_of(config, key), f"the {key}"
    names = (stated.text("file"), *config.texts("judge_extra_files"))
    main, *extras = (required_file(tree, f"{DATA}/{name}", what) for name in names)
    language = code.language_called(stated.text("lang"))
    program = program_at(tree, main, what, [*headers_beside(tree, main), *extras], language)
    return special_judges.with_testlib(tree, program, f"{what} {main.name}")
