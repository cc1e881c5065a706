"""The languages, as data. Whether one is installed is the business of toolchains.py."""

from dataclasses import dataclass
from pathlib import PurePath

from grader.sandbox.inside import protocol

PYTHON_SELF_TEST = "print(int(input()) * 2)\n"
C_SELF_TEST = """#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) != 1) return 1; printf("%d\\n", n * 2); return 0; }
"""
SELF_TEST_INPUT, SELF_TEST_OUTPUT = b"21\n", b"42\n"

# Linked into C++ programs, so that std::bad_alloc is told from other crashes, as MemoryError is.
REPORT_BAD_ALLOC = f"""#include <exception>
#include <new>
#include <unistd.h>
static std::terminate_handler usual;
static void report() {{
    const char line[] = "main MemoryError 0\\n";
    const int size = sizeof line - 1;
    try {{ if (std::current_exception()) throw; }}
    catch (const std::bad_alloc &) {{ if (write({protocol.REPORT_FD}, line, size)) {{}} }}
    catch (...) {{}}
    usual();
}}
__attribute__((constructor(101))) static void install() {{ usual = std::set_terminate(report); }}
"""
BUFFER_BY_LINE = f"""#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor(101))) static void buffer_by_line(void) {{
    if (getenv("{protocol.LINE_BUFFERED}")) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}}
"""
# Templates test ONLINE_JUDGE to decide whether to read a file instead of standard input.
# A char is signed on x86-64, as programs assume, but not on ARM64.
C_OPTIONS = ("-O2", "-DONLINE_JUDGE", "-fsigned-char", "-pipe", "-pthread")


@dataclass(frozen=True)
class Language:
    key: str
    name: str
    # Its name to Pygments.
    syntax: str
    source_name: str
    extensions: tuple[str, ...]
    self_test: str
    # Looked for on PATH, in order. None for the warm interpreter's own language.
    commands: tuple[str, ...] = ()
    debian_package: str = ""
    # Given to the command, followed by `-o PROGRAM`. None for an interpreted language.
    compile_arguments: tuple[str, ...] = ()
    support_files: tuple[tuple[str, str], ...] = ()
    environment: tuple[tuple[str, str], ...] = ()

    @property
    def is_python(self) -> bool:
        return self.syntax == "python"


PYTHON = Language(
    key="python",
    name="Python",
    syntax="python",
    source_name=protocol.SOURCE_NAME,
    extensions=(".py", ".py3", ".pyw"),
    self_test=PYTHON_SELF_TEST,
)

PYPY = Language(
    key="pypy",
    name="PyPy",
    syntax="python",
    source_name=protocol.SOURCE_NAME,
    extensions=(".pypy",),
    self_test=PYTHON_SELF_TEST,
    commands=("pypy3",),
    debian_package="pypy3",
    environment=(
        # PyPy would size this by the processor's cache, and memory figures would differ by host.
        ("PYPY_GC_NURSERY", "4MB"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
    ),
)

C = Language(
    key="c",
    name="C",
    syntax="c",
    source_name="solution.c",
    extensions=(".c",),
    self_test=C_SELF_TEST,
    commands=("gcc", "clang"),
    debian_package="gcc",
    compile_arguments=("-std=gnu17", *C_OPTIONS, "solution.c", "cairn.c", "-lm"),
    support_files=(("cairn.c", BUFFER_BY_LINE),),
)

CPP = Language(
    key="cpp",
    name="C++",
    syntax="cpp",
    source_name="solution.cpp",
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    self_test=C_SELF_TEST,
    commands=("g++", "clang++"),
    debian_package="g++",
    compile_arguments=("-std=gnu++20", *C_OPTIONS, "solution.cpp", "cairn.cpp"),
    support_files=(("cairn.cpp", REPORT_BAD_ALLOC + BUFFER_BY_LINE),),
)

LANGUAGES = {language.key: language for language in (PYTHON, PYPY, C, CPP)}
# Known by their endings, only so as to be refused by name.
OTHER_LANGUAGES = {
    ".cs": "C#",
    ".go": "Go",
    ".hs": "Haskell",
    ".java": "Java",
    ".js": "JavaScript",
    ".kt": "Kotlin",
    ".lisp": "Lisp",
    ".ml": "OCaml",
    ".pas": "Pascal",
    ".php": "PHP",
    ".pl": "Prolog or Perl",
    ".py2": "Python 2",
    ".rb": "Ruby",
    ".rs": "Rust",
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
