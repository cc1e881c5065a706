import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.definition import ProblemError
from problems.statements import render, with_samples
from problems.statements.latex.converter import VOCABULARY, convert
from problems.statements.pdfs import png_of


def no_file(name):
    return None


def markdown(source):
    converted = convert(source, no_file)
    assert converted.notes == ()
    return converted.markdown.removesuffix("\n")


def within(environment, body):
    return rf"\begin{{{environment}}}{body}\end{{{environment}}}"


def shown_text(source):
    page = render(convert(source, no_file).markdown, "/")
    return html.unescape(re.sub("<[^>]*>", "", page)).strip()


@pytest.fixture
def beside(tmp_path):
    """Converts a statement that has the given files beside it."""

    def converted(source, files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return convert(source, lambda name: tmp_path / name if name in files else None)

    return converted


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (r"\problemname{Caf\'e $\pi$ \emph{Day}}", "Café π Day"),
        ("%% plainproblemname: Plain\n\\problemname{$P$}", "Plain"),
        (r"\title{Paper}\problemname{Problem}", "Problem"),
        (r"\problemname{\problemyamlname}", ""),
    ],
)
def test_the_title_is_plain_text_and_not_part_of_the_page(source, title):
    converted = convert(source, no_file)
    assert (converted.title, converted.markdown, converted.notes) == (title, "", ())


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("one\ntwo % hidden\nthree\n\nfour", "one two three\n\nfour"),
        ("joi%\n  ned\r\n\r\nnext", "joined\n\nnext"),
        (r"one\\[2mm] two\\{}[3]", "one\\\ntwo\\\n\\[3\\]"),
        ("``a'' -- b --- <<c>>~d", "“a” – b — «c»&nbsp;d"),
        (r"\"o \c{c} \'{\i} \ss{} 5\% \ldots", "ö ç í ß 5% …"),
        (r"\noindent\vspace{1cm}a\hskip 2.5cm b\newpage", "a b"),
        (r"\documentclass{article}\usepackage[x]{y}" + within("document", "a") + "b", "a"),
    ],
)
def test_text_reads_as_tex_would_set_it(source, expected):
    assert markdown(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\textbf{a} {\it b} c", "**a** *b* c"),
        (r"\emph{a \emph{b} c}", "*a* b *c*"),
        (r"\textbf{(a)}b", "<strong>(a)</strong>b"),
        (r"\t{a\_b--c} \verb|%`|", "`a_b--c` `` %` ``"),
        (r"\texttt{0\textbf{11}0}", "<code>0<strong>11</strong>0</code>"),
        (r"\underline{a} \sout{b} {\small c}", "<u>a</u> ~~b~~ <small>c</small>"),
        (r"\textsc{a}", '<span class="small-caps">a</span>'),
        (r"\url{https://example.com/a%20b}", "<https://example.com/a%20b>"),
        (r"\href{https://example.com/a_(b)}{c}", "[c](https://example.com/a_%28b%29)"),
    ],
)
def test_fonts_and_links_are_kept(source, expected):
    assert markdown(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<script>alert(1)</script>", "<script>alert(1)</script>"),
        ("*a* [b](c) ![d](e) [^1]", "*a* [b](c) ![d](e) [^1]"),
        (r"\# a", "# a"),
        ("1. a", "1. a"),
        ("- a", "- a"),
        (r"\$a\$ \&amp; \_b\_", "$a$ &amp; _b_"),
        (r"\{\{nextsample\}\}", "{{nextsample}}"),
        (r"\texttt{<b>\textbf{*a*}</b>}", "<b>*a*</b>"),
        (within("verbatim", "\n```\n<b>\n"), "```\n<b>"),
    ],
)
def test_text_that_looks_like_markup_stays_text(source, expected):
    assert shown_text(source) == expected


