"""Reads the languages from the TOML files here and in CAIRN_LANGUAGES. See docs/languages.md."""

import dataclasses
import os
import re
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from grader.languages.allowance import Allowance
from grader.sandbox.runtimes import SIZE, Runtime

SELF_TEST_INPUT, SELF_TEST_OUTPUT = b"21\n", b"42\n"
Words = tuple[str, ...]
Table = tuple[tuple[str, str], ...]
FORMS: dict[object, tuple[tuple[type, ...], str]] = {
    str: ((str,), "text"),
    bool: ((bool,), "true or false"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    Words: ((list,), "a list of texts"),
    Table: ((dict,), "a table of texts"),
}
MAX_TIME_FACTOR = 100
# Each is from 0 up to this.
MAX_AMOUNTS = {
    "extra_time_ms": 300_000,
    "extra_memory_mib": 32 << 10,
    "spare_memory_mib": 32 << 10,
    "spare_memory_percent": 1000,
}


@dataclass(frozen=True)
class Language:
    # The stem of its TOML file's name. Every other field is a key in that file.
    key: str
    name: str
    source_name: str
    extensions: Words
    self_test: str
    syntax: str = "text"
    position: int = 100
    icpc_code: str = ""
    commands: Words = ()
    debian_package: str = ""
    readable: Words = ()
    environment: Table = ()
    compile_arguments: Words = ()
    export_compiler: str = ""
    support_files: Table = ()
    run_arguments: Words = ()
    check_arguments: Words = ()
    enabled: bool = True
    commands_beside: Words = ()
    locate_arguments: Words = ()
    error_line: str = r"^solution\.\w+:(\d+):(?:\d+:)? (?:fatal )?error"
    announces_start: bool = False
    helper_threads: Words = ()
    memory_arguments: Words = ()
    spare_memory_mib: int = 0
    spare_memory_percent: int = 0
    out_of_memory_messages: Words = ()
    exceptions: Words = ()
    time_factor: float = 1
    extra_time_ms: int = 0
    extra_memory_mib: int = 0

    @property
    def allowance(self) -> Allowance:
        return Allowance(self.time_factor, self.extra_time_ms, self.extra_memory_mib)

    @property
    def runtime(self) -> Runtime:
        return Runtime(*(getattr(self, field.name) for field in dataclasses.fields(Runtime)))

    @property
    def is_python(self) -> bool:
        return self.syntax == "python"


class Catalog(dict[str, Language]):
    def __missing__(self, key: str) -> Language:
        """A stand-in for a removed language, so that solutions written in it can still be read."""
        return Language(key, key, "solution.txt", (".txt",), "")


def language_in(path: Path, earlier: dict[str, Language]) -> Language:
    stated = tomllib.loads(path.read_text("utf-8-sig"))
    values: dict[str, Any] = {}
    if (base := stated.pop("extends", None)) is not None:
        if str(base) not in earlier:
            raise ValueError(f"extends must be one of {', '.join(earlier)}")
        values = dataclasses.asdict(earlier[base])
    folder = stated.pop("support_folder", None)
    for field in dataclasses.fields(Language)[1:]:
        if (value := stated.pop(field.name, None)) is not None:
            values[field.name] = frozen(field, value)
        if field.default is dataclasses.MISSING and not values.get(field.name):
            raise ValueError(f"{field.name} is missing")
    if stated:
        raise ValueError(f"{min(stated)} is not a key of a language")
    if folder is not None:
        if not (isinstance(folder, str) and (path.parent / folder).is_dir()):
            raise ValueError("support_folder must name a folder beside this file")
        files = ((x.name, x.read_text("utf-8")) for x in sorted((path.parent / folder).iterdir()))
        values["support_files"] = (*values.get("support_files", ()), *files)
    values["key"] = path.stem
    language = Language(**values)
    check_values(language)
    return language


def check_values(language: Language) -> None:
    if not 1 / MAX_TIME_FACTOR <= language.time_factor <= MAX_TIME_FACTOR:
        raise ValueError(f"time_factor must be from {1 / MAX_TIME_FACTOR} to {MAX_TIME_FACTOR}")
    for name, most in MAX_AMOUNTS.items():
        if not 0 <= getattr(language, name) <= most:
            raise ValueError(f"{name} must be from 0 to {most}")
    if language.key == "python" and not language.enabled:
        raise ValueError("enabled must be true, as Cairn needs Python")
    if language.helper_threads and not language.announces_start:
        raise ValueError("helper_threads needs announces_start = true")
    if any("$" in SIZE.sub("", each) for each in language.memory_arguments):
        raise ValueError("memory_arguments may use only ${MEMORY_MIB} and ${STACK_KIB}")
    try:
        groups = re.compile(language.error_line).groups
    except re.error as error:
        raise ValueError(f"error_line is not a regular expression: {error}") from None
    if groups != 1:
        raise ValueError("error_line must have one group, around the line's number")


def frozen(field: "dataclasses.Field[Any]", value: Any) -> object:
    forms, words = FORMS[field.type]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not (type(value) in forms and all(isinstance(each, str) for each in parts)):
        raise ValueError(f"{field.name} must be {words}")
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(value) if isinstance(value, list) else value


def read_catalog() -> Catalog:
    """Reads every language's file. A faulty one stops the command, as any bad setting does."""
    found: dict[str, Language] = {}
    for folder in filter(None, (os.path.dirname(__file__), os.environ.get("CAIRN_LANGUAGES"))):
        path = Path(folder).expanduser()
        try:
            for path in sorted(path.iterdir()):  # noqa: B020
                if path.suffix == ".toml":
                    found[path.stem] = language_in(path, found)
        except (OSError, ValueError) as error:
            print(f"cairn: {path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            sys.exit(2)
    return Catalog(sorted(found.items(), key=lambda each: each[1].position))


LANGUAGES = read_catalog()
PYTHON, PYPY, C, CPP = (LANGUAGES[key] for key in ("python", "pypy", "c", "cpp"))
JAVA = LANGUAGES["java"]
# Languages that are recognised by their file endings only so that a refusal can name them.
OTHER_LANGUAGES = {
    ".cs": "C#",
    ".go": "Go",
    ".hs": "Haskell",
    ".kt": "Kotlin",
    ".lisp": "Lisp",
    ".ml": "OCaml",
    ".pas": "Pascal",
    ".php": "PHP",
    ".pl": "Prolog or Perl",
    ".py2": "Python 2",
    ".rb": "Ruby",
    ".scala": "Scala",
    ".sh": "shell",
    ".viva": "VIVA",
}
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc")
CODE_SUFFIXES = (*C.extensions, *CPP.extensions, *HEADER_SUFFIXES)


def language_of_file(name: str) -> Language | None:
    suffix = PurePath(name).suffix
    for candidate in (suffix, suffix.lower()):
        for language in LANGUAGES.values():
            if candidate in language.extensions:
                return language
    return None


def is_source_in(language: Language, name: str) -> bool:
    """Whether a file is in this language, or in one with the same endings, as a second JDK's."""
    found = language_of_file(name)
    return found is language or (found is not None and found.extensions == language.extensions)
