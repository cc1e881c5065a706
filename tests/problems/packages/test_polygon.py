import json

import pytest

from problems import building, verifying
from problems.definition import CheckerKind, ProblemError
from tests.support.factories import DOUBLER
from tests.support.packages import POLYGON, polygon


def test_missing_inputs_and_answers_are_made_and_the_solutions_do_as_tagged(opened, slot, tmp_path):
    found = verifying.verify(opened(polygon()), slot, tmp_path)
    assert found.is_sound
    assert [
        (case.name, case.input.read_text(), case.answer.read_text()) for case in found.built.cases
    ] == [
        ("sample/1", "21\n", "42\n"),
        ("secret/2", "7\n", "14\n"),
        ("secret/3", "8\n", "16\n"),
    ]
    assert [(row.name, row.label, row.is_reference) for row in found.rows] == [
        ("main.py", "accepted", True),
        ("wrong.py", "wrong_answer", False),
    ]
    assert "solutions/Slow.java is skipped: it is written in Java" in found.built.omissions
    assert (found.built.time_limit_ms, found.built.memory_limit_mib) == (1500, 64)


def test_the_validator_is_told_the_group_and_may_exit_with_0(opened, slot, tmp_path):
    files = polygon(('cmd="gen 8"', 'cmd="gen 800" group="small"'))
    [finding] = [
        each for each in verifying.verify(opened(files), slot, tmp_path).findings if each.is_error
    ]
    assert finding.text.startswith("the input of secret/3 is invalid")


def test_every_language_is_kept_and_the_note_follows_the_samples(opened):
    properties = {"legend": "Удвойте $n$.", "input": "Число.", "authorName": None}
    problem = opened(
        polygon() | {"statements/russian/problem-properties.json": json.dumps(properties)}
    )
    assert problem.statement.split("\n\n") == [
        "Print **twice** $n$.",
        "## Input",
        "One number.",
        "{{remainingsamples}}",
        "## Note",
        "It is even.\n",
    ]
    [russian] = problem.translations
    assert (russian.language, russian.title) == ("ru", "Вдвое")
    assert russian.statement.split("\n\n") == ["Удвойте $n$.", "## Входные данные", "Число.\n"]
    assert (problem.title, problem.editorial, problem.tags) == ("Double", "Add it.\n", ("math",))


def test_a_pdf_is_kept_where_it_is_all_there_is(opened):
    problem = opened(polygon() | {"statements/.pdf/russian/problem.pdf": "%PDF-"})
    assert [asset.name for asset in problem.assets] == ["statement/problem.ru.pdf"]


def test_a_sample_is_shown_as_the_statement_has_it(opened):
    [sample, *_] = opened(polygon() | {"statement-sections/english/example.01": "21 \r\n"}).cases
    assert (sample.shown_input, sample.shown_answer) == ("21 \n", None)


@pytest.mark.parametrize(
    ("stock", "has_source", "kind", "flags"),
    [
        ("wcmp", True, CheckerKind.TOKENS, ("case_sensitive",)),
        ("nyesno", True, CheckerKind.TOKENS, ()),
        ("rcmp6", True, CheckerKind.CUSTOM, ()),
        ("rcmp6", False, CheckerKind.TOKENS, ("float_tolerance", "1e-6")),
    ],
)
def test_a_stock_checker_is_built_in_where_that_is_the_same_or_all_there_is(
    opened, stock, has_source, kind, flags
):
    files = polygon(("<checker ", f'<checker name="std::{stock}.cpp" '))
    if not has_source:
        del files["files/check.py"]
    problem = opened(files)
    assert (problem.checker_kind, problem.cases[0].checker_flags) == (kind, flags)


@pytest.mark.parametrize(
    ("failing", "score"), [((), 100), ((21,), 0), ((7,), 0), ((8,), 80), ((9,), 50)]
)
def test_groups_score_by_their_policies_and_dependencies(solved, failing, score):
    source = f"n = int(input())\nprint(0 if n in {failing} else 2 * n)"
    assert solved(polygon(*POLYGON["groups"]), source).score == score


