import re

import pytest

from problems.statements import pictures_in, render, with_samples


def page(text):
    return render(text, "/pictures/")


def test_math_becomes_mathml():
    assert "<msup><mi>n</mi><mn>2</mn></msup>" in page("It takes $n^2$ steps.")
    assert '<math display="block"><mfrac>' in page("$$\\frac{a}{b}$$")


def test_punctuation_stays_on_the_line_of_its_formula():
    assert page("Given ($n$).") == (
        '<p>Given <span class="unbroken">(<math><mi>n</mi></math>).</span></p>\n'
    )


def test_prices_are_not_math():
    assert page("It costs $5 and $6.") == "<p>It costs $5 and $6.</p>\n"


def test_a_bad_formula_is_shown_with_the_reason():
    assert "<code>\\nosuch &lt;b&gt;</code> <small>" in page("$\\nosuch <b>$")


def test_tables_keep_their_alignment_and_code_its_colours():
    assert '<td style="text-align:right">1</td>' in page("| n |\n|--:|\n| 1 |")
    assert '<span class="k">for</span>' in page("```python\nfor x in y: pass\n```")


def test_only_the_problems_own_pictures_are_loaded():
    assert '<img src="/pictures/two%20cups.png" alt="cups">' in page("![cups](<./two cups.png>)")
    for address in ("https://example.com/a.png", "//example.com/a.png", "../a.png", "%2e%2e"):
        assert "src" not in page(f"![a]({address})")


@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("<script>alert(1)</script>", "alert"),
        ('<img src="a.png" onerror="alert(1)">', "onerror"),
        ('<a href="javascript:alert(1)">a</a>', "javascript"),
        ('<iframe src="/"></iframe>', "<iframe"),
        ('<form action="/"><input name="password"></form>', "<input"),
        ('<div hx-post="/accounts/logout/" data-hx-trigger="load" id="result">a</div>', "="),
        ('<span class="primary">a</span>', "primary"),
        ('<math><mi style="position:fixed" href="javascript:1">a</mi></math>', "fixed"),
        ("$\\text{<script>alert(1)</script>}$", "<script"),
        ("<style>body { display: none }</style>", "display"),
    ],
)
def test_a_statement_cannot_act_on_the_page(text, forbidden):
    assert forbidden not in page(text)


def test_samples_go_where_the_statement_says_and_otherwise_last():
    html = page("a\n\n{{nextsample}}\n\nb\n\n{{remainingsamples}}\n\nc")
    assert [samples for _, samples in with_samples(html, [1, 2, 3])] == [[1], [2, 3], []]
    assert with_samples(page("a"), [1, 2]) == [("<p>a</p>\n", [1, 2])]


@pytest.mark.parametrize(
    "formula",
    [r"a \pmod{m}", r"a \bmod b", r"a \iff b", r"a \implies b", r"1, \ldots " * 300 + "n"],
)
def test_commands_that_are_macros_underneath_are_shown(formula):
    assert page(f"${formula}$").startswith('<p><span class="unbroken"><math>')


BRACKETS = "over 10 brackets are open at once"


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (r"\def\a{\a\a}\a", r"\def cannot be used in a formula"),
        (r"\newcommand{\a}{x}\a", r"\newcommand cannot be used in a formula"),
        (r"\let\a\sqrt", r"\let cannot be used in a formula"),
        ("x" * 4001, "over 4000 characters"),
        ("{" * 51 + "}" * 51, "nested over 50 deep"),
        ("(" * 11, BRACKETS),
        (r"\lfloor" * 11, BRACKETS),
        (r"\bigl|" * 11, BRACKETS),
        (r"(\text{)}" * 11, BRACKETS),
        (r"(\frac a)" * 11, BRACKETS),
        (r"(\sqrt[)]x" * 11, BRACKETS),
    ],
    ids=lambda value: value[:20],
)
def test_a_formula_that_could_stall_the_server_is_shown_as_typed(formula, reason):
    assert f"<code>{formula}</code> <small>({reason})</small>" in page(f"${formula}$")


@pytest.mark.parametrize(
    "piece", ["[0, 1)", r"(\frac{a}{b})", r"\left(x\right.", r"\sqrt[3]{a[i]}", r"\texttt{((}"]
)
def test_a_formula_may_have_many_brackets_one_after_another(piece):
    assert "<small>" not in page(f"${piece * 30}$")


def test_a_footnote_and_its_mark_link_to_each_other():
    html = page("a[^1]\n\n[^1]: b")
    assert re.findall(r'(href|id)="(.*?)"', html) == [
        ("href", "#fn-statement-1"),
        ("id", "fnref-statement-1"),
        ("id", "fn-statement-1"),
        ("href", "#fnref-statement-1"),
    ]
    assert '<div class="footnotes">' in html


def test_a_statement_cannot_choose_other_ids():
    assert page('<ol><li id="result">a</li></ol>') == "<ol><li>a</li></ol>"


@pytest.mark.parametrize(
    ("style", "kept"),
    [("width:30%", ' style="width:30%"'), ("width:900%", ""), ("width:9in", ""), ("color:red", "")],
)
def test_a_figure_can_only_take_a_share_of_the_width(style, kept):
    assert page(f'<figure class="right" style="{style}">a</figure>') == (
        f'<figure class="right"{kept}>a</figure>'
    )


def test_an_interaction_is_shown_as_turns():
    shown = page("```interaction\n< 1\n< <b>\n> 2\n---\n```")
    assert shown.replace(' tabindex="0"', "") == (
        '<table class="interaction"><thead><tr><th>Read</th><th>Write</th></tr></thead><tbody>'
        "<tr><td><pre>1\n&lt;b&gt;</pre></td><td></td></tr>"
        "<tr><td></td><td><pre>2</pre></td></tr>"
        '<tr><td colspan="2">The solution is run again</td></tr></tbody></table>\n'
    )


def test_an_interaction_with_an_unmarked_line_is_shown_as_typed():
    assert "&lt; 1\nwhat\n</code></pre>" in page("```interaction\n< 1\nwhat\n```")


def test_the_pictures_of_a_text_are_those_that_it_shows():
    text = (
        '![a](<two cups.png>) <img src="./b%20c.png"> ![again][cups] `![a](span.png)`\n\n'
        '<figure><img src="https://example.com/d.png"></figure>\n\n'
        '<!-- <img src="comment.png"> -->\n\n```\n<img src="fence.png">\n```\n\n'
        "[cups]: two%20cups.png\n[unused]: unused.png\n"
    )
    assert pictures_in(text) == ["two cups.png", "./b c.png", "https://example.com/d.png"]
