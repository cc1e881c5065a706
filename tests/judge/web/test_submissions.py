import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from judge.judging.submit import submit
from judge.web.submissions.streams import as_event
from problems.models import Track
from tests.support.factories import (
    DOUBLER,
    HIDDEN_ANSWER,
    HIDDEN_INPUT,
    make_problem,
    make_user,
    work_off,
)

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page_after(signed_in, user, problem, slot):
    def page_after(source, **changes):
        chosen = make_problem(**changes) if changes else problem
        submission = submit(user, chosen, "python", source)
        work_off(slot)
        return signed_in.get(submission.get_absolute_url()).text

    return page_after


def test_source_is_highlighted_and_the_failing_line_is_marked(page_after):
    page = page_after("import os\nx = 1 / 0\n")
    assert '<span class="kn">import</span>' in page
    assert '<span id="L2" class="line blamed">' in page
    assert "ZeroDivisionError on line 2." in page


def test_a_failed_sample_is_shown_in_full(page_after):
    page = page_after("import sys\nprint(7 * 111)\nprint('debug', 8 * 111, file=sys.stderr)")
    for text in ("21\n</pre>", "<mark>42</mark>\n</pre>", "<mark>777</mark>\n</pre>", "debug 888"):
        assert text in page


@pytest.mark.parametrize("ending", ["", "raise ValueError(n)", "sys.exit(n % 256)"])
def test_a_hidden_test_stays_hidden_whatever_the_program_prints(page_after, ending):
    page = page_after(
        "import sys\nn = int(input())\nprint(n * 2)\n"
        f"if n != 21: print(n); print(n, file=sys.stderr); {ending}",
        hides_tests=True,
    )
    assert "This test is hidden" in page
    for secret in (
        HIDDEN_INPUT,
        HIDDEN_ANSWER,
        "telling-name",
        f"status {int(HIDDEN_INPUT) % 256}",
    ):
        assert secret not in page


@pytest.mark.parametrize(
    "source",
    [f"print('{MARKUP}\\0')", f"raise Exception('{MARKUP}')", MARKUP, f"{'#' * 40_000}{MARKUP}"],
    ids=["output", "stderr", "compile-error", "too-long-to-highlight"],
)
def test_source_and_output_are_shown_as_text(page_after, signed_in, source):
    for page in (page_after(source), signed_in.get("/problems/double/").text):
        assert "<img" not in page
        assert "&lt;img" in page


def test_names_are_shown_as_text(client, db, slot):
    problem = make_problem(title=MARKUP, tags=(MARKUP,), source=MARKUP)
    client.force_login(author := make_user(MARKUP))
    address = submit(author, problem, "python", DOUBLER).get_absolute_url()
    Track.objects.create(slug="t", title=MARKUP).items.create(problem=problem, position=0)
    work_off(slot)
    paths = ("/", "/problems/", "/problems/double/", "/submissions/", "/tracks/t/", "/leaderboard/")
    for path in (*paths, address, f"{address}accepted/", f"/users/{MARKUP}/"):
        page = client.get(path).text
        assert "<img" not in page and "&lt;img" in page


@pytest.mark.parametrize("suffix", ["", "events", "accepted/", "input.txt"])
def test_nobody_else_sees_a_submission(client, user, problem, suffix):
    address = submit(user, problem, "python", "secret = 1").get_absolute_url() + suffix
    assert client.get(address).url.startswith("/accounts/login/")
    client.force_login(make_user("other"))
    reply = client.get(address)
    assert reply.status_code == 403
    assert "someone else" in reply.text and "secret" not in reply.text


def test_my_submissions_are_mine_newest_first(signed_in, user, problem):
    assert "Nothing submitted yet" in signed_in.get("/submissions/").text
    mine = [submit(user, each, "python", DOUBLER) for each in (problem, make_problem("b"))]
    submit(make_user("other"), problem, "python", DOUBLER)
    assert list(signed_in.get("/submissions/").context["page"]) == mine[::-1]
    assert list(signed_in.get("/submissions/?problem=b").context["page"]) == mine[1:]


def test_pages_make_no_more_queries_for_more_rows(signed_in, user, slot):
    panes = (f"/problems/a/{pane}" for pane in ("", "editorial/", "solutions/", "submissions/"))
    paths = ("/submissions/", "/problems/", "/users/learner/", "/leaderboard/", "/tracks/", *panes)
    counts = {path: [] for path in paths}
    first = make_problem("a")
    for slugs in ("b", "cde"):
        for slug in slugs:
            problem, other = make_problem(slug, tags=("x", slug)), make_user(slug)
            Track.objects.create(slug=slug, title=slug).items.create(problem=problem, position=0)
            for who, what in ((user, problem), (user, first), (other, first)):
                submit(who, what, "python", DOUBLER)
        work_off(slot)
        first.submissions.update(is_shared=True)
        for path in paths:
            signed_in.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert signed_in.get(path).status_code == 200
            counts[path].append(len(queries))
    assert {path: pair for path, pair in counts.items() if pair[0] != pair[1]} == {}


def test_output_cannot_break_out_of_an_event():
    assert as_event("a\r\revent: x\n\nb") == "data: a&#13;&#13;event: x\ndata: \ndata: b\n\n"
