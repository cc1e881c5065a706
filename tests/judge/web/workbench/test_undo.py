import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judge.changes.models import Change
from problems.storage.snapshots import snapshot_of
from tests.judge.web.workbench.test_cases import add_files, upload
from tests.judge.web.workbench.test_imports import PACKAGE
from tests.judge.web.workbench.test_imports import upload as import_package
from tests.support.factories import work_off
from tests.support.forms import press, say_yes
from tests.support.programs import PASS_MARK, SPLIT_CHECKER


def removals(bench):
    """Each prepares something, and returns what sends the form that would destroy it."""
    yield "Delete 2 tests?", lambda: bench.act("delete", 1, 2, agrees=False)
    yield "It is the reference", lambda: press(bench.get("solutions/reference"), "Delete")
    yield "Remove the spec?", lambda: bench.save("input/", "spec", source=" ")
    for role in ("validator", "generator"):
        bench.save("input/", role, source="pass")
        yield f"Remove the {role}?", lambda role=role: bench.save("input/", role, source="")
    bench.save("tests/", input="70", answer="fail")
    yield "“fail” gives way", lambda: press(bench.get("tests/"), "Use the reference's")
    bench.save("checker/", source=SPLIT_CHECKER)
    yield "Remove the checker?", lambda: bench.save("checker/", source="")
    bench.save("checker/", "groups", groups="low: 30")
    bench.act("group", 1, group="low")
    yield "leaves 1 test in no group", lambda: bench.regroup(low={"unwanted": "on"})
    bench.post("pictures/", {"picture": SimpleUploadedFile("a.svg", b"<svg/>")})
    bench.save("", statement="![a](a.svg)")
    yield "shows the picture a.svg", lambda: press(bench.get(), "Remove")
    yield "Discard the draft?", lambda: press(bench.get("revisions/"), "Discard")


def check_asks_and_undoes(bench, words, send):
    before = snapshot_of(bench.revision)
    asked = send()
    assert words in asked.text and snapshot_of(bench.revision) == before, words
    done = say_yes(asked)
    after = snapshot_of(bench.revision)
    assert after != before, words
    press(done, "Undo")
    assert snapshot_of(bench.revision) == before, words
    assert "Done again" in bench.undo(redo="yes").text and snapshot_of(bench.revision) == after
    bench.undo()


def test_whatever_destroys_asks_first_and_can_be_undone(published):
    for words, send in removals(published):
        check_asks_and_undoes(published, words, send)


def test_so_do_restoring_a_translation_and_a_doubt(published):
    files = {"problem.yaml": "{name: {en: A, sv: B}, colour: red}", "statement/problem.sv.md": "Ja"}
    published.save("", title="Second")
    published.publish(verify=False)
    published.save("", title="Third")
    restore = lambda: press(published.get("revisions/"), "Restore")  # noqa: E731
    check_asks_and_undoes(published, "whoever made them: Settings", restore)
    import_package(published, PACKAGE | files, "other.zip")
    published.slug = "other"
    check_asks_and_undoes(published, "“B” (sv)", lambda: press(published.get("in/sv/"), "Delete"))
    dismiss = lambda: press(published.get("verify/"), "Dismiss")  # noqa: E731
    check_asks_and_undoes(published, "Dismiss this doubt?", dismiss)


def test_a_deleted_test_comes_back_in_its_place_whatever_happened_since(published):
    published.save("tests/", input="50")
    published.act("delete", 2)
    deletion = Change.objects.latest("pk")
    published.save("tests/", input="7")
    published.save("checker/", kind="exact")
    published.publish()
    live = snapshot_of(published.problem.current)
    published.undo(deletion)
    assert published.texts() == ["0\n", "100\n", "50\n", "7\n"]
    assert published.texts("answer") == ["fail\n", "pass\n", "pass\n", "fail\n"]
    draft = published.revision
    assert {tuple(each.checker_flags) for each in draft.tests.all()} == {tuple(draft.checker_flags)}
    assert draft.is_draft and snapshot_of(published.problem.current) == live


