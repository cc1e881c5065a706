import re

import pytest

from tests.judge.web.workbench.test_cases import upload, zipped
from tests.support.factories import body_of
from tests.support.forms import press


def places(bench):
    tests = bench.revision.tests.all()
    return [
        ("sample" if test.is_sample else test.group, text.strip())
        for test, text in zip(tests, bench.texts(), strict=True)
    ]


def points(bench):
    return {group.name: group.points for group in bench.revision.scored_groups}


@pytest.fixture
def grouped(published):
    published.save("checker/", "groups", groups="low: 30\nhigh: 70")
    published.act("group", 1, group="low")
    published.act("group", 2, group="high")
    return published


def test_renaming_and_reordering_move_no_test(grouped):
    grouped.regroup(low={"name": "high"}, high={"name": "low"})
    assert places(grouped) == [("high", "0"), ("low", "100")]
    grouped.regroup(low={"name": "big", "place": 1}, high={"name": "small"}, groups="low: 1")
    assert places(grouped) == [("big", "100"), ("small", "0")]
    assert list(points(grouped).items()) == [("big", 70), ("small", 30), ("low", 1)]
    assert "both be called big" in grouped.regroup(low={"name": "big"}).text


def test_two_authors_edits_of_groups_merge_or_are_shown(grouped, colleague):
    page = grouped.get("checker/")
    field = page.context["groups"].rows[0][2].html_name
    colleague.regroup(high={"name": "top"}, groups="more: 5")
    press(page, "Save the groups", **{field: "25"})
    assert points(grouped) == {"low": 25, "top": 70, "more": 5}
    colleague.regroup(low={"name": "bottom"})
    assert "you had typed: points “20”" in press(page, "Save the groups", **{field: "20"}).text


def test_an_input_can_be_in_two_groups_and_a_sample(grouped, verdict_of):
    grouped.act("also", 1, group="high")
    grouped.act("sample", 2)
    grouped.save("tests/", input="7", is_sample="on", group="low")
    assert places(grouped) == [
        *(("sample", each) for each in ("100", "7")),
        *(("low", each) for each in ("0", "7")),
        *(("high", each) for each in ("100", "0")),
    ]
    grouped.save(f"tests/{grouped.revision.tests.last().key}/", input="1", is_sample="on")
    grouped.act("secret", 1, 2)
    assert places(grouped) == [
        ("sample", "1"),
        ("low", "1"),
        ("low", "7"),
        ("high", "100"),
        ("high", "1"),
    ]
    grouped.publish()
    assert verdict_of("print('fail')").score == 30
    assert "Choose a group" in grouped.save("tests/", input="9").text


def test_a_zips_folders_become_groups_and_survive_a_download(bench):
    names = ("sample/1", "secret/sub1/1", "secret/sub1/2", "secret/sub 2/1", "secret/sub3/1")
    files = {f"p/data/{name}.in": text for name, text in zip(names, "11213", strict=True)}
    preview = upload(bench, {"p.zip": zipped(files)})
    assert re.findall(r"</b> \((\d+) points\)", preview.text) == ["33", "33", "34"]
    press(preview, "Add to the draft")
    expected = places(bench)
    assert sorted(expected) == [
        ("sample", "1"),
        ("sub 2", "1"),
        ("sub1", "1"),
        ("sub1", "2"),
        ("sub3", "3"),
    ]
    archive = body_of(bench.get("tests.zip"))
    bench.act("delete", 1, 2, 3, 4, 5)
    press(upload(bench, {"a.zip": archive}), "Add to the draft")
    assert (places(bench), sum(points(bench).values())) == (expected, 100)


@pytest.mark.parametrize(
    ("names", "choice"),
    [
        (("mine/1.in", "mine/2.in"), {}),
        (("1/input.txt", "2/input.txt"), {}),
        (("a/1.in", "b/1.in"), {"ignores_folders": "on"}),
    ],
)
def test_other_folders_make_no_groups(bench, names, choice):
    files = dict(zip(names, "12", strict=True))
    press(upload(bench, {"p.zip": zipped(files)}), "Add to the draft", **choice)
    assert (places(bench), points(bench)) == ([("", "1"), ("", "2")], {})