def test_sections_become_headings():
    source = r"\section*{Input}a\subsection{Limits $n$}\OutputFile b" + within("Interaction", "c")
    assert markdown(source) == (
        "## Input\n\na\n\n### Limits $n$\n\n## Output\n\nb\n\n## Interaction\n\nc"
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (within("itemize", r"\item a" + within("enumerate", r"\item b")), "- a\n  1. b"),
        (within("enumerate", r"[start=3]\item a\item b"), "3. a\n4. b"),
        (within("enumerate", r"[(a)]\item x"), '<ol type="a">\n<li>x</li>\n</ol>'),
        (within("description", r"\item[Term] meaning"), "- **Term** meaning"),
        (within("itemize", r"\item a") * 2, "- a\n\n<!-- -->\n\n- a"),
        (within("quote", "a\n\nb"), "> a\n>\n> b"),
        (within("lstlisting", "[language=Python]\n  x = 5 % 2\n"), "```python\nx = 5 % 2\n```"),
    ],
)
def test_lists_quotations_and_listings_keep_their_shape(source, expected):
    assert markdown(source) == expected


def test_the_deepest_list_allowed_is_shown_to_its_end():
    assert shown_text(r"\begin{itemize}\item " * 40 + "deep" + r"\end{itemize}" * 40) == "deep"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"$ a $ \(b\) $$$c$$$", "$a$ $b$ $c$"),
        (r"a \[x\] b $$y$$", "a\n\n$$x$$\n\nb\n\n$$y$$"),
        ("2$x$3", "2<!-- -->$x$<!-- -->3"),
        (r"$a \equiv b \pmod{m}, \ldots$", r"$a \equiv b \pmod{m}, \ldots$"),
        (r"$\mbox{if $x$}$", r"${\text{if }x}$"),
        (r"$\lcm(a, \nicefrac{b}{2})$", r"$\operatorname{lcm}(a, {b}/{2})$"),
        (
            within("eqnarray*", r"a&=&b\\c&=&d"),
            r"$$\begin{aligned} a&=b \\ c&=d \end{aligned}$$",
        ),
        (
            r"\eqref{e}" + within("equation", r"x\label{e}"),
            "(1)\n\n" + r"$$x \qquad \text{(1)}$$",
        ),
    ],
)
def test_formulas_are_rewritten_into_what_can_be_shown(source, expected):
    assert markdown(source) == expected
    assert "<code>" not in render(expected, "/")


def test_a_ruled_first_row_is_a_tables_header():
    source = within("tabular", r"{|l|r|}\hline\textbf{Group}&Points\\\hline $|a|$&30\\\hline")
    assert markdown(source) == "| Group | Points |\n| --- | --: |\n| $\\|a\\|$ | 30 |"


def test_a_grid_has_no_header():
    source = within("tabular", r"{*{2}{c}}\hline 1&2\\\hline 3&4\\\hline")
    assert markdown(source) == "|  |  |\n| :-: | :-: |\n| 1 | 2 |\n| 3 | 4 |"


def test_cells_span_rows_and_columns():
    source = within("tabular", r"{lll}\multirow{2}{*}{a}&\multicolumn{2}{l}{b}\\&c&d")
    assert markdown(source).replace("\n", "") == (
        '<table><tr><td rowspan="2">a</td><td colspan="2">b</td></tr>'
        "<tr><td>c</td><td>d</td></tr></table>"
    )


def test_footnotes_go_to_the_end():
    assert markdown(r"a\footnote{$x$} b\footnotemark\footnotetext{y}") == (
        "a[^1] b[^2]\n\n[^1]: $x$\n\n[^2]: y"
    )


