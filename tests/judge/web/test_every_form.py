"""Every form of every page: from a stale page, after the session has ended, and sent twice.

A new form with something to fill in fails here until one of the three tables has it. One in EDITS
must merge, and one in MAKES must make something, so an edit form cannot skip the mechanism.
"""

import re
from contextlib import contextmanager
from html import escape

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction

from judge.access.contests import seat_for
from judge.accounts.tokens import issue_invitation
from judge.changes.models import Change
from judge.classes.rosters.models import ClassInvitation
from judge.contests import messages
from judge.contests.models import Contest
from judge.judging import rejudges
from judge.marking import comments
from judge.web.workbench.forms.groups import field_of
from problems.models import Problem, Track
from problems.storage import drafts
from tests.judge.access.test_every_route import routes
from tests.support.factories import DOUBLER, make_problem
from tests.support.forms import client_of, form_with, forms_in
from tests.support.groups import at, bearer, judge, make_assignment, make_contest, person, sent
from tests.support.rows import counts, everything

BENCH = "workbench/problems/<slug>/"
ASSIGNMENT = "classes/assignments/<assignment_id>/"
DESK = ASSIGNMENT + "marking/<problem_id>/<student_id>/"
ENTRANT = "contests/<slug>/teams/<public_id>/"
IGNORING = "contests/<slug>/submissions/<submission_id>/ignore/"
LATER = [f"{at(days * 24 * 60):%Y-%m-%dT%H:%M}" for days in (3, 4, 5)]
TEXTS, SOURCES = ("Mine", "Theirs"), ("print('mine')\n", "print('theirs')\n")
# By route and button: a field, two values for it, and a change to another field if it has one.
EDITS = {
    ("tracks/<slug>/edit/", "Save"): ("title", TEXTS, {"position": "7"}),
    ("notes/<slug>/", "Save"): ("text", TEXTS, {}),
    ("contests/<slug>/edit/", "Save"): ("ends_at", LATER[:2], {"title": "Other"}),
    ("contests/<slug>/messages/", "Answer privately"): ("text", TEXTS, {}),
    (ENTRANT, "Save"): ("name", TEXTS, {"category": "Other"}),
    ("classes/<class_id>/settings/", "Save"): ("title", TEXTS, {}),
    ("classes/assignments/<assignment_id>/edit/", "Save"): (
        "due_at",
        LATER[:2],
        {"title": "Other"},
    ),
    (DESK, "Save and go on"): ("mark-for_names", ("5", "6"), {"mark-for_layout": "7"}),
    (BENCH, "Save"): ("statement", TEXTS, {"editorial": "Other"}),
    (BENCH + "in/<language>/", "Save"): ("statement", TEXTS, {"title": "Other"}),
    (BENCH + "solutions/<name>", "Save"): ("source", SOURCES, {"label": "wrong_answer"}),
    (BENCH + "input/", "Save the spec"): ("spec-source", SOURCES, {}),
    (BENCH + "input/", "Save the validator"): ("validator-source", SOURCES, {}),
    (BENCH + "input/", "Save the generator"): ("generator-source", SOURCES, {}),
    (BENCH + "exercise/", "Save"): ("starter", SOURCES, {"must_use": "loop"}),
    (BENCH + "files/", "Save"): ("input_file", ("a.in", "b.in"), {"output_file": "a.out"}),
    (BENCH + "test-files/<name>", "Save"): ("source", SOURCES, {}),
    (BENCH + "tests/<key>/", "Save"): ("input", ("1111\n", "2222\n"), {"name": "Other"}),
    (BENCH + "checker/", "Save the checker"): ("source", SOURCES, {"kind": "exact"}),
    (BENCH + "checker/", "Save the groups"): (
        f"scoring-{field_of('points', 'all')}",
        ("1", "2"),
        {},
    ),
    ("admin/accounts/user/<user_id>/change/", "Save"): ("username", TEXTS, {"is_author": "on"}),
    ("admin/problems/problem/<problem_id>/change/", "Save"): (None, (), {"is_hidden": "on"}),
}
PLAN = {"title": "Typed", "problems": "other"}
MAKES = {
    ("tracks/new", "Save"): PLAN,
    ("contests/new", "Save"): PLAN,
    ("contests/<slug>/messages/", "Announce"): {"text": "Typed"},
    ("contests/<slug>/teams/", "Preview"): {"text": "Typed"},
    ("contests/<slug>/team/", "Form the team"): {"name": "Typed"},
    ("contests/<slug>/desk/", "Extend"): {"minutes": "15"},
    (ENTRANT, "Disqualify"): {"reason": "Typed"},
    (IGNORING, "Ignore it"): {"reason": "Typed"},
    ("classes/", "Make a class"): {"title": "Typed"},
    ("classes/join", "Join"): {"name": "Typed"},
    ("classes/<class_id>/assignments/new", "Save"): PLAN,
    ("classes/assignments/<assignment_id>/extensions/", "Give the extension"): {"due_at": LATER[2]},
    ("classes/<class_id>/exams/new", "Save"): PLAN,
    ("classes/<class_id>/staff/", "Add to the staff"): {"username": "other"},
    ("classes/<class_id>/next-term/", "Make the copy"): {"title": "Typed"},
    (DESK, "Add the comment"): {"text": "Typed"},
    (ASSIGNMENT + "sittings/", "Give extra time"): {"minutes": "15"},
    ("accounts/tokens/", "Make a token"): {"name": "Typed"},
    ("accounts/invitations/", "Make an invitation"): {"note": "Typed"},
    ("workbench/", "Create"): {"title": "Typed"},
    ("workbench/rejudges/", "See what would change"): {},
    (BENCH + "solutions/", "Save"): {"name": "typed", "source": DOUBLER},
    (BENCH + "test-files/", "Save"): {"name": "typed.py", "source": DOUBLER},
    (BENCH + "tests/", "Add the test"): {"input": "424242", "group": "all"},
    (BENCH + "tests/", "Generate"): {"generate-arguments": "typed"},
}
# These neither edit nor make a row's text: they tick or sort rows, or lead to a preview.
CHOOSES = {
    ("classes/<class_id>/staff/", "Put them in it"): {"section-students": "student"},
    ("classes/<class_id>/students/", "Preview"): {"text": "Typed Name"},
    ("classes/<class_id>/students/", "Print sign-in links"): "student",
    (BENCH + "tests/", ""): "chosen",
    (BENCH, "Add picture"): {},
    (BENCH + "files/", "Add the files"): {},
    ("workbench/imports/", "Import"): {},
}
# The editor keeps its own drafts and knows a repeat itself, a code is no work to lose, and
# tests/generate is the page tests/ again. Deleting an account cannot be undone.
ELSEWHERE = re.compile(r"problems/<slug>/|accounts/(two-factor|delete)/|.*events$|.*/generate$")
ADMIN_PAGES = [route for route, _ in EDITS if route.startswith("admin/")]
# Losing these rows loses nothing: they are work for a worker, or what one has derived.
DERIVED = {"judging.Job", "judging.Analysis", "submissions.Rejudge", "submissions.Judging"}


