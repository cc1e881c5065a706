"""Groups and their points, by the rules of version 2025-09."""

import dataclasses
from dataclasses import dataclass

from grader.tasks import SAMPLES, Group, Rule
from problems.definition import Case, ProblemError
from problems.packages.config import Config, score_in
from problems.packages.icpc import known
from problems.packages.icpc.data import Data

RULES = {"pass-fail": Rule.ALL, "sum": Rule.SUM, "min": Rule.MIN}
# The name of the one group of a problem that has no others.
SECRET = "secret"


@dataclass(frozen=True)
class Scheme:
    cases: tuple[Case, ...]
    groups: tuple[Group, ...] = ()
    total_flags: tuple[tuple[str, ...], ...] = ()


def folder_of(case: Case) -> str:
    """The folder directly under data/secret that the test is in, or ""."""
    parts = case.name.split("/")
    return parts[1] if len(parts) > 2 and not case.is_sample else ""


def read_scheme(data: Data, cases: tuple[Case, ...]) -> Scheme:
    def config_of(folder: str) -> Config:
        own = data.configs_of(data.root / "secret" / folder)[: len(data.group_files)]
        return next((each for each in reversed(own) if each.values), own[-1])

    secret = config_of("")
    overall = secret.text("score_aggregation") or "sum"
    folders = list(dict.fromkeys(folder_of(case) for case in cases if not case.is_sample))
    grouped = [each for each in folders if each and data.has_settings(f"secret/{each}")]
    for config in data.configs(cases):
        is_nested = config.place.count("/") > (3 if grouped else 2)
        if is_nested and (keys := config.values.keys() & known.CURRENT_SCORING.split()):
            data.tree.doubt(f"{config.place}: {min(keys)} counts only directly under data/secret")
    if not grouped or overall == "pass-fail":
        whole = group_of(data, SECRET, secret, "sum", "100")
        return Scheme(tuple(in_group(case, SECRET) for case in cases), (whole,))
    if overall != "sum":
        raise ProblemError(f"{secret.place}: taking the {overall} of groups is not supported")
    if grouped != folders:
        raise ProblemError("data/secret has both groups and tests that are in none")
    groups = []
    for name in folders:
        group = group_of(data, name, config_of(name), "pass-fail", "unbounded")
        group = dataclasses.replace(group, requires=(*required_by(secret), *group.requires))
        if unknown := set(group.requires) - {SAMPLES, *folders}:
            raise ProblemError(f"{config_of(name).place}: there is no group {min(unknown)}")
        groups.append(group)
    return Scheme(tuple(in_group(case, folder_of(case)) for case in cases), tuple(groups))


def in_group(case: Case, name: str) -> Case:
    return case if case.is_sample else dataclasses.replace(case, group=name)


def group_of(data: Data, name: str, config: Config, usual_rule: str, usual_points: str) -> Group:
    rule = config.text("score_aggregation") or usual_rule
    if rule not in RULES:
        raise ProblemError(f"{config.place}: score_aggregation must be one of {', '.join(RULES)}")
    points = data.manifest.fill(config.text("max_score")) or usual_points
    if points == "unbounded":
        raise ProblemError(f"{config.place}: scoring with no max_score is not supported")
    return Group(
        name,
        score_in(points, f"{config.place}: max_score"),
        RULES[rule],
        required_by(config),
        goes_on=rule == "sum",
    )


def required_by(config: Config) -> tuple[str, ...]:
    names = config.texts("require_pass")
    return tuple(SAMPLES if name == "sample" else name.removeprefix("secret/") for name in names)
