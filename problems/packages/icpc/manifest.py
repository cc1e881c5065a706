"""What problem.yaml and domjudge-problem.ini say."""

import dataclasses
import math
import re
import uuid
from typing import Any

from grader.tasks import MAX_SOURCE_BYTES, TOOL_LIMITS, Limits
from problems.definition import GENERATOR_LIMITS, ProblemError
from problems.packages.config import Config, positive_number
from problems.packages.icpc import known
from problems.packages.limits import (
    MAX_MEMORY_MIB,
    MAX_OUTPUT_MIB,
    MAX_TIME_LIMIT_S,
    MAX_TOOL_TIME_S,
    TIME_LIMIT_IS,
    milliseconds,
)
from problems.packages.tree import Tree

LEGACY_VERSIONS = ("", "legacy", "legacy-icpc")
CURRENT_VERSIONS = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft")
KINDS = {"pass-fail", "scoring", "interactive", "default", "custom", "score"}
INI_NAME = "domjudge-problem.ini"
INI_LINE = re.compile(r"([\w-]+)[ \t]*=(.*)")
CONSTANT = re.compile(r"\{\{(\w+(?:\.\w+)?)\}\}")
MAX_CONSTANT_CHARACTERS = 200
DOMJUDGE_TIME_LIMIT_S = 10


