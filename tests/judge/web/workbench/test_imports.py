import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judge.accounts.tokens import issue_api_token
from judge.judging.jobs import library, package_import
from judge.judging.models import Import, Job
from judge.judging.queue.admission import SubmissionRefused
from judge.judging.submit import submit
from judge.judging.worker import runner
from problems.build import admission
from problems.models import Problem
from problems.storage import drafts
from problems.storage.differences import differences
from problems.storage.snapshots import snapshot_of
from tests.judge.web.workbench.conftest import Bench
from tests.support.banks import check, question, quiz
from tests.support.factories import DOUBLER, MINIMAL, body_of, make_user, under, work_off, zipped
from tests.support.forms import press, say_yes

PACKAGE = MINIMAL | {
    ".timelimit": "0.3",
    "statement/problem.en.md": "Print $2n$.",
    "submissions/accepted/a.py": DOUBLER,
}
OTHER_TEST = {"data/secret/2.in": "1\n", "data/secret/2.ans": "2\n"}


@pytest.fixture
def author(db, slot):
    return Bench(make_user("author", is_author=True), slot)


def upload(bench, files, name="marks.zip", publish=True):
    content = files if isinstance(files, bytes) else zipped(files)
    data = {"files": SimpleUploadedFile(name, content)} | ({"publish": "on"} if publish else {})
    address = bench.client.post("/workbench/imports/", data).url
    work_off(bench.slot)
    return bench.client.get(address).context["import"].entries


def outcome(*arguments, **options):
    (entry,) = upload(*arguments, **options)
    return entry["status"], entry["summary"]


def test_a_bad_package_stops_no_other_and_leaves_nothing(author, monkeypatch):
    admit = admission.admit
    monkeypatch.setattr(
        admission, "admit", lambda d, *rest: admit(d, *rest) if d.slug != "d" else 1 / 0
    )
    files = under("a", PACKAGE | {"problem.yaml": "type: multi-pass"}) | under("b", PACKAGE)
    files |= (
        under("c", MINIMAL) | under("d", PACKAGE) | under("e/B", PACKAGE) | under("汉", PACKAGE)
    )
    entries = upload(author, files, "cup.zip")
    assert [(each["package"], each["status"], each["summary"][:28]) for each in entries] == [
        ("cup.zip/a", "refused", "the problem is multi-pass, w"),
        ("cup.zip/b", "published", "1 test, 1 solution, 0.3 s, 2"),
        ("cup.zip/c", "refused", "it states no time limit, and"),
        ("cup.zip/d", "refused", "Cairn failed to read it (Zer"),
        ("cup.zip/e/B", "refused", "cup.zip/b has the same name;"),
        ("cup.zip/汉", "refused", "its name gives no address; r"),
    ]
    assert [each.slug for each in Problem.objects.all()] == ["b"]
    assert author.user.problems_to_edit().count() == 1


def test_importing_again_makes_a_revision_only_if_something_changed(author):
    upload(author, PACKAGE)
    assert outcome(author, PACKAGE | {"notes.txt": ""}) == ("unchanged", "it is revision 1")
    assert outcome(author, PACKAGE | OTHER_TEST)[0] == "published"
    changes = differences(*author.problem.revisions.order_by("number"))
    assert [each.part for each in changes] == ["Test 2, added"]


def test_a_draft_is_published_from_the_workbench_or_by_importing_again(author):
    assert outcome(author, PACKAGE, publish=False)[0] == "draft"
    assert outcome(author, PACKAGE, publish=False) == ("unchanged", "it is the draft")
    assert author.client.get("/problems/marks/").status_code == 404
    assert "Published as revision 1" in author.publish(verify=False).text
    upload(author, PACKAGE | OTHER_TEST, publish=False)
    assert outcome(author, PACKAGE | OTHER_TEST)[0] == "published"
    assert author.problem.revisions.count() == 2


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"submissions/accepted/b.py": "print(43)"}, "draft"),
        ({"input_validators/v.py": "exit(43)"}, "draft"),
        ({"submissions/accepted/b.py": "if"}, "published"),
        ({"submissions/time_limit_exceeded/quick_here.py": DOUBLER}, "published"),
    ],
)
def test_only_what_puts_verdicts_in_doubt_keeps_a_problem_a_draft(author, files, status):
    (entry,) = upload(author, PACKAGE | files)
    assert (entry["status"], bool(entry["errors"])) == (status, status == "draft")
    assert author.get("verify/").context["may_publish"] is False


def test_work_done_here_is_never_replaced(author):
    upload(author, PACKAGE, publish=False)
    author.save("", title="Mine")
    status, reason = outcome(author, PACKAGE | OTHER_TEST)
    assert (status, author.revision.title) == ("refused", "Mine")
    assert "a draft that was edited here" in reason


