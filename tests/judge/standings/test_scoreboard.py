from datetime import timedelta

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.tasks import Group
from judge.access import admission
from judge.accounts.models import User
from judge.hosting import contest_clock, freezes, rulings, teams
from judge.infra import clock
from judge.judging import rejudges
from judge.standings import verdicts
from judge.submissions.models import Judging, Rejudge
from tests.support.factories import make_problem
from tests.support.groups import at, bearer, judge, make_contest, person, sent

NAMES, LETTERS = ("ann", "ben", "cy"), "AB"
# In the property test: each person's row, and each row's category.
ROWS = {"ann": "ann", "ben": "ben", "cy": "duo", "di": "duo"}
CATEGORIES = {"ann": "open", "ben": "school", "duo": "open"}
POINTS = {"small": 30, "large": 70}
LENGTH_S, FREEZE_S = 600, 420
RESULTS = [
    ("AC", POINTS),
    ("AC", POINTS),
    ("WA", {"small": 30, "large": 0}),
    ("TLE", {"small": 0, "large": 70}),
    ("RTE", {"small": 0, "large": 0}),
    ("CE", None),
    ("JE", None),
]
EDGES = [-1, 0, 59, 60, FREEZE_S - 1, FREEZE_S, LENGTH_S - 1, LENGTH_S]


@pytest.fixture
def field(db):
    groups = tuple(Group(name, points) for name, points in POINTS.items())
    problems = [make_problem(letter.lower(), groups=groups) for letter in LETTERS]
    return person("organiser", is_teacher=True), problems, {name: person(name) for name in NAMES}


def naive_cell(history, name, letter, rule, is_hidden):
    """Straight from the rules, with no thought for speed."""
    own = [each for each in history if each["key"] == (name, letter)]
    for count in range(len(own) + 1):
        known = [each for each in own[:count] if each["result"] and not is_hidden(each)]
        counted = [each["result"] for each in known if each["result"][0] not in ("CE", "JE")]
        score = sum(max((got[group] for _, got in counted), default=0) for group in POINTS)
        is_solved = (
            score == 100 if rule == "ioi" else any(verdict == "AC" for verdict, _ in counted)
        )
        if is_solved:
            break
    return {
        "tries": len(counted),
        "pending": count - len(known),
        "minute": own[count - 1]["second"] // 60 if is_solved else None,
        "score": score if rule == "ioi" else 0,
        "solving": own[count - 1] if is_solved else None,
        "unknown": [each for each in own[:count] if each not in known],
    }


def naive_board(history, rule, is_hidden, names, guests):
    history = sorted(
        (e for e in history if 0 <= e["second"] < LENGTH_S and not e["is_ignored"]),
        key=lambda e: e["second"],
    )
    cells = {(n, c): naive_cell(history, n, c, rule, is_hidden) for n in names for c in LETTERS}
    rows, standings, ranked = {}, {}, [name for name in names if name not in guests]
    for name in names:
        own = {c: cells[name, c] for c in LETTERS if any(e["key"] == (name, c) for e in history)}
        solved = [each for each in own.values() if each["solving"]]
        penalty = sum(each["minute"] + 20 * (each["tries"] - 1) for each in solved)
        last = max((each["minute"] for each in solved), default=0)
        score = sum(each["score"] for each in own.values())
        standings[name] = (-score,) if rule == "ioi" else (-len(solved), penalty, last)
        rows[name] = {
            "name": name,
            "institution": "",
            "category": CATEGORIES[name],
            "solved": len(solved),
            "penalty_minutes": 0 if rule == "ioi" else penalty,
            "score": score if rule == "ioi" else len(solved),
            "problems": {},
        }
        for letter, cell in own.items():
            rivals = [
                e
                for n in ranked
                for e in (cells[n, letter]["solving"], *cells[n, letter]["unknown"])
                if e
            ]
            first = min(rivals, key=lambda e: e["second"], default=False)
            shown = {key: cell[key] for key in ("tries", "pending", "minute", "score")}
            rows[name]["problems"][letter] = shown | {"is_first": cell["solving"] is first}
    for name, row in rows.items():
        better = sum(standings[other] < standings[name] for other in ranked)
        row["rank"] = None if name in guests else 1 + better
    return [rows[name] for name in sorted(rows, key=lambda name: (standings[name], name))]


