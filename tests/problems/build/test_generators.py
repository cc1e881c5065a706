import pytest

from grader.tasks import Program
from problems.build.generators import with_inputs
from problems.definition import Case, Definition, Invocation, ProblemError, Recipe
from tests.support import needs

# Each writes its arguments to the files 1, 2 and so on.
PYTHON = """import sys
from ending import END
if __name__ == "__main__":
    for number, word in enumerate(sys.argv[1:], start=1):
        open(str(number), "w").write(word + END)
"""
C = """#include <stdio.h>
#include "ending.h"
int main(int count, char **words) {
    for (int number = 1; number < count; number++) {
        char name[16];
        sprintf(name, "%d", number);
        if (!freopen(name, "w", stdout)) return 1;
        printf("%s" END, words[number]);
    }
}
"""
PYTHON_FILES, C_FILES = (("ending.py", r'END = "\r\n"'),), (("ending.h", '#define END ""'),)
WRITERS = {
    "python": Program("python", PYTHON, PYTHON_FILES),
    "pypy": Program("pypy", PYTHON, PYTHON_FILES),
    "c": Program("c", C, C_FILES),
    "cpp": Program("cpp", C, C_FILES),
}


@pytest.fixture
def generated(slot, tmp_path):
    def generated(*recipes, **options):
        cases = (
            Case(f"secret/{number}", False, tmp_path / "stand-in", None, recipe=recipe)
            for number, recipe in enumerate(recipes, start=1)
        )
        problem = Definition("p", "P", tuple(cases), 64, 8, 1000)
        return with_inputs(problem, slot, tmp_path, **options).cases

    return generated


def python(source, *arguments, **options):
    return Invocation("gen", Program("python", source), arguments, **options)


@pytest.mark.parametrize("language", WRITERS)
def test_a_generator_may_write_several_tests_to_files(generated, language):
    run = Invocation("gen", WRITERS[needs.language(language)], ("a", "b c", "d"))
    first, second = generated(Recipe(run, ("absent", "2")), Recipe(run, ("1",), ("3",)))
    assert (first.input.read_bytes(), first.answer) == (b"b c\n", None)
    assert (second.input.read_bytes(), second.answer.read_bytes()) == (b"a\n", b"d\n")


def test_one_run_serves_every_test_that_shares_it(generated):
    run = python("import os\nsaid = os.urandom(8).hex()\nprint(said)\nopen('1', 'w').write(said)")
    printed, written = generated(Recipe(run), Recipe(run, ("1",)))
    assert printed.input.read_text() == written.input.read_text() != ""


def test_a_file_of_an_earlier_run_is_not_taken_for_a_missing_one(generated):
    both, one = (Invocation("gen", WRITERS["python"], words) for words in (("a", "b"), ("c",)))
    with pytest.raises(ProblemError, match="'gen c' writes no input for secret/2"):
        generated(Recipe(both, ("2",)), Recipe(one, ("2",)))


def test_a_file_of_a_run_that_crashed_is_not_kept_on_a_retry(generated):
    source = "import sys\nopen(sys.argv[1], 'w').write('x')\nassert sys.argv[1] == 'good'"
    [case] = generated(Recipe(python(source, "bad", retries=(("good",),)), ("good",), ("bad",)))
    assert (case.input.read_text(), case.answer) == ("x\n", None)


def test_files_may_be_many_and_large(generated):
    source = "for n in range(500): open(str(n), 'w').write('1\\n' * (1 if n else 10_000_000))"
    large, last = generated(Recipe(python(source), ("0",)), Recipe(python(source), ("499",)))
    assert (large.input.stat().st_size, last.input.read_text()) == (20_000_000, "1\n")


def test_a_generator_that_fails_is_named_and_costs_only_its_own_tests(generated):
    faults = []
    failing = python("open('1', 'w').write('half')\n1 / 0", "7")
    [case] = generated(Recipe(failing, ("1",)), Recipe(python("print(5)")), on_fault=faults.append)
    assert case.name == "secret/2"
    [fault] = map(str, faults)
    assert fault.startswith("the generator gen gets RTE for '7'")
    assert "ZeroDivisionError" in fault
    assert "line 4" not in fault
