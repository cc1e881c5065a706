"""Finding the questions of an XML file, whichever format they are in."""

import pytest

from problems.definition import ProblemError
from problems.packages import questions
from problems.packages.banks import xml_files
from problems.packages.finder import find_problems, open_problem
from tests.support.banks import fps, item, question, quiz
from tests.support.factories import write_files, zipped

TITLE = "两数之和"


@pytest.fixture
def found(tmp_path):
    def found(files, given=""):
        return find_problems(str(write_files(tmp_path / "in", files) / given), tmp_path)

    return found


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-8", "utf-16"),
        ("UTF-16", "utf-8"),
        ("GBK", "gbk"),
        ("gb2312", "gbk"),
        ("GBK", "utf-8"),
    ],
)
def test_a_bank_is_read_however_it_was_saved(found, tmp_path, declared, saved):
    text = "\n" + fps(item(TITLE, test_input="喆\n1"), encoding=declared)
    (one,) = found({"b.xml": text.replace("\n", "\r\n").encode(saved)}, "b.xml")
    read = one.read(tmp_path)
    assert (read.title, read.cases[1].input.read_bytes()) == (TITLE, "喆\n1\n".encode())


def test_banks_are_found_in_folders_and_zips_and_each_question_has_its_own_address(found):
    files = {
        "a.xml": fps(item(TITLE), item(TITLE), item("?!")),
        "b.zip": zipped({"b.XML": quiz(question(TITLE))}),
        "broken.xml": "<quiz><question>",
        "sitemap.xml": "<urlset/>",
    }
    everything = found(files)
    assert [(each.place.partition("/in/")[2], each.name) for each in everything] == [
        ("a.xml#1", "liang-shu-zhi-he"),
        ("a.xml#2", "liang-shu-zhi-he-2"),
        ("a.xml#3", "problem"),
        ("b.zip/b.XML#1", "liang-shu-zhi-he-3"),
        ("broken.xml", "broken.xml"),
    ]
    assert "broken.xml is not valid XML" in everything[-1].fault


def test_one_question_is_named_by_its_number_address_or_title(tmp_path):
    bank = write_files(tmp_path, {"c#.xml": fps(item("One"), item("Task #2"))}) / "c#.xml"
    for choice in ("2", "task-2", "task #2"):
        assert open_problem(f"{bank}#{choice}", tmp_path).title == "Task #2"
    with pytest.raises(ProblemError, match=r"holds 2 problems; name one, such as .*c#\.xml#one$"):
        open_problem(str(bank), tmp_path)
    with pytest.raises(ProblemError, match="no problem '3'; give a title, a number up to 2"):
        open_problem(f"{bank}#3", tmp_path)


def test_reading_a_question_does_not_read_its_bank_again(found, tmp_path):
    everything = found({"b.xml": fps(item("A"), item("B"))}, "b.xml")
    everything[0].root.unlink()
    assert [each.read(tmp_path).title for each in everything] == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE fps [<!ENTITY a "b">]><fps>&a;</fps>', "declares entities"),
        ('<!DOCTYPE fps SYSTEM "own.dtd"><fps><item>&a;</item></fps>', "undefined entity &a;"),
        ("<fps>" + "<a>" * 40, "nested more than 32 deep"),
        (quiz(), "holds no questions"),
        ("", "b.xml is empty"),
    ],
)
def test_a_file_is_refused_with_the_cause(found, text, cause):
    with pytest.raises(ProblemError, match=cause):
        found({"b.xml": text, "own.dtd": '<!ENTITY a "b">'}, "b.xml")


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (xml_files, "MAX_BYTES", "is larger than"),
        (xml_files, "MAX_ELEMENTS", "more than 1 elements"),
        (questions, "MAX_PACKAGES", "more than 1 questions"),
    ],
)
def test_limits_hold(found, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(ProblemError, match=cause):
        found({"b.xml": fps(item(), item())}, "b.xml")
