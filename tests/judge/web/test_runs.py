import dataclasses
import html

import pytest

from grader.checking.protocols import Protocol
from grader.tasks import Program
from judge.submissions.models import Run, Submission
from problems.definition import Case, CheckerKind, Role, Solver, Tool
from tests.support.factories import (
    DOUBLER,
    HIDDEN_INPUT,
    body_of,
    make_problem,
    make_user,
    work_off,
)

SPEC = Tool(Role.SPEC, "spec", Program("python", "def describe(test): test.line(n=(0, 99))"))
REFERENCE = Solver("a.py", "accepted", Program("python", DOUBLER))
FULL = {"tools": (SPEC,), "solvers": (REFERENCE,)}


@pytest.fixture
def ran(signed_in, slot):
    def ran(source, own_input=None, **problem):
        make_problem(**problem)
        own = {} if own_input is None else {"own": "on", "input": own_input}
        reply = signed_in.post("/problems/double/", {"source": source, "run": "yes", **own})
        work_off(slot)
        reply = signed_in.get(reply.url) if reply.status_code == 302 else reply
        return html.unescape(reply.text)

    return ran


def test_a_run_tries_only_the_samples_and_counts_for_nothing(ran, user):
    page = ran("import sys\nprint(42)\nprint(input()[::-1] * 3, file=sys.stderr)")
    assert "Right</strong> on the sample" in page and "121212" in page
    assert HIDDEN_INPUT not in page
    assert (Submission.objects.count(), user.progress.get().tries) == (0, 0)


def test_own_input_is_compared_with_the_references_answer(ran):
    page = ran("print(int(input()) * 3)", "\ufeff37\r\n", **FULL)
    assert "<mark>74</mark>" in page and "<mark>111</mark>" in page
    assert Run.objects.get().input == "37\n"


@pytest.mark.parametrize(
    ("problem", "note"),
    [
        (FULL, "This input is not valid: line 1: n = 123 is above its upper bound 99."),
        ({}, "This problem can give no answer to compare with."),
        (
            {"solvers": (Solver("a", "accepted", Program("python", "1 / 0")),)},
            "The reference solution fails",
        ),
    ],
)
def test_with_no_answer_the_output_is_still_shown_and_the_reason_given(ran, problem, note):
    page = ran("print(int(input()) * 3)", "123", **problem)
    assert note in page and "369" in page and "Expected" not in page


def test_an_input_need_suit_only_one_group(ran, tmp_path):
    check = Program("python", "import sys\nassert int(input()) <= int(sys.argv[1])")
    (file := tmp_path / "1").write_text("1\n")
    cases = tuple(Case(most, False, file, file, validator_flags=(most,)) for most in ("500", "5"))
    tools = (Tool(Role.VALIDATOR, "v", check, Protocol.PLAIN),)
    assert "Right</strong> on your input" in ran(
        DOUBLER, "77", cases=cases, tools=tools, solvers=(REFERENCE,)
    )


def test_a_compile_error_names_its_line(ran):
    assert 'on <a href="#L2"' in ran("x = 1\nif x")


@pytest.mark.parametrize(
    ("own_input", "problem", "reason"),
    [
        ("1" * 300_000, {}, "Your own input may be 256 KiB at most."),
        ("\0", {}, "holds a NUL character"),
        ("1", {"kind_key": "interactive"}, "only on its samples"),
    ],
    ids=["long", "NUL", "interactive"],
)
def test_a_refused_run_says_why_and_keeps_the_code(ran, own_input, problem, reason):
    page = ran("kept = True", own_input, **problem)
    assert reason in page and "kept = True" in page
    assert not Run.objects.exists()


def test_a_broken_checker_ends_the_run(ran, monkeypatch):
    monkeypatch.setattr("judge.judging.worker.runner.MAX_ATTEMPTS", 1)
    tools = (Tool(Role.CHECKER, "c", Program("python", "1 / 0")),)
    assert "It could not be run" in ran(DOUBLER, checker_kind=CheckerKind.CUSTOM, tools=tools)


def test_runs_have_a_rate_limit(signed_in, problem, settings):
    settings.CAIRN = dataclasses.replace(settings.CAIRN, submissions_per_minute=1)
    sent = {"source": DOUBLER, "run": "yes"}
    replies = [signed_in.post("/problems/double/", sent) for _ in range(3)]
    assert [each.status_code for each in replies] == [302, 302, 429]
    assert "The limit is 2 runs a minute" in replies[-1].text


def test_nobody_else_sees_a_run(ran, client):
    ran("secret = 1")
    client.force_login(make_user("other"))
    assert "secret" not in client.get(f"/problems/double/?run={Run.objects.get().pk}").text
    assert client.get(f"/runs/{Run.objects.get().pk}/events").status_code == 404


def test_stray_spaces_in_own_input_are_pointed_out_if_the_run_fails(ran):
    assert "stray spaces" in ran("[n] = input().split(' ')", "7 ", **FULL)


def test_a_crash_after_the_other_side_has_hung_up_is_not_shown(ran):
    talker = Tool(Role.CHECKER, "c", Program("python", "input()\nexit(43)"))
    page = ran(
        "print(1)\ninput('n? ')",
        kind_key="interactive",
        checker_kind=CheckerKind.CUSTOM,
        tools=(talker,),
    )
    assert "Wrong answer" in page and "is printed, and becomes part" in page
    assert "EOFError" not in page.partition('id="result"')[2] != ""


def test_long_output_can_be_downloaded_until_the_next_run(ran, signed_in):
    page = ran("print('long ' * 2000)")
    address = f"/runs/{Run.objects.get().pk}/sample-1/output.txt"
    assert address in page
    assert body_of(signed_in.get(address)) == b"long " * 2000 + b"\n"
    ran(DOUBLER)
    assert signed_in.get(address).status_code == 404
