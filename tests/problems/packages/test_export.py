import dataclasses
import subprocess
import zipfile

import pytest
import yaml

from grader.checking.protocols import Protocol
from grader.tasks import Group, Program, Rule
from problems.build import builder
from problems.definition import (
    Asset,
    Case,
    CheckerKind,
    Definition,
    ProblemError,
    Role,
    Solver,
    Tool,
    Translation,
)
from problems.fingerprints import content_of
from problems.packages.export.layout import ALLOWED_NAME
from problems.packages.export.writer import export
from problems.packages.finder import open_bundled, open_problem
from tests.support.factories import DOUBLER, MINIMAL, write_files
from tests.support.packages import GROUP_CHECKER, POLYGON, dmoj, polygon

ANY = Program("python", DOUBLER)
SEVERAL = Program(
    "cpp", '#include "a.h"\nint main() { return ZERO; }', (("a.h", "#define ZERO 0"),)
)
TIMED = MINIMAL | {".timelimit": "1.5"}
PACKAGES = {
    "minimal": TIMED,
    "no time limit": MINIMAL | {"submissions/accepted/a.py": DOUBLER},
    "only a PDF": TIMED | {"problem.pdf": "%PDF-", "solution/solution.en.pdf": "%PDF-1"},
    "flags": TIMED
    | {
        "data/secret/a/1.in": "1",
        "data/secret/a/1.ans": "2",
        "data/secret/a/testdata.yaml": "{output_validator_flags: case_sensitive,"
        " input_validator_flags: {name: v, flags: small}}",
    },
    "legacy scoring": TIMED
    | {
        "problem.yaml": "{type: scoring, license: cc by, author: 'A, B', source_url: 'https://a.example'}",
        "data/sample/1.in": "1",
        "data/sample/1.ans": "2",
        "data/secret/testdata.yaml": "{accept_score: 2.5, grader_flags: avg}",
    },
    "included files": TIMED | {"include/default/words.txt": "a", "attachments/tool.py": "pass"},
    "Polygon": polygon(),
    "Polygon groups": polygon(*POLYGON["groups"]),
    "Polygon checker of groups": polygon(*POLYGON["groups"]) | {"files/check.py": GROUP_CHECKER},
    "Polygon percentages": polygon(
        *POLYGON["groups"], ("<judging ", '<judging treat-points-from-checker-as-percent="true" ')
    ),
    "Polygon interactor": polygon(*POLYGON["interactor"]),
    "DMOJ": dmoj("checker: floats"),
    "DMOJ binary data": dmoj("{binary_data: true, checker: linecount}", **{"1_in": b"\xff\r"}),
    "DMOJ interactor": dmoj(
        "interactive: {files: t.py, memory_limit: 65536, args_format_string: '\"a b\"'}",
        t_py="pass",
    ),
    "DMOJ links": dmoj("symlinks: {a.in: /dev/stdin, output: /dev/stdout}"),
    "DMOJ script": dmoj("checker: c.py", c_py="def check(*_, **__): return True"),
}


@pytest.fixture
def exported(tmp_path):
    def exported(definition):
        with (tmp_path / "out.zip").open("wb") as file:
            notes = export(definition, file, "Out-1")
        with zipfile.ZipFile(tmp_path / "out.zip") as archive:
            for member in archive.infolist():
                assert all(map(ALLOWED_NAME.fullmatch, member.filename.split("/")))
                (tmp_path / archive.extract(member, tmp_path)).chmod(member.external_attr >> 16)
        assert content_of(open_problem(str(tmp_path / "out.zip"), tmp_path)) == content_of(
            definition
        )
        return tmp_path / "out1", notes

    return exported


@pytest.fixture
def made(tmp_path):
    """With the names that only the workbench allows."""
    file = write_files(tmp_path, {"file": "1\n"}) / "file"
    return Definition(
        slug="made",
        title="no",
        cases=(
            Case("stor: n = 10", False, file, file, group="Större / hard"),
            Case("", True, file, file, is_answer_computed=True, shown_answer="one\n"),
            Case("test_group", False, file, file, group="easy", points=1, validator_flags=("a b",)),
            Case("test_group", False, file, file, group="Större / hard"),
            Case("x.in", False, file, file, group="easy", points=3),
        ),
        groups=(
            Group("Större / hard", 6, Rule.GRADER, ("easy", ""), grader_flags=("max",)),
            Group("easy", 4, Rule.SUM),
        ),
        total_flags=((), ("sum",)),
        solvers=(
            Solver("quick & dirty", "accepted", Program("pypy", DOUBLER), is_reference=True),
            Solver("quick   dirty", "accepted", Program("python", "import b", (("b.py", ""),))),
            Solver("half.py", "partially_accepted", SEVERAL),
        ),
        tools=(
            Tool(Role.GRADER, "grader", ANY),
            Tool(Role.GENERATOR, "generator", ANY, Protocol.ICPC),
            Tool(Role.VALIDATOR, "validator", SEVERAL, Protocol.PLAIN),
            Tool(Role.VALIDATOR, "shape.ctd", Program("ctd", "INT(1, 9) NEWLINE")),
        ),
        checker_kind=CheckerKind.LINES,
        language="sv",
        statement="![](a.png)\n",
        translations=(Translation("en", "1.10", "Text"),),
        assets=(Asset("statement/a.png", file),),
        hints=("First.", "Then: this."),
        rating=900,
        licence="CC BY 4.0",
        source_url="https://example.com/",
        solution_languages=("pypy",),
        time_limit_ms=250,
        memory_limit_mib=64,
        output_limit_mib=1,
    )


