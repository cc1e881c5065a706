"""Lays out data/: the tests, their flags and their groups."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from grader.tasks import SAMPLES, Group, Rule
from problems.definition import Case, Definition, ProblemError
from problems.exercises.file_tests import in_data
from problems.packages.export.layout import ALLOWED_NAME, Layout, allowed_name
from problems.packages.icpc.groups import SECRET, folder_of

AGGREGATIONS = {Rule.SUM: "sum", Rule.MEAN: "sum", Rule.MIN: "min"}
RESERVED_STEMS = ("test_group", "testdata")


class DataWriter:
    def __init__(self, layout: Layout, definition: Definition) -> None:
        self.layout = layout
        self.cases, self.groups = in_data(definition), definition.groups
        self.has_test_files = len(self.cases) < len(definition.cases)
        self.refuse_unfinished()
        self.is_one_group = [group.name for group in self.groups] == [SECRET]
        # Each group's folder under data/secret.
        self.folders = {group.name: group.name for group in self.groups}
        self.paths = [case.name for case in self.cases]
        if not self.names_fit():
            self.folders = {
                group.name: f"{padded(number, self.groups)}-{stem_of(group.name)}"
                for number, group in enumerate(self.groups, start=1)
            }
            self.is_one_group = False
            self.paths = [self.numbered(*each) for each in enumerate(self.cases, start=1)]

    def refuse_unfinished(self) -> None:
        if not (self.cases or self.has_test_files):
            raise ProblemError("it has no tests")
        names = {group.name for group in self.groups}
        for case in self.cases:
            if case.answer is None:
                raise ProblemError(f"the test {case.name} has no answer; verify the problem first")
            if names and not case.is_sample and case.group not in names:
                raise ProblemError(f"the test {case.name} is in no group")
        if empty := names - {case.group for case in self.cases if not case.is_sample}:
            raise ProblemError(f"the group {min(empty)} has no tests")

    def names_fit(self) -> bool:
        """Whether the tests' names are paths that put them in their order and in their groups."""
        parts = [name.split("/") for name in self.paths]
        folders = {str(each) for name in self.paths for each in PurePosixPath(name).parents}
        secrets = [case for case in self.cases if not case.is_sample]
        is_grouped = bool(self.groups) and not self.is_one_group
        return (
            parts == sorted(parts)
            and len({*map(str.lower, self.paths), *folders}) == len(self.paths) + len(folders)
            and all(case.name.startswith(f"{top_of(case)}/") for case in self.cases)
            and all(ALLOWED_NAME.fullmatch(part) for each in parts for part in each)
            and not any(each[-1] in RESERVED_STEMS for each in parts)
            and not any(folder.endswith((".in", ".ans", ".files")) for folder in folders)
            and not (is_grouped and any(folder_of(case) != case.group for case in secrets))
            and list(self.folders) == sorted(self.folders)
        )

    def numbered(self, number: int, case: Case) -> str:
        folder = "" if case.is_sample or not self.groups else f"/{self.folders[case.group]}"
        own = stem_of(case.name.rpartition("/")[2])
        return f"{top_of(case)}{folder}/{padded(number, self.cases)}-{own}"

    def write(self) -> None:
        settings: dict[str, dict[str, Any]] = defaultdict(dict, self.scoring())
        members: dict[str, list[tuple[str, Case]]] = defaultdict(list)
        for path, case in zip(self.paths, self.cases, strict=True):
            is_grouped = self.groups and not case.is_sample
            members[self.path_of(case.group) if is_grouped else top_of(case)].append((path, case))
            files = {
                "in": case.input,
                "ans": case.answer,
                "in.statement": case.shown_input,
                "ans.statement": case.shown_answer,
            } | {f"files/{name}": file for name, file in case.files}
            for suffix, content in files.items():
                if content is not None:
                    self.layout.add(f"data/{path}.{suffix}", content)
        for folder, own in members.items():
            flags = [flags_of(case) for _, case in own]
            if all(each == flags[0] for each in flags):
                settings[folder] |= flags[0]
                continue
            for (path, _), each in zip(own, flags, strict=True):
                if each:
                    self.layout.add_yaml(f"data/{path}.yaml", each)
        for folder, values in settings.items():
            if values:
                self.layout.add_yaml(f"data/{folder}/test_group.yaml", values)
        if all(case.is_sample for case in self.cases) and not self.has_test_files:
            self.layout.extras["only_samples"] = True
        self.write_for_problemtools()

    def write_for_problemtools(self) -> None:
        """Repeats the flags in the older testdata.yaml, as problemtools reads them only there."""
        if not any(map(flags_of, self.cases)):
            return
        self.layout.extras["ignore_testdata_yaml"] = True
        by_folder: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for path, case in zip(self.paths, self.cases, strict=True):
            given = () if isinstance(case.validator_flags, Mapping) else case.validator_flags
            by_folder[path.rpartition("/")[0]].add((" ".join(given), " ".join(case.checker_flags)))
        for folder, flags in by_folder.items():
            if len(flags) == 1:
                keys = ("input_validator_flags", "output_validator_flags")
                values = dict(zip(keys, flags.pop(), strict=True))
                self.layout.add_yaml(f"data/{folder}/testdata.yaml", values)

    def path_of(self, group: str) -> str:
        if group == SAMPLES:
            return "sample"
        return SECRET if self.is_one_group else f"{SECRET}/{self.folders[group]}"

    def scoring(self) -> dict[str, dict[str, Any]]:
        if not self.groups:
            return {}
        total = math.fsum(group.points for group in self.groups)
        settings: dict[str, dict[str, Any]] = {SECRET: {"max_score": total}}
        # The format lets a group require only the samples and earlier pass-fail groups.
        earlier_pass_fail = [SAMPLES]
        for group in self.groups:
            requires = [name for name in group.requires if name in earlier_pass_fail]
            settings[self.path_of(group.name)] = {
                "max_score": group.points,
                "score_aggregation": AGGREGATIONS.get(group.rule, "pass-fail"),
            } | ({"require_pass": list(map(self.path_of, requires))} if requires else {})
            earlier_pass_fail += [group.name] * (group.rule is Rule.ALL)
            if set(group.requires) - {*requires, group.name} or not self.is_plain(group):
                self.layout.note(
                    f"version 2025-09 cannot say how the group {group.name} is scored, so other "
                    "tools will score it differently"
                )
        return settings

    def is_plain(self, group: Group) -> bool:
        worths = [case.points for case in self.cases if case.group == group.name]
        usual = group.points / len(worths) if group.rule is Rule.SUM else group.points
        return (
            group.rule is not Rule.GRADER
            and (group.rule is Rule.ALL or group.name not in group.requires)
            and float(group.points).is_integer()
            and all(each is None or math.isclose(each, usual) for each in worths)
        )


def top_of(case: Case) -> str:
    return "sample" if case.is_sample else SECRET


def stem_of(name: str) -> str:
    return allowed_name(name.replace(".", "-"))


def padded(number: int, among: tuple[object, ...]) -> str:
    return f"{number:0{len(str(len(among)))}}"


def flags_of(case: Case) -> dict[str, Any]:
    flags = {
        "input_validator_args": case.validator_flags,
        "output_validator_args": case.checker_flags,
    }
    return {key: value for key, value in flags.items() if value}
