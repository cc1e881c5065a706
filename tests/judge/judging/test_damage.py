"""A stored file that is damaged or missing is the judge's fault, is reported, and can be mended."""

import os
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.judging import rejudges
from judge.judging.authoring.importer import Importer
from judge.judging.jobs import cleanup, library, submission
from judge.judging.jobs.run import start
from judge.judging.models import Job, Priority
from judge.judging.queue.admission import SubmissionRefused
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.operations import status
from judge.submissions.models import Explanation, ExplanationKind, Judging, Submission
from problems import bundled
from problems.models import Problem
from problems.storage import drafts, store
from tests.support.damage import HARMS, stored_path
from tests.support.factories import (
    DOUBLER,
    HIDDEN_ANSWER,
    MINIMAL,
    make_problem,
    make_user,
    work_off,
    write_files,
)
from tests.support.groups import at

PACKAGE = MINIMAL | {".timelimit": "1", "submissions/accepted/a.py": DOUBLER}


@pytest.fixture(autouse=True)
def retries_at_once(own_store, monkeypatch, db):
    monkeypatch.setattr(runner, "RETRY_DELAY", timedelta())


@pytest.fixture
def admin():
    client = Client()
    client.force_login(user := make_user("admin", is_superuser=True))
    client.user = user
    return client


@pytest.fixture
def judged(user, slot):
    def judged(problem, source=DOUBLER):
        submission = submit(user, problem, "python", source)
        work_off(slot)
        return Judging.objects.get(pk=submission.current_id)

    return judged


def imported(slot, path):
    (entry,) = Importer(slot, True, lambda *progress: None).import_path(path, path.name)
    return entry


def damaged_count(admin):
    return float(re.search(r"^cairn_damaged_files (.*)", admin.get("/metrics").text, re.M)[1])


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
@pytest.mark.parametrize("part", ["input", "answer"])
def test_it_gives_a_judge_error_and_an_alert(problem, judged, admin, caplog, harm, part):
    assert (judged(problem).verdict, damaged_count(admin)) == ("AC", 0)
    harm(stored_path(getattr(problem.revision.tests.last(), f"{part}_digest")))
    judging, named = judged(problem), f"the {part} of test 2 of double"
    assert judging.verdict == "JE" and named in judging.judge_error
    assert damaged_count(admin) == 1
    assert "Damaged files: 1" in admin.get("/status/").text
    assert any(each.levelname == "ERROR" and named in each.message for each in caplog.records)


def test_a_file_is_hashed_once_until_it_changes(monkeypatch):
    monkeypatch.setattr(store, "SETTLED_AFTER_S", 0)
    path, hashed, digest_of = store.local_path(store.put_bytes(b"1 2\n")), [], store.digest_of
    monkeypatch.setattr(store, "digest_of", lambda file: hashed.append(1) or digest_of(file))
    assert (store.local_path(path.name), hashed) == (path, [])
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(b"1 3\n")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(store.DamagedFile):
        store.local_path(path.name)


def test_damage_during_grading_gives_no_verdict(problem, judged, monkeypatch):
    prepare = submission.prepare_for

    def prepare_after_damage(slot, task, *rest):
        task.tests[1].answer.write_text(HIDDEN_ANSWER[:4])
        return prepare(slot, task, *rest)

    monkeypatch.setattr(submission, "prepare_for", prepare_after_damage)
    assert judged(problem).verdict == "JE"


@pytest.mark.parametrize("harm", ["cut short", "missing"])
def test_no_page_or_job_breaks_when_every_file_is_lost(judged, admin, user, slot, harm):
    problem = make_problem(pictures={"statement/a.png": b"png", "attachments/b.txt": b"text"})
    wrong = judged(problem, "print('x' * 99999)")
    Explanation.objects.all().delete()
    with drafts.editing(problem) as draft:
        draft.tests.filter(position=2).delete()
    for digest in list(store.digests()):
        HARMS[harm](stored_path(digest))
    bench, key = "/workbench/problems/double/", draft.tests.get().key
    submission = f"/submissions/{wrong.submission_id}/"
    pages = [bench + each for each in ("", "tests/", f"tests/{key}/", "revisions/", "verify/")]
    for path in (*pages, "/problems/double/", submission, "/status/"):
        assert admin.get(path).status_code == 200, path
    assert "This sample cannot be shown" in admin.get("/problems/double/").text
    assert "test 1 of double" in admin.get(bench + "package.zip", follow=True).text
    for path in (
        "/problems/double/pictures/a.png",
        "/problems/double/attachments/b.txt",
        "/api/v1/problems/double",
        "/api/v1/problems/double/files/attachments/b.txt",
        *(submission + each for each in ("input.txt", "answer.txt")),
        *(bench + each for each in ("tests.zip", f"tests/{key}.in", "pictures/statement/a.png")),
    ):
        reply = admin.get(path)
        assert reply.status_code == 503 and "is damaged or missing" in reply.text, path

    with pytest.raises(SubmissionRefused, match="damaged or missing"):
        start(user, problem, "python", DOUBLER, None, is_traced=True)
    run = start(user, problem, "python", DOUBLER, None)
    rejudge = rejudges.start(admin.user, Submission.objects.all(), "All")
    admin.post(bench + "verify/start")
    work_off(slot)
    rejudges.apply(rejudge.created_by, rejudge)
    run.refresh_from_db()
    assert run.has_failed and not Job.objects.exists()
    assert Submission.objects.get().current == wrong
    assert "the input of test 1 of double" in admin.get(bench + "verify/").text


