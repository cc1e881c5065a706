"""The programs that init.yml names: generators, checkers and interactors."""

import dataclasses
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.languages.catalog import (
    CPP,
    HEADER_SUFFIXES,
    JAVA,
    LANGUAGES,
    PYTHON,
    C,
    Language,
    language_of_file,
)
from grader.tasks import Limits, Program
from problems.definition import ProblemError
from problems.packages.config import Config
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TOOL_TIME_S, milliseconds
from problems.packages.programs import Unusable, headers_beside, read_program
from problems.packages.tree import Tree

LANGUAGE_CODES = {
    r"C\d*|CLANG": C,
    r"(CPP|CLPP)\d*|CLANGX": CPP,
    r"PY3|PYPY3": PYTHON,
    r"JAVA\d*": JAVA,
    "RUST": LANGUAGES["rust"],
    "NODEJS": LANGUAGES["javascript"],
}
PYTHON_2_CODES = ("PY2", "PYPY")
MACRO_FLAG = re.compile(r"-([DU])(\w+(?:\([\w, .]*\))?)(?:=(.*))?")
# Compiler flags that only choose speed, warnings or a standard, or link what is linked anyway.
HARMLESS_FLAG = re.compile(
    r"-(O\w*|std=.*|W(?![pa],).*|w|g\w*|s|static.*|pipe|l?pthread|lm|pedantic.*|m(arch|tune)=.*"
    r"|funroll-loops|f(max-errors|diagnostics).*)"
)
OWN_NAME = "interactor-itself.py"
PYTHON_UNBUFFERER = f"""import io, os, runpy, sys
sys.stdout = io.TextIOWrapper(open(1, "wb", 0, closefd=False), "utf-8", write_through=True)
runpy.run_path(os.path.join(os.path.dirname(__file__), "{OWN_NAME}"), run_name="__main__")
"""
C_UNBUFFERER = """#include <stdio.h>
__attribute__((constructor(102))) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
"""


def helper_in(
    tree: Tree, options: Config, what: str, files_key: str, language_key: str
) -> tuple[str, Program]:
    """Reads the program that `options` name, with its compiler flags. Returns its name too."""
    stated = options.values.get(files_key)
    names = options.texts(files_key) if isinstance(stated, list) else (options.text(files_key),)
    paths = [required_file(tree, name, what) for name in names or ("",)]
    main = next((path for path in paths if path.suffix not in HEADER_SUFFIXES), paths[0])
    language = language_coded(options.text(language_key), f"{what} {main.name}")
    program = program_at(tree, main, what, [*headers_beside(tree, main), *paths], language)
    return main.name, with_flags(tree, program, options.texts("flags"), options.place)


def required_file(tree: Tree, name: str, what: str) -> Path:
    if (path := tree.find(name)) is None:
        raise ProblemError(f"{what} needs the file {name!r}, which is not in the package")
    return path


def program_at(
    tree: Tree, main: Path, what: str, beside: Sequence[Path], language: Language | None
) -> Program:
    try:
        return read_program(tree, main, beside=beside, language=language)
    except Unusable as reason:
        raise ProblemError(f"{what} {main.name} cannot be used: {reason}") from None


def language_coded(code: str, what: str) -> Language | None:
    for pattern, language in LANGUAGE_CODES.items():
        if re.fullmatch(pattern, code):
            return language
    if code:
        name = "Python 2" if code in PYTHON_2_CODES else code[:40]
        raise ProblemError(f"{what} cannot be used: it is written in {name}")
    return None


def with_flags(tree: Tree, program: Program, flags: Sequence[str], place: str) -> Program:
    language, lines = LANGUAGES[program.language], ""
    if language.is_python:
        return program
    for flag in joined(flags):
        if language in (C, CPP) and (macro := MACRO_FLAG.fullmatch(flag)):
            kind, name, value = macro.groups()
            lines += f"#undef {name.partition('(')[0]}\n"
            lines += f"#define {name} {1 if value is None else value}\n" * (kind == "D")
        elif not HARMLESS_FLAG.fullmatch(flag):
            tree.doubt(
                f"{place}: the compiler flag {flag[:100]} would not be used, and may affect "
                "grading; remove it if it does not"
            )
    if not lines:
        return program
    lines += "#line 1\n"
    files = (
        (name, lines * (language_of_file(name) is language) + text) for name, text in program.files
    )
    return Program(program.language, lines + program.source, tuple(files))


def joined(flags: Sequence[str]) -> Iterator[str]:
    """The flags with each "-D NAME" or "-U NAME" joined into one word."""
    words = iter(flags)
    for word in words:
        yield word + next(words, "") if word in ("-D", "-U") else word


def unbuffered(program: Program) -> Program:
    """Wraps a program so that what it prints is sent at once, though it never flushes."""
    language = LANGUAGES[program.language]
    if language.is_python:
        files = (*program.files, (OWN_NAME, program.source))
        return Program(program.language, PYTHON_UNBUFFERER, files)
    if language not in (C, CPP):
        return program  # Their standard output sends each line at once.
    return program.with_files(((f"cairn-unbufferer{language.extensions[0]}", C_UNBUFFERER),))


def limits_in(options: Config, usual: Limits) -> Limits:
    seconds = options.number("time_limit", MAX_TOOL_TIME_S)
    memory_kib = options.number("memory_limit", MAX_MEMORY_MIB << 10)
    return dataclasses.replace(
        usual,
        time_ms=milliseconds(seconds) if seconds else usual.time_ms,
        memory_mib=math.ceil(memory_kib / 1024) if memory_kib else usual.memory_mib,
    )
