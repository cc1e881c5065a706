"""A language is added by one file, which is the example in docs/languages.md."""

import json
import re

import pytest

from grader.languages.catalog import LANGUAGES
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
