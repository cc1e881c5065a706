"""What every bundled problem promises. Running a problem's programs takes long, so few are run."""

import itertools

import pytest

from problems import bundled
from problems.analysis.strength import Fate, measure_strength
from problems.build.verify import verify
from problems.definition import ACCEPTED, CheckerKind, Role
from problems.packages.finder import open_bundled
from problems.statements import render
from tests.support import needs, verified

SLUGS = bundled.bundled_slugs()
MAX_COMMITTED_BYTES = 4096


@pytest.mark.parametrize("slug", SLUGS)
def test_a_bundled_problem_is_whole(slug, tmp_path):
    problem = open_bundled(slug, tmp_path)
    labels = [each.label for each in problem.solvers if each.program.language == "python"]
    assert labels.count(ACCEPTED) >= 2 and "wrong_answer" in labels
    assert problem.tool(Role.SPEC) and len(problem.hints) >= 2 and problem.tags
    assert 800 <= problem.rating <= 2100
    for text in (problem.statement, problem.editorial, *problem.hints):
        assert text and "<small>(" not in render(text, "/"), "a formula cannot be shown"
    assert max(case.input.stat().st_size for case in problem.cases) <= MAX_COMMITTED_BYTES


def pytest_generate_tests(metafunc):
    if "chosen" in metafunc.fixturenames:
        wants = metafunc.config.getoption
        measured = SLUGS if wants("--whole-library") else verified.changed()
        slugs = {*measured, *(bundled.STARTERS if wants("--quick") else verified.todays_share())}
        metafunc.parametrize(
            "chosen, is_measured", [pytest.param(x, x in measured, id=x) for x in sorted(slugs)]
        )


def test_a_bundled_problem_is_sound_and_strong(chosen, is_measured, slot, tmp_path, pytestconfig):
    needs.language("cpp")
    found = verify(open_bundled(chosen, tmp_path), slot, tmp_path, is_brief=True)
    assert found.findings == ()
    if is_measured:
        missed = measure_strength(found.built, slot, tmp_path).with_fate(Fate.MISSED)
        assert [(each.variant.after, each.test.input.read_text()[:300]) for each in missed] == []
    if pytestconfig.getoption("--whole-library"):
        verified.note(chosen)


def test_each_problem_is_in_one_track_and_the_library_has_every_kind(tmp_path):
    in_tracks = [slug for track in bundled.bundled_tracks() for slug in track.problems]
    assert sorted(in_tracks) == SLUGS and len(SLUGS) >= 120
    problems = [open_bundled(slug, tmp_path) for slug in SLUGS]
    assert {"program", "interactive"} == {
        each.kind_key for each in problems if each.checker_kind is CheckerKind.CUSTOM
    }
    assert any(each.tool(Role.TEST_FILE) for each in problems)
    assert any(each.groups for each in problems)
    assert any("float_tolerance" in each.cases[0].checker_flags for each in problems)
    ratings = {each.slug: each.rating for each in problems}
    for track in bundled.bundled_tracks():
        steps = itertools.pairwise(ratings[slug] for slug in track.problems)
        assert all(-100 <= after - before <= 300 for before, after in steps), track.slug
    assert len({each.uuid for each in problems}) == len(problems)
