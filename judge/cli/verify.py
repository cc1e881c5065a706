import argparse
import dataclasses
import json
from collections import Counter

from judge.cli.failure import ALL_WELL, CHECK_FAILED
from judge.cli.local import opened, printable, progress_bar
from problems.verifying import Verification, verify


def run(arguments: argparse.Namespace) -> int:
    with opened(arguments.problem) as parts, progress_bar() as on_progress:
        verification = verify(*parts, on_progress)
    if arguments.json:
        print(json.dumps(as_json(verification)))
    else:
        print(*map(printable, as_lines(verification)), sep="\n")
    return ALL_WELL if verification.is_sound else CHECK_FAILED


def as_json(verification: Verification) -> dict[str, object]:
    findings, built = verification.findings, verification.built
    return {
        "ok": verification.is_sound,
        "errors": [finding.text for finding in findings if finding.is_error],
        "warnings": [finding.text for finding in findings if not finding.is_error],
        "tests": [case.name for case in built.cases] if built else [],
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
    for finding in verification.findings:
        lines.append(f"{'error' if finding.is_error else 'warning'}: {finding.text}")
    if proposed_ms := verification.proposed_time_limit_ms:
        lines.append(
            f"The slowest right solution suggests a time limit of {proposed_ms / 1000:g} s."
        )
    return [*lines, "The problem is sound." if verification.is_sound else "The problem has errors."]
