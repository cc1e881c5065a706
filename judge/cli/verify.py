"""`cairn verify`: checks a problem's inputs, answers and solvers."""

import argparse
import dataclasses
import json
import tempfile
from collections import Counter
from pathlib import Path

from judge.cli.failure import ALL_WELL, CHECK_FAILED
from judge.cli.local import found_in, progress_bar
from judge.cli.texts import printable
from problems.build.findings import Finding
from problems.build.verify import Verification, verify_package
from problems.definition import ProblemError


def run(arguments: argparse.Namespace) -> int:
    is_sound = True
    with found_in(arguments.problem) as (found, slot, workspace):
        for package in found:
            if len(found) > 1 and not arguments.json:
                show([f"== {package.place}"])
            shown: list[str] = []
            try:
                with tempfile.TemporaryDirectory(dir=workspace) as own:
                    definition = package.read(Path(own))
                    # Doubts are shown first: they are known already, and the runs may take minutes.
                    if not arguments.json:
                        show(shown := [f"error: {doubt}" for doubt in definition.doubts])
                    with progress_bar() as bar:
                        verification = verify_package(definition, slot, Path(own), bar)
            except ProblemError as error:
                if len(found) == 1:
                    raise
                verification = Verification((Finding(True, str(error)),), ())
            is_sound &= verification.is_sound
            if arguments.json:
                print(json.dumps({"package": package.place} | as_json(verification)), flush=True)
            else:
                show([line for line in as_lines(verification) if line not in shown])
    return ALL_WELL if is_sound else CHECK_FAILED


def show(lines: list[str]) -> None:
    for line in lines:
        print(printable(line), flush=True)


def as_json(verification: Verification) -> dict[str, object]:
    findings = verification.findings
    return {
        "ok": verification.is_sound,
        "errors": [finding.text for finding in findings if finding.is_error],
        "warnings": [finding.text for finding in findings if not finding.is_error],
        "tests": list(verification.tests.values()),
        "solutions": [dataclasses.asdict(row) for row in verification.rows],
        "proposed_time_limit_ms": verification.proposed_time_limit_ms,
    }


def as_lines(verification: Verification) -> list[str]:
    lines = []
    width = max((len(row.name) for row in verification.rows), default=0)
    for row in verification.rows:
        counts = sorted(Counter(cell.verdict for cell in row.cells).items())
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts)
        lines.append(
            f"{row.name:{width}}  {max(cell.cpu_ms for cell in row.cells):6} ms  {verdicts}"
        )
    if built := verification.built:
        lines += [f"changed: {change}" for change in (*built.assumptions, *built.changes)]
    for finding in verification.findings:
        lines.append(f"{'error' if finding.is_error else 'warning'}: {finding.text}")
    if proposed_ms := verification.proposed_time_limit_ms:
        lines.append(
            f"The slowest right solution suggests a time limit of {proposed_ms / 1000:g} s."
        )
    return [*lines, "The problem is sound." if verification.is_sound else "The problem has errors."]
