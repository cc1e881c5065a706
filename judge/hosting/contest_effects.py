"""Compares a contest before and after a change, and puts the difference into words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from django.utils.timesince import timesince

from judge.access.contests import is_frozen
from judge.changes.questions import counted, named
from judge.contests.models import Contest, Entry, Phase, Rule, Timing
from judge.contests.models.entrants import key_of
from judge.standings import boards
from judge.standings.scoreboard import Place
from judge.submissions.models import sent_to

TIMES = {"starts_at": "start", "freeze_at": "freeze", "ends_at": "end"}


class Audience(IntEnum):
    """Who can see a hidden problem through a contest, from the fewest people to the most."""

    NOBODY, CODE_HOLDERS, JOINERS, EVERYONE = range(4)


AUDIENCES = {
    Audience.CODE_HOLDERS: "whoever has joined or has the code",
    Audience.JOINERS: "anyone who joins",
    Audience.EVERYONE: "everyone, signed in or not",
}


@dataclass(frozen=True)
class Standing:
    # The public rank, so that telling the participant gives no frozen result away.
    rank: int | None
    result: str


@dataclass(frozen=True)
class State:
    contest: Contest
    phase: Phase
    is_paused: bool
    # By the problem's id.
    entries: dict[int, Entry]
    # By the user's id, for those on the scoreboard.
    standings: dict[int, Standing]
    # Each frozen submission's id, with those of its user and its problem.
    frozen: set[tuple[int, int, int]]
    # By the user's id, for each participant: why they are disqualified, or "".
    disqualified: dict[int, str]
    # By the submission's id: the users for whom it would count, and why it is ignored.
    ignored: dict[int, tuple[list[int], str]]

    def audience_of(self, problem_id: int) -> Audience:
        entry = self.entries.get(problem_id)
        if entry is None or entry.is_held_back or self.phase is Phase.UPCOMING:
            return Audience.NOBODY
        if self.contest.join_code:
            return Audience.CODE_HOLDERS
        return Audience.EVERYONE if self.phase is Phase.OVER else Audience.JOINERS


def state_of(contest: Contest) -> State:
    public, true = boards.places_in(contest)
    ranks = {place.row.head.key: place.rank for place in public}
    users: dict[int, list[int]] = defaultdict(list)
    disqualified = {}
    people = contest.field().values_list(
        "user", "team", "team__disqualified_for", "disqualified_for"
    )
    for user_id, team_id, teams_reason, own_reason in people:
        users[key_of(user_id, team_id)].append(user_id)
        disqualified[user_id] = teams_reason if team_id else own_reason
    ignored = contest.attempts.exclude(ignored_for="").values_list(
        "submission", "submission__user", "team", "ignored_for"
    )
    frozen = sent_to(contest, Timing.LIVE).filter(is_frozen())
    return State(
        contest,
        contest.phase,
        contest.is_paused,
        {each.problem_id: each for each in contest.entries.select_related("problem")},
        {
            user_id: Standing(ranks[each.row.head.key], result_of(contest, each))
            for each in true
            for user_id in users[each.row.head.key]
        },
        set(frozen.values_list("pk", "user", "problem")),
        disqualified,
        {pk: (users[key_of(user, team)], reason) for pk, user, team, reason in ignored},
    )


def result_of(contest: Contest, place: Place) -> str:
    if contest.rule == Rule.IOI:
        return f"{place.row.score:g} point{'s' * (place.row.score != 1)}"
    return f"{place.row.solved} solved with a penalty of {place.row.penalty_minutes}"


def shift(old: datetime, new: datetime) -> str:
    """How a time moved, such as "30 minutes later", which reads the same in every time zone."""
    span = timesince(min(old, new), max(old, new)).replace("\xa0", " ")
    return f"{'a moment' if span == '0 minutes' else span} {'later' if new > old else 'earlier'}"


def moved_times(before: Contest, after: Contest) -> Iterator[str]:
    for field, name in TIMES.items():
        old, new = getattr(before, field), getattr(after, field)
        if old and new and old != new:
            yield f"The {name} is now {shift(old, new)}."
        elif old != new:
            yield f"There is {'now a' if new else 'no longer a'} {name}."


def news_of(before: State, after: State) -> Iterator[str]:
    """What to tell participants of a change. It names no problem, as that may still be a secret."""
    if before.is_paused != after.is_paused:
        yield "The clock is paused." if after.is_paused else "The clock is running again."
    else:
        yield from moved_times(before.contest, after.contest)
    if before.contest.rule != after.contest.rule:
        yield f"It now goes by {after.contest.get_rule_display()} rules."
    if before.phase is Phase.UPCOMING:
        return
    for pk, entry in before.entries.items():
        if pk not in after.entries:
            yield f"Problem {entry.label} is taken out, and no longer counts."
        elif after.entries[pk].label != entry.label:
            yield f"Problem {entry.label} is now {after.entries[pk].label}."
    for pk, entry in after.entries.items():
        if pk not in before.entries:
            yield f"There is a new problem {entry.label}."


def moved(before: State, after: State) -> dict[int, str]:
    """A sentence for each participant whose standing has changed, by the user's id."""
    found = {}
    for user_id, old in before.standings.items():
        if (new := after.standings.get(user_id)) is None:
            found[user_id] = "You are no longer on its scoreboard."
        elif old.result != new.result:
            found[user_id] = f"You had {old.result}, and now have {new.result}."
        elif (old.rank is None) != (new.rank is None):
            found[user_id] = "You are now ranked." if new.rank else "You are now an unranked guest."
        elif old.rank != new.rank and before.frozen == after.frozen:
            found[user_id] = f"Your rank went from {old.rank} to {new.rank}."
    return found