def rejudge(organiser, submission, result):
    batch = Rejudge.objects.create(created_by=organiser)
    judge(
        Judging.objects.create(
            submission=submission, revision=submission.problem.revision, rejudge=batch
        ),
        *result,
    )
    rejudges.apply(batch.created_by, batch)


seconds = st.sampled_from(EDGES) | st.integers(0, LENGTH_S)
attempts = st.tuples(st.sampled_from(list(ROWS)), st.sampled_from(LETTERS), seconds)
pauses = st.dictionaries(
    seconds.filter(range(LENGTH_S).__contains__), st.integers(1, 500), max_size=2
)
happenings = st.sampled_from([*RESULTS, *RESULTS, "ignore", "disqualify", "guest"])


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(
    rule=st.sampled_from(["icpc", "ioi"]),
    is_freezing=st.booleans(),
    pauses=pauses,
    attempts=st.lists(attempts, min_size=4, max_size=14, unique_by=lambda each: each[2]),
    events=st.lists(st.tuples(st.integers(0, 13), happenings), min_size=8, max_size=24),
    reveals=st.integers(0, 3),
)
def test_it_agrees_with_a_naive_scoreboard_after_every_event(
    client, field, rule, is_freezing, pauses, attempts, events, reveals
):
    """The naive one knows only the contest's own seconds. Cairn is given real moments."""
    organiser, problems, people = field
    people = people | {"di": User.objects.get_or_create(username="di")[0]}
    start, revealed, out, guests = at(-60), set(), set(), set()

    def check():
        def is_hidden(each):
            return is_freezing and each["second"] >= FREEZE_S and each["key"] not in revealed

        for category in ("", "open"):
            names = [x for x in CATEGORIES if x not in out and category in ("", CATEGORIES[x])]
            reply = client.get("/api/v1/contests/round/scoreboard", {"category": category})
            assert reply.json()["rows"] == naive_board(history, rule, is_hidden, names, guests)

    def moment(second, is_after_its_pause=True):
        earlier = (x for begin, x in pauses.items() if begin < second + is_after_its_pause)
        return start + timedelta(seconds=second + sum(earlier))

    with transaction.atomic():
        freeze_at = start + timedelta(seconds=FREEZE_S) if is_freezing else None
        times = {
            "starts_at": start,
            "ends_at": start + timedelta(seconds=LENGTH_S),
            "freeze_at": freeze_at,
        }
        with clock.set_to(start - timedelta(hours=1)):
            contest = make_contest(organiser, problems, rule=rule, team_size=2, **times)
            entrants = {name: admission.join(people[name], contest) for name in ("ann", "ben")}
            entrants["duo"] = teams.form(people["cy"], contest, "duo", "", "")
            teams.accept(people["di"], entrants["duo"])
            for name, category in CATEGORIES.items():
                rulings.row_of(entrants[name]).update(category=category)
        for second, length in sorted(pauses.items()):
            with clock.set_to(began := moment(second, is_after_its_pause=False)):
                contest_clock.pause(organiser, contest)
            with clock.set_to(began + timedelta(seconds=length)):
                contest_clock.resume(organiser, contest)
        contest.refresh_from_db()
        history = []
        for name, letter, second in attempts:
            problem = problems[LETTERS.index(letter)]
            submission = sent(people[name], problem, moment(second), contest=contest)
            history.append({"key": (ROWS[name], letter), "second": second, "sent": submission})
            history[-1] |= {"result": None, "is_ignored": False}
        check()
        for index, event in events:
            each = history[index % len(history)]
            name = each["key"][0]
            if event == "ignore":
                decide = rulings.count_again if each["is_ignored"] else rulings.ignore
                decide(organiser, each["sent"].attempts.get(), "A reason")
                each["is_ignored"] ^= True
            elif event == "disqualify":
                decide = rulings.reinstate if name in out else rulings.disqualify
                decide(organiser, entrants[name], "A reason")
                out ^= {name}
            elif event == "guest":
                named = {"name": name} if name == "duo" else {}
                rulings.edit(organiser, entrants[name], named | {"is_guest": name not in guests})
                guests ^= {name}
            elif each["result"] is None:
                judge(each["sent"].current, *event)
                verdicts.have_changed([each["sent"]])
                each["result"] = event
            else:
                rejudge(organiser, each["sent"], event)
                each["result"] = each["result"] if event[0] == "JE" else event
            check()
        for _ in range(reveals * is_freezing):
            freezes.reveal_next(organiser, contest)
            contest.refresh_from_db()
            is_freezing = not contest.is_thawed
            ids = {
                (entrants[n].key, problems[LETTERS.index(c)].pk): (n, c)
                for n in entrants
                for c in LETTERS
            }
            revealed = {ids[tuple(each)] for each in contest.revealed}
            check()
        freezes.thaw(organiser, contest)
        is_freezing = False
        check()
        transaction.set_rollback(True)