class Manifest:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.config = config = tree.read_config(tree.root / "problem.yaml", known.PROBLEM)
        self.ini = read_ini(tree)
        version = config.text("problem_format_version")
        if version not in LEGACY_VERSIONS + CURRENT_VERSIONS:
            raise ProblemError(f"problem.yaml: the format version {version!r} is not supported")
        self.is_legacy = version in LEGACY_VERSIONS
        self.kinds = {*config.texts("type"), *config.texts("validation")}
        self.limits = config.section("limits")
        self.constants = self.read_constants()
        self.refuse_unsupported()

    def refuse_unsupported(self) -> None:
        """Refuses a problem that needs a feature Cairn lacks, as its verdicts would be wrong."""
        goals = {self.config.section(key).text("objective") for key in ("grading", "scoring")}
        features = dict.fromkeys(sorted(self.kinds - KINDS), True) | {
            "one in which a lower score is better": "min" in goals and "scoring" in self.kinds,
            "judged by a static validator": bool(
                self.tree.entries(self.tree.root / "static_validator")
            ),
        }
        for feature, is_used in features.items():
            if is_used:
                raise ProblemError(f"the problem is {feature}, which is not supported")

    def read_constants(self) -> dict[str, str]:
        listed, constants = self.config.section("constants"), {}
        for name, value in listed.values.items():
            forms = Config(value if isinstance(value, dict) else {"value": value}, listed.place)
            constants[str(name)] = forms.text("value")
            constants |= {f"{name}.{form}": forms.text(form) for form in forms.values}
        if any(len(value) > MAX_CONSTANT_CHARACTERS for value in constants.values()):
            raise ProblemError(f"{listed.place}: one is over {MAX_CONSTANT_CHARACTERS} characters")
        return constants

    def fill(self, text: str) -> str:
        return CONSTANT.sub(lambda found: self.constants.get(found[1], found[0]), text)

    def titles(self) -> dict[str, str]:
        """The problem's titles by language. One that names no language is under ""."""
        if isinstance(self.config.values.get("name"), dict):
            names = self.config.section("name")
            return {str(language): names.text(language) for language in names.values}
        return {"": self.config.text("name") or self.ini.text("name")}

    def time_limit_ms(self) -> int | None:
        seconds = self.limits.number("time_limit", MAX_TIME_LIMIT_S)
        seconds = seconds or self.ini.number("timelimit", MAX_TIME_LIMIT_S)
        stated = self.tree.read_optional(self.tree.root / ".timelimit").strip()
        if stated and not seconds:
            seconds = positive_number(stated, MAX_TIME_LIMIT_S, ".timelimit")
        if not seconds and self.ini.values and not self.config.values:
            seconds = DOMJUDGE_TIME_LIMIT_S
            self.tree.assume(f"{TIME_LIMIT_IS} {seconds} s, DOMjudge's default")
        return milliseconds(seconds) if seconds else None

    def checker_limits(self) -> Limits:
        seconds = self.limits.number("validation_time", MAX_TOOL_TIME_S)
        memory_mib = self.limits.number("validation_memory", MAX_MEMORY_MIB)
        output_mib = self.limits.number("validation_output", MAX_OUTPUT_MIB)
        return Limits(
            milliseconds(seconds) if seconds else TOOL_LIMITS.time_ms,
            math.ceil(memory_mib or TOOL_LIMITS.memory_mib),
            math.ceil(output_mib or TOOL_LIMITS.output_mib),
        )

    def generator_limits(self) -> Limits:
        seconds = self.limits.number("generator_time", MAX_TOOL_TIME_S)
        time_ms = milliseconds(seconds) if seconds else GENERATOR_LIMITS.time_ms
        return dataclasses.replace(GENERATOR_LIMITS, time_ms=time_ms)

    def source_limit_kib(self) -> int | None:
        stated = self.limits.number("code", 1 << 30)
        if stated and stated > MAX_SOURCE_BYTES >> 10:
            self.tree.assume(f"a solution may have {MAX_SOURCE_BYTES >> 10} KiB, not {stated:g}")
            return None
        return math.ceil(stated) if stated else None

    def time_multiplier(self) -> float:
        return (
            self.limits.number("time_multiplier", 100)
            or self.limits.section("time_multipliers").number("ac_to_time_limit", 100)
            or (5 if self.is_legacy else 2)
        )

    def credits(self) -> dict[str, Any]:
        """The author, source, licence and uuid, as keyword arguments for Definition."""
        config = self.config
        people = config.values.get("credits", config.values.get("author"))
        if isinstance(people, dict):
            people = people.get("authors", people.get("name"))
        sources = self.named(config.values.get("source"), "source")
        urls = (*(each.text("url") for each in sources), config.text("source_url"))
        authors = (each.text("name") for each in self.named(people, "credits"))
        try:
            identity = str(uuid.UUID(config.text("uuid")))
        except ValueError:
            identity = ""
        return {
            # A page is no place for someone's mail address.
            "author": ", ".join(re.sub(r" ?<[^<>]*@[^<>]*>$", "", name) for name in authors),
            "source": "; ".join(each.text("name") for each in sources),
            "source_url": next(filter(None, urls), ""),
            "licence": config.text("license").removeprefix("unknown"),
            "rights_owner": config.text("rights_owner"),
            "uuid": identity,
        }

    def named(self, value: object, key: str) -> list[Config]:
        """A list of maps with a `name`, from a name, such a map, or a list of either."""
        items = value if isinstance(value, list) else [value] if value else []
        place = f"problem.yaml: {key}"
        return [Config(each if isinstance(each, dict) else {"name": each}, place) for each in items]


def read_ini(tree: Tree) -> Config:
    values = {}
    for number, line in enumerate(tree.read_optional(tree.root / INI_NAME).split("\n"), start=1):
        if setting := INI_LINE.fullmatch(line.strip()):
            values[setting[1].lower()] = unquoted(setting[2])
        elif line.strip() and not line.strip().startswith(("#", ";", "[")):
            tree.doubt(f"{INI_NAME}, line {number}, is not a key, an = and a value")
    tree.account_for(values, INI_NAME, known.INI)
    return Config(values, INI_NAME)


def unquoted(value: str) -> str | None:
    """An ini value without quotes or comment. As colours begin with #, a comment needs spaces."""
    if quoted := re.fullmatch(r"""(["'])(.*)\1(\s+[#;].*)?""", value.strip()):
        return quoted[2] or None
    return re.split(r"\s[#;]\s", value.strip())[0].strip() or None
