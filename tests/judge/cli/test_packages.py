import json

import pytest

from tests.support.factories import DOUBLER, MINIMAL, under, write_files
from tests.support.site import assert_refused, cairn, cairn_at

PACKAGE = MINIMAL | {".timelimit": "1", "submissions/accepted/A.kt": "class A {}"}
CUP = under("cup/good", PACKAGE) | under("cup/bad", PACKAGE | {"problem.yaml": "type: multi-pass"})


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.each_database
def test_a_contest_is_imported_exported_and_found_unchanged(tmp_path):
    def run(*arguments):
        return cairn_at(tmp_path / "data", *arguments, cwd=write_files(tmp_path, CUP))

    done = run("import", "cup", "--publish")
    assert (done.returncode, done.stderr) == (1, "")
    assert "cup/bad: refused: the problem is multi-pass" in done.stdout
    assert "good (Double): published: 1 test, 1 s, 2048 MiB" in done.stdout
    assert "  skipped: submissions/accepted/A.kt is skipped: it is written in Kotlin" in done.stdout
    assert run("export", "good", "good.zip").returncode == 0
    done = run("import", "good.zip", "--json")
    assert (done.returncode, objects(done)[0]["status"]) == (0, "unchanged")
    assert_refused(run("export", "bad", "bad.zip"), "no problem 'bad'")
    assert_refused(run("export", "good", "nowhere/good.zip"), "cannot write nowhere/good.zip")
    assert_refused(run("import", "nowhere"), "nowhere", "No such file")


def test_grade_and_verify_take_a_folder_of_many(tmp_path):
    write_files(tmp_path, CUP | {"good.py": DOUBLER, "mine.py": DOUBLER})
    done = cairn("verify", "cup", "--json", cwd=tmp_path)
    assert done.returncode == 1
    assert [(each["package"], each["ok"]) for each in objects(done)] == [
        ("cup/bad", False),
        ("cup/good", True),
    ]
    assert objects(cairn("grade", "cup", "good.py", "--json", cwd=tmp_path))[0]["verdict"] == "AC"
    assert_refused(cairn("grade", "cup", "mine.py", cwd=tmp_path), "which of the 2 problems")
