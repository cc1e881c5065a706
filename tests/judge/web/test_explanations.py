import dataclasses
import zlib

import pytest

from grader.tasks import Program
from judge.judging.models import Job, Worker
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker.runner import Runner
from judge.submissions.models import Explanation, Run
from problems.definition import ACCEPTED, Role, Solver, Tool
from tests.support.factories import (
    DOUBLER,
    HIDDEN_INPUT,
    body_of,
    make_problem,
    make_user,
    work_off,
)

WRONG_FROM_50 = "n = int(input())\nprint(2 * n + (n >= 50))\n"
# Only the hidden test breaks it, and half of that. Its source gives neither away.
HALF = "15668501"
BREAKING = [zlib.crc32(each.encode()) for each in (HIDDEN_INPUT, HALF)]
WRONG_ON_THE_TEST = f"""import zlib
n = input()
print(2 * int(n) + (zlib.crc32(n.encode()) in {BREAKING}))
"""
SPEC = "def describe(test):\n    test.line(n=(1, 10**8))\n"
HTMX = {"HX-Request": "true"}


def explained(role=Role.SPEC, source=SPEC, **changes):
    return make_problem(
        solvers=(Solver("double.py", ACCEPTED, Program("python", DOUBLER)),),
        tools=(Tool(role, "tool.py", Program("python", source)),),
        **changes,
    )


@pytest.fixture
def graded(user, slot):
    def graded(problem, source):
        submission = submit(user, problem, "python", source)
        work_off(slot)
        return submission

    return graded


def why(client, submission, **fields):
    ask = client.post if fields else client.get
    return ask(f"{submission.get_absolute_url()}why/", fields, headers=HTMX).text


def test_a_wrong_answer_is_explained_unasked_and_keeps_its_verdict(signed_in, graded):
    submission = graded(explained(hides_tests=True), WRONG_FROM_50)
    page = signed_in.get(submission.get_absolute_url()).text
    assert 'name="input" value="50\n"' in page
    assert "<mark>100</mark>" in page
    assert "<mark>101</mark>" in page
    assert HIDDEN_INPUT not in page
    assert [each.verdict for each in submission.judgings.all()] == ["WA"]


def test_one_click_runs_the_submission_on_it(signed_in, graded, slot):
    submission = graded(explained(), WRONG_FROM_50)
    reply = signed_in.post(f"{submission.get_absolute_url()}try", {"input": "50\r\n"})
    work_off(slot)
    assert (Run.objects.get().input, Run.objects.get().source) == ("50\n", WRONG_FROM_50)
    assert "on your input" in signed_in.get(reply.url).text


def test_a_test_is_a_starting_point_only_while_it_is_open(signed_in, graded, slot):
    submission = graded(explained(), WRONG_ON_THE_TEST)
    assert f'value="{HALF}\n"' in why(signed_in, submission)
    explained(hides_tests=True)
    assert HALF not in why(signed_in, submission)
    why(signed_in, submission, question="failure")
    work_off(slot)
    page = why(signed_in, submission)
    assert f"any of the {Explanation.objects.get().result['inputs_tried']} inputs" in page
    assert HIDDEN_INPUT not in page


def test_a_generator_that_prints_a_hidden_test_does_not_give_it_away(signed_in, graded):
    generator = f"print({HIDDEN_INPUT}, end='')"
    page = why(
        signed_in, graded(explained(Role.GENERATOR, generator, hides_tests=True), WRONG_FROM_50)
    )
    assert "None was found" in page
    assert HIDDEN_INPUT not in page


def test_a_long_input_can_be_downloaded_by_its_owner_only(signed_in, graded):
    submission = graded(
        explained(Role.GENERATOR, "print(77, 'x\\n' * 500, sep='\\n')"), WRONG_FROM_50
    )
    address = f"{submission.get_absolute_url()}why/input.txt"
    assert address in why(signed_in, submission)
    assert body_of(signed_in.get(address)) == b"77\n" + b"x\n" * 500 + b"\n"
    signed_in.force_login(make_user("other"))
    for path in ("why/", "why/input.txt", "why/events"):
        assert signed_in.get(submission.get_absolute_url() + path).status_code == 403
    assert signed_in.post(f"{submission.get_absolute_url()}try").status_code == 403


