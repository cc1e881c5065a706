import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checking import comparisons
from grader.checking.comparisons import TokenChecker


def accepts(flags, output, answer):
    return TokenChecker.from_flags(flags.split()).accepts(io.BytesIO(output), io.BytesIO(answer))


@pytest.mark.parametrize(
    ("flags", "output", "answer", "is_right"),
    [
        ("", b" 1\t2\r\n\v\f3", b"1 2 3\n", True),
        ("", b"", b"\n", True),
        ("", b"12", b"1 2", False),
        ("", b"1 2", b"1", False),
        ("", b"1", b"1 2", False),
        ("", b"1\0", b"1", False),
        ("", b"1.0", b"1", False),
        ("", b"first", b"First", True),
        ("", "É".encode(), "é".encode(), False),
        ("case_sensitive", b"first", b"First", False),
        ("space_change_sensitive", b"a b", b"A b\n", False),
        ("space_change_sensitive", b"a b\n", b"A b\n", True),
        ("float_tolerance 1e-3", b"1.0005 YES", b"1 yes", True),
        ("float_tolerance 1e-3", b"1.002", b"1", False),
        ("float_tolerance 1e-3", b"0x1p1", b"2", True),
        ("float_tolerance 1e-3", b"1_0", b"10", False),
        ("float_tolerance 1e-3", b"nan", b"1", False),
        ("float_tolerance 1e-3", b"1e999", b"2e999", False),
        ("float_tolerance 1e-3", b"1", b"1 0", False),
        ("float_relative_tolerance 0.01", b"1005", b"1000", True),
        ("float_absolute_tolerance 0.01", b"1005", b"1000", False),
        ("float_tolerance 0.1 space_change_sensitive", b"1.01  2", b"1 2", False),
        ("float_tolerance 0.1 space_change_sensitive", b"1.01 2", b"1 2", True),
    ],
)
def test_flags_decide_what_counts_as_the_same(flags, output, answer, is_right):
    assert accepts(flags, output, answer) is is_right


@pytest.mark.parametrize("flags", ["fuzzy", "float_tolerance", "float_tolerance -1"])
def test_a_bad_flag_is_named(flags):
    with pytest.raises(ValueError, match=flags.split()[0]):
        TokenChecker.from_flags(flags.split())


gaps = st.text(" \n\t", min_size=1, max_size=4)


@st.composite
def similar_texts(draw):
    words = draw(st.lists(st.text("aA", min_size=1, max_size=3), max_size=5))
    text = "".join(draw(gaps) + word for word in words)[draw(st.integers(0, 1)) :]
    other = re.sub(r"\s+", lambda _: draw(gaps | st.just("")), text)
    return text.encode(), (draw(st.sampled_from([other, other.lower()])) + draw(gaps)).encode()


@given(similar_texts(), st.integers(1, 6), st.sampled_from(["", "float_tolerance 0"]))
def test_where_the_pieces_are_cut_never_matters(texts, chunk_bytes, tolerance):
    output, answer = texts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(comparisons, "CHUNK_BYTES", chunk_bytes)
        assert accepts(tolerance, *texts) == (output.lower().split() == answer.lower().split())
        assert accepts(f"{tolerance} case_sensitive", *texts) == (output.split() == answer.split())


@pytest.mark.parametrize(
    ("output", "is_right"),
    [
        ("  *\n\n* *\n", True),
        ("  * \t\r\n \r\n* *", True),
        ("  *\n\n* *\n\n\n", True),
        ("*\n\n* *\n", False),
        ("  *\n* *\n", False),
        ("  *\n\n*  *\n", False),
        ("\n  *\n\n* *\n", False),
    ],
)
def test_a_layout_forgives_only_space_at_the_ends(output, is_right):
    files = (io.BytesIO(output.encode()), io.BytesIO(b"  *\n\n* *\n"))
    assert comparisons.LayoutChecker().accepts(*files) is is_right
