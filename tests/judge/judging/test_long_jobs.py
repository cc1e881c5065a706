"""Each kind of long job is paused at every step, and must end as it would have, at no more cost."""

import os
import time
from datetime import timedelta

import pytest

from grader.tasks import Program
from judge.judging.authoring import analyses, uploads
from judge.judging.authoring.importer import IfTaken
from judge.judging.jobs import cleanup, package_import
from judge.judging.long_jobs import slicer
from judge.judging.long_jobs.logbook import Logbook
from judge.judging.models import AnalysisKind, Checkpoint, Import, Job, Priority
from judge.judging.submit import submit
from judge.submissions.evidence import Evidence
from judge.submissions.models import Explanation
from problems.definition import ACCEPTED, Role, Solver, Tool
from problems.models import Problem
from problems.storage import drafts, store
from tests.judge.web.test_explanations import SPEC, WRONG_FROM_50
from tests.support.exercises import write_exercise
from tests.support.factories import (
    DOUBLER,
    MINIMAL,
    make_problem,
    make_user,
    under,
    work_off,
    zipped,
)
from tests.support.groups import at

TIMED = MINIMAL | {".timelimit": "1", "submissions/accepted/a.py": DOUBLER}
PACKAGES = {
    "checked": TIMED
    | {
        "problem.yaml": "name: Checked\nvalidation: custom\n",
        "output_validators/check.py": "import sys\n"
        "sys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n",
        "input_validators/valid.py": "import sys\nint(input())\nsys.exit(42)\n",
    },
    "generated": {
        "problem.yaml": "name: Generated\n",
        ".timelimit": "1",
        "submissions/accepted/a.py": "print(input() * 2)\n",
        "generators/large.py": "import os\nprint(os.urandom(300_000).hex())\n",
        "generators/files.py": "open('testcase.in', 'w').write('7\\n')\n",
        "generators/generators.yaml": "data:\n  secret:\n    data:\n"
        "      large: large.py\n      files: files.py {name}\n",
    },
    "no-package": {"problem.yaml": "name: [\n"},
}


def with_spec(**changes):
    solvers = (
        Solver("double.py", ACCEPTED, Program("python", DOUBLER)),
        Solver("wrong.py", "wrong_answer", Program("python", WRONG_FROM_50)),
    )
    tools = (Tool(Role.SPEC, "input_spec.py", Program("python", SPEC)),)
    return make_problem(**{"solvers": solvers, "tools": tools} | changes)


def start_import(user, if_taken=IfTaken.REFUSE, **zips):
    stored = [(f"{name}.zip", store.put_bytes(zipped(files))) for name, files in zips.items()]
    return package_import.start(user, stored, True, if_taken)


def untimed(result):
    rows = [[cell["verdict"] for cell in row["cells"]] for row in result.get("rows", ())]
    return result | {"rows": rows}


@pytest.fixture
def author(db):
    return make_user("author", is_author=True)


@pytest.fixture
def paths(monkeypatch):
    """For each claim, the steps that it asked for, with the job's clocks at each."""
    found, take = {}, Logbook.take

    def noted(book, function, *rest):
        found.setdefault(book.job.claims, []).append((function.__name__, book.clocks()))
        return take(book, function, *rest)

    monkeypatch.setattr(Logbook, "take", noted)
    return found


def assert_each_went_one_step_further(paths):
    *_, whole = claims = [each for each in paths.values() if len(each) > 1]
    assert len(whole) > 8
    assert claims == [whole[:length] for length in (*range(2, len(whole) + 1), len(whole))]


def test_verifying_runs_nothing_twice_and_its_progress_never_goes_back(author, interrupted):
    problem, percents = with_spec(), []
    analyses.start(problem, AnalysisKind.VERIFY, author)
    work_off(interrupted.slot)
    expected, runs, interrupted.runs = problem.analyses.get().result, interrupted.runs, 0
    analyses.start(problem, AnalysisKind.VERIFY, author)
    while interrupted.claim_once():
        percents.append(problem.analyses.get().percent)
    assert untimed(problem.analyses.get().result) == untimed(expected)
    assert expected["is_sound"] and interrupted.runs == runs == interrupted.claims["verify"] > 10
    assert percents == sorted(percents) and len(set(percents)) > 5
    assert not Checkpoint.objects.exists()


def test_a_draft_that_is_edited_between_slices_is_verified_as_it_then_is(author, interrupted):
    analyses.start(problem := with_spec(), AnalysisKind.VERIFY, author)
    while "wrong.py" not in problem.analyses.get().doing:
        interrupted.claim_once()
    with drafts.changing(problem) as draft:
        draft.solvers.filter(name="double.py").update(source="print(42)")
    interrupted.work_off()
    found = problem.analyses.get().result
    assert not found["is_sound"] and "double.py" in found["findings"][0]["text"]


def test_strength_takes_the_same_path_at_each_claim(author, interrupted, paths):
    analyses.start(problem := with_spec(), AnalysisKind.STRENGTH, author)
    interrupted.work_off()
    assert problem.analyses.get().result["caught"]
    assert_each_went_one_step_further(paths)


@pytest.mark.parametrize(
    ("source", "expected"),
    [(WRONG_FROM_50, "failing"), ("bytearray(10 * int(input()))\nprint(42)\n", "growth")],
    ids=["search", "growth"],
)
def test_an_explanation_chooses_as_before_and_pays_nothing_for_pauses(
    user, interrupted, paths, source, expected
):
    submit(user, with_spec(), "python", source)
    interrupted.work_off()
    result = Explanation.objects.get().result
    assert_each_went_one_step_further(paths)
    if expected == "failing":
        smallest = Evidence.load(result["failing"]["evidence"]).input.text
        assert (smallest, result["is_shrunk"]) == ("50\n", True)
    else:
        assert result["growth"]["solution"]["points"]


