from datetime import timedelta

from django.utils import timezone

from judge.access.problems import choosable_by
from judge.contests.models import Contest, Entry
from judge.judging.jobs import library
from judge.judging.models import Job
from judge.operations import health
from judge.standings.problem_lists import solved_by
from problems import bundled
from problems.models import Problem, Track, TrackItem
from problems.storage.snapshots import snapshot_of
from tests.support.factories import work_off
from tests.support.forms import press, say_yes
from tests.support.programs import PASS_MARK


def in_a_track(problem):
    track = Track.objects.create(slug="first", title="First steps")
    TrackItem.objects.create(track=track, problem=problem, position=0)


def test_a_deleted_problem_goes_with_its_jobs_and_comes_back_whole(published, colleague, client):
    in_a_track(published.problem)
    published.save("", title="Draft")
    content = snapshot_of(published.revision)
    published.client.post("/problems/marks/", {"source": "pass", "run": "yes", "input": "1"})
    press(published.get("verify/"), "Verify")
    asked = press(published.get("visibility/"), "Delete")
    for words in ("2 tests, 1 solution, 1 published revision and its draft", "track First steps"):
        assert words in asked.text
    deleted = say_yes(asked)
    assert (Problem.objects.count(), Job.objects.count()) == (0, 0)
    colleague.client.post("/workbench/", {"title": "Marks"})
    assert "Another problem has the address marks" in press(deleted, "Undo").text
    say_yes(press(colleague.get("visibility/"), "Delete"))
    for _ in range(2):
        published.undo()
        assert snapshot_of(published.revision) == content
        assert "/problems/marks/" in client.get("/tracks/first/").text
        assert colleague.get().status_code == 200
        published.undo(redo="yes")
        assert not Problem.objects.exists()


def test_an_archived_problem_leaves_the_lists_and_keeps_its_submissions(
    published, verdict_of, user, signed_in, client
):
    in_a_track(published.problem)
    stale = published.get("visibility/")
    submission = verdict_of(PASS_MARK, user).submission
    assert "can only be archived" in press(stale, "Delete").text
    page = published.get("visibility/")
    assert "as it has 1 submission." in page.text
    say_yes(press(page, "Archive"))
    lists = ("/problems/", "/tracks/first/", "/api/v1/problems")
    assert not any("Marks" in signed_in.get(path).text for path in ("/", *lists))
    assert not choosable_by(published.user).exists()
    assert "/marks/" not in published.client.get("/workbench/").text
    assert "/marks/" in published.client.get("/workbench/?archived=yes").text
    assert "Accepted" in signed_in.get(submission.get_absolute_url()).text
    assert (signed_in.get("/problems/marks/").status_code, solved_by(user).count()) == (200, 1)
    assert type(client)().get("/problems/marks/").status_code == 404
    say_yes(press(published.get("visibility/"), "Bring it back"))
    assert all("Marks" in signed_in.get(path).text for path in lists)


def test_a_deleted_starter_stays_away_and_the_site_is_still_ready(bench, monkeypatch):
    for module in (bundled, health):
        monkeypatch.setattr(module, "STARTERS", ("shell-game",))
    monkeypatch.setattr(bundled, "bundled_slugs", lambda: ["shell-game"])
    monkeypatch.setattr(health, "any_worker_alive", lambda: True)
    library.enqueue_missing()
    work_off(bench.slot)
    bench.slug = "shell-game"
    bench.problem.authors.add(bench.user)
    say_yes(press(bench.get("visibility/"), "Delete"))
    library.enqueue_missing()
    assert (Job.objects.count(), health.trouble()) == (0, "")


def test_an_author_is_told_who_sees_a_contests_problem(published, client):
    say_yes(press(published.get("visibility/"), "Hide it"))
    start = timezone.now() + timedelta(days=1)
    times = {"starts_at": start, "ends_at": start + timedelta(hours=1)}
    contest = Contest.objects.create(slug="cup", title="Cup", organiser=published.user, **times)
    Entry.objects.create(contest=contest, problem=published.problem, position=0)
    page = published.get("visibility/")
    assert "Participants see it while “Cup” runs" in page.text and ">Delete<" not in page.text
    for reply in (press(page, "Show it"), published.undo()):
        assert "It is needed for “Cup”" in reply.text
    contest.entries.all().delete()
    published.save("", title="Swapped out")
    reply = published.publish(verify=False)
    assert "only its authors and admins see it" in reply.text
    assert "Published" not in reply.text and "is published" not in reply.text
    assert client.get("/problems/marks/").status_code == 404
    say_yes(press(published.get("visibility/"), "Show it"))
    assert client.get("/problems/marks/").status_code == 200