def test_another_problem_at_the_same_address_is_not_replaced(author, slot):
    upload(author, PACKAGE | {"problem.yaml": f"uuid: {'a' * 32}"})
    assert "another uuid" in outcome(author, PACKAGE | {"problem.yaml": f"uuid: {'b' * 32}"})[1]
    stranger = Bench(make_user("stranger", is_author=True), slot)
    assert "someone else's" in outcome(stranger, PACKAGE | OTHER_TEST)[1]
    assert author.problem.revisions.count() == 1


UNRELATED = {
    "problem.yaml": "name: Echo",
    ".timelimit": "0.3",
    "data/secret/1.in": "5\n",
    "data/secret/1.ans": "5\n",
}


def decide(bench, choice):
    page = bench.client.get(Import.objects.latest("pk").get_absolute_url())
    return press(page, "Go on", **{each.field: choice for each in page.context["clashes"]})


def test_what_tells_a_new_version_from_another_problem(author):
    untitled = UNRELATED | {"problem.yaml": "name: Marks"}
    others = {"data/secret/1.in": "6\n", "data/secret/1.ans": "6\n"}
    upload(author, PACKAGE)
    assert "“Double”, which has another title and no test" in outcome(author, UNRELATED)[1]
    assert outcome(author, PACKAGE | others, publish=False)[0] == "draft"
    assert outcome(author, untitled | others)[0] == "published"
    assert "no test, statement or solution in common" in outcome(author, untitled)[1]
    author.save("", statement="Edited here.")
    author.publish(verify=False)
    assert outcome(author, untitled | others | OTHER_TEST)[0] == "published"


def test_the_browser_asks_before_replacing_and_can_undo_it(published, client, verdict_of):
    verdict_of("pass")
    published.save("", statement="Not yet published.")
    live, draft = snapshot_of(published.problem.current), snapshot_of(published.revision)
    entries = upload(published, under("marks", UNRELATED) | under("b", PACKAGE), "cup.zip")
    assert "which was written in the workbench" in entries[1]["summary"]
    asked = decide(published, "replace")
    assert "and of its draft" in asked.text and "inherits 1 submission." in asked.text
    say_yes(asked)
    work_off(published.slot)
    assert [each["status"] for each in Import.objects.get().entries] == ["published"] * 2
    assert "Echo" in client.get("/problems/marks/").text
    published.undo()
    assert (snapshot_of(published.problem.current), snapshot_of(published.revision)) == (
        live,
        draft,
    )


def test_keeping_both_takes_a_free_address_once(published, slot):
    stranger = Bench(make_user("stranger", is_author=True), slot)
    upload(stranger, UNRELATED)
    decide(stranger, "replace")
    assert not Job.objects.exists()
    for status in ("published", "unchanged"):
        upload(stranger, UNRELATED)
        decide(stranger, "keep-both")
        work_off(slot)
        (entry,) = Import.objects.latest("pk").entries
        assert (entry["slug"], entry["status"]) == ("marks-2", status)
    assert published.revision.title == "Marks"


def test_the_api_refuses_by_name_and_takes_a_parameter(published):
    def summary(query=""):
        headers = {"Authorization": f"Bearer {issue_api_token(published.user, 'test')}"}
        file = SimpleUploadedFile("marks.zip", zipped(UNRELATED))
        made = published.client.post(f"/api/v1/imports{query}", {"file": file}, headers=headers)
        work_off(published.slot)
        reply = published.client.get(f"/api/v1/imports/{made.json()['id']}", headers=headers)
        return reply.json()["entries"][0]["summary"]

    assert "“Marks”" in (refusal := summary()) and "if_taken=replace" in refusal
    assert summary("?if_taken=replace").startswith("1 test")
    assert published.revision.title == "Echo"


def test_an_upgrade_does_not_replace_an_imported_problem(author):
    upload(author, PACKAGE, "stones.zip")
    assert library.is_built("stones")


def test_a_second_attempt_keeps_the_first_ones_report(author):
    (entry,) = upload(author, PACKAGE)
    first = Import.objects.get()
    again = package_import.start(author.user, first.uploads, True)
    Import.objects.filter(pk=again.pk).update(entries=first.entries)
    runner.Runner(author.slot, ["python"]).run_next()
    again.refresh_from_db()
    assert (again.is_done, again.entries, Job.objects.count()) == (True, [entry], 0)


def test_a_problem_made_here_comes_back_from_its_export_unchanged(published):
    package = body_of(published.get("package.zip"))
    assert outcome(published, package) == ("unchanged", "it is revision 1")


def test_a_draft_with_no_answers_says_why_it_cannot_be_exported(bench):
    reply = bench.client.get("/workbench/problems/marks/package.zip", follow=True)
    assert "It cannot be exported yet" in reply.text


