import re

import pytest

from problems.testfiles import new_file, normalised

CHINESE = "答案是正确的 恭喜你完成了这道题目\n再见\n"
RUSSIAN = "Выведите одно целое число: ответ на задачу для каждого набора данных.\n"
FRENCH = "Réponse très détaillée à la première question, où l'été est déjà là.\nVoilà\n"


@pytest.fixture
def read(tmp_path):
    def read(content, ends_line=False):
        return normalised(new_file(tmp_path, content), tmp_path, ends_line=ends_line)

    return read


@pytest.mark.parametrize("end", ["", "\x1a"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1 2\n3\n", "ascii"),
        ("1 2\n3\n", "utf-16"),
        (CHINESE, "utf-8"),
        (CHINESE, "utf-8-sig"),
        (CHINESE, "utf-32"),
        (CHINESE, "gbk"),
        (RUSSIAN, "cp1251"),
    ],
    ids=lambda value: value[:9],
)
def test_a_file_is_the_same_however_it_was_saved(read, text, encoding, newline, end):
    result = read((text.replace("\n", newline) + end).encode(encoding))
    assert (result.path.read_bytes(), result.doubt) == (text.encode(), "")
    assert ("is not UTF-8, and was read as" in result.change) is (encoding in ("gbk", "cp1251"))


def test_a_clean_file_is_not_copied(tmp_path):
    path = new_file(tmp_path, CHINESE.encode())
    assert normalised(path, tmp_path, ends_line=True).path == path


@pytest.mark.parametrize(
    ("content", "ends_line", "expected"),
    [(b"1", True, b"1\n"), (b"1", False, b"1"), (b"", True, b""), (b"1\x1a\r\n", True, b"1\n")],
)
def test_only_an_input_gets_a_final_newline(read, content, ends_line, expected):
    assert read(content, ends_line).path.read_bytes() == expected


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("7\nJa på\n".encode("cp1252"), "its encoding is unclear .* line 2 has 'Ja p"),
        (FRENCH.encode("cp1252"), "is not UTF-8.* line 1 has 'Réponse.*save it as UTF-8"),
        (bytes(range(256)), "is not text"),
    ],
    ids=["short", "western", "binary"],
)
def test_a_file_that_cannot_be_read_for_sure_says_why(read, content, doubt):
    assert re.search(doubt, read(content).doubt)
