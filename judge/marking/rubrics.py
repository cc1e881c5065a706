"""A rubric as a teacher types it: a criterion and its percent on each line."""

import re
import secrets
from typing import Any

from django.core.exceptions import ValidationError

MAX_CRITERIA, MAX_TITLE_CHARACTERS = 20, 200
LINE = re.compile(r"(?P<title>.*?[^\s:,=(])[\s:,=(]+(?P<percent>[0-9]{1,3}) ?%?\)?")

Rubric = list[dict[str, Any]]


def as_text(rubric: Rubric) -> str:
    return "\n".join(f"{each['title']}: {each['percent']}" for each in rubric)


def parse(text: str, before: Rubric) -> Rubric:
    """A criterion keeps its key, and so its marks, when it is moved, reworded or reweighted."""
    typed: dict[str, int] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        found = LINE.fullmatch(line) if len(line) <= MAX_TITLE_CHARACTERS else None
        if not (found and int(found["percent"])) or re.search(r"\d,\d+ ?%?\)?$", line):
            raise ValidationError(
                f"Write “{line[:60]}” as a name of up to {MAX_TITLE_CHARACTERS} characters and a "
                "whole percent above 0, such as “Clear names: 20”."
            )
        if found["title"] in typed:
            raise ValidationError(f"“{found['title']}” is there twice.")
        typed[found["title"]] = int(found["percent"])
    if len(typed) > MAX_CRITERIA:
        raise ValidationError(f"A rubric may have {MAX_CRITERIA} criteria.")
    if (total := sum(typed.values())) > 100:
        raise ValidationError(f"The criteria add up to {total}%, which is more than 100%.")
    keys = {each["title"]: each["key"] for each in before}
    gone, new = [x for x in keys if x not in typed], [x for x in typed if x not in keys]
    if len(gone) == len(new):
        keys |= {title: keys[old] for title, old in zip(new, gone, strict=True)}
    return [
        {"key": keys.get(title) or secrets.token_hex(4), "title": title, "percent": percent}
        for title, percent in typed.items()
    ]
