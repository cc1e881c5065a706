"""Puts a DMOJ problem's parts together."""

import dataclasses
import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import yaml

from grader.kinds import INTERACTIVE
from grader.tasks import Group, Rule
from problems.definition import Case, Definition, ProblemError, Tool
from problems.packages.config import Config
from problems.packages.dmoj import known
from problems.packages.dmoj.cases import Entry, Item, items_of
from problems.packages.dmoj.checkers import checking_of
from problems.packages.dmoj.data import Data
from problems.packages.limits import (
    MAX_MEMORY_MIB,
    MAX_OUTPUT_MIB,
    MAX_TIME_LIMIT_S,
    stated_or_usual,
)
from problems.packages.links import links_in
from problems.packages.tree import Tree

NAME = "init.yml"
USUAL_OUTPUT_BYTES = 24 << 20
USUAL_WALL_FACTOR = 3
# No program runs in so few KiB, so a memory limit up to this was meant in MiB.
MAX_LIMIT_IN_MIB = 4096


def is_package(folder: Path) -> bool:
    return (folder / NAME).is_file()


def read(tree: Tree, slug: str) -> Definition:
    # Its values go to scripts and generators, so they keep the types that YAML gives them.
    config = tree.read_config(tree.root / NAME, known.PROBLEM, yaml.SafeLoader)
    data = Data(tree, config)
    items = items_of(tree, config, data.file_names())
    entries = [entry for item in items for entry in item.entries]
    checking = checking_of(tree, config, entries)
    cases: list[Case] = []
    groups: list[Group] = []
    for group, members in groups_of(items, may_award=checking.tool is not None):
        groups.append(group)
        is_even = all(entry.points == group.points for entry in members)
        if group.rule is not Rule.SUM and not is_even:
            tree.assume(f"{group.name} is worth {group.points:g}, the least of its cases' points")
        for entry in members:
            has_own = group.rule is Rule.SUM or (group.rule is Rule.MIN and not is_even)
            case = dataclasses.replace(
                data.case(entry.config, f"secret/{len(cases) + 1:03}"),
                checker_flags=checking.flags[len(cases)],
                group=group.name,
                points=entry.points if has_own else None,
            )
            cases.append(case)
    time_limit_ms, memory_limit_mib = limits_of(tree, config)
    check_wall_time(tree, entries)
    tree.omit("the package has no statement")
    for key in filter(config.values.get, known.SELF_CHECKS):
        tree.omit(f"{NAME}: {key} is not used")
    # DMOJ too ignores the files that init.yml does not name.
    tree.omit_the_rest()
    return Definition(
        slug=slug,
        title=slug,
        cases=tuple(cases),
        groups=tuple(groups),
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_limit_mib,
        output_limit_mib=output_limit_mib(tree, entries),
        kind_key=checking.kind_key,
        checker_kind=checking.kind,
        checker_limits=checking.limits,
        is_unbuffered=config.flag("unbuffered") and checking.kind_key == INTERACTIVE.key,
        tools=(*([checking.tool] if checking.tool else []), *links_of(entries)),
    )


def links_of(entries: list[Entry]) -> list[Tool]:
    """The symlinks of all the cases, merged, since Cairn gives every test the same ones."""
    stated: dict[object, object] = {}
    for entry in entries:
        for name, target in entry.config.section("symlinks").values.items():
            if stated.setdefault(name, target) != target:
                raise ProblemError(
                    f"{entry.config.place}: a linked file ({name}) that differs from case to case "
                    "is not supported"
                )
    links = links_in(Config(stated, f"{NAME}: symlinks"))
    return list({link.name: link for link in links}.values())


def limits_of(tree: Tree, config: Config) -> tuple[int, int]:
    """The time and memory limits. DMOJ keeps them in its site, but some authors note them here."""
    memory = config.number("memory_limit", MAX_MEMORY_MIB << 10) or 0
    if 0 < memory <= MAX_LIMIT_IN_MIB:
        tree.assume(f"{NAME}: the memory_limit of {memory:g} is taken to be in MiB")
    memory_mib = memory if memory <= MAX_LIMIT_IN_MIB else memory / 1024
    return stated_or_usual(config.number("time_limit", MAX_TIME_LIMIT_S), memory_mib, tree.assume)


def output_limit_mib(tree: Tree, entries: list[Entry]) -> int:
    stated = (each.config.number("output_limit_length", MAX_OUTPUT_MIB << 20) for each in entries)
    sizes = {size or USUAL_OUTPUT_BYTES for size in stated}
    limit_mib = math.ceil(max(sizes) / 2**20)
    if sizes != {limit_mib << 20}:
        tree.assume(f"the output limit is {limit_mib} MiB, which is more than some case states")
    return limit_mib


def check_wall_time(tree: Tree, entries: list[Entry]) -> None:
    factor = max(each.config.number("wall_time_factor", math.inf) or 0 for each in entries)
    if factor > USUAL_WALL_FACTOR:
        tree.doubt(
            f"{NAME}: wall_time_factor lets a solution wait {factor:g} times its time limit, which "
            "Cairn does not; remove it if no solution needs that"
        )


def groups_of(items: list[Item], may_award: bool) -> Iterator[tuple[Group, list[Entry]]]:
    """Makes a group of each batch, and of each run of lone cases that all have points or none."""
    numbers = itertools.accumulate(int(item.is_batch) for item in items)
    numbered = [(item, number * item.is_batch) for item, number in zip(items, numbers, strict=True)]
    # Groups worth nothing. In DMOJ failing one ends the judging, so later groups require them.
    gates: list[str] = []
    first = 1
    for (batch, is_worthless), row in itertools.groupby(
        numbered, lambda each: (each[1], not each[0].points)
    ):
        item, *others = (each for each, _ in row)
        members = [entry for each in (item, *others) for entry in each.entries]
        last = first + len(members) - 1
        name = f"case {first}" if first == last else f"cases {first}-{last}"
        name, first = f"batch {batch}" if batch else name, last + 1
        if any(each not in map(str, range(1, batch)) for each in item.dependencies):
            raise ProblemError(f"{NAME}: {name} may depend only on the batches before it")
        requires = tuple(dict.fromkeys([*gates, *(f"batch {each}" for each in item.dependencies)]))
        if batch or is_worthless:
            # Earning a part of its points passes a case, even one that is worth nothing.
            yield Group(name, item.points, Rule.MIN if may_award else Rule.ALL, requires), members
        else:
            points = sum(each.points for each in members)
            yield Group(name, points, Rule.SUM, requires, goes_on=True), members
        gates += [name] * is_worthless
