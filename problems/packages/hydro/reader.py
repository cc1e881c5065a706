"""Puts a Hydro problem's parts together."""

from collections.abc import Iterator
from pathlib import Path

from grader.languages.catalog import LANGUAGES, PYPY, PYTHON
from problems.definition import Definition, ProblemError
from problems.exercises import data_files
from problems.packages.banks import cases, code
from problems.packages.banks.elements import one_line
from problems.packages.config import Config
from problems.packages.hydro import known
from problems.packages.hydro.checkers import checking_of
from problems.packages.hydro.subtasks import DATA, Testset
from problems.packages.hydro.texts import texts_of
from problems.packages.leftovers import account_for_files
from problems.packages.tree import Tree

NAME = "problem.yaml"
CONFIGS = (f"{DATA}/config.yaml", f"{DATA}/config.yml")


def is_package(folder: Path) -> bool:
    """Its problem.yaml has only the name in common with that of an ICPC package."""
    if (folder / "data/secret").exists() or (folder / "generators").exists():
        return False
    if not (folder / NAME).is_file():
        return (folder / CONFIGS[0]).is_file()
    return (folder / DATA).is_dir() or (
        not (folder / "data").exists() and any(folder.glob("problem_*.md"))
    )


def title_of(tree: Tree) -> str:
    return one_line(tree.read_config(tree.root / NAME, known.PROBLEM).text("title"))


def read(tree: Tree, slug: str) -> Definition:
    about = tree.read_config(tree.root / NAME, known.PROBLEM)
    path = next(filter(None, map(tree.require_inside, CONFIGS)), tree.root / CONFIGS[0])
    config = tree.read_config(path, known.CONFIG)
    kind = config.choice("type", ("default", "interactive", *known.REFUSED_TYPES), "default")
    if kind in known.REFUSED_TYPES:
        raise ProblemError(f"{known.REFUSED_TYPES[kind]} (type: {kind})")
    checking = checking_of(tree, config)
    testset = Testset(tree, config, checking)
    time_limit_ms, memory_mib = testset.limits()
    doubt_rates(tree, config)
    # An interactive problem's samples are conversations, and its tests are the interactor's secret.
    samples = cases.Samples(testset.cases if kind == "default" else ())
    title, languages = title_of(tree) or slug, languages_of(config)
    texts = texts_of(tree, about, title, samples)
    stem = config.text("filename") if kind == "default" else ""
    definition = Definition(
        slug=slug,
        title=title,
        cases=(*samples.cases, *testset.cases),
        groups=tuple(testset.groups),
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_mib,
        output_limit_mib=cases.OUTPUT_LIMIT_MIB,
        kind_key=checking.kind_key,
        checker_kind=checking.kind,
        tools=checking.tools,
        input_file=stem and f"{stem}.in",
        output_file=stem and f"{stem}.out",
        solvers=code.solvers_of(tree, solutions_in(tree), languages),
        solution_languages=languages,
        hides_tests=config.text("detail").lower() not in ("", "true", "full"),
        tags=tuple(dict.fromkeys(filter(None, about.texts("tag")))),
        **texts,
    )
    if fault := next(data_files.faults_in(definition), ""):
        raise ProblemError(f"{config.place}: filename: {fault}")
    has_checker = "checker_type" in config.values or bool(checking.tools)
    account_for_files(tree, "", f"{DATA}/*", has_checker)
    return definition


def solutions_in(tree: Tree) -> Iterator[code.Code]:
    for path in filter(Path.is_file, tree.entries(tree.root / "std")):
        yield path.name.partition(".")[2], tree.read_optional(path)


def languages_of(config: Config) -> tuple[str, ...]:
    names = config.texts("langs")
    keys = {each.key for each in map(code.language_called, names) if each}
    if names and not keys:
        raise ProblemError(f"it may be solved only in {', '.join(names)[:100]}")
    keys |= {PYPY.key} if PYTHON.key in keys else set()
    return tuple(key for key in LANGUAGES if key in keys)


def doubt_rates(tree: Tree, config: Config) -> None:
    for rates in map(config.section, ("time_limit_rate", "memory_limit_rate")):
        for name in rates.values:
            if code.language_called(str(name)) and rates.text(name) not in ("1", "1.0"):
                tree.doubt(
                    f"{rates.place} gives {name} a limit of its own, which Cairn does not; "
                    "remove it, and state the limit that all should have"
                )
