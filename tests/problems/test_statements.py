import pytest

from problems.statements import render, with_samples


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
        ('<iframe src="/"></iframe>', "iframe"),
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
