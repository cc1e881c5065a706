"""What helps on one problem: the failed test, hints, the editorial and other people's solutions."""

import pytest

from grader.feedback.contrast import Excerpt
from grader.tasks import Program
from judge.judging.submit import submit
from judge.web.templatetags.cairn import marked_text
from problems.definition import Role, Solver, Tool
from tests.support.factories import (
    DOUBLER,
    HIDDEN_ANSWER,
    HIDDEN_INPUT,
    body_of,
    make_problem,
    make_user,
    work_off,
)

LONG_WHEN_HIDDEN = "n = int(input())\nprint(42 if n == 21 else 'long ' * 2000)"
SOLVERS = (
    Solver("accepted/twice.py", "accepted", Program("python", "print(2 * int(input()))  # ours")),
    Solver("accepted/twice.c", "accepted", Program("c", "int in_c;")),
    Solver("wrong_answer/w.py", "wrong_answer", Program("python", "never_shown = 1")),
)


@pytest.fixture
def sent(user, slot):
    def sent(problem, source, who=user):
        submission = submit(who, problem, "python", source)
        work_off(slot)
        return submission.get_absolute_url()

    return sent


def test_an_open_problem_shows_the_failed_test_until_its_tests_are_hidden(signed_in, sent, problem):
    address = sent(problem, LONG_WHEN_HIDDEN)
    page = signed_in.get(address).text
    assert HIDDEN_INPUT in page and f"<mark>{HIDDEN_ANSWER}</mark>" in page
    assert "The rest is left out" in page and f"{address}output.txt" not in page
    parts = ("input", "answer")
    files = [body_of(signed_in.get(f"{address}{part}.txt")).decode() for part in parts]
    assert files == [HIDDEN_INPUT, HIDDEN_ANSWER]
    make_problem(hides_tests=True)
    assert HIDDEN_INPUT not in signed_in.get(address).text
    assert {signed_in.get(f"{address}{part}.txt").status_code for part in parts} == {404}


def test_a_hidden_test_gives_advice_without_the_programs_words(signed_in, sent):
    source = "n = int(input())\nif n > 21: raise EOFError(n)\nprint(42)"
    page = signed_in.get(sent(make_problem(hides_tests=True), source)).text
    assert "EOFError on line 2" in page and "read past the end" in page
    assert HIDDEN_INPUT not in page


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("a b\n", []),
        ("a \n b", ["·", "·"]),
        ("a  b", ["·", "·"]),
        ("a\tb\r\n", ["→", "U+000D"]),
        ("a\xa0\u200b", ["U+00A0", "U+200B"]),
    ],
)
def test_odd_whitespace_is_made_visible(text, signs):
    drawn = marked_text(Excerpt(after=text))
    assert [part.partition('"')[0] for part in drawn.split('data-sign="')[1:]] == signs


def test_hints_open_one_at_a_time(client, db):
    make_problem(hints=("First *hint*.", "Second hint."))
    pages = [client.get(f"/problems/double/?hints={count}").text for count in ("x", 1, 99)]
    assert [("<em>hint</em>" in page, "Second hint" in page) for page in pages] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert "Second hint" in client.get("/problems/double/").text
    assert "Show hint 2 of 2" in pages[1] and "Show hint" not in pages[2]


def test_the_editorial_is_behind_a_warning_until_the_problem_is_solved(signed_in, sent):
    problem = make_problem(editorial="Add it to itself.", solvers=SOLVERS)
    address = "/problems/double/editorial/"
    page = signed_in.get(address).text
    assert "gives the solution away" in page and "itself" not in page and "# ours" not in page
    spoiled = signed_in.get(f"{address}?spoil").text
    sent(problem, DOUBLER)
    for page in (spoiled, signed_in.get(address).text):
        assert all(text in page for text in ("Add it to itself", "# ours", "in_c", ">C</label>"))
        assert "never_shown" not in page


