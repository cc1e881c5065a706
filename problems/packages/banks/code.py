"""Solutions and other code that come as text, under a judge's own name for their language."""

import re
from collections.abc import Iterable

from grader.languages.catalog import CPP, JAVA, LANGUAGES, PYTHON, C, Language
from grader.languages.source import SourceError, decode_source
from grader.tasks import Program
from problems.definition import ACCEPTED, ProblemError, Solver
from problems.packages.programs import Unusable, is_python_2
from problems.packages.tree import Tree

# Hydro adds a variant after a dot, as in cc.cc17o2.
NAMES = {
    r"c|clang": C,
    r"(c\+\+|clang\+\+|cpp|cc)\d*(\..*)?": CPP,
    r"python ?3?|py3?|pypy3|py\.(py)?py3": PYTHON,
    r"java ?\d*": JAVA,
    r"rust|rs": LANGUAGES["rust"],
    r"javascript|js|node(\.?js)?": LANGUAGES["javascript"],
}
# The name of a language, and some code in it.
Code = tuple[str, str]


def language_called(name: str) -> Language | None:
    return next((x for names, x in NAMES.items() if re.fullmatch(names, name.lower())), None)


def program_of(name: str, source: str) -> Program:
    if (language := language_called(name)) is None:
        raise Unusable(f"it is written in {name[:40] or 'no stated language'}")
    try:
        source = decode_source(source.encode(errors="replace"), is_python=False)
    except SourceError as error:
        raise Unusable(f"{str(error)[0].lower()}{str(error)[1:]}".removesuffix(".")) from None
    if language.is_python and is_python_2(source):
        raise Unusable("it is written in Python 2")
    return Program(language.key, source)


def solvers_of(
    tree: Tree, solutions: Iterable[Code], allowed: tuple[str, ...] = ()
) -> tuple[Solver, ...]:
    solvers: list[Solver] = []
    for name, source in dict.fromkeys(each for each in solutions if each[1].strip()):
        try:
            program = program_of(name, source)
            if allowed and program.language not in allowed:
                raise Unusable(f"{name} may not be submitted")
        except Unusable as reason:
            tree.omit(f"a solution is skipped: {reason}")
            continue
        file = f"answer-{len(solvers) + 1}{LANGUAGES[program.language].extensions[0]}"
        solvers.append(Solver(f"{ACCEPTED}/{file}", ACCEPTED, program))
    return tuple(solvers)


def starter_among(templates: Iterable[Code]) -> str:
    own = (code for name, code in templates if language_called(name) is PYTHON and code.strip())
    return next(own, "")


def languages_without(tree: Tree, wrappers: Iterable[Code]) -> tuple[str, ...]:
    """The languages that may be submitted, given the code that is put around solutions.

    Empty if any may.
    """
    wrapped = set()
    for name, code in wrappers:
        language = language_called(name)
        comment = r"(?m)^[ \t]*#.*" if language is PYTHON else r"(?m)^[ \t]*//.*"
        if language and re.sub(comment, "", code).strip():
            wrapped.add(language.key)
    if PYTHON.key in wrapped:
        raise ProblemError(
            "it puts code of its own around each Python solution (prepend or append), which is "
            "not supported"
        )
    if not wrapped:
        return ()
    names = " and ".join(LANGUAGES[key].name for key in sorted(wrapped))
    tree.assume(f"{names} may not be submitted, as Cairn puts no code around solutions")
    return tuple(key for key in LANGUAGES if key not in wrapped)