def test_an_explanation_blames_the_site(problem, judged, user, slot):
    wrong = judged(problem, "print(0)")
    Explanation.objects.all().delete()
    asked = wrong.explanations.create(question=ExplanationKind.FAILURE, user=user)
    Job.objects.create(kind="explain", priority=Priority.EXPLAINING, subject=asked.pk)
    stored_path(problem.revision.tests.last().input_digest).unlink()
    work_off(slot)
    assert "the site failed" in Explanation.objects.get().result["reason"]


@pytest.mark.parametrize("harm", ["cut short", "missing"])
@pytest.mark.parametrize("answer", ["42\n", None], ids=["packaged", "computed"])
def test_importing_again_mends_it_and_one_button_rejudges(
    judged, admin, slot, tmp_path, harm, answer
):
    files = PACKAGE | {"data/secret/1.ans": answer}
    package = write_files(tmp_path / "double", {k: v for k, v in files.items() if v})
    assert imported(slot, package).status == "published"
    problem = Problem.objects.get()
    HARMS[harm](stored_path(problem.revision.tests.get().answer_digest))
    assert judged(problem).verdict == "JE"

    entry = imported(slot, package)
    assert entry.status == "unchanged" and "1 stored file is mended" in entry.summary
    assert (damaged_count(admin), problem.revisions.count()) == (0, 1)
    assert 'name="verdict" value="JE"' in admin.get("/status/").text
    rejudge = admin.post("/workbench/rejudges/", {"verdict": "JE"}).url
    work_off(slot)
    admin.post(rejudge)
    assert Submission.objects.get().judging.verdict == "AC"


def test_a_changed_package_replaces_a_revision_that_it_cannot_mend(judged, slot, tmp_path):
    imported(slot, package := write_files(tmp_path / "double", PACKAGE))
    stored_path(Problem.objects.get().revision.tests.get().answer_digest).unlink()
    entry = imported(
        slot, write_files(package, {"data/secret/1.in": "1\n", "data/secret/1.ans": "2\n"})
    )
    assert entry.status == "published" and "lacks 1 of" in entry.warnings[0]
    assert judged(Problem.objects.get()).verdict == "AC"
    assert list(map(str, status.losses())) == [
        "a stored file is missing: the answer of test 1 of double (revision 1)"
    ]


def test_a_bundled_problem_is_mended_by_the_command_that_is_shown(judged, slot):
    library.enqueue_missing()
    Job.objects.exclude(subject="shell-game").delete()
    work_off(slot)
    problem = Problem.objects.get()
    HARMS["altered"](stored_path(problem.revision.tests.last().answer_digest))
    assert judged(problem).verdict == "JE"
    assert status.losses()[0].command == f"cairn import {bundled.LIBRARY / 'shell-game'}"
    assert imported(slot, bundled.LIBRARY / "shell-game").status == "unchanged"
    assert (status.losses(), judged(problem).verdict) == ([], "WA")


def test_uploading_the_same_file_mends_it_and_its_draft(problem, admin, slot):
    bench = "/workbench/problems/double/"
    with drafts.editing(problem):
        HARMS["altered"](stored_path(store.put_bytes(b"42\n")))
    Job.objects.create(kind="inspect", priority=Priority.AUTHORING, subject="double")
    work_off(slot)
    assert "is damaged: the answer of test 1" in admin.get(bench + "tests/").text
    files = [SimpleUploadedFile("1.in", b"21\n"), SimpleUploadedFile("1.ans", b"42\n")]
    admin.post(bench + "tests/upload", {"files": files})
    work_off(slot)
    assert "damaged" not in admin.get(bench + "tests/").text
    assert damaged_count(admin) == 0


def test_the_daily_job_finds_what_is_missing_and_what_was_put_back(problem, admin, slot):
    path = stored_path(problem.revision.tests.last().answer_digest)
    cleanup.schedule()
    for change, count in ((path.unlink, 1), (lambda: path.write_text(HIDDEN_ANSWER), 0)):
        change()
        Job.objects.update(due_at=at(-1))
        work_off(slot)
        assert damaged_count(admin) == count
