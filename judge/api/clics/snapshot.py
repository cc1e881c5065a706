"""A contest as one client may see it at one moment, in the objects of CLICS."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Count, Max

from grader.languages.catalog import LANGUAGES
from grader.verdicts import Verdict
from judge.access.contests import Seat
from judge.access.problems import may_see
from judge.api.clics.formats import as_span, as_time, id_of_language, id_of_name, minutes
from judge.contests.models import Message, Phase, Rule, Timing
from judge.contests.models.entrants import key_of
from judge.infra import clock
from judge.judging.queue.capacity import offered_languages
from judge.standings import boards, results
from judge.standings.board_names import named_for
from judge.standings.scoreboard import FREE_VERDICTS, PENALTY_MINUTES, Cell, Head, Place

Thing = dict[str, Any]
MOMENT = timedelta(milliseconds=1)
# Each collection with its properties, in an order in which nothing refers to what comes later.
COLLECTIONS = {
    "judgement-types": "id name penalty solved",
    "languages": "id name entry_point_required extensions",
    "problems": "id label name ordinal time_limit memory_limit test_data_count max_score",
    "groups": "id name",
    "organizations": "id name formal_name",
    "teams": "id icpc_id name label organization_id group_ids hidden",
    "submissions": "id language_id problem_id team_id time contest_time entry_point files",
    "judgements": "id submission_id judgement_type_id score start_time start_contest_time end_time "
    "end_contest_time max_run_time",
    "clarifications": "id from_team_id to_team_id reply_to_id problem_id text time contest_time",
    "awards": "id citation team_ids",
}
SINGLES = {
    "contest": "id name formal_name start_time duration scoreboard_freeze_duration "
    "scoreboard_type penalty_time",
    "state": "started frozen ended thawed finalized end_of_updates",
    "scoreboard": "time contest_time state rows",
    "event-feed": "type id data token",
}


class Snapshot:
    """Only the jury sees past the freeze: a team gets no verdict here that the public does not."""

    def __init__(self, seat: Seat) -> None:
        own = None if seat.is_virtual else seat.participant
        self.seat, self.held = Seat(seat.contest, seat.user, own), seat.contest
        self.is_jury, self.is_by_score = seat.is_organiser, seat.contest.rule == Rule.IOI

    def collection(self, name: str) -> list[Thing]:
        return list(getattr(self, name.replace("-", "_"))())

    def times(self, moment: datetime, prefix: str = "") -> Thing:
        contest_time = as_span(self.held.time_at(moment))
        return {f"{prefix}time": as_time(moment), f"{prefix}contest_time": contest_time}

    @cached_property
    def board(self) -> boards.Board:
        board = boards.board_of(self.held, unfrozen=self.is_jury)
        return named_for(self.seat.user, self.held, board)

    @cached_property
    def heads(self) -> dict[int, Head]:
        """By key, and not by rank, as the order of teams should not change with the results."""
        heads = (each.row.head for each in self.board.places)
        return {each.key: each for each in sorted(heads, key=lambda each: each.public_id)}

    @cached_property
    def sent(self) -> list[Thing]:
        """The attempts that count."""
        contest, problems = self.held, [each.problem_id for each in self.board.columns]
        attempts = contest.attempts.filter(
            timing=Timing.LIVE,
            ignored_for="",
            submission__problem__in=problems,
            submission__created_at__gte=contest.starts_at,
            submission__created_at__lt=contest.ends_at,
        )
        names = {
            **{x: f"submission__{x}" for x in ("id", "user", "problem", "language", "created_at")},
            **{
                x: f"submission__current__{x}"
                for x in ("verdict", "is_solved", "score", "cpu_ms", "finished_at")
            },
            "team": "team",
            "judging": "submission__current",
            "started_at": "submission__current__created_at",
        }
        rows = attempts.order_by("submission").values_list(*names.values())
        found = (dict(zip(names, each, strict=True)) for each in rows)
        return [
            x | {"key": key} for x in found if (key := key_of(x["user"], x["team"])) in self.heads
        ]

    def contest(self) -> Thing:
        contest = self.held
        frozen = contest.freeze_at and contest.length - contest.time_at(contest.freeze_at)
        return {
            "id": contest.slug,
            "name": contest.title,
            "formal_name": contest.title,
            "start_time": as_time(contest.starts_at),
            "duration": as_span(contest.length),
            "scoreboard_freeze_duration": as_span(frozen) if frozen else None,
            "scoreboard_type": "score" if self.is_by_score else "pass-fail",
            **({} if self.is_by_score else {"penalty_time": minutes(PENALTY_MINUTES)}),
        }

    def state(self) -> Thing:
        """There is never an end of updates, as the jury can change a contest at any time."""
        contest, finalized = self.held, None
        freeze_at = contest.freeze_at
        frozen = (
            freeze_at
            if freeze_at and freeze_at <= min(clock.now(), contest.ends_at - MOMENT)
            else None
        )
        if contest.phase is Phase.OVER and (self.is_jury or not contest.is_frozen):
            live = contest.attempts.filter(timing=Timing.LIVE, ignored_for="")
            if not live.filter(submission__current__verdict="").exists():
                last = live.aggregate(at=Max("submission__current__finished_at"))["at"]
                finalized = max(last or contest.ends_at, contest.ends_at) + MOMENT
        return {
            "started": as_time(None if contest.phase is Phase.UPCOMING else contest.starts_at),
            "frozen": as_time(frozen),
            "ended": as_time(contest.ends_at if contest.phase is Phase.OVER else None),
            "thawed": as_time(contest.thawed_at if frozen and contest.is_thawed else None),
            "finalized": as_time(finalized),
            "end_of_updates": None,
        }

    def judgement_types(self) -> Iterator[Thing]:
        for each in Verdict:
            solved = each is Verdict.AC
            penalty = not (solved or each.value in FREE_VERDICTS)
            yield {"id": each.value, "name": each.label, "penalty": penalty, "solved": solved}

    def languages(self) -> Iterator[Thing]:
        for key in sorted({*offered_languages(), *(each["language"] for each in self.sent)}):
            yield {
                "id": id_of_language(key),
                "name": LANGUAGES[key].name,
                "entry_point_required": False,
                "extensions": [each.lstrip(".") for each in LANGUAGES[key].extensions],
            }

    def problems(self) -> Iterator[Thing]:
        """Whoever may not see a problem gets what the scoreboard shows of it: its letter."""
        seen = {
            x.problem_id: x.problem.revision
            for x in self.seat.entries()
            if self.is_jury or may_see(self.seat.user, x.problem)
        }
        entries = self.held.entries.annotate(count=Count("problem__current__tests"))
        counts = dict(entries.values_list("problem", "count"))
        for at, column in enumerate(self.board.columns):
            thing = {"id": str(column.problem_id), "label": column.label, "ordinal": at}
            thing |= {"name": f"Problem {column.label}", "test_data_count": 0}
            if revision := seen.get(column.problem_id):
                thing |= {"name": revision.title, "test_data_count": counts[column.problem_id]}
                thing |= {"time_limit": revision.time_limit_ms / 1000}
                thing |= {"memory_limit": revision.memory_limit_mib}
            yield thing | ({"max_score": column.max_points} if self.is_by_score else {})

    def groups(self) -> Iterator[Thing]:
        return ({"id": id_of_name(each), "name": each} for each in self.board.categories)

    def organizations(self) -> Iterator[Thing]:
        names = sorted({each.institution for each in self.heads.values()} - {""})
        return ({"id": id_of_name(each), "name": each, "formal_name": each} for each in names)

    def teams(self) -> Iterator[Thing]:
        external_ids = results.external_ids(self.held) if self.is_jury else {}
        for head in self.heads.values():
            yield {
                "id": head.public_id,
                "icpc_id": external_ids.get(head.key) or None,
                "name": head.name,
                "label": head.public_id,
                "organization_id": id_of_name(head.institution) if head.institution else None,
                "group_ids": [id_of_name(head.category)] * bool(head.category),
                "hidden": head.is_guest,
            }

    def submissions(self) -> Iterator[Thing]:
        for each in self.sent:
            href = f"contests/{self.held.slug}/submissions/{each['id']}/files"
            file = {"href": href, "filename": "files.zip", "mime": "application/zip"}
            yield {
                "id": str(each["id"]),
                "language_id": id_of_language(each["language"]),
                "problem_id": str(each["problem"]),
                "team_id": self.heads[each["key"]].public_id,
                **self.times(each["created_at"]),
                "entry_point": None,
                "files": [file] * self.is_jury,
            }

    def judgements(self) -> Iterator[Thing]:
        revealed = set(map(tuple, self.held.revealed))
        for each in self.sent:
            is_frozen = self.held.freezes(each["created_at"]) and not self.is_jury
            if not each["verdict"] or (
                is_frozen and (each["key"], each["problem"]) not in revealed
            ):
                continue
            is_partial = each["verdict"] == Verdict.AC and not each["is_solved"]
            yield {
                "id": str(each["judging"]),
                "submission_id": str(each["id"]),
                "judgement_type_id": Verdict.WA.value if is_partial else each["verdict"],
                **({"score": each["score"] or 0} if self.is_by_score else {}),
                **self.times(each["started_at"], "start_"),
                **self.times(each["finished_at"] or each["started_at"], "end_"),
                "max_run_time": None if each["cpu_ms"] is None else each["cpu_ms"] / 1000,
            }

    def clarifications(self) -> Iterator[Thing]:
        for each in reversed(self.seat.messages()):
            yield from self.exchange(each)

    def exchange(self, message: Message) -> Iterator[Thing]:
        """A question and its answer. Others get both as one text, without who asked."""
        key = key_of(message.asker_id or 0, message.team_id)
        own = self.seat.participant
        asker = self.heads.get(key) if self.is_jury or (own and own.key == key) else None
        is_listed = any(each.problem_id == message.problem_id for each in self.board.columns)
        common = dict.fromkeys(("from_team_id", "to_team_id", "reply_to_id")) | {
            "problem_id": str(message.problem_id) if is_listed else None,
            **self.times(message.updated_at),
        }
        answer = {"id": f"a{message.pk}", "text": message.answer}
        if asker:
            question = {"id": f"q{message.pk}", "text": message.question}
            yield common | question | {"from_team_id": asker.public_id}
            answer["reply_to_id"] = question["id"]
            answer |= {} if message.is_for_all else {"to_team_id": asker.public_id}
        elif message.question:
            answer["text"] = f"> {message.question}\n\n{message.answer}"
        if message.answer and (asker or message.is_for_all):
            yield common | answer

    def awards(self) -> Iterator[Thing]:
        board, places = self.board, self.board.places
        winners = {"winner": ("Contest winner", results.winners_of(board))}
        for medal in results.MEDALS:
            rows = [each.row for each in places if results.medal_of(each) == medal]
            winners[f"{medal}-medal"] = f"{medal.title()} medal", rows
        for x in board.columns:
            rows = [each.row for each in places if x.problem_id in each.firsts]
            winners[f"first-to-solve-{x.problem_id}"] = f"First to solve problem {x.label}", rows
        for name in board.categories:
            rows = results.winners_of(board.within(name))
            winners[f"group-winner-{id_of_name(name)}"] = f"Winner of {name}", rows
        for award, (citation, rows) in winners.items():
            yield {"id": award, "citation": citation, "team_ids": [x.head.public_id for x in rows]}

    def scoreboard(self, category: str = "") -> Thing:
        rows = [self.row(each) for each in self.board.within(category).places if each.rank]
        return self.times(clock.now()) | {"state": self.state(), "rows": rows}

    def row(self, place: Place) -> Thing:
        row = place.row
        score: Thing = {"num_solved": row.solved, "total_time": minutes(row.penalty_minutes)}
        last: float = row.last_minute
        if self.is_by_score:
            score = {"score": row.score}
            last = max((each.scored_s for each in row.cells.values()), default=0) / 60
        return {
            "rank": place.rank,
            "team_id": row.head.public_id,
            "score": score | {"time": minutes(last) if row.score else None},
            "problems": [
                {"problem_id": str(x.problem_id)} | self.cell(row.cells.get(x.problem_id) or Cell())
                for x in self.board.columns
            ],
        }

    def cell(self, cell: Cell) -> Thing:
        counts: Thing = {"num_judged": cell.tries, "num_pending": cell.pending}
        if self.is_by_score:
            when = {"time": minutes(cell.scored_s / 60)} if cell.score else {}
            return counts | {"score": cell.score} | when
        when = {} if cell.minute is None else {"time": minutes(cell.minute)}
        return counts | {"solved": bool(when)} | when
