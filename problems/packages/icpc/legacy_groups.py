"""Groups and their points, from a tree of testdata.yaml files.

There every folder gives a verdict and a score for its parent to combine. Cairn has one level of
groups, whose scores add up, so a tree that cannot be said that way is refused.
"""

import dataclasses
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.tasks import SAMPLES, Group, Rule
from problems.definition import Case, ProblemError
from problems.packages.config import Config, score_in
from problems.packages.icpc import known
from problems.packages.icpc.data import Data, nearest
from problems.packages.icpc.groups import SECRET, Scheme, folder_of
from problems.packages.keys import unknown

KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "range", "scoring")
AGGREGATIONS = {"sum": Rule.SUM, "min": Rule.MIN, "avg": Rule.MEAN, "max": None}
VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
GRADER_FLAGS = [*AGGREGATIONS, *VERDICT_MODES, "ignore_sample", "accept_if_any_accepted"]
CHOICES = {"on_reject": ("break", "continue"), "grading": ("default", "custom")}


@dataclass(frozen=True)
class Level:
    """The scoring settings that apply to one folder."""

    aggregation: str
    goes_on: bool
    accept_score: float
    top_score: float | None
    # Whether the folder can be accepted though something in it is not.
    is_lenient: bool
    flags: tuple[str, ...]
    is_custom: bool


def is_used(data: Data, cases: tuple[Case, ...]) -> bool:
    """Whether the package is scored by the legacy rules. Draft versions may use either set."""
    return data.manifest.is_legacy or not keys_in(data, cases).isdisjoint(KEYS)


def keys_in(data: Data, cases: tuple[Case, ...]) -> set[str]:
    return {key for config in data.configs(cases) for key in config.values}


def doubt_unscored(data: Data, cases: tuple[Case, ...]) -> None:
    """Notes doubts about grader settings in an unscored problem: they can forgive a failed test."""
    for config in data.configs(cases):
        lenient = {"always_accept", "accept_if_any_accepted", "ignore_sample"}
        words = [*config.texts("grader_flags"), f"grading: {config.text('grading')}"]
        for word in (each for each in words if each in (*lenient, "grading: custom")):
            data.tree.doubt(f"{config.place}: {word} is followed only in a problem of type scoring")