def status_of(program, *arguments, stdin):
    subprocess.run(["./build"], cwd=program, check=True)
    return subprocess.run([program / "run", *arguments], input=stdin, text=True).returncode


@pytest.mark.parametrize("files", PACKAGES.values(), ids=PACKAGES)
def test_an_imported_problem_comes_back_whole(opened, exported, slot, tmp_path, files):
    problem = opened(files)
    folder, _ = exported(
        builder.complete(problem, slot, tmp_path) if problem.time_limit_ms else problem
    )
    manifest = yaml.safe_load((folder / "problem.yaml").read_text())
    assert manifest["problem_format_version"] == "2025-09"
    assert {"name", "uuid"} <= manifest.keys()


def test_names_and_scoring_that_the_format_lacks_come_back_and_are_pointed_out(made, exported):
    _, notes = exported(made)
    assert [note.split()[7] for note in notes] == ["Större", "easy"]


def test_what_the_format_can_say_needs_no_correction(opened, exported):
    files = {
        "problem.yaml": "{problem_format_version: 2025-09, type: scoring, name: A, license: cc0,"
        " credits: B, uuid: 0b8a3a52-51b7-4a0c-9d0e-7a3a1c2f9e11, limits: {time_limit: 1}}",
        "data/secret/b/test_group.yaml": "{max_score: 70, require_pass: [sample, secret/a]}",
        "data/secret/a/test_group.yaml": "max_score: 30",
        "submissions/accepted/a.py": DOUBLER,
    } | {f"data/secret/{group}/1.{end}": "1\n" for group in "ab" for end in ("in", "ans")}
    folder, notes = exported(opened(files))
    assert (notes, (folder / "cairn.yaml").exists()) == ((), False)
    assert yaml.safe_load((folder / "data/secret/b/test_group.yaml").read_text()) == {
        "max_score": 70,
        "score_aggregation": "pass-fail",
        "require_pass": ["sample", "secret/a"],
    }


def test_an_export_can_still_be_edited(made, exported, tmp_path):
    folder, _ = exported(made)
    write_files(
        folder, {"data/sample/9.in": "", "data/sample/9.ans": "", "input_validators/v.py": "0"}
    )
    edited = open_problem(str(folder), tmp_path)
    assert edited.cases[-1].name == "sample/9"
    assert "v.py" in [tool.name for tool in edited.tools]


def test_other_tools_can_run_the_input_spec_as_a_validator(exported, slot, tmp_path):
    folder, _ = exported(builder.complete(open_bundled("stones", tmp_path), slot, tmp_path))
    validator = folder / "input_validators/input_spec"
    assert [status_of(validator, stdin=text) for text in ("1\n1 2 3\n", "1\n1 2 999\n")] == [42, 43]


def test_other_tools_can_run_a_compiled_validator_that_exits_with_0(made, exported):
    [validator] = [
        each for each in (exported(made)[0] / "input_validators").iterdir() if each.is_dir()
    ]
    assert status_of(validator, stdin="") == 42


@pytest.mark.parametrize(
    "name", ["Polygon", "Polygon checker of groups", "Polygon interactor", "DMOJ"]
)
def test_other_tools_can_run_the_checker(opened, exported, slot, tmp_path, name):
    built = builder.complete(opened(PACKAGES[name]), slot, tmp_path)
    folder, case = exported(built)[0], built.cases[0]
    arguments = (
        folder / "output_validator",
        case.input,
        case.answer,
        tmp_path,
        *case.checker_flags,
    )
    outputs = (case.answer.read_text(), "5\n")
    assert [status_of(*arguments, stdin=output) for output in outputs] == [42, 43]


def test_a_loss_is_named(made, tmp_path):
    odd = dataclasses.replace(
        made, solvers=(Solver("old.py", "accepted", Program("python", "print 1")),)
    )
    with (tmp_path / "out.zip").open("wb") as file:
        assert export(odd, file, "out")[-1].endswith("will not give quite the same solvers")


def test_a_group_with_no_tests_is_refused(made, exported):
    with pytest.raises(ProblemError, match="the group empty has no tests"):
        exported(dataclasses.replace(made, groups=(*made.groups, Group("empty", 1))))


@pytest.mark.parametrize(
    ("extras", "reason"),
    [
        ("solution_languages: [kotlin]", "solution_languages must be one of python"),
        ("comparison: roughly", "comparison must be one of by_line, layout, lines, token_set"),
        ("tests: {secret/1: {points: many}}", "tests: secret/1: points must be a number"),
        ("bridges: {output_validator: [{role: checker, path: ../../x.py}]}", "leaves the package"),
    ],
)
def test_a_bad_correction_is_refused_by_name(opened, extras, reason):
    with pytest.raises(ProblemError, match=reason):
        opened(MINIMAL | {"cairn.yaml": extras})


def test_a_mistyped_key_is_reported_and_a_lone_hint_stays_whole(opened):
    problem = opened(MINIMAL | {"cairn.yaml": "{comparision: lines, hints: Sort them first}"})
    assert problem.doubts == (
        "cairn.yaml: comparision is not known to Cairn, and may affect grading; did you mean "
        "comparison?",
    )
    assert problem.hints == ("Sort them first",)