def test_without_an_editorial_the_solvers_wait_until_it_is_solved(signed_in, sent):
    problem, address = make_problem(solvers=SOLVERS), "/problems/double/editorial/?spoil"
    assert "# ours" not in signed_in.get(address).text
    sent(problem, DOUBLER)
    assert "# ours" in signed_in.get(address).text


def test_advice_fits_a_problem_that_prompts_or_includes_files(signed_in, sent, problem):
    def advice_on(problem, source):
        return signed_in.get(sent(problem, source)).context["report"].failed_test.advice

    prompting = "print(2 * int(input('Number: ')))"
    opening = "print(42) if input() == '21' else open('word.txt')"
    assert "nothing in the brackets" in advice_on(problem, prompting)
    assert "no files" in advice_on(problem, opening)
    asking = Solver("accepted/a.py", "accepted", Program("python", "print(2 * int(input('n? ')))"))
    included = tuple(
        Tool(Role.INCLUDED, name, Program(language, ""))
        for name, language in (("words.txt", "python"), ("aid.py", "python"), ("aid.h", "cpp"))
    )
    for hides_tests in (False, True):
        problem = make_problem(solvers=(asking,), tools=included, hides_tests=hides_tests)
        assert "brackets" not in advice_on(problem, prompting)
        assert "be read: `aid.py`, `words.txt`." in advice_on(problem, opening)
    assert "also includes `aid.py`." in advice_on(problem, "import aids")


def test_a_solution_is_read_only_if_shared_and_only_by_those_who_solved_it(
    client, sent, user, problem
):
    def page_for(who):
        client.force_login(who)
        return client.get("/problems/double/solutions/").text

    other = make_user("other")
    share = sent(problem, DOUBLER + "# theirs", other) + "accepted/"
    client.force_login(other)
    client.post(share, {"share": "yes"})
    assert "# theirs" not in page_for(user)
    sent(problem, DOUBLER)
    assert "# theirs" in page_for(user)
    assert client.post(share, {"share": "no"}).status_code == 403
    client.force_login(other)
    pane = client.post(f"{share}?in=en", {"share": "no", "in_pane": ""}, follow=True)
    assert "no longer shared" in pane.text and "/editorial/?in=en" in pane.text
    assert "# theirs" not in page_for(user)
    assert "no longer shared" not in client.get(pane.redirect_chain[0][0]).text


def test_an_accepted_solution_is_set_against_each_other_persons_fastest(signed_in, sent, problem):
    slow = "import time\nwhile time.process_time() < 0.3: pass\nballast = b'x' * (30 << 20)\n"
    quick, late = make_user("quick"), make_user("late")
    for who, source in ((quick, DOUBLER), (quick, slow + DOUBLER), (late, slow + DOUBLER)):
        sent(problem, source, who)
    make_problem("harder", title="Harder")
    own = sent(problem, slow.replace("0.3", "0.1").replace("30", "10") + DOUBLER)
    page = signed_in.get(f"{own}accepted/").text
    assert "Of 2 other Python solutions, 1 took less time and 1 less memory" in page
    assert (page.count("<circle"), "Next: Harder" in page) == (3, True)


def test_any_two_own_submissions_can_be_compared(signed_in, user, problem):
    old, new = (submit(user, problem, "python", text) for text in ("a\nb\nc\n", "a\nB\nc\nd\n"))
    rows = signed_in.get(f"/submissions/compare/?id={new.pk}&id={old.pk}").context["rows"]
    assert [(row.old and row.old[0], row.new[0]) for row in rows if row.is_changed] == [
        (2, 2),
        (None, 4),
    ]
    theirs = submit(make_user("other"), problem, "python", "x")
    assert signed_in.get(f"/submissions/compare/?id={old.pk}&id={theirs.pk}").status_code == 403
    assert "Tick two" in signed_in.get(f"/submissions/compare/?id={old.pk}&id=x", follow=True).text
