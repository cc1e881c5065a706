"""Reads a package's programs: one file, or a folder of them, in a language that Cairn runs."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from grader.languages.catalog import (
    CODE_SUFFIXES,
    CPP,
    HEADER_SUFFIXES,
    JAVA,
    LANGUAGES,
    OTHER_LANGUAGES,
    PYTHON,
    C,
    Language,
    language_of_file,
)
from grader.languages.source import SourceError, decode_source, without_c_comments
from grader.tasks import MAX_FILE_BYTES, Program
from grader.text import NotText, decode
from problems.definition import ProblemError
from problems.packages import java_classes
from problems.packages.tree import Tree

MAX_PROGRAM_FILES = 100
MAX_COMPANION_BYTES = 4 << 20
MAX_PROGRAM_DEPTH = 8
ENTRY_POINTS = ("__main__.py", "main.py", "main.rs", "main.js", "index.js")
C_MAIN = re.compile(r"\bmain\s*\(")
PYTHON_2_NAMES = {"raw_input", "xrange"}
PYTHON_2_SYNTAX = re.compile(r"(?m)(^|[:;\s])print +[^\s(=]|\b(raw_input|xrange)\(")


class Unusable(ProblemError):
    """A program cannot be used. The message follows its name: "it is written in Kotlin"."""


def looks_like_program(path: Path) -> bool:
    return path.is_dir() or bool(language_of_file(path.name)) or path.suffix in OTHER_LANGUAGES


def read_program(
    tree: Tree,
    path: Path,
    *,
    beside: Sequence[Path] = (),
    entry: str = "",
    language: Language | None = None,
    fill: Callable[[str], str] = str,
) -> Program:
    """Reads a program from a file or a folder, or raises Unusable.

    `beside` are further files that it may need. `fill` is applied to every text.
    """
    try:
        if tree.inside(path).is_dir():
            files = {str(each.relative_to(path)): each for each in files_under(tree, path)}
            if files.keys() & {"build", "run"}:
                raise Unusable("it is started by a build or run script, which Cairn does not run")
            main = files.get(entry) or files.get(java_classes.file_of_class(entry, files))
            main = main or main_of(files)
        else:
            files, main = {each.name: tree.inside(each) for each in beside}, path
        language = language or language_of_file(main.name)
        if language is None or not main.is_file():
            raise Unusable(why_not_read(main))
        with main.open("rb") as file:
            source = decode_source(file.read(MAX_FILE_BYTES + 1), is_python=language.is_python)
        others = {name: each for name, each in files.items() if each != main}
        program = Program(language.key, fill(source), companions(others, language, fill))
    except Unusable:
        raise
    except (SourceError, ProblemError) as error:
        raise Unusable(f"{str(error)[0].lower()}{str(error)[1:]}".removesuffix(".")) from None
    if language.is_python and is_python_2(program.source):
        raise Unusable("it is written in Python 2")
    return java_classes.started_at(program, entry, main.stem) if language is JAVA else program


def why_not_read(path: Path) -> str:
    if not path.exists():
        return "it is missing, or is a broken link"
    if name := OTHER_LANGUAGES.get(path.suffix.lower()):
        return f"it is written in {name}"
    return "it is not source in a language that Cairn runs"


def files_under(tree: Tree, folder: Path) -> list[Path]:
    def walk(folder: Path, depth: int) -> Iterator[Path]:
        if depth > MAX_PROGRAM_DEPTH:
            raise Unusable(f"its folders are nested more than {MAX_PROGRAM_DEPTH} deep")
        for path in tree.entries(folder):
            yield path
            if tree.inside(path).is_dir():
                yield from walk(path, depth + 1)

    found: list[Path] = []
    for count, path in enumerate(walk(folder, 1)):
        if count == MAX_PROGRAM_FILES:
            raise Unusable(f"it has more than {MAX_PROGRAM_FILES} files")
        found += [path] * path.is_file()
    return found


def main_of(files: dict[str, Path]) -> Path:
    sources = {name: path for name, path in files.items() if language_of_file(name)}
    if not sources:
        foreign = (path for path in files.values() if path.suffix in OTHER_LANGUAGES)
        raise Unusable(next(map(why_not_read, foreign), "it holds no source file"))
    if len(sources) == 1:
        return next(iter(sources.values()))
    for name in ENTRY_POINTS:
        if name in sources:
            return sources[name]
    mains = [
        path
        for name, path in sources.items()
        if language_of_file(name) is not PYTHON
        and C_MAIN.search(without_c_comments(text_of(path) or ""))
    ]
    mains = [path for path in mains if path.name == "Main.java"] or mains
    if len(mains) != 1:
        raise Unusable("which of its files starts it is not clear")
    return mains[0]


def companions(
    files: dict[str, Path], language: Language, fill: Callable[[str], str]
) -> tuple[tuple[str, str], ...]:
    texts, size = {}, 0
    for name, path in files.items():
        # What is not text is a compiled leftover.
        if (text := text_of(path)) is not None:
            if name in reserved_names(language) or not name.isprintable():
                raise Unusable(f"a file beside its main one may not be named {name!r}")
            texts[name] = fill(text)
            size += len(texts[name])
        if size > MAX_COMPANION_BYTES:
            raise Unusable(f"its files are over {MAX_COMPANION_BYTES >> 20} MiB in all")
    return tuple(texts.items())


def reserved_names(language: Language) -> set[str]:
    own = (name for name, _ in language.support_files)
    return {language.source_name, "input", "output", "answer", *own}


def text_of(path: Path) -> str | None:
    with path.open("rb") as file:
        content = file.read(MAX_COMPANION_BYTES + 1)
    try:
        text = decode(content).text
    except NotText:
        return None
    return None if "\0" in text else text


def headers_beside(tree: Tree, path: Path) -> list[Path]:
    """The headers in the same folder as a C or C++ program that is a single file."""
    if language_of_file(path.name) not in (C, CPP):
        return []
    return [each for each in tree.entries(path.parent) if each.suffix in HEADER_SUFFIXES]


def needed_by(sources: Sequence[Path], among: Iterable[Path]) -> list[Path]:
    """`sources`, and the headers, modules and data that they mention, however indirectly."""
    marks = {
        each: each.stem if each.suffix == ".py" else each.name
        for each in among
        if each.suffix in HEADER_SUFFIXES or each.suffix not in ("", *CODE_SUFFIXES)
    }
    needed = list(sources)
    for each in needed:
        text = text_of(each) or ""
        needed += [file for file, mark in marks.items() if mark in text and file not in needed]
    return needed


def is_python_2(source: str) -> bool:
    """Guesses whether source is Python 2, which old packages seldom say of a .py file."""
    if re.match(r"#!.*(python2|pypy2)", source):
        return True
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return bool(PYTHON_2_SYNTAX.search(source))
    except (ValueError, MemoryError, RecursionError):
        return False
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    bound |= {getattr(node, "name", "") for node in nodes}
    # `range = xrange` in a branch or a try is how code runs on both.
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    return bool(called & PYTHON_2_NAMES - bound) and "version_info" not in source


def language_named(code: str) -> Language | None:
    """The language with this code in the ICPC package format, if Cairn runs it."""
    keys = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp", "cgmp": "c"}
    return None if code in ("python", "pypy") else LANGUAGES.get(keys.get(code, code))
