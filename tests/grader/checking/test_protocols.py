import pytest

from grader.checking.protocols import BrokenProtocol, Opinion, Protocol, arguments_for, opinion_of

FILES = {"input": "in", "output": "out", "answer": "ans", "feedback": "dir"}
RIGHT, WRONG, HALF = Opinion(), Opinion(share=0), Opinion(share=0.5)


@pytest.mark.parametrize(
    ("protocol", "as_checker", "as_interactor"),
    [
        (Protocol.ICPC, "in ans dir", "in ans dir"),
        (Protocol.TESTLIB, "in out ans", "in out ans"),
        (Protocol.TESTLIB_PERCENT, "in out ans", "in out ans"),
        (Protocol.PLAIN, "in out ans", "in ans"),
        (Protocol.COCI, "in out ans", "in ans"),
        (Protocol.PEG, "ans out in", "in ans"),
        (Protocol.CMS, "in ans out", "in ans"),
    ],
)
def test_each_protocol_orders_its_files_and_then_the_flags(protocol, as_checker, as_interactor):
    assert arguments_for(protocol, False, ["-x"], FILES) == [*as_checker.split(), "-x"]
    assert arguments_for(protocol, True, [], FILES) == as_interactor.split()


def test_flags_that_name_a_file_are_all_the_arguments():
    flags = ["--given={output_file}", "{answer_file}", "{other}"]
    assert arguments_for(Protocol.PLAIN, False, flags, FILES) == ["--given=out", "ans", "{other}"]
    assert arguments_for(Protocol.ICPC, False, flags, FILES) == ["in", "ans", "dir", *flags]


@pytest.mark.parametrize(
    ("status", "said", "opinion"),
    [
        (0, "ok 1 number\n", RIGHT),
        (0, "", RIGHT),
        (1, "wrong answer expected 2\n", WRONG),
        (2, "wrong output format Expected integer\n", WRONG),
        (4, "wrong output format Extra information in the output file\n", WRONG),
        (8, "unexpected eof Unexpected end of file\n", WRONG),
        (7, "points 2.5 nearly\n", Opinion(points=2.5)),
        (7, "n = 3\npoints 4\n", Opinion(points=4)),
        (7, "points 1 found 'points 9'\n", Opinion(points=1)),
        (0, "partially correct (0) no\n", WRONG),
        (0, "3 1 4 partially correct (0) no\n", WRONG),
        (0, "took 3 partially correct (0) no\n", WRONG),
        (50, "partially correct (50) half\n", HALF),
        (100, "partially correct (100) all\n", RIGHT),
        # Built for TESTSYS.
        (100, "partially correct (50) half\n", HALF),
        (50, "partially correct (0) no\n", WRONG),
        # These statuses otherwise mean something else.
        *((n, f"partially correct ({n}) \n", Opinion(share=n / 100)) for n in (1, 2, 3, 7)),
        # The solution's output is quoted.
        (1, "wrong answer found 'partially correct (1)'\n", WRONG),
        (2, "wrong output format 'partially correct (2)' found\n", WRONG),
        (0, "ok 'partially correct (0)'\n", RIGHT),
        (7, "points 0 'partially correct (7)'\n", Opinion(points=0)),
    ],
)
def test_testlib_is_understood(status, said, opinion):
    assert opinion_of(Protocol.TESTLIB, status, "", said) == opinion


@pytest.mark.parametrize(
    ("protocol", "status", "stdout", "stderr", "opinion"),
    [
        (Protocol.ICPC, 42, "", "partially correct (42)", RIGHT),
        (Protocol.ICPC, 43, "", "", WRONG),
        (Protocol.PLAIN, 0, "0\n", "", RIGHT),
        (Protocol.PLAIN, 1, "", "", WRONG),
        (Protocol.TESTLIB_PERCENT, 7, "", "points 50 half", HALF),
        (Protocol.TESTLIB_PERCENT, 7, "", "points 100", RIGHT),
        (Protocol.TESTLIB_PERCENT, 7, "", "points 0", WRONG),
        (Protocol.TESTLIB_PERCENT, 50, "", "partially correct (50)", HALF),
        (Protocol.COCI, 7, "", "partial 2/4\n", HALF),
        (Protocol.COCI, 0, "", "", RIGHT),
        (Protocol.COCI, 2, "", "", WRONG),
        (Protocol.PEG, 0, "", "", RIGHT),
        (Protocol.PEG, 1, "no\n", "", WRONG),
        (Protocol.PEG, 0, "nearly\n1.5\n3\n", "", HALF),
        (Protocol.CMS, 0, "1.0\n", "translate:success", RIGHT),
        (Protocol.CMS, 0, " 5e-1\n1\n", "", HALF),
        (Protocol.CMS, 0, "0", "", WRONG),
    ],
)
def test_the_other_protocols_are_understood(protocol, status, stdout, stderr, opinion):
    assert opinion_of(protocol, status, stdout, stderr) == opinion


@pytest.mark.parametrize(
    ("protocol", "status", "said", "reason"),
    [
        (Protocol.ICPC, 0, "", "must exit with 42 or 43, not 0"),
        (Protocol.PLAIN, 2, "", "must exit with 0 or 1, not 2"),
        (Protocol.TESTLIB, 3, "FAIL the jury is wrong", "not 3"),
        (Protocol.TESTLIB, 50, "", "not 50"),
        (Protocol.TESTLIB, 150, "partially correct (150)", "gives 150 out of 100"),
        (Protocol.TESTLIB, 7, "points -1", "must be a number"),
        (Protocol.TESTLIB, 7, "points nan", "must be a number"),
        (Protocol.TESTLIB, 7, "points points_info=a", "must be a number"),
        (Protocol.TESTLIB_PERCENT, 7, "points 101", "gives 101 out of 100"),
        (Protocol.COCI, 7, "partial 0/0", "gives 0 out of 0"),
        (Protocol.COCI, 7, "points 1", "must be a number"),
        (Protocol.PEG, 0, "3\n2\n", "gives 3 out of 2"),
        (Protocol.PEG, 5, "1\n2\n", "not 5"),
        (Protocol.CMS, 1, "1", "must exit with 0, not 1"),
        (Protocol.CMS, 0, "good 1", "must be a number"),
        (Protocol.CMS, 0, "2", "gives 2 out of 1"),
    ],
)
def test_what_a_protocol_does_not_allow_is_no_opinion(protocol, status, said, reason):
    with pytest.raises(BrokenProtocol, match=reason):
        opinion_of(protocol, status, said, said)


@pytest.mark.parametrize(
    ("opinion", "passes", "earns"),
    [
        (RIGHT, True, True),
        (HALF, False, True),
        (WRONG, False, False),
        (Opinion(points=3), False, True),
        (Opinion(points=0), False, False),
    ],
)
def test_a_part_of_the_points_counts_only_where_parts_are_given(opinion, passes, earns):
    assert (opinion.accepts(may_award=False), opinion.accepts(may_award=True)) == (passes, earns)
