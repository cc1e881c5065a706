import json

import pytest

from grader.languages.source import SourceError, clean_source, decode_source
from grader.tasks import MAX_SOURCE_BYTES
from tests.support.factories import grade_source

GREETING = 'if input():\n\tprint("""café\nnaïve""", len("é\\n"))\n'


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(GREETING.encode(), id="utf-8"),
        pytest.param(GREETING.encode("utf-8-sig"), id="bom"),
        pytest.param(GREETING.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(GREETING.replace("\n", "\r").encode(), id="cr"),
        pytest.param(GREETING.rstrip().encode(), id="no-final-newline"),
        pytest.param(GREETING.encode() + b"\x1a", id="dos-end-of-file"),
        pytest.param(GREETING.replace("\n", "\r\n").encode("utf-16"), id="utf-16"),
        pytest.param(b"\xfe\xff" + GREETING.encode("utf-16-be"), id="utf-16-be"),
        pytest.param(GREETING.encode("utf-16-le"), id="utf-16-le-unmarked"),
        pytest.param(GREETING.encode("utf-16-be"), id="utf-16-be-unmarked"),
        pytest.param(GREETING.encode("utf-32"), id="utf-32"),
        pytest.param(f"# -*- coding: latin-1 -*-\n{GREETING}".encode("latin-1"), id="coding"),
        pytest.param(f"#!/bin/python\r\n# coding=cp850\r\n{GREETING}".encode("cp850"), id="line-2"),
        pytest.param(f"# coding: cp1251\n{GREETING}".encode("utf-16"), id="mark-beats-coding"),
        pytest.param(f"x = 1\n# coding: cp1251\n{GREETING}".encode(), id="coding-too-late"),
    ],
)
def test_source_runs_as_its_author_meant(slot, saved):
    result = grade_source(slot, decode_source(saved), tests=[("go\n", "café naïve 2")])
    assert result.tests[0].output == "café\nnaïve 2\n"


def test_pasted_text_is_not_decoded_again_for_its_coding_line(slot):
    result = grade_source(slot, clean_source('# coding: latin-1\nprint(len("日本"))'))
    assert result.tests[0].output == "2\n"


@pytest.mark.parametrize(
    ("saved", "is_python"),
    [('print("#")  # café', True), ('int main() { puts("//"); } /* \n café */ // é', False)],
)
def test_an_undeclared_encoding_is_accepted_in_comments(saved, is_python):
    assert decode_source(saved.encode("cp1252"), is_python=is_python) == saved


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\t", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(256)), "binary"),
        (bytes(100), "binary"),
        (b"PK\x03\x04....", "zip archive or an office document"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi print(1)}", "rich text"),
        (json.dumps({"cells": [], "nbformat": 4}, indent=1).encode(), "Jupyter notebook"),
        (b"#" * (MAX_SOURCE_BYTES + 1), "256 KiB"),
        (b"# coding: klingon\nprint(1)", "unknown encoding, klingon"),
        (b"# coding: hex\nprint(1)", "unknown encoding, hex"),
        (b"# coding: ascii\nprint('\xe9')", "not valid ascii"),
        (b"x = 1\nprint('# caf\xe9')", "Line 2 is not valid UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_source_is_refused_by_name(saved, cause):
    with pytest.raises(SourceError, match=cause):
        decode_source(saved)


def test_the_size_limit_is_on_the_text_however_it_was_saved():
    text = "#" * (MAX_SOURCE_BYTES - 1) + "\n"
    assert decode_source(text.replace("\n", "\r\n").encode("utf-16")) == text


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(SourceError, match="binary"):
        clean_source("print('\ud800')")