def test_the_page_says_why_there_is_no_search(signed_in, graded, problem):
    assert "no input spec and no generator" in why(signed_in, graded(problem, WRONG_FROM_50))
    page = why(signed_in, graded(explained(source="raise Exception('a secret')"), WRONG_FROM_50))
    assert "Tell its author" in page
    assert "secret" not in page


def test_an_author_can_turn_it_all_off_for_old_submissions_too(signed_in, graded):
    earlier = graded(explained(), WRONG_FROM_50)
    problem = explained(hides_explanations=True)
    later = graded(problem, WRONG_FROM_50 + "\n")
    for submission in (earlier, later):
        assert why(signed_in, submission, question="time").strip() == ""
        assert "Step through" not in signed_in.get(submission.get_absolute_url()).text
    assert Explanation.objects.count() == 1
    reply = signed_in.post(problem.get_absolute_url(), {"source": DOUBLER, "trace": "yes"})
    assert (reply.status_code, "turned off" in reply.text) == (422, True)


def test_past_the_limit_it_waits_to_be_asked_and_says_how_long(
    signed_in, graded, problem, settings
):
    settings.CAIRN = dataclasses.replace(settings.CAIRN, explanations_per_hour=1)
    graded(problem, WRONG_FROM_50)
    second = graded(problem, "print(0)")
    assert "Show the smallest failing input" in why(signed_in, second)
    page = why(signed_in, second, question="failure")
    assert "The limit is 1 explanations an hour. Try again in 60 min." in page


@pytest.mark.usefixtures("one_slice")
def test_submissions_go_first_and_a_new_try_drops_the_waiting_search(user, problem, slot):
    runner = Runner(slot, ["python"])
    submit(user, problem, "python", WRONG_FROM_50)
    runner.run_next()
    second = submit(user, problem, "python", "print(0)")
    assert [job.kind for job in leases.claimable(["python"])] == ["judge", "explain"]
    for _ in range(2):
        runner.run_next()
    assert [each.judging for each in Explanation.objects.all()] == [second.judging]
    assert Job.objects.count() == 1


@pytest.mark.usefixtures("one_slice")
def test_explanations_leave_a_worker_free(problem, slot):
    runner = Runner(slot, ["python"])
    for name in ("one", "two"):
        Worker.objects.create(name=name, languages={"python": ""})
        submit(make_user(name), problem, "python", WRONG_FROM_50)
        runner.run_next()
    assert leases.claim(["python"]).kind == "explain"
    assert leases.claim(["python"]) is None


@pytest.mark.parametrize("is_hidden", [False, True])
def test_lines_are_timed_on_the_failed_test_only_if_it_is_open(signed_in, graded, is_hidden):
    source = f"n = int(input())\nwhile n == {HIDDEN_INPUT}: pass\nprint(2 * n)\n"
    problem = make_problem(time_limit_ms=300, hides_tests=is_hidden)
    page = signed_in.get(graded(problem, source).get_absolute_url()).text
    assert ('id="L2" class="line" data-share=' in page, "On test 2." in page) == (
        not is_hidden,
    ) * 2


def test_too_much_memory_raises_the_question_of_memory(signed_in, graded, problem):
    page = why(signed_in, graded(problem, "x = b'x' * (200 << 20)"))
    assert "<h2>How the memory grows</h2>" in page
    assert "Show where the time goes" in page


def test_a_trace_is_of_the_first_sample_and_is_its_owners_alone(signed_in, problem, slot):
    fields = {"source": "word = input() + '</script><b>'\nprint(word)\n", "trace": "yes"}
    address = signed_in.post(problem.get_absolute_url(), fields).url
    work_off(slot)
    page = signed_in.get(f"{address}?step=2").text
    assert "21&lt;/script&gt;&lt;b&gt;" in page
    assert "</script><b>" not in page
    signed_in.force_login(make_user("other"))
    assert signed_in.get(address).status_code == 404
