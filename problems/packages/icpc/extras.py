"""cairn.yaml: what the package format has no place for.

Besides a rating and hints, it holds corrections: for a part of the problem, the fields whose true
values differ from those that the other files give. So what it does not mention can be edited there.
"""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from grader.kinds import INTERACTIVE
from grader.languages.catalog import LANGUAGES
from grader.tasks import SAMPLES, Prompts, Rule
from problems.definition import (
    STORED_FIELDS,
    CheckerKind,
    Definition,
    ProblemError,
    Role,
    Solver,
    Tool,
    Translation,
)
from problems.exercises import data_files
from problems.exercises.settings import (
    NO_LIBRARIES,
    fault_in_libraries,
    fault_in_rules,
    names_in,
    rules_in,
)
from problems.packages.config import Config, score_in
from problems.packages.data_files import for_every_test
from problems.packages.keys import Keys
from problems.packages.links import links_in
from problems.packages.tree import Tree

NAME = "cairn.yaml"
BUILT_IN = (CheckerKind.BY_LINE, CheckerKind.LAYOUT, CheckerKind.LINES, CheckerKind.TOKEN_SET)
Readers = dict[str, Callable[[Config, str], object]]


def score(config: Config, key: str) -> float:
    return score_in(config.text(key), f"{config.place}: {key}")


def word_lists(config: Config, key: str) -> tuple[tuple[str, ...], ...]:
    lists = config.values[key] if isinstance(config.values[key], list) else [config.values[key]]
    return tuple(Config({key: each}, config.place).texts(key) for each in lists)


def names(config: Config, key: str) -> tuple[str, ...]:
    """A list, or one text with commas between its items."""
    is_list = isinstance(config.values[key], list)
    return names_in(config.texts(key) if is_list else config.text(key).split(","))


def libraries(config: Config, key: str) -> tuple[str, ...]:
    listed = names(config, key)
    if fault := fault_in_libraries(listed):
        raise ProblemError(f"{config.place}: {key}: {fault}")
    return () if listed == (NO_LIBRARIES,) else listed


def rules(config: Config, key: str) -> tuple[str, ...]:
    found = rules_in(names(config, key))
    if fault := fault_in_rules(found):
        raise ProblemError(f"{config.place}: {key}: {fault}")
    return found


def languages(config: Config, key: str) -> tuple[str, ...]:
    singly = (Config({key: each}, config.place) for each in config.texts(key))
    return tuple(each.choice(key, list(LANGUAGES)) for each in singly)


BY_TYPE: dict[object, Callable[[Config, str], object]] = {
    str: Config.text,
    bool: Config.flag,
    tuple[str, ...]: names,
    tuple[tuple[str, ...], ...]: word_lists,
}
BY_NAME: Readers = {
    "solution_languages": languages,
    "must_use": rules,
    "must_not_use": rules,
    "libraries": libraries,
    "prompts": lambda config, key: config.choice(key, list(Prompts)),
}
PROBLEM_FIELDS: Readers = {
    name: BY_NAME.get(name) or BY_TYPE[each.type]
    for name, each in STORED_FIELDS.items()
    if each.in_yaml
}
TEST_FIELDS: Readers = {"name": Config.text, "points": score, "is_answer_computed": Config.flag}
FILE_TEST_FIELDS: Readers = {
    "name": Config.text,
    "points": score,
    "is_sample": Config.flag,
    "position": score,
}
GROUP_FIELDS: Readers = {
    "name": Config.text,
    "points": score,
    "rule": lambda config, key: config.choice(key, list(Rule)),
    "requires": Config.texts,
    "goes_on": Config.flag,
    "grader_flags": Config.texts,
}
SOLVER_FIELDS: Readers = {"name": Config.text, "label": Config.text, "is_reference": Config.flag}
TOOL_FIELDS: Readers = {"name": Config.text}
OTHER_KEYS = """binary_data bridges comparison generate has_grader hints ignore_testdata_yaml
    language links only_samples order rating kind compare"""
KEYS = Keys(
    " ".join([*PROBLEM_FIELDS, OTHER_KEYS]),
    nested={
        "tests": Keys(each=Keys(" ".join(FILE_TEST_FIELDS | TEST_FIELDS))),
        "groups": Keys(each=Keys(" ".join(GROUP_FIELDS))),
        "solvers": Keys(each=Keys(" ".join([*SOLVER_FIELDS, "language"]))),
        "tools": Keys(each=Keys(" ".join([*TOOL_FIELDS, "language"]))),
    },
)


def extras_of(tree: Tree) -> Config:
    return tree.read_config(tree.root / NAME, KEYS)


