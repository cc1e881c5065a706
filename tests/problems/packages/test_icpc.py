import pytest

from problems.build.generators import with_inputs
from problems.definition import ProblemError
from problems.packages.finder import open_problem
from tests.support.factories import FIXTURES, MINIMAL, write_files

ALIAS_FLOOD = "k0: &k0 {a: 1}\n" + "".join(
    f"k{n}: &k{n} {{<<: [*k{n - 1}, *k{n - 1}]}}\n" for n in range(1, 40)
)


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
        ({"problem.yaml": "type: pass-fail submit-answer"}, "submit-answer"),
        ({"problem.yaml": "languages: [kotlin]"}, "only in kotlin"),
        ({"problem.yaml": ALIAS_FLOOD}, "more than 200000 values"),
        ({"output_validator/run": "#!/bin/sh"}, "build or run script"),
        ({"output_validator/check.py": "print 42"}, "written in Python 2"),
        ({"static_validator/check.py": "pass"}, "static validator"),
        ({"domjudge-problem.ini": "special_compare = own"}, "special_compare names own"),
        ({"data/secret/2.files/a": ""}, "2.files has no 2.in"),
        ({"output_validator/Check.kt": "class"}, "custom output validator"),
        ({"include/python3/main.py": "pass"}, "include/python3/main.py: a driver"),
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


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        ("", [("en", "Twice"), ("no", "Dobbelt")]),
        ("name: 1.10", [("en", "1.10"), ("no", "Dobbelt")]),
        ("name: {no: Yes, fr: Double}", [("en", "Twice"), ("no", "Yes")]),
    ],
)
def test_every_language_is_kept_with_its_title(read, names, titles):
    problem = read(
        {
            "problem.yaml": names,
            "problem_statement/problem.tex": r"\problemname{Twice} Print \emph{it}.",
            "problem_statement/problem.no.tex": "\\problemname{Dobbelt} Skriv på.",
        }
    )
    (other,) = problem.translations
    assert [(problem.language, problem.title), (other.language, other.title)] == titles
    assert (problem.statement.strip(), other.statement.strip()) == ("Print *it*.", "Skriv på.")


def test_a_pdf_is_kept_only_when_it_is_all_there_is(read):
    assert [each.name for each in read({"problem.pdf": "%PDF-"}).assets] == [
        "statement/problem.en.pdf"
    ]
    assert read({"statement/problem.en.md": "Text", "statement/problem.en.pdf": "%"}).assets == ()


def test_pictures_that_a_latex_statement_does_not_show_stay_private(read):
    files = {"problem.en.tex": r"\includegraphics{a}", "a.png": "A", "solution.png": "B"}
    problem = read({f"problem_statement/{name}": text for name, text in files.items()})
    assert [each.name for each in problem.assets] == ["statement/a.png"]


def test_markdown_pictures_in_folders_are_found(read):
    files = {
        "problem.en.md": "![](x/a.png) ![](y/a.png) ![](b.png)",
        "x/a.png": "X",
        "y/a.png": "Y",
    }
    problem = read({f"statement/{name}": text for name, text in files.items()})
    assert problem.statement == "![](a.png) ![](1-a.png) ![](b.png)"
    assert [each.file.read_text() for each in problem.assets] == ["X", "Y"]
    assert "statement/problem.en.md: there is no picture b.png" in problem.omissions


def test_samples_are_shown_as_their_package_asks(read):
    files = {"1.in": "21", "1.ans": "secret", "1.out": "42", "2.interaction": "<21\n>42\n"}
    problem = read(
        {f"data/sample/{name}": text for name, text in files.items()}
        | {"statement/problem.en.md": "A\n\n{{nextsample}}\n\nB"}
    )
    assert (problem.cases[0].shown_input, problem.cases[0].shown_answer) == (None, "42")
    assert problem.statement == (
        "A\n\n## Sample interaction 1\n\n```interaction\n<21\n>42\n```\n\n\nB"
    )


@pytest.mark.parametrize(
    "text",
    [
        "{author: The jury, source: Cup, source_url: 'https://cup.test', license: mit}",
        "{credits: {authors: [{name: The jury}]}, source: {name: Cup, url: 'https://cup.test'},"
        " license: mit, author: null}",
        "{credits: The jury <jury@cup.test>, source: [{name: Cup, url: 'https://cup.test'}],"
        " license: mit}",
    ],
)
def test_credits_are_read_in_every_form(read, text):
    problem = read({"problem.yaml": text})
    found = (problem.author, problem.source, problem.source_url, problem.licence)
    assert found == ("The jury", "Cup", "https://cup.test", "mit")


