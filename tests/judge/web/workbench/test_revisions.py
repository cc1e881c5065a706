import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judge.judging.jobs import library
from judge.judging.models import Job
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.submissions.models import Judging, Rejudge, Submission
from problems import bundled
from tests.support.factories import make_user, work_off
from tests.support.forms import say_yes
from tests.support.programs import PASS_MARK

OFF_BY_ONE = PASS_MARK.replace(">=", ">")


def test_a_problem_without_tests_or_verification_is_not_published(bench):
    assert "the problem has no tests" in bench.publish().text
    bench.save("tests/", input="5")
    bench.post("verify/start")
    bench.save("tests/", input="6")
    assert "Verify the draft first" in bench.publish(verify=False).text
    assert bench.problem.current is None


def test_editing_makes_a_draft_that_solvers_do_not_see(published, client):
    published.save("", statement="New words about $n$.", tags="Easy, math", hints="a\n---\nb")
    assert "New words" not in client.get("/problems/marks/").text
    assert "Published as revision 2" in published.publish(verify=False).text
    assert "New words" in client.get("/problems/marks/").text
    assert (published.revision.hints, published.revision.tags.count()) == (["a", "b"], 2)


def test_a_bad_value_keeps_what_was_typed_and_makes_no_draft(published):
    reply = published.save("", statement="Kept words.", time_limit_s="soon")
    assert (reply.status_code, "Kept words." in reply.text) == (422, True)
    assert not published.revision.is_draft


@pytest.mark.parametrize(
    ("path", "field"),
    [("", "statement"), ("solutions/reference", "source"), ("tests/KEY/", "input")],
)
def test_two_authors_cannot_overwrite_each_other_unseen(published, colleague, path, field):
    path = path.replace("KEY", published.revision.tests.first().key)
    mine = published.opened(path) | {field: "11"}
    colleague.save(path, **{field: "22"})
    refused = published.post(path, mine)
    assert refused.status_code == 422
    assert refused.context["form"].theirs[field].strip() == "22"
    assert published.opened(path)[field].strip() == "22"
    published.post(path, mine | {"opened_as": refused.context["form"]["opened_as"].value()})
    assert published.opened(path)[field].strip() == "11"


def test_changes_to_different_parts_do_not_conflict(published, colleague):
    mine = published.opened("") | {"title": "Grades"}
    colleague.save("tests/", input="50")
    published.post("", mine)
    assert (published.revision.title, published.revision.tests.count()) == ("Grades", 3)


def test_nobody_publishes_discards_or_deletes_what_they_have_not_seen(published, colleague):
    published.save("", title="Grades")
    stamp = {"stamp": published.get("verify/").context["whole_stamp"]}
    handle = published.get("tests/").context["rows"][0].handle
    colleague.save(f"tests/{published.revision.tests.first().key}/", input="1")
    colleague.post("verify/start")
    assert "The draft changed" in published.post("publish", stamp).text
    assert "The draft changed" in published.post("revisions/1/restore", stamp).text
    assert "Someone changed" in published.post("tests/act", {"action": f"delete:{handle}"}).text
    assert (published.revision.is_draft, published.texts()) == (True, ["1\n", "100\n"])


def test_revisions_are_compared_and_restored(published):
    published.save("", statement="Second words.")
    published.save("tests/", input="50")
    published.publish()
    differences = published.get("revisions/?old=1&new=2").context["differences"]
    assert [each.part for each in differences] == ["Statement", "Test 3, added"]
    assert "+Second words." in differences[0].lines

    def restore(number):
        stamp = published.get("revisions/").context["whole_stamp"]
        return published.post(f"revisions/{number}/restore", {"stamp": stamp})

    restore(1)
    assert published.get("revisions/?old=1&new=draft").context["differences"] == []
    say_yes(restore(2))
    assert published.revision.number == 2
    restore(1)
    assert "Published as revision 3" in published.publish().text
    assert published.texts() == ["0\n", "100\n"]


def test_texts_that_would_stall_the_diff_are_shown_as_replaced(published):
    for step in (1, 3):
        published.save("", statement="\n".join(f"v{at * step % 100}" for at in range(20_000)))
        published.publish()
    (difference,) = published.get("revisions/?old=2&new=3").context["differences"]
    assert difference.lines[2499:2503] == ("-v99", " … and 17,500 more lines", "+v0", "+v3")


