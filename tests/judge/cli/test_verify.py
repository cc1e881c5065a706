import json
import shutil

from problems.bundled import LIBRARY
from tests.support.factories import DOUBLER, MINIMAL, write_files
from tests.support.programs import PASS_MARK, PASS_MARK_SPEC
from tests.support.site import BARE_MACHINE, assert_refused, cairn


def test_a_published_editorials_wrong_answer_is_caught(tmp_path):
    faulty = shutil.ignore_patterns("wrong_answer", "time_limit_exceeded")
    package = shutil.copytree(LIBRARY / "stones", tmp_path / "stones", ignore=faulty)
    assert cairn("verify", package).returncode == 0
    write_files(package, {"data/secret/typed.in": "1\n10 10 10\n", "data/secret/typed.ans": "30\n"})
    done = cairn("verify", package)
    assert done.returncode == 1
    assert (
        "on secret/typed, accepted/try_each_count.py prints '21' but the answer is '30'"
        in done.stdout
    )


def test_a_solution_that_cannot_run_here_is_skipped_with_a_warning():
    done = cairn("verify", "shell-game", "--json", **BARE_MACHINE)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["errors"]) == (0, True, [])
    assert ["C++ does not run here" in warning for warning in report["warnings"]] == [True, True]


def test_a_doubt_is_said_once_and_before_the_runs(tmp_path):
    files = MINIMAL | {"problem.yaml": "colour: red", "submissions/accepted/a.py": DOUBLER}
    first, second, *rest = cairn("verify", write_files(tmp_path, files)).stdout.splitlines()
    assert first.startswith("error: problem.yaml: colour is not known")
    assert (second.split()[0], first in rest) == ("accepted/a.py", False)


def test_strength_prints_counts_and_the_missing_input(tmp_path):
    files = {
        "input_spec.py": PASS_MARK_SPEC,
        "data/secret/1.in": "7\n",
        "submissions/accepted/a.py": PASS_MARK,
    }
    done = cairn("strength", write_files(tmp_path, files), "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert report["caught"] + report["missed"] + report["undecided"] == len(report["variants"])
    assert "50\n" in [each["input"] for each in report["variants"] if each["result"] == "missed"]
    assert "This input would catch it:\n    50\n" in cairn("strength", tmp_path).stdout


def test_strength_needs_a_python_solution(tmp_path):
    files = {".timelimit": "1", "data/secret/1.in": "7\n", "data/secret/1.ans": "fail\n"}
    assert_refused(cairn("strength", write_files(tmp_path, files)), "right solution in Python")