def test_a_sample_asked_for_inside_a_list_comes_after_it():
    page = render(markdown(within("itemize", r"\item a\nextsample") + "b"), "/")
    assert with_samples(page, [1, 2]) == [("<ul>\n<li>a</li>\n</ul>\n", [1]), ("\n<p>b</p>\n", [2])]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\newcommand{\p}[2][x]{#1-#2}\p{a} \p[b]{c}", "x-a b-c"),
        (r"\def\p(#1,#2){#2#1}\p(a,b)", "ba"),
        (r"\let\old\emph\renewcommand{\emph}[1]{\old{#1}!}\emph{a}", "*a*!"),
        (r"\newenvironment{loud}{\bf}{}" + within("loud", "a") + " b", "**a** b"),
        (r"\DeclareMathOperator{\mex}{mex}$\mex S$", r"$\operatorname{mex} S$"),
        (r"\newif\ifhard\hardtrue\ifhard a\else b\fi\iffalse c\fi", "a"),
    ],
)
def test_a_statements_own_macros_are_expanded(source, expected):
    assert markdown(source) == expected


def test_constants_are_filled_in():
    converted = convert(r"$n \le \constant{most}$ \constant{other}", no_file, {"most": "10^5"})
    assert converted.markdown == "$n \\le 10^5$ other\n"
    assert converted.notes == ("the constant other is not defined",)


def test_other_files_are_taken_in(beside):
    files = {"part.tex": rb"\emph{a}", "code.py": b"x = 1\n"}
    converted = beside(r"\input{part}\lstinputlisting{code.py}", files)
    assert converted.markdown == "*a*\n\n```\nx = 1\n```\n"


def test_a_file_that_takes_itself_in_is_refused(beside):
    with pytest.raises(ProblemError, match="takes in files without end, at loop"):
        beside(r"\input{loop}", {"loop.tex": rb"\input{loop}"})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "![](map.png)"),
        (r"[width=0.5\textwidth]", '<img src="map.png" alt="" width="50%">'),
        ("[height=1in]", '<img src="map.png" alt="" height="96">'),
        ("[scale=0.5]", '<img src="map.png" alt="" width="48">'),
    ],
)
def test_a_picture_has_the_size_that_it_is_given(beside, options, expected):
    one_inch = png_of(72, 1, bytes(3 * 72))
    converted = beside(rf"\includegraphics{options}{{map}}", {"map.png": one_inch})
    assert converted.markdown == f"{expected}\n"


def test_pictures_get_distinct_flat_names_and_a_pdf_becomes_a_png(beside, tmp_path):
    source = r"\graphicspath{{img/}}\includegraphics{map.png}\includegraphics{map.pdf}"
    converted = beside(source, {"map.png": b"", "img/map.pdf": b""})
    assert converted.pictures == {
        "map.png": tmp_path / "map.png",
        "map-2.png": tmp_path / "img/map.pdf",
    }


def test_a_picture_among_words_stays_on_their_line(beside):
    converted = beside(r"a \includegraphics{key} b", {"key.png": b""})
    assert converted.markdown == 'a <img class="inline" src="key.png" alt=""> b\n'


def test_an_illustration_goes_beside_the_text(beside):
    assert beside(r"\illustration{0.3}{map}{By me}", {"map.jpg": b""}).markdown == (
        '<figure class="right" style="width:30%">\n\n![](map.jpg)\n\n'
        "<figcaption>By me</figcaption>\n</figure>\n"
    )


def test_figures_and_their_parts_are_numbered_for_references_ahead(beside):
    part = within("subfigure", r"{.4\linewidth}\includegraphics{map}\caption{Left}\label{p}")
    source = r"\ref{f}, \ref{p}" + within("figure", part + r"\caption{Both}\label{f}")
    assert beside(source, {"map.png": b""}).markdown == (
        '1, 1a\n\n<figure>\n\n<figure class="part" style="width:40%">\n\n![](map.png)\n\n'
        "<figcaption>(a) Left</figcaption>\n</figure>\n\n"
        "<figcaption>Figure 1: Both</figcaption>\n</figure>\n"
    )


