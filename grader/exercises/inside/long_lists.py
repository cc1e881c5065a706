"""Spares the compiler a call's long lists, which would cost the solution time and memory."""

from __future__ import annotations

import json
import re
from typing import Any

MIN_CHARACTERS = 2000
READER = "__read_list__"
STRING_OR_LIST = re.compile(r"""'''|\"\"\"|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|#.*|[(,=] *(\[)""")
# Only where JSON and Python mean the same, once the quotes are swapped.
PLAIN = re.compile(r"[\[\]\d\s,.+e'-]*")
WORD = re.compile(r"'[^'\"\\\n]*'")


def without_long_lists(text: str, names: dict[str, Any]) -> str:
    """Replaces each long list of numbers or words by a call that reads it."""
    as_json = text.replace("'", '"')
    lists: list[str] = []
    parts, copied, at = [], 0, 0
    while found := STRING_OR_LIST.search(text, at):
        if found[0] in ("'''", '"""'):
            break
        at = found.end()
        if found[1]:
            start = found.start(1)
            try:
                end = json.JSONDecoder().raw_decode(as_json, start)[1]
            except ValueError:
                continue
            if PLAIN.fullmatch(WORD.sub("", text[start:end])):
                at = end
                if end - start >= MIN_CHARACTERS:
                    parts += [text[copied:start], f"{READER}({len(lists)})"]
                    lists.append(as_json[start:end])
                    copied = end
    names[READER] = lambda number: json.loads(lists[number])
    return "".join(parts) + text[copied:]