def rulings(before: State, after: State) -> Iterator[tuple[int, str]]:
    """A user's id, with a sentence on what the jury has decided about them."""
    for user_id, old in before.disqualified.items():
        if (new := after.disqualified.get(user_id, old)) != old:
            yield user_id, f"You are disqualified: {new}" if new else "You are reinstated."
    for pk in sorted(before.ignored.keys() ^ after.ignored.keys()):
        users, reason = after.ignored.get(pk) or before.ignored[pk]
        text = f"is ignored: {reason}" if pk in after.ignored else "counts again."
        yield from ((user_id, f"Submission {pk} {text}") for user_id in users)


def told_of(before: State, after: State) -> dict[int, str]:
    """What each participant who is affected is told, by the user's id."""
    told = moved(before, after)
    for user_id, sentence in rulings(before, after):
        told[user_id] = f"{told.get(user_id, '')} {sentence}".strip()
    return told


def exposures(before: State | None, after: State) -> Iterator[str]:
    for audience, words in AUDIENCES.items():
        if shown := [
            entry.problem.slug
            for pk, entry in after.entries.items()
            if entry.problem.is_hidden
            and after.audience_of(pk) == audience > (before.audience_of(pk) if before else 0)
        ]:
            yield f"Hidden until now, {named(shown)} will be shown at once to {words}."
    if before and before.contest.join_code and not after.contest.join_code:
        yield "Anyone will see the contest and its scoreboard, and needs no code to join."


def upheavals(before: State, after: State) -> Iterator[str]:
    """The effects on the contest's course and results that its organiser must confirm."""
    phases = before.phase, after.phase
    if before.phase is not Phase.OVER and after.phase is Phase.OVER:
        yield "The contest will be over at once, as its end is in the past."
    elif phases == (Phase.UPCOMING, Phase.RUNNING):
        yield "The contest will start at once."
    elif before.phase is not Phase.UPCOMING and after.phase is Phase.UPCOMING:
        yield "The contest will be one that has not started, so its problems will be hidden."
    elif phases == (Phase.OVER, Phase.RUNNING):
        yield (
            "The contest will run again. What was sent since it ended will not count, "
            "and virtual runs stay as they are."
        )
    if before.phase is not Phase.UPCOMING:
        for pk in sorted(before.entries.keys() - after.entries.keys()):
            entry = before.entries[pk]
            yield f"Problem {entry.label}, {entry.problem}, will no longer count for anyone."
    if shown := len(before.frozen - after.frozen):
        yield f"{counted(shown, 'frozen result')} will be shown to whoever sees the scoreboard."
    if hidden := len(after.frozen - before.frozen):
        yield f"{counted(hidden, 'result')} will be frozen."
    if people := len(moved(before, after)):
        yield f"The standing of {counted(people, 'participant')} will change. Each is told how."
