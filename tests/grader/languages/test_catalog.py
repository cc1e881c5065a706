"""A language is added by one file, which is the example in docs/languages.md."""

import json
import re

import pytest

from grader.languages.catalog import LANGUAGES, language_in
from tests.support.factories import write_files
from tests.support.site import CHECKOUT, assert_refused, cairn

PERL = re.search(r"```toml\n(.*?)```", (CHECKOUT / "docs/languages.md").read_text(), re.DOTALL)[1]
SOLUTIONS = {
    "right.pl": ('print 2 * <STDIN>, "\\n";', "AC"),
    "with_a_module.pl": ("use List::Util 'sum'; my $n = <STDIN>; print sum($n, $n);", "AC"),
    "wrong.pl": ("print 1;", "WA"),
    "dies.pl": ("die;", "RTE"),
    "endless.pl": ("1 while 1;", "TLE"),
    "unfinished.pl": ("print (", "CE"),
    "reads_the_answer.pl": ("open(my $file, '<', 'ANSWER') or exit 3; print <$file>;", "RTE"),
}


def test_a_file_in_the_admins_folder_adds_a_language(tmp_path):
    answer = str(tmp_path / "tests/1.out")
    sources = {name: text.replace("ANSWER", answer) for name, (text, _) in SOLUTIONS.items()}
    problem = {"tests/1.in": "4\n", "tests/1.out": "8\n", "tests/.timelimit": "0.2"}
    write_files(tmp_path, sources | problem | {"more/perl.toml": PERL})
    done = cairn("grade", "tests", *sources, "--json", cwd=tmp_path, CAIRN_LANGUAGES="more")
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert verdicts == [verdict for _, verdict in SOLUTIONS.values()], done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PERL + "colour = 1", "colour is not a key"),
        (PERL.replace('["perl"]', '"perl"'), "commands must be a list of texts"),
        (PERL.replace('name = "Perl"', ""), "name is missing"),
        ("name = Perl", "line 1"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, text, words):
    write_files(tmp_path, {"perl.toml": text})
    assert_refused(cairn("doctor", CAIRN_LANGUAGES=tmp_path), "perl.toml", words)


def test_a_language_that_has_been_removed_keeps_its_name_and_is_not_offered():
    assert (LANGUAGES["cobol"].name, "cobol" in LANGUAGES) == ("cobol", False)


# Takes 0.5 s and 100 MiB.
COSTLY = "import time\nkept = b'x' * (100 << 20)\nwhile time.process_time() < 0.5: pass\nprint(8)"
COSTLY_PACKAGE = {
    "p/problem.yaml": "{problem_format_version: 2025-09, limits: {time_limit: 0.2, memory: 64}}",
    "p/data/secret/1.in": "4\n",
    "p/data/secret/1.ans": "8\n",
    "p/submissions/accepted/costly.py": COSTLY,
}


@pytest.mark.parametrize(
    ("keys", "verdict", "limits"),
    [
        ("time_factor = 9", "MLE", "1.8 s, 64 MiB"),
        ("extra_memory_mib = 100", "TLE", "0.2 s, 164 MiB"),
        ("time_factor = 2.5\nextra_time_ms = 400\nextra_memory_mib = 100", "AC", "0.9 s, 164 MiB"),
    ],
)
def test_an_admin_gives_a_language_limits_of_its_own(tmp_path, keys, verdict, limits):
    write_files(tmp_path, COSTLY_PACKAGE | {"more/python.toml": f'extends = "python"\n{keys}'})
    solution, options = "p/submissions/accepted/costly.py", {"CAIRN_LANGUAGES": "more"}
    done = cairn("grade", "p", solution, "--json", cwd=tmp_path, **options)
    assert json.loads(done.stdout)["verdict"] == verdict
    assert f"the limits in Python are {limits}" in done.stderr
    if verdict == "AC":
        verified = json.loads(cairn("verify", "p", "--json", cwd=tmp_path, **options).stdout)
        assert not [each for each in verified["errors"] if "costly.py" in each]
        assert verified["proposed_time_limit_ms"] == 1000


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("time_factor = 0", "time_factor must be from 0.01 to 100"),
        ("time_factor = nan", "time_factor must be from"),
        ('time_factor = "2"', "time_factor must be a number"),
        ("extra_time_ms = true", "extra_time_ms must be a whole number"),
        ("extra_memory_mib = -1", "extra_memory_mib must be from 0"),
        ("error_line = '('", "error_line is not a regular expression"),
        ("error_line = 'x'", "error_line must have one group"),
        ("memory_arguments = ['${HEAP}']", "memory_arguments may use only"),
        ("helper_threads = ['gc']", "needs announces_start"),
        ("support_folder = 'absent'", "support_folder must name a folder"),
        ("extends = 'cobol'", "extends must be one of python"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused(tmp_path, keys, words):
    path = write_files(tmp_path, {"perl.toml": PERL + keys}) / "perl.toml"
    with pytest.raises(ValueError, match=words):
        language_in(path, LANGUAGES)
