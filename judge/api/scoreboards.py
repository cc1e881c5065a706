"""The API's route for a contest's scoreboard."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema
from pydantic_core import to_json

from judge.access.contests import seat_for
from judge.api import schemas
from judge.api.auth import caller_if_any
from judge.api.pagination import Window
from judge.standings import boards
from judge.standings.board_names import named_for
from judge.standings.scoreboard import Column, Place

router = Router(tags=["contests"])


class BoardWindow(Window):
    limit: int = Field(1000, ge=1, le=5000)


class BoardCell(Schema):
    tries: int = Field(description="Those that count, up to the one that solves it")
    pending: int = Field(description="Not graded yet, or frozen")
    minute: int | None = Field(description="When it was solved")
    is_first: bool
    score: float = Field(description="Under IOI rules")


class BoardRow(Schema):
    rank: int | None = Field(description="Null for a guest")
    name: str = Field(description="For a private account that you may not see: `Participant 17`")
    institution: str
    category: str
    solved: int
    penalty_minutes: int
    score: float = Field(description="Points under IOI rules, and problems solved under ICPC rules")
    problems: dict[str, BoardCell] = Field(description="By letter, those that they have tried")


class Scoreboard(Schema):
    rows: list[BoardRow]
    count: int
    is_frozen: bool


def shown(place: Place, columns: list[Column]) -> dict[str, Any]:
    row = place.row
    return {
        "rank": place.rank,
        "name": row.head.name,
        "institution": row.head.institution,
        "category": row.head.category,
        "solved": row.solved,
        "penalty_minutes": row.penalty_minutes,
        "score": row.score,
        "problems": {
            column.label: {
                "tries": cell.tries,
                "pending": cell.pending,
                "minute": cell.minute,
                "is_first": column.problem_id in place.firsts,
                "score": cell.score,
            }
            for column in columns
            if (cell := row.cells.get(column.problem_id))
        },
    }


@router.get(
    "/contests/{slug}/scoreboard",
    response={200: Scoreboard, **schemas.ERRORS},
    summary="Get a scoreboard",
)
def get_scoreboard(
    request: HttpRequest,
    slug: str,
    window: Query[BoardWindow],
    unfrozen: bool = False,
    category: str = "",
) -> HttpResponse:
    """A public contest's scoreboard needs no token. `unfrozen` works only for the organiser."""
    seat = seat_for(caller_if_any(request), slug)
    board = named_for(
        seat.user, seat.contest, boards.board_for(seat, unfrozen=unfrozen).within(category)
    )
    rows = [shown(each, board.columns) for each in board.places[window.offset :][: window.limit]]
    # Checking every cell against the schema would take longer than all the rest.
    body = to_json({"rows": rows, "count": len(board.places), "is_frozen": board.is_frozen})
    return HttpResponse(body, "application/json")
