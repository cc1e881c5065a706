import pytest

from grader.grade import grade
from grader.verdicts import Verdict
from problems import bundled
from problems.build import builder
from problems.definition import ProblemError
from problems.packages.finder import open_bundled, open_problem
from tests.support.factories import DOUBLER, write_files

VERDICTS = {"wrong_answer": Verdict.WA, "time_limit_exceeded": Verdict.TLE}
PACKAGE = {
    "problem.yaml": "limits: {time_limit: 2}",
    "data/secret/1.in": "21\n",
    "submissions/accepted/a.py": DOUBLER,
}


@pytest.fixture
def package(tmp_path):
    return lambda files: open_problem(str(write_files(tmp_path / "p", PACKAGE | files)), tmp_path)


@pytest.mark.parametrize("slug", bundled.STARTERS)
def test_a_starter_problem_builds_and_rejects_its_faulty_solutions(slot, tmp_path, slug):
    definition = open_bundled(slug, tmp_path)
    assert all(case.answer is None for case in definition.cases if not case.is_sample)
    assert len(list(builder.right_solvers(definition, slot))) >= 2
    task = builder.task_of(builder.build(definition, slot, tmp_path))
    faulty = [solver for solver in definition.solvers if solver.label != "accepted"]
    assert len(faulty) >= 4
    verdicts = {solver.name: grade(slot, task, solver.program).verdict for solver in faulty}
    assert verdicts == {solver.name: VERDICTS[solver.label] for solver in faulty}


def test_stones_has_the_answers_of_exhaustive_search(slot, tmp_path):
    built = builder.complete(open_bundled("stones", tmp_path), slot, tmp_path)
    answers = {}
    for case in built.cases:
        piles = case.input.read_text().splitlines()[1:]
        answers |= dict(zip(piles, case.answer.read_text().split(), strict=True))
    known = {"3 4 5": "9", "0 0 0": "0", "5 1 10": "3", "10 10 10": "21", "0 4 10": "12"}
    assert {piles: answers[piles] for piles in known} == known


def test_the_named_reference_makes_the_answers(package, slot, tmp_path):
    files = {
        "submissions/accepted/z.py": "print('042')",
        "submissions/submissions.yaml": "accepted/z.py: {model_solution: true}",
    }
    assert builder.complete(package(files), slot, tmp_path).cases[0].answer.read_text() == "042\n"


def test_without_a_named_reference_the_first_that_compiles_is_used(package, slot, tmp_path):
    built = builder.complete(package({"submissions/accepted/0.py": "print 1"}), slot, tmp_path)
    assert [each.name for each in built.solvers if each.is_reference] == ["accepted/a.py"]


def test_a_missing_time_limit_comes_from_the_reference(package, slot, tmp_path):
    slow = f"import time\nwhile time.process_time() < 0.3: pass\n{DOUBLER}"
    files = {"problem.yaml": "name: Slow", "submissions/accepted/a.py": slow}
    assert builder.complete(package(files), slot, tmp_path).time_limit_ms == 2000


def test_a_solver_that_spins_once_it_is_rejected_sets_no_time_limit(
    package, slot, tmp_path, monkeypatch
):
    monkeypatch.setattr(builder, "REFERENCE_TIME_MS", 1500)
    files = {
        "problem.yaml": "{problem_format_version: 2025-09, name: Spin, type: interactive}",
        "output_validator/judge.py": "print(21, flush=True)\nexit(42 if input() == '42' else 43)",
        "submissions/wrong_answer/spin.py": "print(-1, flush=True)\nwhile True: pass",
    }
    assert "ms of accepted/a.py" in builder.complete(package(files), slot, tmp_path).assumptions[-1]


def test_with_nothing_missing_no_solver_is_run(package, tmp_path):
    definition = package({"data/secret/1.ans": "7"})
    assert builder.complete(definition, None, tmp_path) == definition


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"data/secret/1.ans": "30"}, "secret/1, accepted/a.py prints '42' but the answer is '30'"),
        ({"submissions/accepted/b.py": "print(41)"}, "b.py prints '41' but the answer is '42'"),
        ({"submissions/accepted/b.py": "1/0"}, "secret/1, accepted/b.py gets RTE"),
        ({"submissions/accepted/a.py": "1/0"}, "reference gets RTE.*ZeroDivision"),
        ({"submissions/accepted/a.py": "print 1"}, "secret/1 has no answer"),
    ],
)
def test_a_problem_whose_solvers_disagree_does_not_build(package, slot, tmp_path, files, cause):
    with pytest.raises(ProblemError, match=cause):
        builder.build(package(files), slot, tmp_path)
