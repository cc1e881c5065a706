"""A contest's final results: its awards, and the files that they are handed on in."""

import csv
import io
from collections.abc import Iterable, Sequence
from statistics import median

from judge.accounts.models import User
from judge.contests.models import Contest, Rule
from judge.infra.downloads import as_cell
from judge.standings import boards
from judge.standings.board_names import named_for
from judge.standings.boards import Board
from judge.standings.scoreboard import Cell, Place, Row

# The ICPC's, each with the last rank that gets it.
MEDALS = {"gold": 4, "silver": 8, "bronze": 12}


def medal_of(place: Place) -> str:
    rank = place.rank if place.row.score else None
    return next((medal for medal, last in MEDALS.items() if rank and rank <= last), "")


def winners_of(board: Board) -> list[Row]:
    return [each.row for each in board.places if each.rank == 1 and each.row.score]


def as_table(rows: Iterable[Sequence[object]]) -> str:
    csv.writer(text := io.StringIO()).writerows(
        [as_cell(x) if isinstance(x, str) else x for x in row] for row in rows
    )
    return text.getvalue()


def external_ids(contest: Contest) -> dict[int, str]:
    return {each.key: each.external_id for each in contest.teams.all()}


def as_csv(user: User, contest: Contest) -> str:
    """Frozen results too. Guests have no rank, and those who are disqualified come last."""
    board, ids = boards.board_of(contest, unfrozen=True), external_ids(contest)
    in_category = {
        place.row.head.key: place.rank
        for each in board.categories
        for place in board.within(each).places
    }
    out = [Place(None, Row(each), []) for each in boards.heads_in(contest, is_disqualified=True)]
    is_by_score = contest.rule == Rule.IOI
    parts = ("points",) if is_by_score else ("tries", "minute")

    def line(place: Place, status: str) -> list[object]:
        row, head = place.row, place.row.head
        who = [head.name, head.institution, head.category, in_category.get(head.key)]
        start: list[object] = [place.rank, *who, ids.get(head.key) or head.public_id, status]
        cells = [row.cells.get(each.problem_id) or Cell() for each in board.columns]
        if is_by_score:
            return [*start, *(f"{x:.10g}" for x in (row.score, *(each.score for each in cells)))]
        results = (value for each in cells for value in (each.tries, each.minute))
        return [*start, row.solved, row.penalty_minutes, *results]

    header = ["Rank", "Name", "Institution", "Category", "Rank in category", "ID", "Status"]
    header += ["Points"] if is_by_score else ["Solved", "Penalty"]
    header += [f"{each.label} {part}" for each in board.columns for part in parts]
    places, out = (
        named_for(user, contest, Board([], x, False)).places for x in (board.places, out)
    )
    lines = [line(each, "guest" * each.row.head.is_guest) for each in places]
    return "\ufeff" + as_table(
        [
            header,
            *lines,
            *(line(each, "disqualified")[:7] + [""] * (len(header) - 7) for each in out),
        ]
    )


def as_icpc_tsv(contest: Contest) -> str:
    """results.tsv. Below the medals it ranks by problems alone, and below the median not at all."""
    board, ids = boards.board_of(contest, unfrozen=True), external_ids(contest)
    places = [each for each in board.places if each.rank]
    enough = max(1, median([each.row.solved for each in places] or [0]))
    won = {row.head.key for each in board.categories for row in winners_of(board.within(each))}
    medallists = sum(bool(medal_of(each)) for each in places)
    lines = ["results\t1"]
    for place in places:
        row, head = place.row, place.row.head
        rank: object = place.rank
        if medal := medal_of(place):
            award = f"{medal.title()} Medal"
        elif row.solved >= enough:
            better = sum(each.row.solved > row.solved for each in places)
            rank, award = 1 + max(better, medallists), "Ranked"
        else:
            rank, award = "", "Honorable"
        own_id, category = ids.get(head.key) or head.public_id, head.category * (head.key in won)
        fields = (own_id, rank, award, row.solved, row.penalty_minutes, row.last_minute, category)
        lines.append("\t".join(as_cell(" ".join(str(each).split())) for each in fields))
    return "\n".join(lines) + "\n"
