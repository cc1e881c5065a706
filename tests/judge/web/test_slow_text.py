"""Pages whose text would take minutes to colour or to compare."""

import html
import re

import pytest

from judge.submissions.models import Submission
from judge.web.common.source_lines import MAX_NUMBERED_LINES
from problems import diffs
from tests.support import chores
from tests.support.chores import SLOW_SOURCE
from tests.support.factories import work_off
from tests.support.groups import at, make_assignment, person, sent


def sent_in_cpp(user, problem, source):
    made = sent(user, problem, at(0), "AC", source=source)
    Submission.objects.filter(pk=made.pk).update(language="cpp")
    return made.pk


@pytest.mark.parametrize("source", [SLOW_SOURCE, "\n" * 262_000 + "<end>"], ids=["slow", "long"])
def test_a_source_is_shown_whole_with_a_bounded_number_of_elements(
    signed_in, user, problem, source
):
    page = signed_in.get(f"/submissions/{sent_in_cpp(user, problem, source)}/").text
    code = re.search(r'(?s)<code>(<span id="L1".*?)</code>', page)[1]
    assert html.unescape(re.sub("<[^>]*>", "", code)) == f"{source}\n"
    assert code.count("<span") == MAX_NUMBERED_LINES + 1


def test_a_slow_source_is_left_out_of_the_similarity_report_and_can_be_compared(
    client, problem, slot
):
    client.force_login(teacher := person("teacher", is_teacher=True))
    students = [person("first"), person("second")]
    assignment = make_assignment(teacher, [problem], students)
    slow = sent_in_cpp(students[0], problem, SLOW_SOURCE)
    usual = sent_in_cpp(students[1], problem, "int main() {}")
    client.get(address := f"/classes/assignments/{assignment.pk}/similarity/")
    work_off(slot)
    report = client.get(address).text
    assert ("1 solution compared" in report, "1 too long to compare" in report) == (True, True)
    page = client.get(f"/submissions/compare/?id={slow}&id={usual}&alike").text
    assert ("<code>a</code>" in page, '<span class="nf">main</span>' in page) == (True, True)


def test_sources_that_cannot_be_matched_are_compared_line_by_line(
    signed_in, user, problem, monkeypatch
):
    monkeypatch.setattr(diffs, "changes_between", chores.crash)
    first, second = (
        sent(user, problem, at(0), "AC", source=each).pk for each in ("a\nb", "a\nc\nb")
    )
    rows = signed_in.get(f"/submissions/compare/?id={first}&id={second}").context["rows"]
    assert [row.is_changed for row in rows] == [False, True, True]
