"""Checkers that follow the conventions of HUSTOJ, QingdaoU or testlib."""

import re

from grader.checking.protocols import Protocol
from grader.languages.catalog import CPP, LANGUAGES, C
from grader.tasks import Program
from problems.definition import CheckerKind, ProblemError, Role, Tool
from problems.packages.banks.code import program_of
from problems.packages.polygon.checkers import Checking
from problems.packages.programs import Unusable, text_of
from problems.packages.tree import Tree

# These judges all compare lines, and disregard the space at their ends.
USUAL = Checking(CheckerKind.LAYOUT)
HUSTOJ_FILES = ("{input_file}", "{answer_file}", "{output_file}")
QINGDAO_FILES = ("{input_file}", "{output_file}")
TESTLIB = "testlib.h"
INCLUDES_TESTLIB = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]testlib\.h[">]')
OWN_NAME = "checker-itself.py"
PYTHON_REJECTER = f"""import os, runpy, sys
try:
    runpy.run_path(os.path.join(os.path.dirname(__file__), "{OWN_NAME}"), run_name="__main__")
except SystemExit as end:
    sys.exit(bool(end.code))
"""
C_REJECTER = """#define _DEFAULT_SOURCE 1
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void end(int status, void *unused) { fflush(NULL); _exit((status & 255) != 0); }
__attribute__((constructor(102))) static void watch(void) { on_exit(end, NULL); }
"""


def program_in(tree: Tree, language: str, source: str) -> Program:
    try:
        return with_testlib(tree, program_of(language, source), "its special judge")
    except Unusable as reason:
        raise ProblemError(f"its special judge cannot be used: {reason}") from None


def with_testlib(tree: Tree, program: Program, what: str) -> Program:
    """These judges supply testlib.h themselves, so exports lack it. One copy may serve all."""
    if not INCLUDES_TESTLIB.search(program.source):
        return program
    source = INCLUDES_TESTLIB.sub(f'#include "{TESTLIB}"', program.source)
    program = Program(program.language, source, program.files)
    if TESTLIB in dict(program.files):
        return program
    path = tree.find(TESTLIB) or tree.find(TESTLIB, tree.root.parent)
    if not (text := path and text_of(path)):
        raise ProblemError(
            f"{what} needs {TESTLIB}, which the export lacks; put that file beside the problems, "
            "and give the folder or zip that holds them all"
        )
    return program.with_files(((TESTLIB, text),))


def custom(program: Program, protocol: Protocol, flags: tuple[str, ...] = ()) -> Checking:
    name = f"checker{LANGUAGES[program.language].extensions[0]}"
    return Checking(CheckerKind.CUSTOM, flags, (Tool(Role.CHECKER, name, program, protocol),))


def by_any_status(program: Program, files: tuple[str, ...]) -> Checking:
    """For a checker that rejects with any exit status but 0. Cairn takes only 1 for that."""
    language = LANGUAGES[program.language]
    if language.is_python:
        own = (*program.files, (OWN_NAME, program.source))
        return custom(Program(program.language, PYTHON_REJECTER, own), Protocol.PLAIN, files)
    if language not in (C, CPP):
        raise ProblemError(f"a checker of this kind in {language.name} is not supported")
    rejecter = (f"cairn-rejecter{language.extensions[0]}", C_REJECTER)
    return custom(program.with_files((rejecter,)), Protocol.PLAIN, files)
