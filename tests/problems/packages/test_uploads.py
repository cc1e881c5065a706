import gzip
import io
import stat
import tracemalloc
import warnings
import zipfile
from contextlib import suppress

import pytest

from problems.definition import ProblemError
from problems.packages import archives, uploads
from problems.packages.uploads import Skipped, read_upload

METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in members:
            archive.writestr(name, data)
    return content.getvalue()


def encrypted():
    content = bytearray(zipped(("1.in", "1")))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def upload(tmp_path, workspace):
    def upload(*files):
        stored = [(name, tmp_path / str(number)) for number, (name, _) in enumerate(files)]
        for (_, path), (_, content) in zip(stored, files, strict=True):
            path.write_bytes(content)
        return read_upload(stored, workspace)

    return upload


def test_loose_files_and_zips_are_pooled(upload):
    pairs, skipped = upload(
        ("more", zipped(("10.in", "10\n"), ("2.in", "2\n"), ("notes.md", ""))), ("2.out", b"")
    )
    assert [(each.name, each.input_name, each.answer_name) for each in pairs] == [
        ("2", "more/2.in", "2.out"),
        ("10", "more/10.in", ""),
    ]
    assert (pairs[0].answer.read_bytes(), pairs[1].answer) == (b"", None)
    assert skipped == [Skipped("more/notes.md", "a document, not a test")]


def test_two_zips_of_one_name_keep_their_own_tests(upload):
    pairs, _ = upload(*[("t.zip", zipped(("1.in", text), ("1.out", text))) for text in "ab"])
    assert len({each.name for each in pairs}) == 2
    assert {(each.input.read_text(), each.answer.read_text()) for each in pairs} == {
        ("a\n", "a"),
        ("b\n", "b"),
    }


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (b"1\r\n2", b"1\n2\n"),
        (b"1", b"1\n"),
        ("é\r\n".encode("utf-8-sig"), "é\n".encode()),
        ("é 1".encode("utf-16"), "é 1\n".encode()),
        (b"", b""),
        (b"\xef\xbb\xbf", b""),
        (b"ab\0\r\ncd", b"ab\0\r\ncd"),
    ],
)
def test_an_input_is_converted_and_the_original_is_kept(upload, tmp_path, saved, expected):
    pairs, _ = upload(("1.in", saved), ("t.zip", zipped(("2.in", saved))))
    assert [each.input.read_bytes() for each in pairs] == [expected, expected]
    assert (tmp_path / "0").read_bytes() == saved


def test_links_inner_archives_and_programs_are_skipped(upload):
    link = zipfile.ZipInfo("2.in")
    link.external_attr = stat.S_IFLNK << 16
    members = [("1.in", "1"), (link, "1.in"), ("3.in", zipped()), ("1.out", b"\x7fELF")]
    pairs, skipped = upload(("t.zip", zipped(*members)))
    assert [(each.name, each.answer) for each in pairs] == [("1", None)]
    for each, cause in zip(skipped, ["compiled", "link", "inside a zip"], strict=True):
        assert cause in each.reason


def test_an_office_document_is_not_opened_as_a_zip(upload):
    assert upload(("task.docx", zipped(("1.in", "1")))) == (
        [],
        [Skipped("task.docx", "a document, not a test")],
    )


def test_names_are_safe_to_store_and_distinct(upload):
    names = ["a\0.in", "a\udcff.in", "a\n.in", "x" * 900 + ".in", "a\0.in.txt"]
    pairs, skipped = upload(*[(name, b"1") for name in names])
    assert len({each.name for each in pairs}) == 4
    texts = [text for each in pairs for text in (each.name, each.input_name)]
    for text in [*texts, skipped[0].name, skipped[0].reason]:
        assert text.isprintable() and len(text) <= 200


def test_a_name_in_undeclared_utf8_is_read(upload):
    pairs, _ = upload(("t.zip", zipped(("XX.in", "1")).replace(b"XX.in", "é.in".encode())))
    assert pairs[0].name == "é"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Rar!\x1a\x07\x00", "t.zip is a RAR"),
        (b"7z\xbc\xaf\x27\x1c", "7-Zip"),
        (gzip.compress(b"1"), "gzip"),
        (b"", "damaged"),
        (zipped(("1.in", "1"))[:-30], "damaged"),
        (encrypted(), "password"),
        (zipped(("../1.in", "1")), "leaves the archive"),
        (zipped(("C:\\1.in", "1")), "leaves the archive"),
        (zipped(("1.in", "1"), ("./1.in", "2")), "twice"),
        (zipped(("a", "1"), ("a/1.in", "2")), "both a file and a folder"),
        (zipped(("x" * 256, "1")), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_leaves_nothing(upload, workspace, content, cause):
    with pytest.raises(ProblemError, match=cause):
        upload(("good.zip", zipped(("1.in", "1"))), ("t.zip", content))
    assert not list(workspace.iterdir())


@pytest.mark.parametrize("method", METHODS)
def test_damage_to_any_byte_is_refused_or_harmless(upload, method):
    text = "".join(f"{number}\n" for number in range(40))
    content = zipped(("1.in", text), method=method)
    assert upload(("t.zip", content))[0][0].input.read_text() == text
    for index in range(len(content)):
        damaged = bytearray(content)
        damaged[index] ^= 0xFE
        with suppress(ProblemError):
            pairs, _ = upload(("t.zip", damaged))
            assert all(each.input.read_text() == text for each in pairs)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (archives, "MAX_FILES", "more than 2 files"),
        (archives, "MAX_UNPACKED_BYTES", "unpacks to more than"),
        (uploads, "MAX_TESTS", "3 tests; the limit is 2"),
    ],
)
def test_limits_hold_for_the_whole_upload(upload, workspace, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(ProblemError, match=cause):
        upload(("a.zip", zipped(("1.in", "1"))), ("b.zip", zipped(("2.in", "2"))), ("3.in", b"3"))
    assert not list(workspace.iterdir())


def test_a_huge_index_is_refused_before_it_is_loaded(upload, monkeypatch):
    monkeypatch.setattr(archives, "MAX_INDEX_BYTES", 1000)
    with pytest.raises(ProblemError, match="list of files"):
        upload(("t.zip", zipped(*[(f"{number}.in", "") for number in range(50)])))


@pytest.mark.parametrize("method", METHODS)
def test_a_large_member_is_never_held_in_memory(upload, method):
    size = 24 << 20
    content = zipped(("1.in", b"\r\n" + b"7" * size), method=method)
    tracemalloc.start()
    try:
        pairs, _ = upload(("t.zip", content))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert pairs[0].input.stat().st_size == size + 2
    assert peak < size / 2
