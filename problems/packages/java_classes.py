"""The names by which other judges start a Java program, which Cairn's own file names would lose."""

import re
from collections.abc import Iterable

from grader.languages.source import C_COMMENT_OR_LITERAL
from grader.tasks import Program

# Holds the name of the class to start. The compiler's side is grader/languages/java/.
ENTRY_POINT = "cairn-entrypoint"
MAIN = re.compile(r"\bvoid\s+main\s*\(")
# A brace, or the name of a public type.
PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:[a-z-]+\s+){0,3}?(?:class|interface|enum|record)\s+([\w$]+)"
)


def code_of(source: str) -> str:
    return C_COMMENT_OR_LITERAL.sub(" ", source)


def public_class(source: str) -> str:
    """The name that javac would insist on for its file, or ""."""
    depth = 0
    for found in PUBLIC_TYPE.finditer(code_of(source)):
        if found[1] and depth == 0:
            return found[1]
        depth += {"{": 1, "}": -1}.get(found[0], 0)
    return ""


def file_of_class(name: str, files: Iterable[str]) -> str:
    """Which of these files a class such as contest.Main is in, by its name, or ""."""
    own = f"/{name.rpartition('.')[2]}.java"
    return next((each for each in files if f"/{each}".endswith(own)), "")


def started_at(program: Program, stated: str, file_stem: str) -> Program:
    """Notes which class starts a program, if its main file leaves a choice."""
    if ENTRY_POINT in dict(program.files) or len(MAIN.findall(code_of(program.source))) < 2:
        return program
    name = stated if stated and not stated.endswith(".java") else file_stem
    is_there = re.search(rf"\bclass\s+{re.escape(name.rpartition('.')[2])}\b", program.source)
    if not is_there or name.rpartition(".")[2] == public_class(program.source):
        return program
    return program.with_files(((ENTRY_POINT, name),))


def file_stem(program: Program) -> str:
    """What other tools need its main file to be called."""
    named = dict(program.files).get(ENTRY_POINT, "").rpartition(".")[2]
    first = re.search(r"\bclass\s+([\w$]+)", code_of(program.source))
    stem = public_class(program.source) or named or (first[1] if first else "")
    return stem if re.fullmatch(r"[\w$]{1,100}", stem) else "Main"


def started_class(program: Program) -> str:
    """The class to start, with its package."""
    name = dict(program.files).get(ENTRY_POINT) or file_stem(program)
    package = re.match(r"\s*package\s+([\w.]+)", code_of(program.source))
    return f"{package[1]}.{name}" if package and "." not in name else name