def test_verifying_warns_when_a_new_reference_changes_a_published_answer(published):
    published.save("solutions/reference", source="print('fail')")
    published.post("verify/start")
    warning = published.problem.analyses.get().result["findings"][-1]["text"]
    assert warning == (
        "answers differ from those of revision 1 on 1 of the tests: "
        "on test 2, the draft prints 'fail' instead of 'pass'"
    )


@pytest.mark.parametrize("name", ["a/../b", "x/.", "/a"])
def test_a_solution_cannot_get_a_name_that_no_link_reaches(bench, name):
    assert bench.save("solutions/", name=name, source="pass").status_code == 422


def test_a_spec_with_a_syntax_error_is_refused_at_once(bench):
    assert "Line 2: " in bench.save("input/", "spec", source="\ndef describe(test)").text


def test_a_picture_is_previewed_and_then_published(published, client):
    def add(name, content):
        return published.post("pictures/", {"picture": SimpleUploadedFile(name, content)}).text

    assert "not a PNG" in add("page.svg", b"<html>")
    assert "![what it shows](my-cups.svg)" in add("my cups.svg", b"<svg/>")
    assert "another picture" in add("my cups.svg", b"<svg></svg>")
    preview = published.post(
        "preview", {"statement": "![a](my-cups.svg) $x^2$ <script>1</script>"}
    ).text
    assert (
        "pictures/statement/my-cups.svg" in preview
        and "<msup>" in preview
        and "<script" not in preview
    )
    assert client.get("/problems/marks/pictures/my-cups.svg").status_code == 404
    published.publish(verify=False)
    assert client.get("/problems/marks/pictures/my-cups.svg").content == b"<svg/>"


def test_the_proposed_time_limit_is_one_click_away(published):
    published.save("", time_limit_s="7")
    published.post("verify/start")
    published.post("verify/time-limit")
    assert published.revision.time_limit_ms == 1000


def test_an_upgrade_leaves_an_edited_bundled_problem_alone(bench, monkeypatch):
    monkeypatch.setattr(bundled, "bundled_slugs", lambda: ["marks"])
    library.enqueue_missing()
    assert not Job.objects.exists()
    assert "is taken" in bench.client.post("/workbench/", {"title": "marks"}).text


@pytest.fixture
def rejudge(published, verdict_of):
    """Of three submissions, after a new test has been published that one of them fails."""
    for source in (PASS_MARK, OFF_BY_ONE, "if"):
        verdict_of(source)
    published.save("tests/", input="50")
    published.publish()

    def rejudge(**choice):
        return published.client.post("/workbench/rejudges/", choice).url

    return rejudge


def verdicts():
    return list(Submission.objects.order_by("pk").values_list("current__verdict", flat=True))


def test_a_rejudge_shows_its_changes_first_and_keeps_the_old_judgings(published, rejudge):
    address = rejudge(problem="marks")
    assert "Wait until" in published.client.post(address, follow=True).text
    work_off(published.slot)
    assert "1 of 3 would change" in published.client.get(address).text
    assert verdicts() == ["AC", "AC", "CE"]
    assert "1 of 3 changed" in published.client.post(address, follow=True).text
    assert (verdicts(), Judging.objects.count()) == (["AC", "WA", "CE"], 6)
    changed = Submission.objects.get(source=OFF_BY_ONE).get_absolute_url()
    assert "Earlier: Accepted on revision 1" in published.client.get(changed).text


def test_a_rejudge_can_be_narrowed_and_discarded(published, rejudge, verdict_of):
    verdict_of(PASS_MARK, make_user("other"))
    for choice, count in (({"verdict": "AC"}, 3), ({"user": "OTHER"}, 1)):
        address = rejudge(**choice)
        assert Job.objects.count() == count
        published.client.post(address, {"discard": ""})
    assert (Job.objects.count(), Rejudge.objects.count(), Judging.objects.count()) == (0, 0, 4)


def test_an_older_rejudge_cannot_undo_a_newer_one(published, rejudge):
    older = rejudge()
    published.act("delete", 3)
    published.publish()
    newer = rejudge()
    work_off(published.slot)
    for address in (newer, older):
        published.client.post(address)
    assert verdicts() == ["AC", "AC", "CE"]


def test_a_live_submission_goes_before_a_rejudge(published, rejudge):
    rejudge()
    live = submit(published.user, published.problem, "python", PASS_MARK)
    assert leases.claim(["python"]).judging_id == live.current_id
