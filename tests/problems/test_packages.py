import shutil
import zipfile

import pytest

from problems.definition import ProblemError
from problems.packages import archives
from problems.packages.opening import open_problem
from tests.support.factories import FIXTURES, write_files

MINIMAL = {
    "problem.yaml": "name: Double\n",
    "data/secret/1.in": "21\n",
    "data/secret/1.ans": "42\n",
}


@pytest.fixture
def read(tmp_path):
    def read(files):
        return open_problem(str(write_files(tmp_path / "double", MINIMAL | files)), tmp_path)

    return read


def test_a_legacy_package_with_domjudge_settings_is_read(tmp_path):
    problem = open_problem(str(FIXTURES / "idioms"), tmp_path)
    assert (problem.slug, problem.title) == ("idioms", "Sum of Numbers")
    assert (problem.time_limit_ms, problem.memory_limit_mib) == (2000, 256)
    assert [case.name for case in problem.cases] == [
        "sample/1",
        "secret/1-single",
        "secret/2-large",
    ]


def test_a_bundled_problem_is_found_by_its_slug_even_beside_a_folder_of_that_name(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(write_files(tmp_path, {"stones/mine.py": "pass"}))
    problem = open_problem("stones", tmp_path)
    assert (problem.rating, problem.source) == (800, "Codeforces 1236A")
    assert {case.checker_flags for case in problem.cases} == {("case_sensitive",)}
    assert [each.name for each in problem.solvers if each.is_reference] == [
        "accepted/try_each_count.py"
    ]


@pytest.mark.parametrize("base", [".", "double"])
def test_a_zip_may_hold_the_package_or_its_folder(tmp_path, base):
    root = write_files(tmp_path / "tree" / base, MINIMAL)
    write_files(tmp_path / "tree", {"__MACOSX/data/._1.in": "junk"})
    (root / "data/secret/.gitkeep").touch()
    archive = shutil.make_archive(tmp_path / "twice", "zip", tmp_path / "tree")
    problem = open_problem(archive, tmp_path)
    assert (problem.slug, [case.input.read_text() for case in problem.cases]) == ("twice", ["21\n"])


def test_tests_go_in_the_order_of_their_names_with_samples_first(read):
    names = ["secret/10", "secret/1-b", "secret/2", "secret/group/1", "sample/z"]
    problem = read({f"data/{name}.in": "1" for name in names})
    expected = ["sample/z", "secret/1", "secret/1-b", "secret/10", "secret/2", "secret/group/1"]
    assert [case.name for case in problem.cases] == expected


def test_checker_flags_are_inherited_and_overridden(read):
    files = {
        "problem.yaml": "validator_flags: case_sensitive\n",
        "data/testdata.yaml": "output_validator_flags: float_tolerance 0.1\n",
        "data/secret/2.in": "1",
        "data/secret/2.yaml": "output_validator_args: []\n",
    }
    flags = [case.checker_flags for case in read(files).cases]
    assert flags == [("case_sensitive", "float_tolerance", "0.1"), ("case_sensitive",)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_files_saved_on_windows_are_read_as_meant(read, encoding):
    files = {"data/secret/1.in": "é 1\r\n2\r\n", "domjudge-problem.ini": "timelimit='1.5'\r\n"}
    problem = read({name: text.encode(encoding) for name, text in files.items()})
    assert problem.cases[0].input.read_bytes() == "é 1\n2\n".encode()
    assert problem.time_limit_ms == 1500


def test_binary_test_data_is_left_alone(read):
    data = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
    assert read({"data/secret/1.in": data}).cases[0].input.read_bytes() == data


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "name: [oops\n"}, "problem.yaml, line 2, is not valid YAML"),
        ({"problem.yaml": "- a list\n"}, "must be a map"),
        ({"problem.yaml": "a: " + "[" * 5000}, "nested more than 32"),
        ({"problem.yaml": "limits: {memory: lots}"}, "memory must be a number"),
        ({"problem.yaml": "limits: {time_limit: .nan}"}, "time_limit must be a number"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "'2099-01' is not supported"),
        ({"problem.yaml": "validator_flags: fuzzy"}, "no flag 'fuzzy'"),
        ({"problem.yaml": "validation: custom"}, "custom output validator"),
        ({"problem.yaml": "type: [pass-fail, multi-pass]"}, "multi-pass"),
        ({"problem.yaml": "type: scoring"}, "scored"),
        ({"output_validator/Check.java": "class"}, "custom output validator"),
        ({"problem.yaml": "{problem_format_version: 2025-09, type: scoring}"}, "other scoring"),
        ({"include/python3/grader.py": "pass"}, "include/"),
        ({"data/secret/2.IN": "1"}, "2.IN must end in .in"),
        ({"data/secret/2.ans": "1"}, "2.ans has no 2.in beside it"),
        ({"data/secret/1.yaml": "args: [fast]"}, "args"),
    ],
)
def test_a_bad_or_unsupported_package_is_refused_by_name(read, files, cause):
    with pytest.raises(ProblemError, match=cause):
        read(files)


def test_a_package_without_tests_is_refused(tmp_path):
    with pytest.raises(ProblemError, match="no tests"):
        open_problem(str(write_files(tmp_path, {"problem.yaml": "name: Empty"})), tmp_path)


def test_links_are_followed_inside_the_package_only(tmp_path, read):
    secret = write_files(tmp_path / "double", MINIMAL) / "data/secret"
    (secret / "2.in").symlink_to("1.in")
    assert read({}).cases[1].input.read_text() == "21\n"
    (secret / "3.in").symlink_to(write_files(tmp_path, {"private": "x"}) / "private")
    with pytest.raises(ProblemError, match=r"3\.in is a link that leaves the package"):
        read({})


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../escaped": "x"}, "leaves the archive"),
        ({"a/" * 40 + "b": "x"}, "nested more than"),
        ({"large": "x" * 2000}, "unpacks to more than"),
        (dict.fromkeys("abcdefghijk", ""), "more than 10 files"),
    ],
)
def test_an_archive_past_the_limits_writes_nothing(tmp_path, monkeypatch, members, cause):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_FILES", 10)
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    with pytest.raises(ProblemError, match=cause):
        open_problem(str(tmp_path / "p.zip"), tmp_path)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["p.zip"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Rar!\x1a\x07", "RAR"), (b"PK\x03\x04", "damaged")]
)
def test_what_is_not_a_zip_is_named(tmp_path, content, cause):
    with pytest.raises(ProblemError, match=cause):
        open_problem(str(write_files(tmp_path, {"p.zip": content}) / "p.zip"), tmp_path)