def test_a_sample_that_has_points_still_earns_them(solved):
    files = polygon(
        ('sample="true"', 'sample="true" points="3"'), ('"gen 7"', '"gen 7" points="4"')
    )
    assert solved(files, "print(42)").score == 3


@pytest.mark.parametrize(("source", "verdict"), [(DOUBLER, "AC"), ("print(input())", "WA")])
def test_the_checker_judges_what_the_interactor_wrote(solved, source, verdict):
    assert solved(polygon(*POLYGON["interactor"]), source).verdict == verdict


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('input-file=""', 'input-file="input.txt"', "read or write named files"),
        ("<judging ", '<judging run-count="2" ', "runs each solution more than once"),
        ('cmd="gen 7"', 'cmd="gen" from-file="2"', "tests/02 is missing, and a generator that"),
        ('cmd="gen 7"', "", "tests/02 is missing, and no generator makes it"),
        ('cmd="gen 7"', 'cmd="other"', "the generator other is not in the package"),
        ("files/check.py", "../../check.py", "check.py cannot be used: its source is not in"),
        ('files/check.py" type="python.3', 'solutions/Slow.java" type="java8', "written in Java"),
        (
            '"files/limits.py"/>',
            '"g.h"><assets><asset name="solution"/></assets></file>',
            "a grader",
        ),
        (">1500<", ">soon<", "time-limit must be a number"),
        ("tests/%02d<", "tests/%s<", "has no place for a test's number"),
        ("</problem>", "", "is not valid XML"),
        ("<problem>", '<!DOCTYPE a [<!ENTITY b "c">]><problem>', "has a DOCTYPE"),
        ("<tests>", "<test-count>4</test-count><tests>", "counts 4 tests, but lists 3"),
        ("tests/%02d.a", "../../%02d.a", "is a link that leaves"),
        ("judging", "other", "is not Polygon's"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(opened, old, new, reason):
    with pytest.raises(ProblemError, match=reason):
        opened(polygon((old, new)))


@pytest.mark.parametrize(("policy", "score"), [("each-test", 7), ("complete-group", 3)])
def test_a_checker_that_always_gives_points_passes_the_samples(solved, policy, score):
    files = polygon(
        ('"gen 7"', '"gen 7" group="1" points="4"'),
        ('"gen 8"', '"gen 8" group="1" points="4"'),
        ("</tests>", f'</tests><groups><group name="1" points-policy="{policy}"/></groups>'),
    )
    files["files/check.py"] = """import sys
print(f"points {4 if '7' in open(sys.argv[1]).read() else 3}", file=sys.stderr)
sys.exit(7)"""
    result = solved(files, DOUBLER)
    assert (result.verdict, result.score) == ("AC", score)


def test_depending_on_some_samples_is_not_depending_on_all(solved):
    files = polygon(*POLYGON["groups"], ('"gen 8"', '"gen 8" sample="true"'))
    assert solved(files, "n = int(input())\nprint(0 if n == 8 else 2 * n)").score == 80


def test_generated_inputs_get_unix_line_ends(opened, slot, tmp_path):
    problem = opened(polygon() | {"files/gen.py": "print(5, end='\\r\\n')"})
    assert building.complete(problem, slot, tmp_path).cases[1].input.read_bytes() == b"5\n"


def test_attachments_and_languages_that_are_not_listed_are_kept(opened):
    files = polygon(
        ("<resources>", '<attachments><file path="files/gen.py"/></attachments><resources>')
    )
    problem = opened(files | {"statement-sections/tatar/legend.tex": "Text"})
    assert [asset.name for asset in problem.assets] == ["attachments/gen.py"]
    assert [each.language for each in problem.translations] == ["tat", "ru"]


def test_another_solution_makes_the_answers_if_the_main_one_lacks_a_module(opened, slot, tmp_path):
    files = polygon(("wrong-answer", "accepted"))
    files |= {"solutions/main.py": "import ortools", "solutions/wrong.py": DOUBLER}
    found = verifying.verify(opened(files), slot, tmp_path)
    assert (found.is_sound, [row.name for row in found.rows]) == (True, ["wrong.py"])