def standing(client, **headers):
    rows = client.get("/api/v1/contests/round/scoreboard", headers=headers).json()["rows"]
    return [(row["rank"], row["name"], row["solved"], row["penalty_minutes"]) for row in rows]


def play(contest, field, *events):
    for name, letter, minutes, verdict in events:
        when = contest.starts_at + timedelta(minutes=minutes)
        sent(field[2][name], field[1][LETTERS.index(letter)], when, verdict, contest)


def test_icpc_penalties_and_the_earlier_last_solve(client, field):
    contest = make_contest(*field[:2], people=field[2].values())
    play(contest, field, ("ann", "A", 1, "CE"), ("ann", "A", 2, "JE"), ("ann", "A", 3.99, "AC"))
    play(contest, field, ("ann", "A", 4, "WA"), ("ann", "B", 47, "AC"), ("cy", "A", 1, "WA"))
    play(contest, field, ("ben", "A", 5, "WA"), ("ben", "A", 10, "AC"), ("ben", "B", 20.5, "AC"))
    assert standing(client) == [(1, "ben", 2, 50), (2, "ann", 2, 50), (3, "cy", 0, 0)]


def test_the_reveal_goes_from_the_bottom_up_and_then_ends_the_freeze(client, field):
    contest = make_contest(*field[:2], end=-1, freeze=-30, people=field[2].values())
    play(
        contest,
        field,
        ("ann", "A", 9, "AC"),
        ("ann", "B", 50, "AC"),
        ("cy", "A", 31, "AC"),
        ("cy", "B", 32, "AC"),
    )
    client.force_login(field[0])
    leaders = []
    for _ in range(3):
        client.post("/contests/round/unfreeze", {"step": "yes"})
        leaders.append(standing(client)[0][1:3])
    assert leaders == [("ann", 1), ("cy", 2), ("ann", 2)]
    assert client.get("/api/v1/contests/round/scoreboard").json()["is_frozen"] is False


def test_a_virtual_participant_races_the_field_as_it_stood_and_leaves_it_alone(client, field):
    organiser, problems, people = field
    contest = make_contest(organiser, problems, start=-300, end=-200, people=[people["ann"]])
    play(contest, field, ("ann", "A", 5, "AC"), ("ann", "B", 50, "AC"))
    own = admission.start_virtual(people["ben"], contest)
    contest.participants.filter(pk=own.pk).update(virtual_start=at(-10), virtual_end=at(90))
    sent(people["ben"], problems[0], at(-6.5), "AC", contest)
    assert standing(client, **bearer(people["ben"])) == [(1, "ben", 1, 3), (2, "ann", 1, 5)]
    assert standing(client) == [(1, "ann", 2, 55)]
    assert not admission.may_go_virtual(people["ben"], contest)
    assert not admission.may_go_virtual(people["ann"], contest)


def test_upsolving_is_taken_and_changes_no_rank(client, field):
    organiser, problems, people = field
    make_contest(organiser, problems, end=-1, people=[people["ann"]])
    body = {"problem": "a", "source": "print(1)", "contest": "round"}
    reply = client.post(
        "/api/v1/submissions", body, "application/json", headers=bearer(people["ann"])
    )
    assert reply.status_code == 201
    [row] = client.get("/api/v1/contests/round/scoreboard").json()["rows"]
    assert row["problems"] == {}
