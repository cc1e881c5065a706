import json

from problems.bundled import LIBRARY
from tests.support.factories import MINIMAL, write_files
from tests.support.site import assert_refused, cairn

GREEDY = LIBRARY / "stones/submissions/wrong_answer/greedy_move_1_first.py"


def test_a_wrong_solution_gets_its_smallest_input():
    done = cairn("shrink", "stones", GREEDY, "--json")
    found = json.loads(done.stdout)
    assert done.returncode == 1
    parts = [found[key] for key in ("found", "input", "expected", "actual")]
    assert parts == [True, "1\n1 2 4\n", "6\n", "3\n"]
    assert (
        "  input\n    1\n    1 2 4\n  expected\n    6\n" in cairn("shrink", "stones", GREEDY).stdout
    )


def test_a_right_solution_is_told_how_many_inputs_were_tried():
    right = min((LIBRARY / "trail-colour/submissions/accepted").glob("*.py"))
    done = cairn("shrink", "trail-colour", right, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["found"], found["input"]) == (0, False, None)
    assert 20 < found["inputs_tried"] <= 101


def test_what_stands_in_the_way_is_named(tmp_path):
    write_files(tmp_path, {"broken.py": "print("})
    assert_refused(cairn("shrink", "stones", tmp_path / "broken.py"), "does not compile")
    assert_refused(cairn("shrink", write_files(tmp_path / "p", MINIMAL), GREEDY), "no input spec")
