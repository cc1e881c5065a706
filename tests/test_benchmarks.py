"""That the benchmarks measure the work they name. Their speed is not tested."""

from benchmarks.grading import MAX_TESTS, SUM, Bench


def test_every_test_that_the_grading_benchmark_counts_is_run(slot, tmp_path):
    stamped = f"import os, sys\nprint(os.urandom(16).hex(), file=sys.stderr)\n{SUM}"
    results = Bench(slot, tmp_path).graded(stamped, MAX_TESTS).tests
    assert len({each.stderr for each in results}) == MAX_TESTS
