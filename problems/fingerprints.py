"""What a problem holds, in a form that is equal for equal problems."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from problems.definition import Definition
from problems.testfiles import digest_of

UNORDERED = ("solvers", "tools", "assets", "tags", "translations", "solution_languages", "files")
NO_PART_OF_IT = ("slug", "omissions", "changes", "assumptions", "doubts", "file_names")
FOR_DERIVING_THE_LIMIT = ("time_multiplier", "time_step_ms", "timed_solvers")


def content_of(definition: Definition) -> dict[str, Any]:
    """A problem's content as plain values, with each file replaced by its digest."""

    def plain(value: Any, name: str = "") -> Any:
        if dataclasses.is_dataclass(value):
            value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            return {key: plain(each, key) for key, each in value.items()}
        if isinstance(value, Mapping):
            return {key: plain(each) for key, each in value.items()}
        if isinstance(value, tuple | list):
            items = [plain(each) for each in value]
            return sorted(items, key=json.dumps) if name in UNORDERED else items
        if name == "points" and value is not None:
            return float(value)
        return digest_of(value) if isinstance(value, Path) else value

    unwanted = NO_PART_OF_IT + FOR_DERIVING_THE_LIMIT * bool(definition.time_limit_ms)
    return {key: value for key, value in plain(definition).items() if key not in unwanted}


def fingerprint_of(definition: Definition) -> str:
    return hashlib.sha256(json.dumps(content_of(definition), sort_keys=True).encode()).hexdigest()
