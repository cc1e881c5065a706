"""ICPC packages: version 2025-09, its drafts, the legacy layout, and DOMjudge's additions."""

import math
import os
import re
from collections.abc import Iterator
from pathlib import Path

from grader.checkers import TokenChecker
from grader.tasks import Group
from problems.definition import Case, CheckerKind, Definition, Picture, ProblemError
from problems.packages.config import Config, positive_number
from problems.packages.programs import Programs
from problems.packages.tree import Tree
from problems.testfiles import normalised

LEGACY_VERSIONS = ("", "legacy", "legacy-icpc")
CURRENT_VERSIONS = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
MAX_TIME_LIMIT_S = 300
MAX_MEMORY_MIB = 32 << 10
MAX_OUTPUT_MIB = 1 << 10
MAX_FOLDER_DEPTH = 16
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
INI_LINE = re.compile(r"""^[ \t]*([\w-]+)[ \t]*=[ \t]*(["']?)(.*?)\2[ \t]*$""", re.MULTILINE)


def is_package(folder: Path) -> bool:
    return any(
        (folder / name).exists() for name in ("problem.yaml", "domjudge-problem.ini", "data")
    )


def read_package(folder: Path, slug: str, workspace: Path) -> Definition:
    return Package(folder.resolve(), workspace).definition(slug)


