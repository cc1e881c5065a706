import ast

import pytest

from problems.analysis.mutants import variants_of
from problems.bundled import LIBRARY, STARTERS
from problems.definition import ProblemError


def changes(source):
    return {variant.after for variant in variants_of(source)} - {"pass"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a < b", {"a <= b", "a > b"}),
        ("a>=-b", {"a>-b", "a<=-b"}),
        ("a == b != c", {"a != b != c", "a == b == c"}),
        ("a in b", {"a not in b"}),
        ("(a) not  in (b)", {"(a) in (b)"}),
        ("range(n)", {"range(n - 1)", "range(n + 1)"}),
        ("range(n + 1)", {"range(n - 1)", "range(n + 0)", "range(n + 2)"}),
        ("a[i:]", {"a[i - 1:]", "a[i + 1:]"}),
        ("a[i & j]", {"a[(i & j) - 1]", "a[(i & j) + 1]"}),
        ("a['key']", set()),
        ("0 ** n", {"(-1) ** n", "1 ** n"}),
        ("x = True", {"x = False"}),
        ("x+=-y", {"x-=-y"}),
        ("a // b", {"a * b", "a % b"}),
        ("[a] * n", set()),
        ("a and not b", {"a or not b", "a and b"}),
        ("not not a", {"not a"}),
        (
            "min(any(a), b.max())",
            {"max(any(a), b.max())", "min(all(a), b.max())", "min(any(a), b.min())"},
        ),
        ("f('é😀 +', é + b)", {"f('é😀 +', é - b)"}),
        ("f(f'é a + b {a + b}')", {"f(f'é a + b {a - b}')"}),
    ],
)
def test_each_kind_of_fault_is_made(source, expected):
    assert changes(source) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_operator_is_found_past_comments_and_line_breaks(end):
    source = "\f\nx = (a  # + \u2028\n     + b)\n".replace("\n", end)
    variant = variants_of(source)[-1]
    assert (variant.line, variant.before, variant.after) == (3, "+ b)", "- b)")
    assert variant.source == source.replace("+ b", "- b")


@pytest.mark.parametrize("rest", ["\n    g()\n", "; g()\n"])
def test_a_dropped_statement_keeps_later_lines_in_place(rest):
    source = "while a:\n    f(b,\n      c)" + rest
    statements = ast.parse(variants_of(source)[0].source).body[0].body
    assert isinstance(statements[0], ast.Pass)
    assert statements[1].lineno == source.count("\n")


def test_break_and_continue_are_dropped():
    variants = variants_of("while a:\n    if b: break\n    continue\n")
    assert [variant.after for variant in variants] == ["if b: pass", "pass"]


def test_the_text_of_an_f_string_is_never_changed():
    source = 'f(f"""a+b\n a+b {a+b}\n{\na+b}""" "a+b"\n  f"a+b {a+b:>{a+b}}")\n'

    def texts(source):
        return [
            each.value for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Constant)
        ]

    for variant in variants_of(source)[1:]:
        assert texts(variant.source) == texts(source)


def test_noise_is_left_alone():
    source = (
        '"""1 + 1"""\nimport sys\nsys.setrecursionlimit(10**6)\nstack_size(1 << 26)\n'
        "size: tuple[int, 2]\ndef f(a: list[int]) -> list[int]:\n    '''Text.'''\n"
        "if __name__ == '__main__':\n    f()\n"
    )
    assert [variant.before for variant in variants_of(source)] == ["f()"]


def test_too_many_are_thinned_evenly():
    variants = variants_of("x = 5\n" * 100, most=10)
    assert [variant.line for variant in variants] == list(range(1, 100, 10))
    assert variants_of("x = 5", most=0) == []


@pytest.mark.parametrize(
    "source", ["if", "return 1", "a\0", "'\udcff'", "(" * 500, "-" * 100_000 + "1"], ids=range(6)
)
def test_what_cannot_be_parsed_is_refused(source):
    with pytest.raises(ProblemError, match="the solution is"):
        variants_of(source)


@pytest.mark.parametrize(
    "path",
    sorted(path for slug in STARTERS for path in (LIBRARY / slug).glob("*/accepted/*.py")),
    ids=lambda path: path.name,
)
def test_variants_of_real_solutions_are_distinct_programs_in_line_order(path):
    source = path.read_text()
    variants = variants_of(source)
    trees = {ast.dump(ast.parse(text)) for text in [source, *(each.source for each in variants)]}
    assert len(trees) == len(variants) + 1 > 5
    assert variants == sorted(variants_of(source), key=lambda variant: variant.line)
    for variant in variants:
        before, after = source.split("\n"), variant.source.split("\n")
        assert len(before) == len(after)
        assert before[variant.line - 1].strip() == variant.before != variant.after
        assert after[variant.line - 1].strip() == variant.after
