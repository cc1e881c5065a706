import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from judge.judging.authoring import damage
from judge.judging.jobs.cleanup import used_digests
from judge.judging.jobs.run import start
from judge.submissions.reports import report_of
from judge.submissions.run_reports import run_report_of
from problems.storage import store
from tests.support.factories import body_of, make_user, work_off, zipped
from tests.support.forms import say_yes
from tests.support.programs import PASS_MARK

COUNTER = """marks = open("marks.csv").read().split()
print(sum(int(mark) >= 50 for mark in marks), file=open("passed.txt", "w"))
"""
SECRET = "97\n98\n99\n"


def upload(name, content):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


@pytest.fixture
def counting(bench):
    """A sample with everyone's file, and a hidden test with its own."""
    bench.revision.tools.all().delete()
    bench.save(f"solutions/{bench.revision.solvers.get().name}", source=COUNTER)
    bench.save("files/", must_write="passed.txt")
    bench.post("files/add", {"files": upload("marks.csv", "\ufeff50\r\n49\r\n")})
    bench.save("tests/", is_sample=True)
    bench.save("tests/", files=upload("marks.csv", SECRET))
    return bench


@pytest.fixture
def learner(counting):
    assert "Published as revision 1" in counting.publish().text
    client = Client()
    client.force_login(user := make_user())
    client.user = user
    return client


def test_a_new_problem_ignores_prompts_until_its_author_says_otherwise(published, verdict_of):
    prompting = PASS_MARK.replace("input()", "input('Mark: ')")
    assert verdict_of(prompting).verdict == "AC"
    published.save("files/", prompts="echo")
    assert published.texts("answer") == ["0\nfail\n", "100\npass\n"]
    published.publish()
    seen = report_of(verdict_of(prompting)).failed_test.evidence
    assert (seen.titles["output"], seen.output.text) == ("Your dialogue", "Mark: 0\nfail\n")


def test_answers_follow_the_files(counting):
    def counts():
        return [each.split()[-1] for each in counting.texts("answer")]

    assert counts() == ["1", "3"]
    reply = counting.post("files/add", {"files": upload("marks.csv", "60 70")})
    assert "in place of the earlier marks.csv" in reply.text
    assert counts() == ["2", "3"]
    test = counting.revision.tests.last()
    unwanted = f"{test.key}:{test.files['marks.csv']}:marks.csv"
    say_yes(counting.post("files/remove", {"unwanted": unwanted}))
    work_off(counting.slot)
    assert counts() == ["2", "2"]
    assert (
        "someone changed that file"
        in counting.post("files/remove", {"unwanted": unwanted}).text.lower()
    )
    counting.undo()
    assert counts() == ["2", "3"]
    assert (
        "has this input already" in counting.save("tests/", files=upload("marks.csv", SECRET)).text
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("solution.py", "", "needs that name"),
        ("a;b.csv", "", "cannot name a file"),
        ("a.csv", bytes(range(256)), "or keep it byte for byte"),
    ],
)
def test_an_unfit_file_is_refused(bench, name, content, words):
    assert words in bench.post("files/add", {"files": upload(name, content)}).text
    assert not bench.revision.data_files.exists()


def test_all_tests_come_back_from_their_zip_with_their_files(counting):
    before = [each.given for each in counting.revision.tests.all()]
    content = body_of(counting.get("tests.zip"))
    counting.act("delete", 1, 2)
    preview = counting.post("tests/upload", {"files": upload("tests.zip", content)})
    counting.post("tests/confirm", {"signed": preview.context["signed"]})
    assert [each.given for each in counting.revision.tests.all()] == before
    stray = zipped({"1.in": "1", "2.files/a.in": "x"})
    preview = counting.post("tests/upload", {"files": upload("tests.zip", stray)})
    assert "there is no 2.in" in preview.text


def test_learners_get_the_public_files_and_no_others(counting, learner):
    page = learner.get("/problems/marks/").text
    assert "Writes passed.txt" in page
    assert "50\n49" in page
    assert SECRET.strip() not in page
    assert body_of(learner.get("/problems/marks/files/marks.csv")) == b"50\n49\n"
    assert learner.get("/problems/marks/samples/2/marks.csv").status_code == 404
    assert learner.get("/api/v1/problems/marks").json()["files"] == ["data_files/marks.csv"]
    for given, is_traced in ((None, False), ("", False), ("", True)):
        source = f"{COUNTER}print(marks)"
        run = start(learner.user, counting.problem, "python", source, given, is_traced=is_traced)
        work_off(counting.slot)
        run.refresh_from_db()
        shown = (
            run.trace["output"] if is_traced else run_report_of(run).tests[0].evidence.output.text
        )
        assert shown == "['50', '49']\n"


def test_a_report_says_which_file_is_wrong(counting, learner, verdict_of):
    unwritten = report_of(verdict_of("print(1)", learner.user)).failed_test
    assert "did not write `passed.txt`" in unwritten.advice
    misnamed = report_of(verdict_of("open('/home/me/marks.csv')", learner.user)).failed_test
    assert "It has `marks.csv`" in misnamed.advice
    fixed = "open('passed.txt', 'w').write('1')"
    address = verdict_of(fixed, learner.user).submission.get_absolute_url()
    page = learner.get(address).text
    assert all(each in page for each in ("Expected passed.txt", "Your passed.txt", SECRET))
    assert body_of(learner.get(f"{address}file-1.txt")) == SECRET.encode()

    counting.save("", hides_tests=True)
    counting.publish()
    address = verdict_of(fixed + "\n", learner.user).submission.get_absolute_url()
    assert SECRET not in learner.get(address).text
    assert learner.get(f"{address}file-1.txt").status_code == 404


def test_a_tests_own_file_is_looked_after(counting):
    digest = store.put_bytes(SECRET.encode())
    assert digest in damage.needed_files()
    assert digest in set(used_digests(counting.slot))
    assert "the file marks.csv of test 2" in str(damage.losses_of({digest: "is missing"})[0])
