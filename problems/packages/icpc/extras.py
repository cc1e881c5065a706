"""cairn.yaml: what the package format has no place for.

Besides a rating and hints, it holds corrections: for a part of the problem, the fields whose true
values differ from those that the other files give. So what it does not mention can be edited there.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from grader.languages import LANGUAGES
from grader.tasks import SAMPLES, Rule
from problems.definition import (
    CheckerKind,
    Definition,
    ProblemError,
    Role,
    Solver,
    Tool,
    Translation,
)
from problems.packages.config import Config, score_in
from problems.packages.tree import Tree

NAME = "cairn.yaml"
BUILT_IN = (CheckerKind.BY_LINE, CheckerKind.LINES, CheckerKind.TOKEN_SET)
Readers = dict[str, Callable[[Config, str], object]]
Choice = TypeVar("Choice", bound=str)


def one_of(config: Config, key: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if choice == config.text(key):
            return choice
    raise ProblemError(f"{config.place}: {key} must be one of {', '.join(choices)}")


def score(config: Config, key: str) -> float:
    return score_in(config.text(key), f"{config.place}: {key}")


def word_lists(config: Config, key: str) -> tuple[tuple[str, ...], ...]:
    lists = config.values[key] if isinstance(config.values[key], list) else [config.values[key]]
    return tuple(Config({key: each}, config.place).texts(key) for each in lists)


def languages(config: Config, key: str) -> tuple[str, ...]:
    singly = (Config({key: each}, config.place) for each in config.texts(key))
    return tuple(one_of(each, key, list(LANGUAGES)) for each in singly)


CREDITS = ("author", "source", "source_url", "licence", "rights_owner", "uuid")
PROBLEM_FIELDS: Readers = {
    **dict.fromkeys(CREDITS, Config.text),
    "solution_languages": languages,
    "is_unbuffered": Config.flag,
    "hides_tests": Config.flag,
    "hides_explanations": Config.flag,
    "total_flags": word_lists,
}
TEST_FIELDS: Readers = {"name": Config.text, "points": score, "is_answer_computed": Config.flag}
GROUP_FIELDS: Readers = {
    "name": Config.text,
    "points": score,
    "rule": lambda config, key: one_of(config, key, list(Rule)),
    "requires": Config.texts,
    "goes_on": Config.flag,
    "grader_flags": Config.texts,
}
SOLVER_FIELDS: Readers = {"name": Config.text, "label": Config.text, "is_reference": Config.flag}
TOOL_FIELDS: Readers = {"name": Config.text}
OTHER_KEYS = """bridges comparison generate groups has_grader hints ignore_testdata_yaml language
    order rating solvers tests tools"""


def extras_of(tree: Tree) -> Config:
    return tree.read_config(tree.root / NAME)


def comparison_of(tree: Tree) -> CheckerKind | None:
    """One of Cairn's own. Any output validator is then only its stand-in for other tools."""
    extras = extras_of(tree)
    return one_of(extras, "comparison", BUILT_IN) if "comparison" in extras.values else None


def key_of(tool: Tool) -> str:
    return f"{tool.role}/{tool.name}"


def corrected(part: Any, stated: Config, readers: Readers) -> Any:
    changes = {key: read(stated, key) for key, read in readers.items() if key in stated.values}
    if isinstance(part, Solver | Tool) and "language" in stated.values:
        language = one_of(stated, "language", list(LANGUAGES))
        changes["program"] = dataclasses.replace(part.program, language=language)
    return dataclasses.replace(part, **changes)


def apply(tree: Tree, definition: Definition) -> Definition:
    extras = extras_of(tree)
    groups, tests, solvers, tools = map(extras.section, ("groups", "tests", "solvers", "tools"))
    names = {each.name: groups.section(each.name).text("name") for each in definition.groups}

    def renamed(group: str) -> str:
        return names.get(group) or group

    places = {name: place for place, name in enumerate(extras.texts("order"))}
    cases = sorted(definition.cases, key=lambda case: places.get(case.name, len(places)))
    rating, hints = extras.number("rating", 10_000), extras.values.get("hints", [])
    for key in sorted(map(str, extras.values.keys() - {*PROBLEM_FIELDS, *OTHER_KEYS.split()})):
        tree.omit(f"{NAME}: {key} is not used")
    if comparison_of(tree) and definition.checker_kind is CheckerKind.INTERACTIVE:
        raise ProblemError(f"{NAME}: an interactive problem has no comparison")
    definition = dataclasses.replace(
        corrected(definition, extras, PROBLEM_FIELDS),
        rating=round(rating) if rating else None,
        hints=extras.texts("hints") if isinstance(hints, list) else (extras.text("hints"),),
        checker_kind=comparison_of(tree) or definition.checker_kind,
        cases=tuple(
            corrected(
                dataclasses.replace(case, group=renamed(case.group)),
                tests.section(case.name),
                TEST_FIELDS,
            )
            for case in cases
        ),
        groups=tuple(
            corrected(
                dataclasses.replace(group, requires=tuple(map(renamed, group.requires))),
                groups.section(group.name),
                GROUP_FIELDS,
            )
            for group in definition.groups
        ),
        solvers=tuple(
            corrected(each, solvers.section(each.name), SOLVER_FIELDS)
            for each in definition.solvers
        ),
        tools=tuple(
            corrected(each, tools.section(key_of(each)), TOOL_FIELDS) for each in definition.tools
        ),
    )
    if contradiction := next(contradictions(definition), ""):
        raise ProblemError(f"{NAME}: {contradiction}")
    return in_language(definition, extras.text("language"))


def contradictions(definition: Definition) -> Iterator[str]:
    names = {group.name for group in definition.groups}
    if len(names) < len(definition.groups):
        yield "two groups have the same name"
    is_unordered = definition.checker_kind in (CheckerKind.LINES, CheckerKind.TOKEN_SET)
    if is_unordered and any(case.checker_flags for case in definition.cases):
        yield f"the comparison {definition.checker_kind} takes no flags"
    for group in definition.groups:
        if unknown := set(group.requires) - {SAMPLES, *names}:
            yield f"there is no group {min(unknown)}"
        if (group.rule is Rule.GRADER or definition.total_flags) and not definition.tool(
            Role.GRADER
        ):
            yield f"the group {group.name} needs a grader, and there is none"


def in_language(definition: Definition, language: str) -> Definition:
    """Makes that translation the main statement."""
    for chosen in definition.translations:
        if chosen.language == language:
            former = Translation(definition.language, definition.title, definition.statement)
            others = (former if each is chosen else each for each in definition.translations)
            fields = dataclasses.asdict(chosen)
            return dataclasses.replace(definition, translations=tuple(others), **fields)
    return definition