@pytest.fixture
def pages(db):
    """The address of each route, on a site that has one of everything."""
    admin, student, other = person("admin", is_superuser=True), person("student"), person("other")
    problem = make_problem(pictures={"statement/p.png": b"picture"})
    make_problem("other")
    problem.authors.add(admin)
    with drafts.editing(problem) as draft:
        draft.translations = [{"language": "de", "title": "Doppelt", "statement": "Zweimal."}]
        draft.groups = [{"name": "all", "points": 100}]
        draft.save()
        draft.solvers.create(
            name="right", label="accepted", is_reference=False, language="python", source=DOUBLER
        )
        draft.tools.create(role="generator", name="generator", language="python", source="print(1)")
    raced = Problem.objects.get(slug="other")
    contest = make_contest(admin, [raced], slug="double", people=[student, admin], team_size=2)
    team = contest.teams.create(name="A team", join_code="code")
    contest.participants.filter(user=student).update(team=team)
    make_contest(admin, [raced], slug="raced", people=[other])
    attempt = sent(other, raced, at(-3), "AC", Contest.objects.get(slug="raced"))
    messages.ask(seat_for(student, "double").asker(), None, "A question")
    assignment = make_assignment(admin, [problem], [student, person("unextended")])
    classroom = assignment.classroom
    classroom.enrolments.update(is_from_roster=True)
    assignment.extensions.create(enrolment=classroom.enrolments.get(user=student), due_at=at(500))
    ClassInvitation.objects.create(classroom=classroom, user=other, name="Invited")
    Track.objects.create(slug="double", title="Track").items.create(problem=problem, position=0)
    submission = sent(admin, problem, at(-5), "AC")
    rejudge = rejudges.start(admin, problem.submissions.all(), "All")
    judge(rejudge.judgings.get(), "WA")
    assignment.rubric = [{"key": x, "title": x, "percent": 10} for x in ("names", "layout")]
    assignment.holds_marks = True
    assignment.save()
    enrolment, work = classroom.enrolments.get(user=student), sent(student, problem, at(-4), "AC")
    comments.add(admin, assignment, enrolment, work.pk, "A comment")
    comments.keep_in_bank(classroom, "A comment")
    classroom.staff.create(user=person("colleague", is_teacher=True), role="teacher")
    exam = classroom.assignments.create(title="Exam", opens_at=at(5), due_at=at(9), exam_minutes=3)
    exam.exercises.create(problem=problem, position=0)
    bearer(admin), issue_invitation(admin, "Guests", 1)
    code = make_assignment(person("teacher", is_teacher=True), [problem], []).classroom.join_code
    parts = {
        "slug": "double", "class_id": classroom.pk, "assignment_id": assignment.pk,
        "language": "de", "name": "right", "key": draft.tests.last().key, "user_id": student.pk,
        "problem_id": problem.pk, "rejudge_id": rejudge.pk, "submission_id": submission.pk,
        "student_id": enrolment.pk, "public_id": team.public_id,
    }  # fmt: skip
    addresses = {
        route: "/" + re.sub(r"<(\w+)>", lambda name: str(parts.get(name[1], 1)), route)
        for route in [*routes(), *ADMIN_PAGES]
        if not (ELSEWHERE.match(route) or route.startswith(("api/", "kattis/")))
    }
    function = drafts.create_problem("function", "Function", "function")
    with drafts.editing(function) as draft:
        draft.tools.create(role="test_file", name="right.py", language="python", source="x = 1\n")
    for route, name in (("test-files/", ""), ("test-files/<name>", "right.py")):
        addresses[BENCH + route] = f"/workbench/problems/function/test-files/{name}"
    addresses[ASSIGNMENT + "sittings/"] = f"{exam.get_absolute_url()}sittings/"
    addresses[IGNORING] = f"/contests/raced/submissions/{attempt.pk}/ignore/"
    addresses["classes/join"] += f"?code={code}"
    return Pages(admin, addresses)


