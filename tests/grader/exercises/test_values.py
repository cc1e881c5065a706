"""A value's text, written inside the sandbox and compared outside it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checking.values import ValueChecker
from grader.exercises.inside.literals import write_value

ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 3)
    | st.sampled_from([0.5, 2.0])
    | st.text(max_size=3)
)
KEYS = st.recursive(
    ATOMS | st.binary(max_size=2), lambda inner: st.tuples(inner, inner), max_leaves=3
)
VALUES = st.recursive(
    KEYS | st.sets(KEYS, max_size=3),
    lambda x: st.lists(x, max_size=3) | st.tuples(x) | st.dictionaries(KEYS, x, max_size=3),
    max_leaves=6,
)


def text_of(value):
    pieces = []
    write_value(value, pieces.append)
    return "".join(pieces)


@given(VALUES, VALUES)
def test_texts_are_equal_just_when_their_values_are(one, other):
    assert ValueChecker().difference(text_of(one), f" {one!r} # typed") is None
    assert (ValueChecker().difference(text_of(one), text_of(other)) is None) == (one == other)


@given(st.text("[](){}:,='\"\\ 019.-ejx<>N_#\nbsetNone", max_size=30), VALUES)
def test_any_text_from_a_solution_is_compared_without_a_fault(text, answer):
    found = ValueChecker().difference(text, text_of(answer))
    assert found is None or 0 <= found[0][0] <= len(text) + 1


@pytest.mark.parametrize(
    ("given", "wanted", "marks"),
    [
        ("[1, [2, 9], 4]", "[1, [2, 3], 4]", ("9", "3")),
        ("{'b': 2, 'a': 5}", "{'a': 1, 'b': 2}", ("5", "1")),
        ("['Hello world']", "['Hello, world']", (" world'", ", world'")),
        ("[1]", "[1, 2]", ("", "2")),
        ("{'a': 1}", "{'a': 1, 'b': 2}", ("", "'b'")),
    ],
)
def test_the_first_difference_is_found_inside(given, wanted, marks):
    ours, theirs = ValueChecker().difference(given, wanted)
    assert (given[slice(*ours)], wanted[slice(*theirs)]) == marks