class Package(Tree):
    def __init__(self, root: Path, workspace: Path) -> None:
        super().__init__(root)
        self.workspace = workspace
        self.config = self.read_config(root / "problem.yaml")
        ini = self.read_optional(root / "domjudge-problem.ini")
        self.ini = Config(
            {key: value for key, _, value in INI_LINE.findall(ini)}, "domjudge-problem.ini"
        )
        version = self.config.text("problem_format_version")
        if version not in LEGACY_VERSIONS + CURRENT_VERSIONS:
            raise ProblemError(f"problem.yaml: the format version {version!r} is not supported")
        self.is_legacy = version in LEGACY_VERSIONS
        self.kinds = {*self.config.texts("type"), *self.config.texts("validation")}
        self.extras = self.read_config(root / "cairn.yaml")
        self.programs = Programs(self)
        self.checker = self.programs.checker(self.kinds, self.is_legacy)

    def definition(self, slug: str) -> Definition:
        self.refuse_unsupported()
        limits = self.config.section("limits")
        extras = self.extras
        multiplier = limits.number("time_multiplier", 100) or limits.section(
            "time_multipliers"
        ).number("ac_to_time_limit", 100)
        rating = extras.number("rating", 10_000)
        return Definition(
            slug=slug,
            title=self.title() or slug,
            cases=self.cases(),
            memory_limit_mib=math.ceil(limits.number("memory", MAX_MEMORY_MIB) or 2048),
            output_limit_mib=math.ceil(limits.number("output", MAX_OUTPUT_MIB) or 8),
            time_limit_ms=self.time_limit_ms(limits),
            time_multiplier=multiplier or (5 if self.is_legacy else 2),
            time_step_ms=milliseconds(limits.number("time_resolution", MAX_TIME_LIMIT_S) or 1),
            solvers=tuple(self.programs.solvers()),
            tools=(*filter(None, [self.checker]), *self.programs.input_tools()),
            checker_kind=self.checker_kind(),
            groups=self.groups(),
            statement=self.read_optional(self.root / "statement" / "problem.en.md"),
            editorial=self.read_optional(self.root / "solution" / "solution.en.md"),
            pictures=tuple(self.pictures()),
            hints=extras.texts("hints"),
            tags=self.config.texts("keywords"),
            rating=round(rating) if rating else None,
            source=self.source(),
            licence=self.config.text("license"),
            omissions=tuple(self.programs.omissions),
        )

    def refuse_unsupported(self) -> None:
        """Grading such a problem in some other way would give wrong verdicts."""
        kinds = self.kinds
        features = {
            "run by DOMjudge's special_run or special_compare": self.ini.text("special_run")
            or self.ini.text("special_compare"),
            "multi-pass": "multi-pass" in kinds,
            "submit-answer": "submit-answer" in kinds,
            "scored by the legacy rules": self.is_legacy and kinds & {"scoring", "score"},
            "built with files from include/": self.entries(self.root / "include"),
            "one that lets solutions write files": self.config.values.get("allow_file_writing"),
        }
        for feature, is_used in features.items():
            if is_used:
                raise ProblemError(f"the problem is {feature}, which is not supported")

    def checker_kind(self) -> CheckerKind:
        if self.checker:
            return CheckerKind.INTERACTIVE if "interactive" in self.kinds else CheckerKind.CUSTOM
        if self.extras.values.get("lines_in_any_order") is True:
            return CheckerKind.LINES
        return CheckerKind.TOKENS

    def groups(self) -> tuple[Group, ...]:
        """Only a sum of groups that are each passed or failed whole."""
        if "scoring" not in self.kinds:
            return ()
        secret, groups = self.root / "data" / "secret", []
        overall = self.read_config(secret / "test_group.yaml").text("score_aggregation") or "sum"
        for folder in (
            each for each in self.entries(secret) if each.is_dir() or each.suffix == ".in"
        ):
            config = self.read_config(folder / "test_group.yaml")
            rules = (overall, config.text("score_aggregation") or "pass-fail")
            points = config.text("max_score")
            if (
                rules != ("sum", "pass-fail")
                or not points.isdecimal()
                or config.texts("require_pass")
            ):
                raise ProblemError(
                    f"data/secret/{folder.name} is not a pass-fail group with a max_score and no "
                    "require_pass, and other scoring is not supported"
                )
            groups.append(Group(folder.name, float(points)))
        return tuple(groups)

    def title(self) -> str:
        if isinstance(self.config.values.get("name"), dict):
            names = self.config.section("name")
            return names.text("en") or names.text(next(iter(names.values), ""))
        return self.config.text("name") or self.ini.text("name")

    def source(self) -> str:
        value = self.config.values.get("source", [])
        names = (
            Config(item, "problem.yaml: source").text("name")
            if isinstance(item, dict)
            else self.config.as_text(item, "source")
            for item in (value if isinstance(value, list) else [value])
        )
        return "; ".join(names)

    def time_limit_ms(self, limits: Config) -> int | None:
        seconds = limits.number("time_limit", MAX_TIME_LIMIT_S) or self.ini.number(
            "timelimit", MAX_TIME_LIMIT_S
        )
        if not seconds and (stated := self.read_optional(self.root / ".timelimit").strip()):
            seconds = positive_number(stated, MAX_TIME_LIMIT_S, ".timelimit")
        return milliseconds(seconds) if seconds else None

    def cases(self) -> tuple[Case, ...]:
        data = self.root / "data"
        flags = self.flags_in(data, ())
        cases = [*self.cases_in(data / "sample", flags), *self.cases_in(data / "secret", flags)]
        if not cases:
            raise ProblemError(
                "the package has no tests: no .in file in data/sample or data/secret"
            )
        return tuple(cases)

    def cases_in(self, folder: Path, inherited: tuple[str, ...]) -> Iterator[Case]:
        name = folder.relative_to(self.root / "data")
        if len(name.parts) > MAX_FOLDER_DEPTH:
            raise ProblemError(f"data/ has folders nested more than {MAX_FOLDER_DEPTH} deep")
        flags = self.flags_in(folder, inherited)
        for entry in sorted(self.entries(folder), key=lambda path: path.name.removesuffix(".in")):
            if entry.is_dir():
                if entry.suffix == ".files":
                    raise ProblemError(f"{name}/{entry.name}: input files are not supported")
                yield from self.cases_in(entry, flags)
            elif entry.suffix == ".in":
                own_flags = flags_of(self.read_config(entry.with_suffix(".yaml")), flags)
                yield self.case(f"{name}/{entry.stem}", entry, own_flags)
            # Passing over either would quietly drop a test or its answer.
            elif entry.suffix.lower() in (".in", ".ans") and not entry.suffix.islower():
                raise ProblemError(f"data/{name}/{entry.name} must end in {entry.suffix.lower()}")
            elif entry.suffix == ".ans" and not os.path.lexists(entry.with_suffix(".in")):
                raise ProblemError(f"data/{name}/{entry.name} has no {entry.stem}.in beside it")

    def case(self, name: str, input_file: Path, group_flags: tuple[str, ...]) -> Case:
        flags = (*self.config.texts("validator_flags"), *group_flags)
        try:
            if not self.checker:
                TokenChecker.from_flags(flags)
        except ValueError as error:
            raise ProblemError(f"{name}: {error}") from None
        answer = input_file.with_suffix(".ans")
        return Case(
            name=name,
            is_sample=name.startswith("sample/"),
            input=self.test_file(input_file),
            answer=self.test_file(answer) if os.path.lexists(answer) else None,
            checker_flags=flags,
            validator_flags=self.validator_flags(input_file),
            group=name.split("/")[1]
            if "scoring" in self.kinds and name.startswith("secret/")
            else "",
        )

    def validator_flags(self, input_file: Path) -> tuple[str, ...]:
        """The nearest that are stated. Those given for each validator by name are left out."""
        folders = (each for each in input_file.parents if each.is_relative_to(self.root / "data"))
        files = [input_file.with_suffix(".yaml")]
        files += [folder / name for folder in folders for name in GROUP_FILES]
        for config in map(self.read_config, files):
            for key in config.values.keys() & {"input_validator_args", "input_validator_flags"}:
                return () if isinstance(config.values[key], dict) else config.texts(key)
        return ()

    def flags_in(self, folder: Path, inherited: tuple[str, ...]) -> tuple[str, ...]:
        for name in GROUP_FILES:
            inherited = flags_of(self.read_config(folder / name), inherited)
        return inherited

    def pictures(self) -> Iterator[Picture]:
        for folder in ("statement", "solution"):
            for path in self.entries(self.root / folder):
                if path.suffix.lower() in PICTURE_SUFFIXES and self.inside(path).is_file():
                    yield Picture(f"{folder}/{path.name}", path)

    def test_file(self, path: Path) -> Path:
        if not self.inside(path).is_file():
            raise ProblemError(f"{path.relative_to(self.root)} is not a file, or is a broken link")
        return normalised(path, self.workspace)


def flags_of(config: Config, inherited: tuple[str, ...]) -> tuple[str, ...]:
    if config.values.get("args"):
        raise ProblemError(f"{config.place}: arguments for solutions (args) are not supported")
    for key in ("output_validator_args", "output_validator_flags"):
        if key in config.values:
            return config.texts(key)
    return inherited


def milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
