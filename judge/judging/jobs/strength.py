"""The job of measuring the strength of a draft's tests."""

from typing import Any

from judge.judging.authoring.analyses import Work, handler_for
from judge.judging.models import AnalysisKind
from problems.analysis.strength import Fate, measure_strength
from problems.storage import store

SHOWN_INPUT_BYTES = 400


def shown_input(digest: str) -> str:
    return store.start_of(digest, SHOWN_INPUT_BYTES).replace("\0", "␀")


def strength(work: Work) -> dict[str, Any]:
    found = measure_strength(work.definition, work.slot, work.workspace, work.on_progress)
    result: dict[str, Any] = {fate.value: [] for fate in Fate}
    for judged in found.variants:
        variant = judged.variant
        entry = {"line": variant.line, "before": variant.before, "after": variant.after}
        if judged.test is None:
            entry["inputs_tried"] = judged.inputs_tried
        elif judged.fate is Fate.CAUGHT:
            entry["test"] = judged.test.name
        else:
            entry["digest"] = digest = store.put(judged.test.input)
            entry["input"] = shown_input(digest)
        result[judged.fate].append(entry)
    return result | {"solver": found.solver_name, "no_search_reason": found.no_search_reason}


HANDLER = handler_for(AnalysisKind.STRENGTH, strength)
