"""What every bundled problem promises. benchmarks/library.py measures their tests' strength."""

import pytest

from problems import bundled
from problems.build.verify import verify
from problems.definition import ACCEPTED, CheckerKind, Role
from problems.packages.finder import open_bundled
from problems.statements import render
from tests.support import needs, tiers

SLUGS = bundled.bundled_slugs()
MAX_COMMITTED_BYTES = 4096


@pytest.mark.parametrize("slug", SLUGS)
def test_a_bundled_problem_is_whole_and_sound(slug, slot, tmp_path, pytestconfig):
    needs.language("cpp")
    problem = open_bundled(slug, tmp_path)
    labels = [each.label for each in problem.solvers if each.program.language == "python"]
    assert labels.count(ACCEPTED) >= 2 and "wrong_answer" in labels
    assert problem.tool(Role.SPEC) and len(problem.hints) >= 2 and problem.tags
    assert 800 <= problem.rating <= 1900
    for text in (problem.statement, problem.editorial, *problem.hints):
        assert text and "<small>(" not in render(text, "/"), "a formula cannot be shown"
    assert max(case.input.stat().st_size for case in problem.cases) <= MAX_COMMITTED_BYTES
    key, fingerprint = f"cairn/verified/{slug}", tiers.fingerprint_of_problem(slug)
    if pytestconfig.getoption("--quick") and pytestconfig.cache.get(key, None) == fingerprint:
        return
    assert verify(problem, slot, tmp_path, is_brief=True).findings == ()
    pytestconfig.cache.set(key, fingerprint)


def test_each_problem_is_in_one_track_and_the_library_has_every_kind(tmp_path):
    in_tracks = [slug for track in bundled.bundled_tracks() for slug in track.problems]
    assert sorted(in_tracks) == SLUGS and len(SLUGS) >= 30
    problems = [open_bundled(slug, tmp_path) for slug in SLUGS]
    assert {"program", "interactive"} == {
        each.kind_key for each in problems if each.checker_kind is CheckerKind.CUSTOM
    }
    assert any(each.tool(Role.TEST_FILE) for each in problems)
    assert any(each.groups for each in problems)
    assert any("float_tolerance" in each.cases[0].checker_flags for each in problems)
    assert len({each.uuid for each in problems}) == len(problems)
