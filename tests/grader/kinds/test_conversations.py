import pytest

from grader.kinds.conversation import KEPT_TURNS
from grader.results import Turn
from grader.verdicts import Cause
from tests.support.programs import GUESS_INTERACTOR, GUESSER

UNFLUSHED = "import sys\ninput = lambda: sys.stdin.readline().strip()\n" + GUESSER.replace(
    ", flush=True", ""
)


@pytest.fixture
def guessing(program):
    def guessing(interactor=GUESS_INTERACTOR, settings=""):
        files = {
            "problem.yaml": "name: A\nvalidation: custom interactive\nlimits: {time_limit: 0.1}\n",
            "output_validators/judge.py": interactor,
            "data/sample/1.in": "75\n",
            "data/sample/1.ans": "",
        }
        return program(GUESSER, [("13", "")], settings, more=files)

    return guessing


def test_only_a_samples_conversation_is_kept(guessing):
    sample, hidden = guessing().grade(GUESSER).tests
    said = [Turn(True, "50\n"), Turn(False, ">\n"), Turn(True, "75\n"), Turn(False, "=\n")]
    assert (sample.verdict, list(sample.conversation)) == ("AC", said)
    assert (hidden.verdict, hidden.conversation) == ("AC", ())


def test_whoever_fails_first_is_the_cause_on_a_sample_too(guessing):
    problem = guessing()
    assert problem.verdicts("print('no', flush=True)\ninput()") == "WA"
    assert problem.verdicts("print(1, flush=True)\ninput()\n1 / 0") == "RTE"


def test_a_long_conversation_is_cut(guessing):
    echo = "import sys\nfor _ in range(300): print(input(), flush=True)\nsys.exit(42)"
    sample = guessing(echo).grade("for n in range(300): print(n); input()").tests[0]
    assert (sample.verdict, len(sample.conversation)) == ("AC", KEPT_TURNS)
    assert sample.conversation[-1].text.endswith("[the rest is left out]")


@pytest.mark.parametrize(
    ("source", "cause"), [(UNFLUSHED, Cause.UNFLUSHED), ("input()", Cause.WALL_TIME)]
)
def test_a_missing_flush_is_named_only_if_it_is_the_cause(guessing, source, cause):
    (result,) = guessing().grade(source).tests
    assert (result.verdict, result.ending.cause) == ("TLE", cause)


def test_an_ignored_prompt_does_not_reach_the_other_side(guessing):
    source = GUESSER.replace("input()", "input('Reply? ')")
    assert guessing(settings="prompts: ignore").verdicts(source) == "AC AC"