@pytest.mark.parametrize(
    ("files", "limit_ms"),
    [
        ({".timelimit": "1.5\r\n"}, 1500),
        ({"domjudge-problem.ini": "name=Double\r\ntimelimit = '3'\r\n"}, 3000),
        ({"problem.yaml": "", "domjudge-problem.ini": "name=Double"}, 10_000),
        ({"domjudge-problem.ini": "color=red"}, None),
    ],
)
def test_a_time_limit_is_found_wherever_it_is_stated(read, files, limit_ms):
    assert read(files).time_limit_ms == limit_ms


def test_solutions_that_cannot_run_here_are_named_with_the_reason(read):
    files = {
        "A.kt": "class A {}",
        "old.py": "print 2 * input()",
        "older.py": "print(2 * int(raw_input()))",
        "both.py": "raw_input = input\nprint(2 * int(raw_input()))",
        "a.exe": b"MZ\0",
        ".gitkeep": "",
        "__pycache__/a.pyc": b"\0",
    }
    problem = read({f"submissions/accepted/{name}": text for name, text in files.items()})
    assert [each.name for each in problem.solvers] == ["accepted/both.py"]
    assert [each for each in problem.omissions if each.startswith("submissions")] == [
        "submissions/accepted/A.kt is skipped: it is written in Kotlin",
        "submissions/accepted/a.exe is skipped: it is not source in a language that Cairn runs",
        "submissions/accepted/old.py is skipped: it is written in Python 2",
        "submissions/accepted/older.py is skipped: it is written in Python 2",
    ]


def test_labels_follow_what_the_jury_expects(read):
    files = {
        "runtime_error/a.py": "1",
        "accepted/b.py": "1 # @EXPECTED_RESULTS@: CORRECT, TIMELIMIT",
        "accepted/c.py": "1",
        "other/d.py": "1",
        "submissions.yaml": "accepted/{c,e}.py: {permitted: [AC, TLE]}\nother: {required: [WA]}",
    }
    problem = read({f"submissions/{name}": text for name, text in files.items()})
    assert {each.name: each.label for each in problem.solvers} == {
        "runtime_error/a.py": "run_time_error",
        "accepted/b.py": "unsure",
        "accepted/c.py": "unsure",
        "other/d.py": "wrong_answer",
    }


def test_a_statement_in_an_old_encoding_is_read_or_else_named(read):
    long = "输入一个整数。输出它的两倍。数据保证答案不会超过一百万。"
    problem = read({"problem_statement/problem.zh.md": long.encode("gbk")})
    assert (problem.statement, problem.omissions) == (long, ())
    (warning,) = read({"problem_statement/problem.no.md": "Skriv på.".encode("cp1252")}).omissions
    assert "problem.no.md is not UTF-8, and its encoding is unclear" in warning


def test_what_is_not_used_is_listed(read):
    files = {"notes.txt": "", "data/invalid_input/1.in": ""}
    problem = read(files)
    assert not problem.doubts
    assert set(problem.omissions) == {
        "data/invalid_input is not used",
        "the package has no statement",
        "these are not used: notes.txt",
    }


def test_generated_tests_take_their_places_and_flags(opened, slot, tmp_path):
    files = MINIMAL | {
        ".timelimit": "1",
        "cairn.yaml": "generate: {secret/2: two words, secret/0: '0'}",
        "generators/make.py": "import sys\nprint(sys.argv[1:])",
        "data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
    }
    cases = with_inputs(opened(files), slot, tmp_path).cases
    assert [case.input.read_text() for case in cases] == ["['0']\n", "21\n", "['two', 'words']\n"]
    assert {case.checker_flags for case in cases} == {("case_sensitive",)}
    with pytest.raises(ProblemError, match="secret/1 must be a new name"):
        opened(files | {"cairn.yaml": "generate: {secret/1: again}"})


@pytest.mark.parametrize("line", ["TimeLimit = 2", "timelimit='2'  # checked", "timelimit=2 ; s"])
def test_an_ini_file_may_have_capitals_and_comments(opened, line):
    assert opened(MINIMAL | {"domjudge-problem.ini": line}).time_limit_ms == 2000