class Pages:
    def __init__(self, user, addresses):
        self.user, self.addresses = user, addresses
        self.client = client_of(user, enforce_csrf_checks=True)

    def forms(self):
        """By route and first button. Passwords are never kept, and signing out is everywhere."""
        found = {}
        for route, address in self.addresses.items():
            reply = self.client.get(address)
            if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
                for form in forms_in(reply):
                    if (
                        "password" not in form.kinds.values()
                        and "logout" not in form.action + route
                    ):
                        found[route, next(iter(form.buttons), "")] = form
        return found

    def open(self, key):
        return form_with(self.client.get(self.addresses[key[0]]), key[1])


@contextmanager
def rolled_back(key):
    with transaction.atomic():
        try:
            yield
        except AssertionError as error:
            error.add_note(f"in {key}")
            raise
        transaction.set_rollback(True)


def filling(key, form):
    if key in EDITS:
        name, values, other = EDITS[key]
        return {name: values[0]} if name else other
    filled = (MAKES | CHOOSES).get(key, {})
    return {filled: form.boxes[filled][-1]} if isinstance(filled, str) else filled


def question_in(reply):
    """The form and the button that answer it with yes."""
    forms = forms_in(reply) if reply.status_code == 200 else []
    buttons = ((form, *each) for form in forms for each in form.buttons.items())
    return next(((f, words) for f, words, b in buttons if b.get("name") == "confirmed"), None)


