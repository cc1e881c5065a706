"""Fits a finished scoreboard to one viewer, so that what is cached serves everyone."""

from dataclasses import replace

from judge.access.people import HIDDEN_NAME, Names, participant_label
from judge.accounts.models import User
from judge.contests.models import Contest
from judge.standings.boards import Board
from judge.standings.scoreboard import Place, standing


def named_for(viewer: User | None, contest: Contest, board: Board) -> Board:
    """The same ranks, with a label for each name that the viewer may not see.

    Among equals, private accounts come last, in the order of joining, as a place in the alphabet
    would hint at a name. That holds for every viewer, so all follow a reveal alike.
    """
    rows = contest.participants.order_by("-pk").values_list("user", "pk", "user__is_private")
    # 0 for a public account.
    numbers = {user_id: pk if is_private else 0 for user_id, pk, is_private in rows}
    numbers |= dict.fromkeys((each.key for each in contest.teams.only("contest")), 0)
    names = Names(viewer)

    def named(place: Place) -> Place:
        head = place.row.head
        number = numbers.get(head.key)
        if number == 0 or head.key in names.known_ids:
            return place
        # A cached row can outlast its participant.
        label = participant_label(number) if number else HIDDEN_NAME
        return Place(place.rank, replace(place.row, head=replace(head, name=label)), place.firsts)

    ordered = sorted(board.places, key=lambda x: (standing(x.row), numbers.get(x.row.head.key, 0)))
    return replace(board, places=list(map(named, ordered)))