def test_the_page_shows_credits_downloads_and_each_language(author, client):
    files = {
        "problem.yaml": "{name: {en: Double, sv: Dubbel, de: Doppelt}, author: <b>Jury,"
        " license: cc by, source: Cup, source_url: 'javascript:x', languages: [python3]}",
        "statement/problem.sv.md": "Skriv ut.",
        "statement/problem.de.pdf": "%PDF-1.4",
        "attachments/tool.html": "<script>",
    }
    upload(author, PACKAGE | files)
    page = client.get("/problems/marks/").text
    assert "By &lt;b&gt;Jury." in page
    assert "Task from Cup." in page
    assert ">CC BY</a>" in page
    assert (
        "Skriv ut."
        in client.get("/problems/marks/", headers={"Accept-Language": "sv-SE,en;q=0.5"}).text
    )
    assert '<iframe class="pdf"' in client.get("/problems/marks/?in=de").text
    assert body_of(client.get("/problems/marks/pictures/problem.de.pdf")) == b"%PDF-1.4"
    download = client.get("/problems/marks/attachments/tool.html")
    assert download["Content-Disposition"] == 'attachment; filename="tool.html"'
    author.save("in/sv/", statement="Ny text.")
    assert author.revision.translations[1]["statement"] == "Ny text."


def test_a_language_that_the_package_rules_out_is_refused(author):
    upload(author, PACKAGE | {"problem.yaml": "languages: [cpp]"})
    with pytest.raises(SubmissionRefused, match="only in cpp"):
        submit(author.user, author.problem, "python", DOUBLER)


def test_editing_keeps_what_the_forms_cannot_say(author):
    files = {
        "problem.yaml": "{problem_format_version: 2025-09, type: scoring}",
        "output_validator/main.py": "from own import GOOD\nexit(GOOD if input() == '42' else 43)",
        "output_validator/own.py": "GOOD = 42",
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": "{max_score: 70, score_aggregation: sum,"
        " require_pass: secret/a}",
        ".timelimit": "1",
    }
    for name, text in (("a/1", "21"), ("b/1", "21"), ("b/2", "1")):
        files |= {f"data/secret/{name}.in": text, f"data/secret/{name}.ans": ""}
    upload(author, files)
    author.save("checker/")
    assert "has to come after" in author.regroup(b={"place": 1}).text
    author.regroup(a={"name": "easy"}, b={"points": 50})
    assert drafts.working_revision(author.problem).scored_groups[1].requires == ("easy",)
    author.publish()
    submission = submit(author.user, author.problem, "python", DOUBLER)
    work_off(author.slot)
    submission.judging.refresh_from_db()
    assert submission.judging.group_scores == {"easy": 30, "b": 25}
    assert "25 of 50" in author.client.get(submission.get_absolute_url()).text


def test_a_package_in_doubt_is_published_only_once_an_author_has_dismissed_that(author):
    (entry,) = upload(author, PACKAGE | {"problem.yaml": "colour: red"})
    assert (entry["status"], "colour is not known" in entry["errors"][0]) == ("draft", True)
    assert "Verify the draft first" in author.publish().text
    (doubt,) = author.get("verify/").context["doubts"]
    say_yes(author.post("verify/dismiss", {"doubt": doubt}))
    author.post("verify/dismiss", {"doubt": doubt})
    assert "Published as revision 1" in author.publish(verify=False).text


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"problem.yaml": "{name: Double, languages: [c]}"}, "+solution languages: c"),
        ({"problem.yaml": "{name: Double, limits: {code: 8}}"}, "+source limit kib: 8"),
        ({"data/secret/1.yaml": "input_validator_args: [small]"}, "+validator flags: small"),
    ],
)
def test_comparing_revisions_shows_whatever_changed(author, files, line):
    upload(author, PACKAGE)
    upload(author, PACKAGE | files)
    (change,) = differences(*author.problem.revisions.order_by("number"))
    assert line in change.lines


def test_a_bank_gives_a_line_for_each_question(author):
    own = question("Linted", template="{{ STUDENT_ANSWER }}\nlint()")
    bank = quiz(question("加倍"), own, question("加倍", text="Again.")).encode()
    entries = upload(author, bank, "bank.xml")
    assert [(each["package"], each["title"], each["slug"], each["status"]) for each in entries] == [
        ("bank.xml#1", "加倍", "jia-bei", "published"),
        ("bank.xml#2", "Linted", "", "refused"),
        ("bank.xml#3", "加倍", "jia-bei-2", "published"),
    ]
    page = author.client.get(Import.objects.get().get_absolute_url()).text
    assert "Linted" in page and "Twig template of its own" in page
    again = [each["status"] for each in upload(author, bank, "renamed.xml")]
    assert again == ["unchanged", "refused", "unchanged"]
    # Another bank's question of the same title is no new version of this one.
    other = question("加倍", [check("print(f())", "1")], "Other.", answer="def f(): return 1")
    assert upload(author, quiz(other).encode(), "other.xml")[0]["taken"] == "jia-bei"