def comparison_of(tree: Tree) -> CheckerKind | None:
    """The built-in comparison that cairn.yaml names, if any.

    Any output validator is then only its stand-in for other tools.
    """
    extras = extras_of(tree)
    return extras.choice("comparison", BUILT_IN) if "comparison" in extras.values else None


def is_only_samples(tree: Tree) -> bool:
    """Whether cairn.yaml says that the problem is meant to have no tests but its samples."""
    return extras_of(tree).flag("only_samples")


def stand_ins(tree: Tree) -> Iterator[str]:
    """Patterns of the files that an export holds only for other tools."""
    extras = extras_of(tree)
    if comparison_of(tree) or "output_validator" in extras.section("bridges").values:
        yield "output_validator"
    if extras.flag("ignore_testdata_yaml"):
        yield "*/testdata.yaml"


def takes_flags(kind: CheckerKind | None) -> bool:
    return kind not in (CheckerKind.LAYOUT, CheckerKind.LINES, CheckerKind.TOKEN_SET)


def key_of(tool: Tool) -> str:
    return f"{tool.role}/{tool.name}"


def corrected(part: Any, stated: Config, readers: Readers) -> Any:
    changes = {key: read(stated, key) for key, read in readers.items() if key in stated.values}
    if isinstance(part, Solver | Tool) and "language" in stated.values:
        language = stated.choice("language", list(LANGUAGES))
        changes["program"] = dataclasses.replace(part.program, language=language)
    return dataclasses.replace(part, **changes)


def apply(tree: Tree, definition: Definition) -> Definition:
    extras = extras_of(tree)
    groups, tests, solvers, tools = map(extras.section, ("groups", "tests", "solvers", "tools"))
    new_names = {each.name: groups.section(each.name).text("name") for each in definition.groups}

    def renamed(group: str) -> str:
        return new_names.get(group) or group

    places = {name: place for place, name in enumerate(extras.texts("order"))}
    cases = sorted(definition.cases, key=lambda case: places.get(case.name, len(places)))
    rating, hints = extras.number("rating", 10_000), extras.values.get("hints", [])
    of_files = [name for name in map(str, tests.values) if "::" in name]
    for listed, named in ((tests, cases), (groups, definition.groups)):
        for name in sorted(map(str, listed.values.keys() - {each.name for each in named})):
            if name not in of_files:
                tree.doubt(f"{listed.place}: {name} is not in the package")
    if comparison_of(tree) and definition.kind is INTERACTIVE:
        raise ProblemError(f"{NAME}: an interactive problem has no comparison")
    definition = dataclasses.replace(
        corrected(definition, extras, PROBLEM_FIELDS),
        stated_tests={
            name: {
                key: read(tests.section(name), key)
                for key, read in FILE_TEST_FIELDS.items()
                if key in tests.section(name).values
            }
            for name in of_files
        },
        assets=(*definition.assets, *for_every_test(tree, extras.flag("binary_data"))),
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
            corrected(each, tools.section(key_of(each)), TOOL_FIELDS)
            for each in (*definition.tools, *links_in(extras.section("links")))
        ),
    )
    if contradiction := next(contradictions(definition), ""):
        raise ProblemError(f"{NAME}: {contradiction}")
    return in_language(definition, extras.text("language"))


def contradictions(definition: Definition) -> Iterator[str]:
    yield from data_files.faults_in(definition)
    if definition.prompts is Prompts.ECHO and definition.kind is INTERACTIVE:
        yield "an interactive problem cannot echo what it reads"
    known = {group.name for group in definition.groups}
    if len(known) < len(definition.groups):
        yield "two groups have the same name"
    has_flags = any(case.checker_flags for case in definition.cases)
    if has_flags and not takes_flags(definition.checker_kind):
        yield f"the comparison {definition.checker_kind} takes no flags"
    for group in definition.groups:
        if unknown := set(group.requires) - {SAMPLES, *known}:
            yield f"there is no group {min(unknown)}"
        if (group.rule is Rule.GRADER or definition.total_flags) and not definition.tool(
            Role.GRADER
        ):
            yield f"the group {group.name} needs a grader, and there is none"


def in_language(definition: Definition, language: str) -> Definition:
    """Makes the translation in `language`, if there is one, the main statement."""
    for chosen in definition.translations:
        if chosen.language == language:
            former = Translation(definition.language, definition.title, definition.statement)
            others = (former if each is chosen else each for each in definition.translations)
            fields = dataclasses.asdict(chosen)
            return dataclasses.replace(definition, translations=tuple(others), **fields)
    return definition
