import json

from tests.support.factories import DOUBLER, MINIMAL, write_files
from tests.support.site import assert_refused, cairn_at
from tests.support.wheels import wheel


def test_a_library_is_added_used_and_removed(tmp_path):
    data = tmp_path / "data"
    files = MINIMAL | {".timelimit": "2", "a.py": "import twice\nprint(twice.of(int(input())))"}
    problem = write_files(tmp_path / "double", files | {"b.py": f"import two\n{DOUBLER}"})
    two = wheel(tmp_path, "two", "VALUE = 2")
    source = "import two\nof = lambda n: n * two.VALUE"
    twice = wheel(tmp_path, "twice", source, requires=[f"two @ {two.as_uri()}"])

    def graded():
        done = cairn_at(data, "grade", problem, problem / "a.py", "--json")
        return json.loads(done.stdout)["verdict"], done.stderr

    assert "twice 1.0: import twice (added)" in cairn_at(data, "libraries", "add", twice).stdout
    twice.unlink()
    broken = wheel(tmp_path, "broken", "open('/nowhere')")
    done = cairn_at(data, "libraries", "add", broken)
    assert done.returncode == 2
    assert "broken cannot be imported in the sandbox, so nothing has changed" in done.stderr
    assert graded()[0] == "AC"

    assert_refused(cairn_at(data, "libraries", "remove", "numpy"), "which are: twice")
    assert_refused(cairn_at(data, "libraries", "add", "two words"), "is not a package's name")
    assert "twice" not in cairn_at(data, "libraries", "remove", "Twice").stdout
    verdict, said = graded()
    assert verdict == "RTE"
    assert "may import the standard library, numpy, sortedcontainers;" in said
