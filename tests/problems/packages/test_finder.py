import shutil
import zipfile

import pytest

from problems.build.verify import verify
from problems.definition import ProblemError
from problems.packages import archives
from problems.packages.finder import find_packages, open_problem
from tests.support.factories import MINIMAL, under, write_files, zipped

DATA = {name: text for name, text in MINIMAL.items() if name.startswith("data/")}


@pytest.fixture
def found(tmp_path):
    def found(files, name="cup"):
        return find_packages(write_files(tmp_path / "given", files) / name, name, tmp_path)

    return found


@pytest.mark.parametrize("is_zipped", [False, True])
def test_packages_are_found_at_any_depth_and_in_zips(found, is_zipped):
    files = under("day1/a", MINIMAL) | under("day1/a/examples/inner", MINIMAL)
    files |= {"b.zip": zipped(MINIMAL), "c-7$linux.zip": zipped(MINIMAL), "slides/x.pdf": ""}
    files |= {"broken.zip": "PK", "tools.zip": zipped({"run": ""})}
    files = under("cup", files)
    packages = found({"cup.zip": zipped(files)}, "cup.zip") if is_zipped else found(files)
    assert [(each.name, bool(each.fault), each.is_stray) for each in packages] == [
        ("b", False, False),
        ("broken.zip", True, False),
        ("c", False, False),
        ("a", False, False),
        ("tools", True, True),
    ]


def test_a_folder_of_bare_data_gives_way_to_the_packages_made_from_it(found):
    files = under("cup/a", DATA | {"a_easy.zip": zipped(DATA)}) | under("cup/b", DATA)
    assert [each.name for each in found(files)] == ["a_easy", "b"]


def test_a_folder_with_no_package_says_what_one_is(found):
    with pytest.raises(ProblemError, match=r"cup is not a problem package, .* no problem\.yaml"):
        found({"cup/notes.txt": ""})


def test_zips_inside_a_zip_share_its_limits(found, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 6)
    packages = found({"c.zip": zipped(dict.fromkeys(["a.zip", "b.zip"], zipped(MINIMAL)))}, "c.zip")
    assert [each.fault for each in packages] == ["", "the archive holds more than 6 files"]


def test_a_header_shared_by_a_contest_is_reached_only_through_the_contest(found, tmp_path):
    files = under("cup/a", MINIMAL | {"output_validator/check.cpp": "int main() {}"})
    cup = write_files(tmp_path / "given", files | {"cup/common.h": "// shared"}) / "cup"
    (cup / "a/output_validator/common.h").symlink_to("../../common.h")
    (cup / "again").symlink_to(".")
    (package,) = found({})
    assert package.read(tmp_path).tools[0].program.files == (("common.h", "// shared"),)
    with pytest.raises(ProblemError, match=r"common\.h is a link that leaves the package"):
        open_problem(str(cup / "a"), tmp_path)


def test_a_statement_cannot_take_in_a_file_from_outside(tmp_path):
    statement = {"problem_statement/problem.tex": r"A \input{../../private} B"}
    write_files(tmp_path, under("a", MINIMAL | statement) | {"private.tex": "leaked"})
    assert "leaked" not in open_problem(str(tmp_path / "a"), tmp_path).statement


@pytest.mark.parametrize("base", [".", "double"])
def test_a_zip_may_hold_the_package_or_its_folder(tmp_path, base):
    root = write_files(tmp_path / "tree" / base, MINIMAL)
    write_files(tmp_path / "tree", {"__MACOSX/data/._1.in": "junk"})
    (root / "data/secret/.gitkeep").touch()
    archive = shutil.make_archive(tmp_path / "twice", "zip", tmp_path / "tree")
    problem = open_problem(archive, tmp_path)
    assert (problem.slug, [case.input.read_text() for case in problem.cases]) == ("twice", ["21\n"])


def test_links_are_followed_inside_the_package_only(tmp_path):
    secret = write_files(tmp_path / "double", MINIMAL) / "data/secret"
    (secret / "2.in").symlink_to("1.in")
    assert open_problem(str(tmp_path / "double"), tmp_path).cases[1].input.read_text() == "21\n"
    (secret / "3.in").symlink_to(write_files(tmp_path, {"private": "x"}) / "private")
    with pytest.raises(ProblemError, match=r"3\.in is a link that leaves the package"):
        open_problem(str(tmp_path / "double"), tmp_path)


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


def test_a_package_whose_checker_lies_beside_it_does_not_pass_for_sound(found, slot, tmp_path):
    package = zipped(MINIMAL | {".timelimit": "1"})
    files = {"tour_main.zip": package, "tour_compare.zip": zipped({"run": ""}), "way.zip": package}
    script, tour, way = found(under("cup", files))
    assert (script.is_stray, "a script for DOMjudge" in script.fault) == (True, True)
    assert verify(way.read(tmp_path), slot, tmp_path).is_sound
    [error, *_] = verify(tour.read(tmp_path), slot, tmp_path).findings
    assert error.is_error
    assert error.text.startswith("tour_compare.zip lies beside it and looks like its checker")