def test_undoing_never_overwrites_a_later_change_or_outlives_the_right(published, colleague):
    published.save("", title="Mine")
    colleague.save("", title="Theirs")
    assert "changed again since" in published.undo().text
    published.save("", statement="Words")
    published.problem.authors.remove(published.user)
    assert published.undo().status_code == 403
    assert (published.revision.title, published.revision.statement) == ("Theirs", "Words")


def test_an_upload_asks_about_an_answer_that_its_preview_did_not_name(published, colleague):
    preview = upload(published, {"1.in": b"70", "1.out": b"pass"})
    colleague.save("tests/", input="70", answer="fail")
    send = lambda: press(preview, "Add to the draft")  # noqa: E731
    check_asks_and_undoes(published, "This now replaces: test 3", send)
    preview, reply = add_files(published, {"1.in": b"70", "1.out": b"pass"})
    assert "This replaces 1 answer " in preview.text
    press(reply, "Undo")
    assert published.texts("answer")[2] == "fail\n"


def test_undoing_the_first_publication_hides_the_problem(bench, client):
    bench.save("tests/", input="0")
    assert "Undoing this hides it again" in bench.get("verify/").text
    press(bench.publish(), "Undo")
    assert client.get("/problems/marks/").status_code == 404
    bench.undo(redo="yes")
    assert client.get("/problems/marks/").status_code == 200


def test_undoing_a_later_publication_gives_solvers_the_earlier_content(
    published, client, verdict_of
):
    published.save("", statement="Second words.")
    published.save("tests/", input="50")
    verdict_of(PASS_MARK)
    assert "1 submission keeps its verdict" in published.get("verify/").text
    published.publish()
    publication, second = Change.objects.latest("pk"), published.problem.current
    content, off_by_one = snapshot_of(second), PASS_MARK.replace(">=", ">")
    assert verdict_of(off_by_one).verdict == "WA"
    published.save("", title="Typed since")
    published.undo(publication)
    assert "Second words." not in client.get("/problems/marks/").text
    assert (published.problem.current.number, verdict_of(off_by_one).verdict) == (3, "AC")
    assert snapshot_of(published.revision) == content | {"field:title": "Typed since"}
    assert snapshot_of(second) == content
    published.undo(publication, redo="yes")
    assert snapshot_of(published.problem.current) == content
    published.publish()
    assert "changed again since" in published.undo(publication).text


@pytest.mark.parametrize("is_imported", [False, True])
def test_what_changes_nothing_makes_no_draft(published, is_imported):
    bench = published
    if is_imported:
        import_package(bench, PACKAGE, "other.zip", publish=False)
        bench.slug = "other"
    else:
        bench.save("", tags="a, b", hints="x\n---\ny")
        bench.post("pictures/", {"picture": SimpleUploadedFile("a.svg", b"<svg/>")})
        bench.publish(verify=False)
        bench.save("", tags="B,a", hints="x\r\n-----\r\ny\r\n")
        bench.post("pictures/", {"picture": SimpleUploadedFile("a.svg", b"<svg/>")})
        bench.post("verify/time-limit")
        bench.save("input/", "validator", language="cpp")
        add_files(bench, {"1.in": b"0"})
        bench.post("tests/generate", {"generate-count": 2, "generate-seed": 1})
    before, changes = bench.revision, Change.objects.count()
    bench.save(f"tests/{before.tests.first().key}/", input=bench.texts()[0].strip(), position=1)
    bench.save("checker/", tolerance="0.5")
    bench.post("pictures/", {"unwanted": "statement/gone.png:0"})
    for verb in ("up", "secret", "use-reference"):
        assert "Nothing has changed" in bench.act(verb, 1).text
    work_off(bench.slot)
    assert (bench.revision, bench.revision.fingerprint) == (before, before.fingerprint)
    assert (before.is_draft, Change.objects.count()) == (is_imported, changes)