class LegacyScoring:
    def __init__(self, data: Data, cases: tuple[Case, ...]) -> None:
        self.data = data
        self.samples = [case for case in cases if case.is_sample]
        self.secrets = [case for case in cases if not case.is_sample]
        self.is_draft = "scoring" in keys_in(data, cases)
        for config in data.configs(cases):
            for key in sorted(config.values.keys() & known.CURRENT_SCORING.split()):
                data.tree.doubt(f"{config.place}: {key} belongs to another version of the format")
        manifest = data.manifest
        self.is_awarded = "score" in manifest.kinds or (data.has_checker and not manifest.is_legacy)

    def scheme(self) -> Scheme:
        root, secret, sample = self.level(""), self.level("secret"), self.level("sample")
        members: dict[str, list[Case]] = {}
        for case in self.secrets:
            members.setdefault(folder_of(case), []).append(case)
        is_split = any(members)
        if is_split and "" in members:
            raise unsupported("data/secret", "has both groups and tests of its own")
        if len(members) > 1 and secret.aggregation != "sum" and not secret.is_custom:
            raise unsupported("data/secret", f"takes the {secret.aggregation} of its groups")
        if root.is_custom and not (secret.is_custom and is_split):
            raise unsupported("data", "has a custom grader, but no groups that it totals")
        parts = [
            self.group(name or SECRET, f"secret/{name}".rstrip("/"), cases)
            for name, cases in members.items()
        ]
        counts_samples = bool(self.samples) and "ignore_sample" not in root.flags
        if counts_samples and not root.is_custom and root.aggregation != "sum":
            raise unsupported("data", f"takes the {root.aggregation} of samples and secret tests")
        if counts_samples and sample.accept_score and sample.top_score != 0:
            copies = [
                dataclasses.replace(case, is_sample=False, shown_input=None, shown_answer=None)
                for case in self.samples
            ]
            parts.insert(0, self.group("samples", "sample", copies))
            self.data.tree.change("the samples score, so they are also a group of their own")
        is_strict = not (root.is_lenient or root.is_custom)
        needs = []
        if self.samples and not sample.is_lenient:
            needs += [SAMPLES] * (not root.goes_on or (counts_samples and is_strict))
        # A submission that is rejected as a whole has no score.
        needs_all = is_strict and not (secret.is_lenient or (secret.is_custom and is_split))
        strict = [name or SECRET for name in members if not self.level(f"secret/{name}").is_lenient]
        groups: list[Group] = []
        for group, _ in parts:
            earlier = [each.name for each in groups if each.name in strict and not secret.goes_on]
            requires = (*needs, *(strict if needs_all else earlier))
            groups.append(dataclasses.replace(group, requires=requires))
        levels = [secret, root] if is_split else []
        return Scheme(
            (*self.samples, *(case for _, cases in parts for case in cases)),
            tuple(groups),
            tuple(level.flags for level in levels if level.is_custom),
        )

    def group(self, name: str, folder: str, cases: list[Case]) -> tuple[Group, list[Case]]:
        level, place = self.level(folder), f"data/{folder}"
        rule = Rule.GRADER if level.is_custom else AGGREGATIONS[level.aggregation]
        if rule is None:
            raise unsupported(place, "takes the max of its tests")
        for inner in {str(PurePosixPath(case.name).parent) for case in cases} - {folder}:
            is_same = dataclasses.replace(self.level(inner), top_score=level.top_score) == level
            if rule not in (Rule.SUM, Rule.MIN) or level.is_lenient or not is_same:
                raise unsupported(place, "has groups of its own")
        points = level.accept_score * (len(cases) if rule is Rule.SUM else 1)
        if rule is Rule.GRADER or (self.is_awarded and level.top_score is not None):
            if level.top_score is None:
                raise unsupported(place, "has no top score in its range")
            points = level.top_score
        elif "score" in self.data.manifest.kinds:
            raise unsupported(place, "has no top score in its range")
        elif rule is Rule.MIN and not self.is_awarded:
            rule = Rule.ALL
        group = Group(
            name,
            points,
            rule,
            goes_on=level.goes_on and rule not in (Rule.ALL, Rule.MIN),
            grader_flags=level.flags if rule is Rule.GRADER else (),
        )
        worth = None if rule is Rule.ALL else level.accept_score
        return group, [dataclasses.replace(case, group=name, points=worth) for case in cases]

    def level(self, folder: str) -> Level:
        configs = self.data.configs_of(self.data.root / folder)

        def value(key: str, default: str = "") -> str:
            return " ".join(self.data.words(*nearest(configs, [key]))) or default

        place = f"data/{folder}".rstrip("/")
        if self.is_draft:
            return self.draft_level(folder)
        if score_in(value("reject_score", "0"), f"{place}: reject_score"):
            raise unsupported(place, "gives points for rejected tests")
        flags, is_custom = tuple(value("grader_flags").split()), value("grading") == "custom"
        for flag in () if is_custom else flags:
            if flag not in GRADER_FLAGS:
                self.data.tree.doubt(unknown(f"{place}: grader_flags", flag, GRADER_FLAGS))
        for key, choices in CHOICES.items():
            Config({key: value(key, choices[0])}, place).choice(key, choices)
        mode = next((flag for flag in reversed(flags) if flag in VERDICT_MODES), "")
        top = value("range", "inf").split()[-1]
        return Level(
            aggregation=next((flag for flag in reversed(flags) if flag in AGGREGATIONS), "sum"),
            goes_on=value("on_reject") == "continue",
            accept_score=score_in(value("accept_score", "1"), f"{place}: accept_score"),
            top_score=None if "inf" in top else score_in(top, f"{place}: range"),
            is_lenient=mode == "always_accept" or "accept_if_any_accepted" in flags,
            flags=flags,
            is_custom=is_custom,
        )

    def draft_level(self, folder: str) -> Level:
        """A folder's settings from the 2023-07 draft's `scoring` key. Samples score nothing."""
        own = [
            each.section("scoring") for each in self.data.configs_of(self.data.root / folder)[:2]
        ]
        usual = "sum" if folder.rstrip("/") == "secret" else "min"
        aggregation = nearest(own, ["aggregation"])[0].text("aggregation") or usual
        if aggregation not in ("sum", "min"):
            raise unsupported(f"data/{folder}", f"has the aggregation {aggregation}")
        score = score_in(nearest(own, ["score"])[0].text("score") or "1", f"data/{folder}: score")
        return Level(aggregation, True, score, None, True, ("ignore_sample",), False)


def unsupported(place: str, feature: str) -> ProblemError:
    return ProblemError(f"{place} {feature}, and such scoring is not supported")
