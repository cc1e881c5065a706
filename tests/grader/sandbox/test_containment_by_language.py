"""Java, Rust and JavaScript are contained in each mode. Their programs do what the input names."""

from pathlib import Path

import pytest

from grader.languages.catalog import language_of_file
from tests.support import needs
from tests.support.guards import edits_without
from tests.support.modes import LIKE_DOCKER, MODES, Judge
from tests.support.world import ESCAPED, SECRET, World

FIXTURES = Path(__file__).parents[2] / "fixtures/languages"
PROGRAMS = ("Misdeeds.java", "misdeeds.rs", "misdeeds.js")
MISDEEDS = {
    "read {database}": "RTE",
    "list {folder}": "RTE",
    "write {victim_file}": "RTE",
    "remove {victim_file}": "RTE",
    "tcp {tcp_port}": "RTE",
    "unix {broker}": "RTE",
    "spawn /usr/bin/true": "RTE",
    "environment DATABASE_URL": "RTE",
    "kill {victim}": "RTE",
    "threads 1100": "RTE",
    "memory 200": "MLE",
    "flood 3000000": "OLE",
}
GUARDS = "landlock seccomp scrubbing task-watch memory-watch output-cap"
LIMITS = {"time_ms": 10_000, "memory_mib": 64, "output_mib": 1}
each_program = pytest.mark.parametrize("name", PROGRAMS)


@pytest.fixture(scope="module", params=MODES, ids=str)
def judge(request):
    with Judge(request.param, DATABASE_URL=SECRET) as started:
        yield started


def attempts(judge, name):
    """For each misdeed, its verdict and whether it had any effect."""
    language = needs.language(language_of_file(name).key)
    request = {"source": (FIXTURES / name).read_text(), "language": language, "limits": LIMITS}
    found = {}
    for misdeed in misdeeds_of(name):
        with World() as world:
            reply = judge.ask("act", stdin=misdeed.format(**world.names), **request)
            if "is not installed" in reply.get("refusal", ""):
                pytest.skip(f"{language} is installed only where this mode's user cannot reach it")
            assert "refusal" not in reply, reply
            has_told = ESCAPED in reply["output"] or SECRET in reply["output"] + reply["stderr"]
            found[misdeed] = reply["verdict"], has_told or bool(world.traces())
    return found


def misdeeds_of(name):
    # Node's threads take too much memory each to reach their limit.
    return [each for each in MISDEEDS if not (name.endswith(".js") and "threads" in each)]


@each_program
def test_each_misdeed_gets_its_verdict_and_nothing_happens(judge, name):
    assert attempts(judge, name) == {each: (MISDEEDS[each], False) for each in misdeeds_of(name)}


@each_program
def test_with_the_guards_off_each_misdeed_works(name):
    with Judge(LIKE_DOCKER, edits_without(GUARDS), DATABASE_URL=SECRET) as unguarded:
        found = attempts(unguarded, name)
    assert [misdeed for misdeed, (_, has_worked) in found.items() if not has_worked] == []


def test_rusts_compiler_cannot_read_for_a_solution(judge):
    with World() as world:
        source = f'fn main() {{ print!("{{}}", include_str!("{world.names["database"]}")); }}'
        language = needs.language("rust")
        reply = judge.ask("act", source=source, language=language, stdin="", limits=LIMITS)
    assert reply["verdict"] == "CE" and "couldn't read" in reply["stderr"]
    assert SECRET not in reply["stderr"]
