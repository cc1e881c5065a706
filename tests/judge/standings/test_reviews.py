import csv
import io
import zipfile
from datetime import timedelta

import pytest

from judge.infra import clock
from judge.standings import reviews, suggestions
from problems.models import Track
from tests.support.factories import DOUBLER, body_of, make_problem
from tests.support.forms import client_of, form_with
from tests.support.groups import at, make_contest, person, sent

DAY = 24 * 60
HARD = ["WA", "WA", "AC"]


def tried(user, problem, day, verdicts):
    for each in verdicts:
        sent(user, problem, at(day * DAY), each)


def schedule(user):
    """Each review's round, and the day on which it is due."""
    found = reviews.reviews_of(user)
    return [(each.round, round((each.due_at - at(0)) / timedelta(days=1))) for each in found]


def test_a_hard_problem_comes_back_at_growing_intervals_until_it_is_learnt(user, problem):
    seen = []
    for day, verdicts in ((0, HARD), (1, ["AC"]), (3, ["AC"]), (11, ["WA", "AC"]), (33, ["AC"])):
        tried(user, problem, day, verdicts)
        seen += schedule(user)
    assert seen == [(1, 2), (1, 2), (2, 10), (3, 32), (4, 93)]
    tried(user, problem, 94, ["AC"])
    assert schedule(user) == []


def test_a_review_that_takes_many_tries_starts_the_intervals_again(user, problem):
    for day, verdicts in ((0, HARD), (3, ["AC"]), (11, ["JE", *HARD])):
        tried(user, problem, day, verdicts)
    assert schedule(user) == [(1, 13)]


@pytest.mark.parametrize(
    ("before", "after", "comes_back"),
    [
        ("", "", False),
        ("?hints=1", "", True),
        ("editorial/", "", False),
        ("editorial/?spoil", "", True),
        ("", "?hints=1", False),
    ],
)
def test_help_counts_only_if_it_was_seen_before_the_solve(
    signed_in, user, before, after, comes_back
):
    problem = make_problem(hints=("Add it to itself.",), editorial="Twice.")
    signed_in.get(f"/problems/double/{before}")
    tried(user, problem, 0, ["WA", "AC"])
    signed_in.get(f"/problems/double/{after}")
    assert bool(schedule(user)) == comes_back


def test_a_due_review_opens_without_the_old_solution_and_can_be_dropped(signed_in, user, problem):
    for each in HARD:
        sent(user, problem, at(0), each, source="my_old_solution = 1\n")
    assert "to review" not in signed_in.get("/").text
    with clock.set_to(at(3 * DAY)):
        assert "1 problem to review" in signed_in.get("/").text
        page = signed_in.get("/review/")
    assert "/problems/double/?review" in page.text
    assert "my_old_solution" not in signed_in.get("/problems/double/?review").text
    dropped = form_with(page, "Stop reviewing").send("Stop reviewing")
    assert schedule(user) == []
    form_with(dropped, "Review again").send("Review again")
    assert schedule(user) == [(1, 2)]


def test_notes_and_bookmarks_are_their_owners_alone(signed_in, user, problem):
    make_problem("other", title="Other")
    form_with(signed_in.get("/notes/double/"), "Save").send("Save", text="<b>twice</b>\r\nit")
    signed_in.post("/bookmarks/double/", {"mark": "yes"})
    listed = signed_in.get("/problems/?status=bookmarked").text
    assert ("Double" in listed, "Other" in listed) == (True, False)
    assert "&lt;b&gt;twice" in signed_in.get("/review/").text
    admin = client_of(person("admin", is_superuser=True))
    for address in ("/review/", "/notes/double/", "/problems/double/"):
        assert "twice" not in admin.get(address).text
    long = form_with(signed_in.get("/notes/double/"), "Save").send("Save", text="x" * 20_001)
    assert "20,000 characters" in long.text and "x" * 20_001 in long.text
    assert user.notes.get().text == "<b>twice</b>\nit"


def test_all_ones_work_comes_as_a_zip(signed_in, user, problem):
    sent(person("other"), problem, at(0), "AC", source="theirs")
    first, second = (sent(user, problem, at(0), x, source=f"{DOUBLER}# é{x}") for x in ("WA", ""))
    user.notes.create(problem=problem, text="Twice.")
    with zipfile.ZipFile(io.BytesIO(body_of(signed_in.get("/work.zip")))) as archive:
        files = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    rows = list(csv.DictReader(io.StringIO(files.pop("submissions.csv"))))
    assert '"username": "learner"' in files.pop("account.json")
    assert files == {
        f"double/{first.pk}-WA.py": first.source,
        f"double/{second.pk}-queued.py": second.source,
        "double/note.txt": "Twice.\n",
    }
    assert [(each["Verdict"], each["File"] in files) for each in rows] == [("WA", True), ("", True)]


@pytest.fixture
def rated(db):
    def rated(*ratings, tag="loops"):
        return [
            make_problem(
                f"{tag}-{rating}-{at}", title=f"{tag} {rating}", rating=rating, tags=(tag,)
            )
            for at, rating in enumerate(ratings)
        ]

    return rated


def suggested(user, problem):
    found = suggestions.next_after(user, problem)
    return found.problem.revision.title, found.why


def test_next_follows_the_track_until_that_is_far_too_easy(user, rated):
    first, second = rated(800, 900)
    track = Track.objects.create(slug="start", title="The start")
    for position, each in enumerate((first, second)):
        track.items.create(problem=each, position=position)
    *hard, _, _ = rated(*[1400] * 4, 1500, 1900, tag="graphs")
    tried(user, first, 0, ["AC"])
    assert suggested(user, first) == ("loops 900", "It comes next in The start.")
    for each in hard:
        tried(user, each, 0, ["AC"])
    assert suggested(user, first) == (
        "graphs 1500",
        "It is rated 1500, and your latest solutions put you at about 1500.",
    )


def test_next_returns_to_a_weak_topic_unless_that_would_give_a_tag_away(user, rated):
    *hard, easier, _ = rated(1300, 1300, 1200, 1800, tag="graphs")
    rated(1300)
    for each in hard:
        tried(user, each, 0, HARD)
    title, why = suggested(user, hard[0])
    assert (title, "2 problems on graphs took you" in why) == ("graphs 1200", True)
    user.hides_tags = True
    assert "graphs" not in suggested(user, hard[0])[1]
    make_contest(person("host", is_teacher=True), [easier], people=[user])
    assert suggested(user, hard[0])[0] == "loops 1300"
    make_contest(person("other", is_teacher=True), hard, slug="other", people=[user])
    rated(800, tag="graphs")
    assert "Lately" not in suggested(user, hard[0])[1]
