"""What is proposed from a reference's signatures, and which calls it may be asked about."""

import pytest

from problems.exercises.own_calls import fault_in_call
from problems.exercises.signatures import lone_import, spec_for, starter_for
from problems.inputspec.spec import InputSpec, SpecError

REFERENCE = """import functools, os
from typing import List, Dict
TABLE = [1, 2]
@functools.cache
def best(n: int, xs: List[int] = ()) -> int:
    'The best.'
    return _helper(n)
def _helper(n): return n
class Bag:
    def __init__(self, size): self.items = []
    @property
    def size(self): return 1
"""
STARTER = """from typing import List


def best(n: int, xs: List[int]=()) -> int:
    \"\"\"The best.\"\"\"
    pass


class Bag:

    def __init__(self, size):
        pass

    @property
    def size(self):
        pass
"""


def test_starter_code_keeps_the_signatures_and_gives_nothing_away():
    assert (starter_for(REFERENCE), starter_for("def f(:")) == (STARTER, "")


@pytest.mark.parametrize(
    ("hint", "check"),
    [
        ("bool", "type(x) is bool"),
        ("list[list[int]]", "all(type(k) is int for row in x for k in row)"),
        ("dict[str, float]", "all(type(k) is str and type(v) is float for k, v in x.items())"),
        ("tuple[int, ...]", "type(x) is tuple"),
        ("set[tuple[int, str]]", "type(x) is set and all(len(k) == 2 for k in x)"),
    ],
)
def test_a_proposed_spec_draws_values_of_the_hinted_type(slot, tmp_path, hint, check):
    source = f"def helper(a: int): pass\ndef f(x: {hint}):\n    helper(1)\n    return {check}\n"
    exec(source, names := {})
    drawn = InputSpec(spec_for(source), slot, tmp_path, makes_calls=True).search(1, 10)
    assert len(drawn) > 1 and all(eval(each.file.read_text(), names) for each in drawn)


def test_what_has_no_hint_is_left_to_the_author(slot, tmp_path):
    assert spec_for("def f(x): pass") == ""
    spec = spec_for("class Solution:\n    def f(self, k: int, root: Tree): pass")
    with pytest.raises(SpecError, match=r"argument of Solution\(\)\.f is still \.\.\."):
        InputSpec(spec, slot, tmp_path, makes_calls=True).search(0, 1)


def test_the_module_is_guessed_only_where_one_is_imported():
    assert lone_import("import pytest, os.path\nfrom clock import Clock") == "clock"
    assert lone_import("import clock, helpers") == ""


@pytest.mark.parametrize(
    "call",
    [
        "best(3, xs=[x * x for x in range(K) if x])",
        "b = Bag(2)\nfor k, _ in [(1, 2)]:\n    b.items.append(k)\nmax(b.items, key=lambda x: -x)",
        "best(1)\n# stdin\nopen sesame\n",
    ],
)
def test_an_ordinary_call_may_be_put_to_the_reference(call):
    assert fault_in_call(call, REFERENCE, "K = 3") == ""


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("open(__file__).read()", "cannot use the"),
        ("TABLE", "the name TABLE"),
        ("_helper(1)", "the name _helper"),
        ("best.__code__.co_consts", "the attribute"),
        ("'{0.__wrapped__}'.format(best)", ".format"),
        ("f'{best.__doc__}'", ".__doc__"),
        ("(x for x in []).gi_frame", ".gi_frame"),
        ("import os", "statements other than"),
        ("for TABLE in []: TABLE\nTABLE", "the name TABLE"),
        ("[TABLE for TABLE in TABLE]", "the name TABLE"),
        ("(lambda TABLE=TABLE: TABLE)()", "the name TABLE"),
        ("TABLE += []", "the name TABLE"),
        ("best(", "line 1 of your call is not Python"),
        ("-" * 50_000 + "1", "nests too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_call_that_could_show_the_reference_is_refused(call, words):
    assert words in fault_in_call(call, REFERENCE, "")
