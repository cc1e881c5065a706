"""That a statement shows what its author typed."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.statements import elements, render, with_samples
from problems.statements.direction import direction_of
from problems.statements.latex.converter import convert


def page(text):
    """With each formula as its text in ⟦⟧, or in «» if it is displayed."""

    def formula(found):
        return ("«{}»" if found[1] else "⟦{}⟧").format(re.sub("<.*?>", "", found[2]))

    shown = re.sub(r'<math( display="block")?>(.*?)</math>', formula, render(text, "/"))
    shown = re.sub(r'<span class="unbroken">(.*?)</span>', r"\1", shown)
    return shown.replace(' tabindex="0"', "").replace(">\n<", "><").strip()


def text_of(text):
    return html.unescape(re.sub("<[^>]*>", "", page(text))).strip()


def cells_of(table):
    rows = re.findall("<tr>(.*?)</tr>", page(table))
    return [re.findall("<t[dh]>(.*?)</t[dh]>", row) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "Print Hello, <name>! and return a list<int>.",
        "<text>\nand more",
        "if a<b and c>d",
        "if i<a or x=1>0",
        "<a> <b>\n<i> <s> <u>",
        "<p> <q>",
        "<a>x</a> <img> </b> <li> <td>x</td>",
        "<name>Ann</name>",
        "vector<std::string> and map<int, pair<a, b>>",
        "<!-- never closed",
        "<?php echo 1 ?> <![CDATA[ x ]]> <!ELEMENT a>",
        "<title>x</title> <textarea> <plaintext> <svg> <select>",
        "The page holds <script>alert(1)</script> and <html><body></body></html>.",
        "a&b, a&notb, &nosuch; and AT&T",
        "f[i](x) and n*m or a*b",
        "a*b*c, 10**9 + 7 or 2**n, and x**2*y**2",
        "[x]: value",
        "[^abc]: any other letter",
    ],
)
def test_what_is_no_tag_is_text(text):
    assert text_of(text) == text


@pytest.mark.parametrize("name", sorted((elements.KNOWN - elements.EMPTY) | {"img", "xmp", "n"}))
def test_a_placeholder_takes_nothing_along_whatever_its_name(name):
    assert page(f"<{name}>\n*a* <{name}> b\n\nc") == (
        f"<p>&lt;{name}&gt;\n<em>a</em> &lt;{name}&gt; b</p><p>c</p>"
    )


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"<>/!?&= \n", "b", "p", "pre", "style", "td", "\n\n"])))
def test_no_word_is_lost_among_angle_brackets(pieces):
    text = "".join(f"{piece}{'é' * (at % 3 == 2)}" for at, piece in enumerate(pieces))
    assert text_of(text).count("é") == text.count("é")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>x</b> <b> x<SUP>2</SUP>", "<p><b>x</b> &lt;b&gt; x<sup>2</sup></p>"),
        ("<s> a\n\nb </s>", "<p>&lt;s&gt; a</p><p>b &lt;/s&gt;</p>"),
        ("a<br/>b<!-- hidden --> &lt; &le;", "<p>a<br>b &lt; ≤</p>"),
        ("<p>One<p>Two", "<p>One</p><p>Two</p>"),
        ("<ul><li>a<li><n></ul>", "<ul><li>a</li><li>&lt;n&gt;</li></ul>"),
        ("<table><tr><td>a<b</table>", "<table><tbody><tr><td>a&lt;b</td></tr></tbody></table>"),
        ("<pre>#include <set>\n\n$a$</pre>", "<pre>#include &lt;set&gt;\n\n$a$</pre>"),
        ("<details open>\n\n*a*\n\n</details>", "<details><p><em>a</em></p></details>"),
        ('<font color="red">a</font>', "<p>a</p>"),
        ("<div>a&notb &lt c<script>d<e</script></div>", "<div>a&amp;notb &lt; c</div>"),
        (
            "<!DOCTYPE html>\n<html><head><title>T</title><style>p {}</style></head>\n"
            "<body><p>Let $$$a<b$$$, \\(c &gt; d\\)</p></body></html>",
            "<p>Let ⟦a&lt;b⟧, ⟦c&gt;d⟧</p>",
        ),
    ],
)
def test_real_html_is_html(text, expected):
    assert page(text) == expected


@pytest.mark.parametrize("formula", [r"n \le 10", "a_i", "x", "n-1", "|s|", "dp[i] = f(a, b)", "7"])
@pytest.mark.parametrize(
    "spelling", ["$ {} $", "${} $", r"\({}\)", r"\( {} \)", r"\\({}\\)", "$$${}$$$", "$`{}`$"]
)
def test_each_spelling_of_an_inline_formula_is_the_same(spelling, formula):
    usual = page(f"Let ${formula}$ hold.")
    assert "⟦" in usual
    assert page(f"Let {spelling.format(formula)} hold.") == usual


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ n \le 10 \]", "«n≤10»"),
        (r"\[x\]", "«x»"),
        (r"so \[a+b\] holds", "so «a+b» holds"),
        ("$$$$$$x$$$$$$", "«x»"),
        ("```math\nx\n```", "«x»"),
        ("\\begin{align*}\na &= b\n\\end{align*}", "«a=b»"),
        ("so\n$$\nx\n=\n- y\n$$\nholds", "so«x=−y»holds"),
        ("> \\[\n> x\n> \\]", "«x»"),
        ("$$\na\n\n+b\n$$", "«a+b»"),
        ("$$ a\n\nnever closed\n\n$$b$$", "$$ anever closed«b»"),
        ("$a$$b$ $$$c$$$$$$d$$$", "⟦a⟧⟦b⟧ ⟦c⟧⟦d⟧"),
        ("有$n$个，第1$i$项是$m$2倍", "有⟦n⟧个，第1⟦i⟧项是⟦m⟧2倍"),  # noqa: RUF001
        ("2$n+1$ and 10$^5$ and $2$3", "2⟦n+1⟧ and 10⟦5⟧ and ⟦2⟧3"),
        ("It costs $5 (or $x$), and $n$ cost $6.", "It costs $5 (or ⟦x⟧), and ⟦n⟧ cost $6."),
        ("花了$5得到$x$个", "花了$5得到⟦x⟧个"),
        (r"a\[i+1\], \[1, n\], \[sic\], \(see the note\)", "a[i+1], [1, n], [sic], (see the note)"),
        (r"`$a$` `\(b\)` $5 `c$` <code>$d$</code>", r"$a$ \(b\) $5 c$ $d$"),
        (r"\$x\$", "$x$"),
    ],
)
def test_formulas_are_told_from_what_is_around_them(text, expected):
    assert text_of(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $6",
        "$5-$6, $5/$6 or $20k-$30k",
        "5$, 6$ and 7$",
        "5$/6$",
        "5 $ and 6 $",
        "$ 5 and $ 6",
        "$ 5 + $ 6 = $ 11",
        "$5 or 6$",
        "US$5 or US$6",
        "$1,000.50 to $2,000",
        "$.50 and $.75",
        "苹果$5和梨$6",
        "苹果5$和梨6$",
        "'$' and '$'",
        "the signs $ and $ here",
        "$HOME and $PATH",
    ],
)
def test_prices_and_signs_stay(text):
    assert text_of(text) == text


@pytest.mark.parametrize("text", ["[a+b]", "[x]", "see [ 1 ] here"])
def test_brackets_in_a_latex_statement_stay_brackets(text):
    assert text_of(convert(text, lambda name: None).markdown) == text


def test_emphasis_beside_a_letter_is_still_emphasis():
    assert page("the *i*th of 2*n*.") == "<p>the <em>i</em>th of 2<em>n</em>.</p>"
    assert page("0**11**0") == "<p>0<strong>11</strong>0</p>"
    converted = convert(r"un\emph{believ}able 2\textbf{3}4", lambda name: None)
    assert page(converted.markdown) == "<p>un<em>believ</em>able 2<strong>3</strong>4</p>"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"a \mbox{if} b", "⟦aifb⟧"),
        (r"\sum_{\substack{i \\ j}} \dotsb", "⟦∑ij⋯⟧"),
        (r"\texttt{a_b}", "⟦a_b⟧"),
        (r"\mbox{a} \nosuch", r'\mbox{a} \nosuch (Unknown command "\nosuch")'),
    ],
)
def test_a_formula_may_use_what_a_latex_statement_may(formula, expected):
    assert text_of(f"${formula}$") == expected


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        (r"| $|a| \le 10$ | b |", ["⟦|a|≤10⟧", "b"]),
        (r"\(a | b\) | `c|d`", ["⟦a|b⟧", "<code>c|d</code>"]),
        (r"| $\|a\|$ | b |", ["⟦|a|⟧", "b"]),
        ("|$5|$6|", ["$5", "$6"]),
        ("| $ a | b $ |", ["$ a", "b $"]),
        ("| <n> | list<int> |", ["&lt;n&gt;", "list&lt;int&gt;"]),
        ("| 1 | 2 | 3 |", ["1", "2 | 3"]),
    ],
)
def test_a_table_keeps_its_cells_whole(row, cells):
    assert cells_of(f"| $|x|$ | y |\n|---|---|\n{row}") == [["⟦|x|⟧", "y"], cells]


ARABIC, HEBREW, PERSIAN = "اطبع مجموع العددين", "הדפיסו את הסכום", "مجموع را چاپ کنید"


@pytest.mark.parametrize("words", [ARABIC, HEBREW, PERSIAN])
def test_each_kind_of_block_runs_from_right_to_left(words):
    text = f"# {words}\n\nAlice $n$ {words}\n\n- {words}\n\n> {words}\n\n| {words} |\n|-|"
    assert re.findall(r'<(\w+) dir="rtl"', page(text)) == ["h1", "p", "ul", "blockquote", "table"]
    assert (direction_of(f"DFS {words}"), direction_of("Stones")) == ("rtl", "ltr")


def test_each_paragraph_has_its_own_direction():
    english = f"Print the sum of the two numbers, which some would call {HEBREW.split()[0]} too."
    shown = page(f"{ARABIC * 9}\n\n{english}\n\n- 1 <= n <= 9")
    assert f"<p>{english}</p>" in shown
    assert '<ul dir="rtl"><li><span dir="ltr">1 &lt;= n &lt;= 9</span></li>' in shown


def test_a_stated_direction_stays_and_samples_keep_their_place():
    stated = f'<div dir="ltr"><p>{ARABIC}</p></div>'
    assert page(stated) == stated
    pieces = with_samples(render(f"{ARABIC}\n\n{{{{nextsample}}}}\n\n{ARABIC}", "/"), [1, 2])
    assert [samples for _, samples in pieces] == [[1], [2]]
