"""An exercise of Exercism's Python track, as its .meta/config.json describes it."""

import re
from pathlib import Path

from grader.kinds import FUNCTION
from grader.languages.catalog import PYTHON
from grader.tasks import Program
from problems.definition import ACCEPTED, Definition, ProblemError, Role, Solver, Tool
from problems.exercises.file_tests import whole_files
from problems.exercises.settings import fault_in_module
from problems.packages.icpc.exercise import source_in, test_file
from problems.packages.keys import Keys
from problems.packages.leftovers import account_for_files
from problems.packages.tree import Tree

CONFIG = ".meta/config.json"
KEYS = Keys(
    "authors blurb source source_url",
    "contributors icon forked_from language_versions test_runner representer custom",
    nested={"files": Keys("solution test example exemplar editor", "invalidator")},
)
STATEMENT_PARTS = ("introduction", "introduction.append", "instructions", "instructions.append")
# Exercism states no limits. Its own runner allows 20 s for all tests together.
TIME_MULTIPLIER, TIME_STEP_MS, MEMORY_MIB = 3, 5000, 1024
# Exercism's own boxes, which Markdown would show as code.
NOTE = re.compile(r"^(~{3,}|`{3,}) ?exercism/(\w+)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
LINK_TARGET = re.compile(r"^\[[^\]\n]+\]: .*$", re.MULTILINE)


def is_package(folder: Path) -> bool:
    return (folder / CONFIG).is_file()


def read(tree: Tree, slug: str) -> Definition:
    config = tree.read_json(tree.root / CONFIG, KEYS)
    files = config.section("files")

    def paths(*keys: str) -> list[Path]:
        listed = (files.values.get(key) or [] for key in keys)
        return [named(tree, str(name)) for names in listed for name in names]

    solutions, examples = paths("solution"), paths("example", "exemplar")
    if len(solutions) != 1 or solutions[0].suffix != ".py":
        names = ", ".join(each.name for each in solutions) or "no file"
        raise ProblemError(f"its solution is {names}, and Cairn takes just one Python file")
    if fault := fault_in_module(module := solutions[0].stem):
        raise ProblemError(fault)
    if not examples:
        raise ProblemError(f"{CONFIG} names no example, without which its tests cannot be listed")
    listed, shown = paths("test"), paths("editor")
    # Its tests may import a file that it does not list.
    beside = [
        x for x in tree.entries(tree.root) if x.suffix == ".py" and x not in solutions + shown
    ]
    tests = {path: test_file(tree, path) for path in (*listed, *beside)}
    cases = tuple(whole_files((tests[each] for each in listed), tree.workspace))
    if not cases:
        raise ProblemError(f"{CONFIG} names no file with tests")
    included = (Tool(Role.INCLUDED, x.name, Program(PYTHON.key, source_in(tree, x))) for x in shown)
    example = Program(PYTHON.key, source_in(tree, examples[0]))
    definition = Definition(
        slug=slug,
        title=slug.replace("-", " ").title(),
        kind_key=FUNCTION.key,
        module=module,
        starter=source_in(tree, solutions[0]),
        cases=cases,
        tools=(*tests.values(), *included),
        solvers=(Solver(f"{ACCEPTED}/{examples[0].name}", ACCEPTED, example, is_reference=True),),
        credits_each_test=True,
        memory_limit_mib=MEMORY_MIB,
        output_limit_mib=8,
        time_limit_ms=None,
        time_multiplier=TIME_MULTIPLIER,
        time_step_ms=TIME_STEP_MS,
        statement=statement_of(tree) or config.text("blurb"),
        hints=hints_of(tree),
        author=", ".join(map(str, config.values.get("authors") or [])),
        source=" ".join(filter(None, ["Exercism.", config.text("source")])),
        source_url=config.text("source_url"),
    )
    account_for_files(tree, "*.md", "*", has_checker=True)
    return definition


def named(tree: Tree, name: str) -> Path:
    if (path := tree.require_inside(name)) is None:
        raise ProblemError(f"{CONFIG} names {name[:100]}, which is not there")
    return path


def document(tree: Tree, name: str) -> str:
    """One of its Markdown files, without the heading that only repeats the file's name."""
    text = re.sub(r"\A\s*# .*\n?", "", tree.read_optional(tree.root / ".docs" / f"{name}.md"))

    def quoted(note: re.Match[str]) -> str:
        lines = f"**{note[2].capitalize()}.** {note[3].strip()}".split("\n")
        return "\n".join(f"> {line}".rstrip() for line in lines)

    return NOTE.sub(quoted, text).strip()


def statement_of(tree: Tree) -> str:
    parts = [document(tree, name) for name in STATEMENT_PARTS]
    if parts[0]:
        parts[2] = f"## Instructions\n\n{parts[2]}"
    return "\n\n".join(filter(None, parts))


def hints_of(tree: Tree) -> tuple[str, ...]:
    """One for each section. Their links are defined at the file's end, so each gets those."""
    text = document(tree, "hints")
    targets = LINK_TARGET.findall(text)
    hints = []
    for section in re.split(r"^## ", LINK_TARGET.sub("", text), flags=re.MULTILINE):
        heading, _, body = section.partition("\n")
        if body.strip():
            used = [x for x in targets if x.partition("]")[0].lower() + "]" in body.lower()]
            hints.append(
                "\n\n".join([f"**{heading}**" * bool(heading), body.strip(), *used]).strip()
            )
    return tuple(hints)
