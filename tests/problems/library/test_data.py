"""The bundled problems' inputs obey their statements and reach every bound in them."""

import re

import pytest

from problems import bundled

LIBRARY = bundled.LIBRARY

# Every input is a count and then that many rows. These are the bounds of the count and each column.
COUNT = (1, 100)
COLUMNS = {
    "shell-game": [(1, 3), (1, 3), (1, 3)],
    "game-of-stones": [(1, 100)],
    "stones": [(0, 100), (0, 100), (0, 100)],
}
NUMBER = rb"(?:0|[1-9][0-9]*)"

each_problem = pytest.mark.parametrize("problem", COLUMNS)


def parse(data, problem):
    """Return the rows of an input, or raise ValueError if a single byte is out of place."""
    columns = COLUMNS[problem]
    row_pattern = b" ".join([NUMBER] * len(columns))
    if not re.fullmatch(rb"%b\n(?:%b\n)*" % (NUMBER, row_pattern), data):
        raise ValueError("bad layout")
    (count,), *rows = (tuple(map(int, line.split())) for line in data.splitlines())
    if count != len(rows):
        raise ValueError("the count is not the number of rows")
    if not COUNT[0] <= count <= COUNT[1]:
        raise ValueError("the count is out of bounds")
    for row in rows:
        if not all(low <= value <= high for value, (low, high) in zip(row, columns, strict=True)):
            raise ValueError(f"{row} is out of bounds")
        if problem == "shell-game" and row[0] == row[1]:
            raise ValueError(f"{row} swaps a shell with itself")
    return rows


def input_files(problem, group):
    return sorted((LIBRARY / problem / "data" / group).glob("*.in"))


def secret_tests(problem):
    return [parse(path.read_bytes(), problem) for path in input_files(problem, "secret")]


def secret_rows(problem):
    return {row for rows in secret_tests(problem) for row in rows}


@pytest.mark.parametrize("group", ["sample", "secret"])
@each_problem
def test_every_input_is_valid(problem, group):
    paths = input_files(problem, group)
    assert paths
    for path in paths:
        try:
            parse(path.read_bytes(), problem)
        except ValueError as error:
            pytest.fail(f"{path.name}: {error}")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b"1\n1 2 3", "layout", id="no final newline"),
        pytest.param(b"1\r\n1 2 3\r\n", "layout", id="CRLF"),
        pytest.param(b"1\n1 2 3 \n", "layout", id="trailing space"),
        pytest.param(b"1\n1 2 3\n\n", "layout", id="blank line"),
        pytest.param(b"1\n1 2 03\n", "layout", id="leading zero"),
        pytest.param(b"1\n1 2\n", "layout", id="short row"),
        pytest.param(b"2\n1 2 3\n", "number of rows", id="missing row"),
        pytest.param(b"0\n", "out of bounds", id="count too low"),
        pytest.param(b"101\n" + b"1 2 3\n" * 101, "out of bounds", id="count too high"),
        pytest.param(b"1\n0 2 3\n", "out of bounds", id="value too low"),
        pytest.param(b"1\n1 2 4\n", "out of bounds", id="value too high"),
        pytest.param(b"1\n2 2 3\n", "with itself", id="same shell twice"),
    ],
)
def test_a_malformed_input_is_refused(data, reason):
    with pytest.raises(ValueError, match=reason):
        parse(data, "shell-game")


@each_problem
def test_there_are_at_least_twenty_secret_tests_and_no_two_are_alike(problem):
    tests = [tuple(rows) for rows in secret_tests(problem)]
    assert len(set(tests)) == len(tests) >= 20


@each_problem
def test_secret_answers_are_left_to_the_reference_solver(problem):
    assert not list((LIBRARY / problem / "data" / "secret").glob("*.ans"))


@each_problem
def test_the_count_reaches_both_bounds(problem):
    counts = [len(rows) for rows in secret_tests(problem)]
    assert (min(counts), max(counts)) == COUNT


@each_problem
def test_every_value_reaches_both_bounds(problem):
    columns = zip(*secret_rows(problem), strict=True)
    assert [(min(column), max(column)) for column in columns] == COLUMNS[problem]


def test_shell_game_has_every_possible_step():
    assert len(secret_rows("shell-game")) == 3 * 2 * 3


def test_game_of_stones_has_every_possible_pile():
    assert secret_rows("game-of-stones") == {(n,) for n in range(1, 101)}


def test_stones_has_the_edge_cases_of_its_editorial():
    cases = {(0, 0, 0), (5, 1, 10), (0, 4, 10), (10, 10, 10), (100, 100, 100)}
    assert cases <= secret_rows("stones")