def test_an_import_unpacks_once_and_stores_what_its_programs_made(
    author, interrupted, monkeypatch, own_store
):
    find, unpacked, folders = uploads.find_packages, [], set()
    monkeypatch.setattr(uploads, "find_packages", lambda *x: unpacked.append(x[2]) or find(*x))
    many = {path: text for name, x in PACKAGES.items() for path, text in under(name, x).items()}
    start_import(author, many=many, last=TIMED)
    while interrupted.claim_once():
        folders.update(own_store.glob("job-*"))
    fates = [(each["slug"], each["status"]) for each in Import.objects.get().entries]
    published = [(slug, "published") for slug in ("checked", "generated", "last")]
    assert fates == [*published[:2], ("", "refused"), published[2]]
    # The generator prints something else each time, so an answer must be of the input that is kept.
    for test in Problem.objects.get(slug="generated").revision.tests.all():
        assert store.read(test.answer_digest) == store.read(test.input_digest).strip() * 2 + b"\n"
    assert interrupted.runs <= interrupted.claims["import"] * 1.25
    assert len(unpacked) == 2 and not any(each.exists() for each in unpacked)
    assert folders and not any(each.exists() for each in folders)
    assert not Checkpoint.objects.exists()


def test_a_pause_does_not_change_which_package_has_an_address(author, interrupted):
    make_problem("same")
    other = TIMED | {"problem.yaml": "name: Other\n"}
    one, two = under("same", TIMED) | under("b", TIMED), under("same", other) | under("c", TIMED)
    start_import(author, IfTaken.KEEP_BOTH, one=one, two=two)
    interrupted.work_off()
    entries = Import.objects.get().entries
    assert [each["slug"] for each in entries] == ["b", "same-2", "c", ""]
    assert "has the same name" in entries[-1]["summary"]


def test_a_test_files_tests_still_share_one_process(author, interrupted, tmp_path):
    counter = "calls = []\ndef add():\n    calls.append(1)\n    return len(calls)\n"
    tests = "import unittest, solution\nclass Adding(unittest.TestCase):\n" + "".join(
        f"    def test_{n}(self): self.assertEqual(solution.add(), {n})\n" for n in (1, 2, 3)
    )
    write_exercise(tmp_path, counter, tests__test_add_py=tests)
    files = {str(x.relative_to(tmp_path)): x.read_bytes() for x in tmp_path.rglob("*.*")}
    start_import(author, counter=files)
    interrupted.work_off()
    (entry,) = Import.objects.get().entries
    assert (entry["status"], entry["summary"][:7], entry["errors"]) == ("published", "3 tests", [])


def test_a_drafts_tests_are_inspected_one_a_slice(author, interrupted):
    problem = with_spec()
    analyses.start(problem, AnalysisKind.GENERATE, author, seed=1, count=5, group="")
    interrupted.work_off()
    tests = drafts.working_revision(problem).tests.all()
    assert [int(store.read(each.answer_digest)) for each in tests] == [
        2 * int(store.read(each.input_digest)) for each in tests
    ]
    assert len(tests) == interrupted.claims["inspect"] == 7


def test_cleaning_spares_files_that_were_taken_up_while_it_was_paused(
    author, interrupted, own_store
):
    problem, earlier = make_problem(), start_import(author, old={"no package": ""})
    work_off(interrupted.slot)
    unused = sorted(store.put_bytes(b"%d" % number) for number in range(200))
    first, rival = unused[0], unused[-1]
    for each in store.digests():
        os.utime(store.local_path(each), (0, time.time() - 8 * 86_400))
    cleanup.schedule(-timedelta(seconds=1))
    while store.age_of(first):
        interrupted.claim_once()
    with drafts.editing(problem) as draft:
        draft.tests.filter(position=1).update(rival_digest=rival)
    package_import.resume(Import.objects.get(), {})
    Job.objects.filter(kind="import").update(priority=Priority.CLEANING, due_at=at(60))
    work_off(interrupted.slot)
    assert [each for each in unused if store.age_of(each)] == [rival]
    assert store.age_of(earlier.uploads[0][1])


def test_imports_that_take_turns_are_each_unpacked_once(interrupted, monkeypatch):
    find, unpacked = uploads.find_packages, []
    monkeypatch.setattr(uploads, "find_packages", lambda *x: unpacked.append(x[1]) or find(*x))
    monkeypatch.setattr(slicer, "TURN_S", 0)
    for name in ("one", "two"):
        start_import(make_user(name, is_author=True), **{name: TIMED})
    for _ in range(4):
        interrupted.claim_once()
    assert [each.claims for each in Job.objects.all()] == [2, 2]
    interrupted.work_off()
    assert (unpacked, Problem.objects.count()) == (["one.zip", "two.zip"], 2)


def test_an_explanation_that_has_begun_outlasts_the_next_submission(user, interrupted):
    submit(user, problem := with_spec(), "python", WRONG_FROM_50)
    while not Checkpoint.objects.exists():
        interrupted.claim_once()
    submit(user, problem, "python", DOUBLER)
    work_off(interrupted.slot)
    assert Explanation.objects.get().result["failing"]
