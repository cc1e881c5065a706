"""The scoreboard's page, and unfreezing it."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.contests import organised_by, seat_for
from judge.contests.models import Phase, Rule
from judge.hosting import freezes
from judge.standings import boards
from judge.standings.board_names import named_for
from judge.standings.scoreboard import Cell, Place, Row, next_to_reveal
from judge.web.common.requests import signed_in_user, viewer
from judge.web.saving.confirmation import asker, offer_undo
from judge.web.saving.repeats import repeatable

ROWS_ON_A_PAGE = 100


@dataclass(frozen=True)
class Line:
    rank: int | None
    row: Row
    cells: str
    is_own: bool
    # Whether this row is the next to be revealed.
    is_next: bool


def cell_html(cell: Cell | None, is_by_score: bool, is_first: bool) -> str:
    """One cell of the scoreboard as HTML. Only numbers go in, so nothing needs escaping.

    A template's loop would take longer than making the scoreboard.
    """
    if cell is None or not (cell.tries or cell.pending):
        return "<td></td>"
    tries = f"{cell.tries} {'try' if cell.tries == 1 else 'tries'}"
    top = f"{cell.score:g}" if is_by_score else "✗"
    kind = "partial" if is_by_score and cell.score else "failed"
    if cell.solved_s is not None:
        kind, top = "solved", top if is_by_score else str(cell.minute)
    if cell.pending:
        tries = (
            f"{cell.tries} + {cell.pending} pending" if cell.tries else f"{cell.pending} pending"
        )
        if cell.solved_s is None:
            kind, top = "pending", top if is_by_score and cell.score else "?"
    if is_first:
        kind, top = "solved first", f'<span role="img" aria-label="First to solve:">★</span> {top}'
    return f'<td class="{kind}"><b>{top}</b> <small>{tries}</small></td>'


@require_safe
@never_cache
def scoreboard(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(viewer(request), slug)
    contest, own_key = seat.contest, seat.participant and seat.participant.key
    board = boards.board_for(seat, unfrozen="unfrozen" in request.GET)
    categories, category = board.categories, request.GET.get("category", "")
    board = board.within(category)
    # Anyone in the room can read a projector, so it hides private names unless asked for them.
    is_for_anyone = "projector" in request.GET and "names" not in request.GET
    board = named_for(None if is_for_anyone else seat.user, contest, board)
    is_revealing = board.is_frozen and contest.phase is Phase.OVER and not seat.replays_board
    is_revealing &= not category
    upcoming = next_to_reveal(board.places, board.columns) if is_revealing else None
    next_key = upcoming[0] if upcoming else None
    at = next((at for at, each in enumerate(board.places) if each.row.head.key == next_key), 0)
    usual_page = at // ROWS_ON_A_PAGE + 1 if "projector" in request.GET else 1
    page = Paginator(board.places, ROWS_ON_A_PAGE).get_page(request.GET.get("page", usual_page))
    places = list(page)
    if own_key and all(each.row.head.key != own_key for each in places):
        places[:0] = [each for each in board.places if each.row.head.key == own_key]
    is_by_score, ids = contest.rule == Rule.IOI, [each.problem_id for each in board.columns]

    def line_of(place: Place) -> Line:
        row = place.row
        cells = "".join(
            cell_html(row.cells.get(each), is_by_score, each in place.firsts) for each in ids
        )
        return Line(
            place.rank, row, mark_safe(cells), row.head.key == own_key, row.head.key == next_key
        )

    context = {
        "seat": seat,
        "tab": "scoreboard",
        "board": board,
        "has_teams": contest.teams.exists(),
        "categories": categories,
        "category": category,
        "page": page,
        "lines": list(map(line_of, places)),
        "is_by_score": is_by_score,
        "is_projected": "projector" in request.GET,
        "may_unfreeze": seat.is_organiser and is_revealing,
    }
    return render(request, "contests/scoreboard.html", context)


@repeatable
@require_POST
@login_required
def unfreeze(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    contest = organised_by(user, slug).contest
    try:
        if "step" in request.POST:
            freezes.reveal_next(user, contest)
        elif "back" in request.POST:
            freezes.hide_last(user, contest)
        elif change := freezes.thaw(user, contest, asker(request)):
            offer_undo(request, change)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    view = "?projector" if "projector" in request.POST else ""
    return redirect(reverse("contests:scoreboard", args=[slug]) + view)