def saved(form, button, **values):
    reply = form.send(button, **values)
    if yes := question_in(reply):
        reply = yes[0].send(yes[1])
    assert reply.status_code == 200, re.findall(r'class="error.*', reply.text)


def shown(form, name):
    return "".join(form.values.get(name, [])).replace("\r\n", "\n")


def test_every_form_is_known_and_each_edit_form_has_a_version(pages):
    forms = pages.forms()
    to_fill = {key for key, form in forms.items() if set(form.kinds.values()) - {"hidden", "file"}}
    assert to_fill == {*EDITS, *MAKES, *CHOOSES}
    versioned = {
        key
        for key, form in forms.items()
        if any(name.endswith("opened_as") and shown(form, name) for name in form.values)
    }
    assert versioned == set(EDITS)
    for key, values in MAKES.items():
        with rolled_back(key):
            before = counts()
            saved(forms[key], key[1], **values)
            assert (counts() - before).keys() - {"changes.Change"}


def test_a_stale_page_merges_other_fields_and_shows_both_sides_of_a_conflict(pages):
    for key, (name, values, other) in EDITS.items():
        with rolled_back(key):
            stale, theirs = pages.open(key), {name: values[1]} if name else other
            saved(pages.open(key), key[1], **theirs)
            saved(stale, key[1], **other if name else {})
            now = pages.open(key)
            assert {each: shown(now, each) for each in theirs | other} == theirs | other
            if name:
                before, refused = everything(), stale.send(key[1], **{name: values[0]})
                assert (everything(), "Their version" in refused.text) == (before, True)
                assert escape(values[1].strip()) in refused.text
                assert shown(form_with(refused, key[1]), name) == values[0]


def test_an_ended_session_keeps_what_was_typed_until_it_is_saved(pages):
    forms = pages.forms()
    for key in (*EDITS, *MAKES):
        with rolled_back(key):
            pages.client.force_login(pages.user)
            typed = filling(key, forms[key])
            Session.objects.all().delete()
            before, kept = everything(), forms[key].send(key[1], **typed)
            assert (everything(), "You are signed out" in kept.text) == (before, True)
            assert all(f">\n{escape(value)}</pre>" in kept.text for value in typed.values())
            pages.client.force_login(pages.user)
            before = everything()
            saved(form_with(kept, "Send it again"), "Send it again")
            assert everything() != before


def test_each_button_acts_once_and_what_removes_asks_first_and_can_be_undone(pages):
    asked = set()
    for key, form in pages.forms().items():
        for button in filter(None, form.buttons):
            with rolled_back((*key, button)):
                before, sending = counts(), (form, button)
                typed = filling(key, form) if button == key[1] or key in CHOOSES else {}
                reply = form.send(button, follow=False, **typed)
                if yes := question_in(reply):
                    assert counts() == before
                    asked.add(button)
                    sending, typed = yes, {}
                    reply = yes[0].send(yes[1], follow=False)
                once, lost = everything(), (before - counts()).keys() - DERIVED
                again = sending[0].send(sending[1], follow=False, **typed)
                assert (everything(), again.get("Location")) == (once, reply.get("Location"))
                assert yes or not lost
                if yes:
                    undo = form_with(pages.client.get("/changes/"), "Undo")
                    saved(undo, "Undo")
                    assert Change.objects.get().is_undone
                    assert not (before - counts()).keys() - DERIVED
    assert asked >= {"Delete", "Delete this class", "Remove those ticked", "Revoke", "Withdraw"}
