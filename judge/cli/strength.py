"""`cairn strength`: says how many faulty variants of the reference the tests catch."""

import argparse
import json

from grader.grade import start_of
from judge.cli.failure import ALL_WELL, CHECK_FAILED
from judge.cli.local import opened, progress_bar
from judge.cli.texts import printable
from problems.analysis.strength import Fate, Judged, Strength, measure_strength
from problems.build import answer_faults

SHOWN_LINES = 8


def run(arguments: argparse.Namespace) -> int:
    with opened(arguments.problem) as parts:
        answer_faults.refuse(parts[0].doubts)
        with progress_bar() as on_progress:
            strength = measure_strength(*parts, on_progress)
        if arguments.json:
            counts = {fate: len(strength.with_fate(fate)) for fate in Fate}
            print(json.dumps(counts | {"variants": [as_json(each) for each in strength.variants]}))
        else:
            print(*map(printable, as_lines(strength)), sep="\n")
    return CHECK_FAILED if strength.with_fate(Fate.MISSED) else ALL_WELL


def as_json(judged: Judged) -> dict[str, object]:
    variant = judged.variant
    details = {
        "result": judged.fate,
        "line": variant.line,
        "before": variant.before,
        "after": variant.after,
    }
    if judged.test is None:
        return details | {"inputs_tried": judged.inputs_tried}
    if judged.fate is Fate.CAUGHT:
        return details | {"test": judged.test.name}
    return details | {"input": judged.test.input.read_text(errors="replace")}


def as_lines(strength: Strength) -> list[str]:
    lines = []
    for judged in (*strength.with_fate(Fate.UNDECIDED), *strength.with_fate(Fate.MISSED)):
        variant = judged.variant
        lines += [
            f"{judged.fate}, line {variant.line}:",
            f"  - {variant.before}",
            f"  + {variant.after}",
        ]
        if judged.test:
            with judged.test.input.open("rb") as file:
                shown = start_of(file).splitlines()
            lines += [
                "  This input would catch it:",
                *(f"    {line}" for line in shown[:SHOWN_LINES]),
            ]
            lines += ["    … (--json gives all of it)"] * (len(shown) > SHOWN_LINES)
    counts = ", ".join(f"{len(strength.with_fate(fate))} {fate}" for fate in Fate)
    summary = f"Of {len(strength.variants)} faulty variants of {strength.solver_name}: {counts}."
    return [*lines, *filter(None, [strength.no_search_reason]), summary]