def test_a_picture_that_browsers_cannot_show_is_noted(beside):
    converted = beside(r"\includegraphics{map}", {"map.eps": b""})
    assert converted.pictures == {}
    assert converted.notes == ("the picture map is in a format that browsers cannot show",)


@pytest.mark.parametrize(
    ("source", "shown", "note"),
    [
        (r"\odd{a}", "a", r"the command \odd is unknown and is left out"),
        (within("odd", "a"), "a", "the environment odd is unknown, so only its text is shown"),
        (
            within("tikzpicture", r"\draw;"),
            "*(drawing not shown)*",
            "a drawing made with tikzpicture is not shown",
        ),
        (r"\includegraphics{map}", "*(picture not shown: map)*", "the picture map is missing"),
        (r"a\input{part}", "a", "the file part is missing"),
        (r"\textcolor{red}{a}", "a", "colours are not shown"),
        (r"\ref{x}", "??", "the label x is not defined"),
        (r"\setcounter{figure}{2}a", "a", r"\setcounter is not followed, so numbers may differ"),
        (r"$\odd$", r"$\odd$", r'the formula \odd cannot be shown: Unknown command "\odd"'),
        (
            r"$\text{a\footnote{b}}$",
            "$\\text{a}$\n\n[^1]: b",
            "a picture or footnote inside the title or a formula is left out",
        ),
        (
            r"\href{javascript:x}{a}",
            "a",
            "the link to javascript:x is not a web address, so only its text is shown",
        ),
        (r"\emph{a", "*a*", "a { is never closed"),
        ("a}", "a", "a } closes nothing"),
        ("$a\n\nb", "$a$\n\nb", "a $ is never closed"),
        (r"a\iffalse b", "a", r"a condition lacks its \fi, so what follows it is left out"),
    ],
)
def test_what_is_not_shown_faithfully_is_noted(source, shown, note):
    converted = convert(source, no_file)
    assert (converted.markdown, converted.notes) == (f"{shown}\n", (note,))


def test_a_long_list_of_notes_says_that_it_is_cut():
    notes = convert("".join(rf"\ref{{{number}}}" for number in range(60)), no_file).notes
    assert notes[50:] == ("there are more faults than are listed here",)


REFUSED = {
    "has over 262,144 characters": "a" * 262_145,
    "nested over 40 deep": "{" * 41,
    "macros expand too far or without end": r"\def\a{" + "x" * 100 + r"\a\a}\a",
    "has an argument that lacks its }": r"\newcommand{\a}{b",
    "looks for over 2,000 files": r"\includegraphics{a}" * 200,
    "has over 200 footnotes": r"\footnote{a}" * 201,
    "a table of over 100 columns": within("tabular", "{l}" + "a&" * 100),
    "comes to over 1,000,000 characters": r"\href{http://"
    + "a" * 990
    + "}{"
    + "b\n\n" * 1000
    + "}",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_statement_beyond_the_limits_is_refused(reason):
    with pytest.raises(ProblemError, match=re.escape(reason)):
        convert(REFUSED[reason], no_file)


PIECES = st.sampled_from(
    [*"{}[]$&#_^~*|<a1- ", "\n\n", r"\\", "#1", "{2}", r"\def\a", r"\a", r"\multirow", r"\iffalse"]
) | st.sampled_from([f"\\{name}" for name in VOCABULARY.commands])


def enclosed(inner):
    body = st.lists(inner, max_size=5).map("".join)
    environments = st.sampled_from(list(VOCABULARY.environments))
    return (
        body.map("{{{}}}".format) | body.map("${}$".format) | st.builds(within, environments, body)
    )


@settings(max_examples=200)
@given(st.lists(st.recursive(PIECES, enclosed, max_leaves=10), max_size=6).map("".join))
def test_any_latex_gives_a_page_or_a_clear_refusal(source):
    try:
        converted = convert(source, no_file)
    except ProblemError as error:
        assert str(error).startswith("the statement")
    else:
        render(converted.markdown, "/")
