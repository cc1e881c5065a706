"""Finds what a Python program imports.

It reads anyone's source outside the sandbox, so it takes linear time and builds no syntax tree.
"""

import re
import sys

from grader.feedback.prompts import code_and_strings

MAX_IMPORTS = 200
MAX_NAME_CHARACTERS = 100
IMPORT = re.compile(r"\b(?:from[ \t]++([\w.]++)[ \t]++)?import\b[ \t(]*+([\w.,* \t]*+)")


def imports_in(source: str) -> list[str]:
    """The dotted names that are imported from outside the standard library.

    `from a import b` gives a and a.b, as b may be a module.
    """
    found: dict[str, None] = {}
    for origin, listed in IMPORT.findall(code_and_strings(source)[0] if "import" in source else ""):
        names = [each.split()[0] for each in listed.split(",", MAX_IMPORTS) if each.strip()]
        for name in (
            (origin, *(f"{origin[:MAX_NAME_CHARACTERS]}.{x}" for x in names)) if origin else names
        ):
            is_fit = len(name) <= MAX_NAME_CHARACTERS and all(
                map(str.isidentifier, name.split("."))
            )
            if is_fit and top_of(name) not in sys.stdlib_module_names:
                found[name] = None
        if len(found) >= MAX_IMPORTS:
            break
    return list(found)


def top_of(name: str) -> str:
    return name.partition(".")[0]
