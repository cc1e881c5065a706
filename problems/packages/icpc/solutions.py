"""The solvers under submissions/, and what is expected of each."""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from problems.definition import ACCEPTED, UNSURE, Solver
from problems.packages.config import Config
from problems.packages.icpc import known
from problems.packages.icpc.manifest import Manifest
from problems.packages.programs import Unusable, headers_beside, language_named, read_program
from problems.packages.tree import Tree

OTHER_NAMES = {
    "correct": ACCEPTED,
    "runtime_error": "run_time_error",
    "run_error": "run_time_error",
    "run_time_exception": "run_time_error",
    "time_limit": "time_limit_exceeded",
    "timelimit": "time_limit_exceeded",
    "memory_limit_exceeded": "run_time_error",
}
LABELS = {
    "AC": ACCEPTED,
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RTE": "run_time_error",
}
DOMJUDGE_RESULTS = re.compile(r"@EXPECTED_RESULTS@: *([\w ,-]+)")
NEVER_SLOW = (ACCEPTED, "wrong_answer", "run_time_error")
ALTERNATIVES = re.compile(r"\{([^{}]*)\}")


def listed_in(tree: Tree) -> Config:
    return tree.read_config(tree.root / "submissions/submissions.yaml", known.SUBMISSIONS)


def solvers(manifest: Manifest) -> Iterator[Solver]:
    tree = manifest.tree
    submissions = tree.root / "submissions"
    listed = listed_in(tree)
    for folder in tree.entries(submissions):
        if folder.is_file() and folder.name != "submissions.yaml":
            tree.omit(f"{tree.name_of(folder)} is skipped: it is in no verdict's folder")
        for path in tree.entries(folder):
            try:
                yield solver_of(manifest, path, listed)
            except Unusable as reason:
                tree.omit(f"{tree.name_of(path)} is skipped: {reason}")


def solver_of(manifest: Manifest, path: Path, listed: Config) -> Solver:
    name = manifest.tree.name_of(path).removeprefix("submissions/")
    details = details_of(name, listed)
    code = details.text("language")
    if code and not language_named(code):
        raise Unusable(f"it is written in {code}")
    program = read_program(
        manifest.tree,
        path,
        beside=headers_beside(manifest.tree, path),
        entry=details.text("entrypoint"),
        language=language_named(code),
        fill=manifest.fill,
    )
    label = label_of(name.partition("/")[0], details, program.source)
    return Solver(name, label, program, details.flag("model_solution") and label == ACCEPTED)


def details_of(name: str, listed: Config) -> Config:
    details = Config(None, listed.place)
    for pattern in listed.values:
        if matches(str(pattern), name):
            details.values |= listed.section(pattern).values
    return details


def timed(manifest: Manifest, found: Sequence[Solver]) -> tuple[str, ...] | None:
    """The names of the solvers that must fit in a derived time limit. None means the accepted."""
    if manifest.is_legacy:
        return None
    listed = listed_in(manifest.tree)

    def is_timed(solver: Solver) -> bool:
        details = details_of(solver.name, listed)
        use, permitted = details.text("use_for_time_limit").lower(), details.texts("permitted")
        if use in ("lower", "upper", "false"):
            return use == "lower"
        return "TLE" not in permitted if permitted else solver.label in NEVER_SLOW

    if all(is_timed(solver) == (solver.label == ACCEPTED) for solver in found):
        return None
    return tuple(solver.name for solver in found if is_timed(solver))


def matches(pattern: str, name: str) -> bool:
    """Whether a pattern of submissions.yaml matches a solver, or a folder that it is in."""
    wanted, parts = pattern.strip("/").split("/"), name.split("/")
    return len(wanted) <= len(parts) and all(map(matches_part, wanted, parts))


def matches_part(pattern: str, part: str, depth: int = 3) -> bool:
    if depth and (found := ALTERNATIVES.search(pattern[:300])):
        choices = found[1].split(",")[:20]
        patterns = (pattern[: found.start()] + each + pattern[found.end() :] for each in choices)
        return any(matches_part(each, part, depth - 1) for each in patterns)
    return fnmatch.fnmatchcase(part, pattern)


def label_of(folder: str, details: Config, source: str) -> str:
    """A solver's label. Finer expectations become the nearest label that they imply."""
    if stated := DOMJUDGE_RESULTS.search(source):
        labels = {label_named(each) for each in stated[1].split(",")}
        if len(labels) > 1:
            return UNSURE if ACCEPTED in labels else "rejected"
        return labels.pop()
    permitted, required = set(details.texts("permitted")), set(details.texts("required"))
    if required and "AC" not in required:
        return LABELS.get(required.pop(), UNSURE) if len(required) == 1 else "rejected"
    label = label_named(folder)
    if permitted == {"AC"}:
        return ACCEPTED
    return UNSURE if (permitted and label == ACCEPTED) or required else label


def label_named(name: str) -> str:
    label = name.strip().lower().replace("-", "_")
    return OTHER_NAMES.get(label, label)
