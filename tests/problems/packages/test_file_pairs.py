import pytest

from problems.packages.file_pairs import File, pair_up


def paired(*paths):
    """A path such as a.zip:1.in is inside that zip."""
    files = {File(*reversed(path.split(":"))): path for path in paths}
    matches, skipped = pair_up(files)
    used = [file for match in matches for file in (match.input, match.answer) if file]
    assert sorted(files[file] for file in [*used, *skipped]) == sorted(paths)
    return (
        [(match.name, files[match.input], files.get(match.answer)) for match in matches],
        {files[file]: reason for file, reason in skipped.items()},
    )


@pytest.mark.parametrize(
    ("name", "given", "answer"),
    [
        ("1", "1.in", "1.out"),
        ("1", "1.IN", "1.Ans"),
        ("01", "input01.txt", "output01.txt"),
        ("00", "input/input00.txt", "output/output00.txt"),
        ("1", "tests/Input/1.txt", "tests/Output/1.txt"),
        ("1", "test_inputs/1", "expected_output/1"),
        ("1", "in1", "out1"),
        ("1", "I.1", "O.1"),
        ("sum.1a", "sum.in.1a", "sum.out.1a"),
        ("sum.a", "sum.in.a", "sum.out.a"),
        ("sum.c", "sum.in.c", "sum.out.c"),
        ("1", "1.in.txt", "1.out.txt"),
        ("01", "tests/01", "tests/01.a"),
        ("1", "1/input.txt", "1/output.txt"),
        ("test", "input.txt", "output.txt"),
        ("big_3", "big_input_3.txt", "big_output_3.txt"),
        ("sample1", "sampleinput1.txt", "sampleoutput1.txt"),
        ("Big", "Big.in", "big.out"),
        ("1", "1.in", "001.out"),
        ("a", "a.in", "a.out"),
        ("in-order", "in-order.in", "in-order.out"),
        ("out-of-range", "input/out-of-range.txt", "output/out-of-range.txt"),
        ("été1", "été1.in", "ÉTÉ1.out"),
        ("1", "a.zip:1.in", "b.zip:1.out"),
        ("1", "inputs.zip:1.txt", "outputs.zip:1.txt"),
    ],
)
def test_an_input_finds_its_answer(name, given, answer):
    assert paired(answer, given) == ([(name, given, answer)], {})


def test_tests_come_in_natural_order_without_their_shared_folder():
    tests, _ = paired("t/b/1.in", "t/a/10.in", "t/a/2.in", "t/A/03.in")
    assert [name for name, _, _ in tests] == ["a/2", "A/03", "a/10", "b/1"]


def test_an_exact_name_wins_over_padding_and_case():
    tests, skipped = paired("1.in", "01.in", "01.out", "1.out", "a.in", "A.in", "A.out", "a.out")
    assert [answer for _, _, answer in tests] == ["01.out", "1.out", "A.out", "a.out"]
    assert not skipped


def test_an_answer_that_fits_two_inputs_is_given_to_neither():
    tests, skipped = paired("1.in", "01.in", "001.out")
    assert [answer for _, _, answer in tests] == [None, None]
    assert skipped == {"001.out": "it could be the answer to 1.in or 01.in"}


def test_equal_names_in_two_zips_stay_apart():
    assert paired("b.zip:1.in", "a.zip:1.out", "a.zip:1.in", "b.zip:1.out")[0] == [
        ("a/1", "a.zip:1.in", "a.zip:1.out"),
        ("b/1", "b.zip:1.in", "b.zip:1.out"),
    ]


def test_a_bare_number_is_an_input_only_among_others_that_have_answers():
    tests, skipped = paired("t/01", "t/01.a", "t/02", "other/03")
    assert tests == [("01", "t/01", "t/01.a"), ("02", "t/02", None)]
    assert list(skipped) == ["other/03"]


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("__MACOSX/._1.in", "operating system"),
        (".git/2.in", "hidden"),
        ("2.out", "no input"),
        ("other/1.out", "no input"),
        ("1.out", "a second answer for 1.in"),
        ("1.in.txt", "a second input"),
        ("input.py", "source code"),
        ("input/README.txt", "document"),
        ("1.in.bak", "backup"),
        ("2.txt", "neither"),
        ("input-output.txt", "neither"),
        ("check-in/2.txt", "neither"),
    ],
)
def test_a_file_that_is_not_used_has_a_reason(path, reason):
    tests, skipped = paired("1.in", path, "1.ans")
    assert tests == [("1", "1.in", "1.ans")]
    assert reason in skipped[path]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (File("data/Sample/1.in"), True),
        (File("example2.in"), True),
        (File("1.in", "samples.zip"), True),
        (File("1.in", "example-problem.zip"), False),
        (File("example/secret/1.in"), False),
        (File("counterexample.in"), False),
    ],
)
def test_a_sample_is_known_by_its_path(file, expected):
    assert pair_up([file])[0][0].is_sample is expected
