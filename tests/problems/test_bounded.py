"""The limits are in CPU time, so nothing here depends on how busy the machine is."""

import html
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from problems.bounded import helper, results
from problems.bounded.runner import Budget, Runner
from problems.statements import pictures_in, render
from problems.statements.highlight import all_highlighted, highlighted
from tests.support import chores
from tests.support.processes import is_running, wait_until

SHORT = Budget(quick_s=0.02, full_s=0.05)
PATIENT = Budget(quick_s=0.02, full_s=60)


@pytest.fixture
def runner():
    runner = Runner(stays=True)
    yield runner
    runner.quick.stop()
    runner.slow.stop()


def starts_in(log):
    return len(log.read_text().split()) if log.exists() else 0


def test_a_text_that_ran_out_of_time_is_not_tried_again(runner, tmp_path):
    arguments = (tmp_path / "never", log := tmp_path / "log")
    for _ in range(5):
        assert runner.call(SHORT, chores.spin_until_exists, *arguments) is None
    assert starts_in(log) == 2


@pytest.mark.parametrize(
    "call",
    [
        (chores.native_loop,),
        (chores.crash,),
        (chores.take, 2 << 30),
        (chores.take, 9 << 20),
        (int, "x"),
    ],
    ids=["native loop", "crash", "memory", "huge result", "exception"],
)
def test_a_call_that_goes_wrong_has_no_result_and_harms_no_other(runner, call):
    assert runner.call(SHORT, *call) is None
    assert runner.call(SHORT, abs, -3) == 3


def test_only_one_thread_waits_for_slow_work_and_quick_work_goes_past_it(runner, tmp_path):
    gate, log, other_log = (tmp_path / name for name in ("gate", "log", "other"))
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(runner.call, PATIENT, chores.spin_until_exists, gate, log)
        try:
            wait_until(lambda: starts_in(log) == 2, "the slow helper had it")
            assert runner.call(PATIENT, chores.spin_until_exists, gate, log) is None
            assert runner.call(PATIENT, chores.spin_until_exists, gate, other_log) is None
            assert runner.call(PATIENT, abs, -3) == 3
            assert (first.done(), starts_in(log)) == (False, 2)
        finally:
            gate.touch()
        assert first.result() == "opened"
    # Having been turned away is not held against a text.
    assert runner.call(PATIENT, chores.spin_until_exists, gate, other_log) == "opened"


def test_a_page_of_many_slow_texts_has_one_budget(runner, tmp_path):
    log = tmp_path / "log"
    calls = [(tmp_path / str(number), log) for number in range(20)]
    budget = Budget(quick_s=0.02, full_s=0.05, page_s=0.03)
    assert runner.each(budget, chores.spin_until_exists, calls) == [None] * 20
    assert starts_in(log) == 2


def test_a_helper_that_was_killed_is_replaced(runner):
    os.kill(runner.call(SHORT, os.getpid), signal.SIGKILL)
    assert runner.call(SHORT, abs, -3) == 3


def test_a_frozen_helper_is_given_up_on_and_the_text_is_not_blamed(runner):
    os.kill(runner.call(SHORT, os.getpid), signal.SIGSTOP)
    runner.quick.running[1].settimeout(0.1)
    assert runner.call(SHORT, abs, -3) is None
    assert runner.call(SHORT, abs, -3) == 3


def test_an_idle_helper_ends_and_comes_back(runner):
    runner.quick = helper.Helper(idle_s=0.05)
    pid = runner.call(SHORT, os.getpid)
    wait_until(lambda: not is_running(pid), "it had ended")
    assert runner.call(SHORT, abs, -3) == 3


def test_results_are_kept_up_to_a_size_and_the_unused_go_first():
    kept = results.Results()
    for key in (b"a", b"b", b"c", b"d"):
        kept.put(key, bytes(results.MAX_BYTES // 4))
        kept.get(b"a")
    assert list(kept.entries) == [b"c", b"d", b"a"]


def test_a_source_that_would_stall_its_lexer_is_shown_plain():
    source = f"{chores.SLOW_SOURCE} a<b"
    plain, coloured = all_highlighted([(source, "cpp"), ("int x;", "cpp")])
    assert (plain, '<span class="kt">int</span>' in coloured) == (html.escape(source), True)


def test_the_longest_ordinary_source_keeps_its_colours():
    assert highlighted("int x = 1; // a line of its own\n" * 1000, "cpp").count('"kt"') == 1000


def test_a_slow_block_of_code_leaves_the_rest_of_its_statement_laid_out():
    page = render(f"*a*\n\n```cpp\n{chores.SLOW_SOURCE}\n```\n\n```python\npass\n```", "/")
    assert page.startswith("<p><em>a</em></p>")
    assert f"<code>{chores.SLOW_SOURCE}\n</code>" in page
    assert '<span class="k">pass</span>' in page


@pytest.mark.parametrize(
    "text",
    ["![" * 500_000 + "<b>", "> " * 120 + "deep", "[a] " * 3000 + "\n\n[a]: /" + "b" * 3000],
    ids=["slow", "deep", "huge"],
)
def test_a_statement_beyond_the_limits_is_shown_as_typed(text):
    assert f'<pre class="as-typed">{html.escape(text)}</pre>' in render(text, "/")


def test_a_statement_that_is_shown_as_typed_has_no_pictures():
    assert pictures_in("![a](a.png)\n\n" + "> " * 120 + "deep") == []


@pytest.mark.parametrize("piece", ["$$ a\n\n", "\\( a ", "\\[ a\n\n", "$5 and ", "<b> <!-- "])
def test_thousands_of_unclosed_marks_are_within_the_limits(piece):
    assert "as-typed" not in render(piece * 5001, "/")
