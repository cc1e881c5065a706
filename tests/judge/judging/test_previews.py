import pytest

from judge.judging.authoring import bundled_builds
from judge.judging.jobs import library, run
from judge.judging.long_jobs import slicer
from judge.judging.models import Job, Priority
from judge.judging.queue import line
from judge.judging.submit import submit
from judge.judging.worker.runner import Runner
from problems import bundled
from problems.definition import ProblemError
from problems.models import Problem
from problems.storage import revisions
from tests.support.factories import work_off
from tests.support.forms import client_of
from tests.support.groups import person
from tests.support.site import library_solution

SLUG = "two-piles"


@pytest.fixture
def work(slot):
    def work_ahead_of_idle_time():
        worker = Runner(slot, ["python"])
        while Job.objects.filter(priority__lt=Priority.BACKGROUND).exists():
            assert worker.run_next()

    return work_ahead_of_idle_time


@pytest.fixture
def listed(db, configure, monkeypatch, work):
    configure(has_whole_library=True)
    monkeypatch.setattr(bundled, "bundled_slugs", lambda: [SLUG])
    library.enqueue_missing()
    assert library.is_building()
    work()
    assert not library.is_building()
    return Problem.objects.get()


def test_a_problem_is_listed_with_its_samples_and_built_in_idle_time(
    listed, user, signed_in, slot, work
):
    assert set(listed.revision.tests.values_list("is_sample", flat=True)) == {True}
    assert "Two Piles" in signed_in.get("/tracks/first-steps/").text
    tried = run.start(user, listed, "python", library_solution(SLUG), None)
    work()
    tried.refresh_from_db()
    assert {each["verdict"] for each in tried.results} == {"AC"}
    with pytest.raises(ProblemError, match="not built yet"):
        revisions.whole_definition(listed.revision)
    library.enqueue_missing()
    work_off(slot)
    built = Problem.objects.get().revision
    assert (built.number, built.tests.filter(is_sample=False).exists()) == (1, True)
    assert (listed.revisions.count(), Job.objects.count()) == (2, 0)


def test_the_first_to_submit_sees_progress_and_is_graded_on_every_test(
    listed, user, work, monkeypatch
):
    monkeypatch.setattr(slicer, "PROGRESS_INTERVAL_S", 0)
    publish, said = bundled_builds.publish, []
    monkeypatch.setattr(
        bundled_builds,
        "publish",
        lambda stored: said.append(line.line_now().doings) or publish(stored),
    )
    sample = listed.revision.tests.first()
    cheat = f"print({revisions.store.read(sample.answer_digest).decode().strip()!r})"
    sent = [submit(user, listed, "python", each) for each in (library_solution(SLUG), cheat)]
    work()
    assert [list(each) for each in said] == [[sent[0].pk]]
    assert "Making its tests: " in said[0][sent[0].pk]
    judgings = [each.judgings.get() for each in sent]
    assert [(each.revision.number, each.verdict) for each in judgings] == [(1, "AC"), (1, "WA")]
    assert judgings[0].results.count() == judgings[0].revision.tests.count() > 5


def test_an_author_waits_for_the_build_so_that_no_draft_lacks_its_tests(listed, work):
    admin, bench = client_of(person("admin", is_superuser=True)), f"/workbench/problems/{SLUG}/"
    assert {admin.get(bench).status_code, admin.post(f"{bench}verify/start").status_code} == {202}
    assert listed.revisions.count() == 1
    assert admin.get(f"{bench}visibility/").status_code == 200
    work()
    assert admin.post(f"{bench}revisions/0/restore").status_code == 404
    assert "preview" not in admin.get(f"{bench}revisions/").text.partition("<main")[2]


@pytest.mark.parametrize("kind", ["build_bundled", "judge"])
def test_a_problem_is_built_in_slices(listed, user, interrupted, kind):
    if kind == "judge":
        submit(user, listed, "python", "print(")
    while Problem.objects.get().revision.is_preview:
        assert interrupted.claim_once()
    assert list(interrupted.claims) == [kind]
    assert 10 < interrupted.runs <= interrupted.claims[kind]
