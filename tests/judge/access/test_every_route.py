"""Every route, as every role, in the middle of a contest, an assignment and an exam.

A new route fails here until ACCESS says who may use it.
"""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from judge.access.contests import seat_for
from judge.classes.exams import sittings
from judge.judging import rejudges
from judge.judging.jobs import package_import
from judge.judging.jobs.run import start
from judge.judging.submit import submit
from judge.marking import comments
from problems.models import Problem, Track
from tests.support.factories import HIDDEN_ANSWER, HIDDEN_INPUT, body_of, make_problem, work_off
from tests.support.groups import at, bearer, make_assignment, make_contest, person, sent

ROLES = {
    "visitor": None,
    "learner": {},
    "participant": {},
    "teammate": {},
    "rival": {},
    "organiser": {"is_teacher": True, "is_author": True},
    "student": {},
    "teacher": {"is_teacher": True},
    "colleague": {"is_teacher": True},
    "assistant": {},
    "examinee": {},
    "author": {"is_author": True},
    "admin": {"is_superuser": True},
}
# Whatever does not name the examinee is closed to them.
EXAMINEE = {"examinee"}
ANYONE, NOBODY, ADMIN = set(ROLES) - EXAMINEE, set(), {"admin"}
SIGNED_IN = ANYONE - {"visitor"}
ORGANISER, TEACHER = {"organiser"} | ADMIN, {"teacher", "colleague"} | ADMIN
HOSTS, STAFF = ORGANISER | TEACHER, {"assistant"} | TEACHER
AUTHORS = {"author"} | HOSTS
CONTEST = {"participant", "teammate", "rival"} | ORGANISER
CLASS = {"student"} | STAFF
OWNER, READERS = {"participant"}, {"participant", "teammate"} | ORGANISER


def each_of(prefix, roles, *endings):
    return {prefix + ending: roles for ending in endings}


# Parameters are written without their converters.
ACCESS = {
    **each_of("", ANYONE, "", "healthz", "grading/", "problems/", "editor/file/"),
    "editor/syntax/": ANYONE,
    **each_of("", SIGNED_IN, "review/", "work.zip"),
    **each_of("", CONTEST, "review/<slug>/", "bookmarks/<slug>/", "notes/<slug>/"),
    **each_of("", ANYONE, "tracks/", "tracks/<slug>/", "leaderboard/"),
    **each_of("", ANYONE, "preferences/tags/", "users/<name>/", "contests/"),
    **each_of("tracks/", ADMIN, "new", "<slug>/edit/"),
    **each_of("", NOBODY, "setup/<token>/", "welcome/<token>/", "invited/<token>/"),
    **each_of("", ADMIN, "status/", "metrics"),
    **each_of("", SIGNED_IN, "changes/", "notices/", "notices/dismiss"),
    "changes/<change_id>/undo": ORGANISER - ADMIN,
    "accounts/invitations/": HOSTS,
    "accounts/privacy/": SIGNED_IN,
    "accounts/reauthenticate/": NOBODY,  # These people have no password to give again.
    **each_of("accounts/two-factor/", SIGNED_IN, "", "totp/activate/"),
    "accounts/two-factor/authenticate/": ANYONE,
    # With no second factor, no mail and no provider, there is nothing to these.
    **each_of("accounts/two-factor/", NOBODY, "reauthenticate/", "totp/deactivate/"),
    **each_of("accounts/two-factor/recovery-codes/", NOBODY, "", "download/"),
    "accounts/two-factor/recovery-codes/generate/": SIGNED_IN,
    **each_of("accounts/email/", NOBODY, "", "confirm/<key>/"),
    **each_of("accounts/password/reset/", NOBODY, "sent/", "<uidb36>-<key>/", "done/"),
    **each_of("accounts/<provider_id>/login/", NOBODY, "", "callback/"),
    **each_of("accounts/provider/", NOBODY, "", "signup/", "cancelled/", "error/"),
    **each_of("accounts/", ANYONE, "signup/", "login/", "logout/", "inactive/", "password/reset/"),
    **each_of("accounts/", SIGNED_IN, "password/change/", "password/set/", "tokens/"),
    **each_of("problems/<slug>/", CONTEST, "", "editorial/", "solutions/", "submissions/"),
    **each_of("problems/<slug>/", CONTEST, "pictures/<name>", "attachments/<name>"),
    **each_of("problems/<slug>/", CONTEST, "files/<name>", "samples/<number>/<name>"),
    "problems/<slug>/editorial/<name>": ORGANISER,
    "submissions/": SIGNED_IN,
    "submissions/compare/": READERS,
    **each_of("submissions/<submission_id>/", READERS, "", "events", "why/", "why/events"),
    "submissions/<submission_id>/<part>.txt": ORGANISER,
    # A participant's submission gets no search, and this one is not accepted.
    **each_of("submissions/<submission_id>/", NOBODY, "why/<part>.txt", "accepted/"),
    "submissions/<submission_id>/try": READERS,
    **each_of("runs/<run_id>/", OWNER, "try", "steps/", "events", "<test>/<part>.txt"),
    "contests/new": HOSTS,
    "contests/join": SIGNED_IN,
    **each_of("contests/<slug>/", CONTEST, "", "join", "banner", "events", "messages/"),
    **each_of("contests/<slug>/", CONTEST, "scoreboard/", "submissions/", "messages/dismiss"),
    **each_of("contests/<slug>/", ORGANISER, "unfreeze", "similarity/", "edit/"),
    **each_of("contests/<slug>/", ORGANISER, "delete", "publish"),
    **each_of("contests/<slug>/", ORGANISER, "desk/", "results.csv", "results.tsv", "sign-ins/"),
    **each_of("contests/<slug>/", ORGANISER, "teams/", "teams.csv", "teams/<public_id>/"),
    "contests/<slug>/submissions/<submission_id>/ignore/": ORGANISER,
    **each_of("contests/<slug>/", CONTEST, "booklet/", "leave"),
    "contests/<slug>/team/": CONTEST - ORGANISER,
    **each_of("api/clics/", ANYONE, "", "contests", "contests/"),
    **each_of(
        "api/clics/contests/<slug>", CONTEST,
        "", "/", "/access", "/state", "/scoreboard", "/event-feed", "/<name>", "/<name>/<thing_id>",
    ),
    "api/clics/contests/<slug>/submissions/<submission_id>/files": ORGANISER,
    # Neither a session nor a bearer token counts here. The other two only lead to the pages.
    **each_of("kattis/", NOBODY, "login", "submit"),
    **each_of("kattis/", ANYONE | EXAMINEE, "submissions", "submissions/<submission_id>"),
    **each_of("classes/", SIGNED_IN, "", "join", "invitations"),
    "classes/new": HOSTS,
    **each_of("classes/", CLASS, "<class_id>/", "assignments/<assignment_id>/"),
    **each_of("classes/<class_id>/", TEACHER, "settings/", "students/", "students/change"),
    **each_of("classes/<class_id>/", TEACHER, "roster/", "links/", "invitations"),
    **each_of("classes/<class_id>/", TEACHER, "assignments/new"),
    **each_of(
        "classes/assignments/<assignment_id>/", TEACHER,
        "edit/", "extensions/", "similarity/",
    ),
    **each_of("workbench/", AUTHORS, "", "imports/"),
    "workbench/rejudges/": AUTHORS,
    "workbench/imports/<import_id>/": {"organiser"},
    "workbench/rejudges/<rejudge_id>/": ORGANISER,
    **each_of(
        "workbench/problems/<slug>/", ORGANISER,
        "", "in/<language>/", "preview", "pictures/", "pictures/<folder>/<name>", "solutions/",
        "solutions/<name>", "input/", "tests/", "tests/act", "tests/generate", "tests/upload",
        "tests/confirm", "tests.zip", "tests/<key>/", "tests/<key>.<suffix>", "checker/", "verify/",
        "verify/start", "verify/strength", "verify/time-limit", "verify/add-test", "publish",
        "verify/dismiss", "verify/decline",
        "visibility/", "exercise/", "test-files/", "test-files/<name>",
        "tests/upload-file", "files/", "files/add", "files/remove", "files/<key>/<name>",
        "package.zip", "revisions/", "revisions/<number>/restore",
    ),
    **each_of("api/v1/", ANYONE, "openapi.json", "docs", "problems", "contests"),
    "api/v1/": NOBODY,
    **each_of("api/v1/problems/<slug>", CONTEST, "", "/files/<name>"),
    **each_of("api/v1/", SIGNED_IN, "submissions", "runs"),
    "api/v1/submissions/<submission_id>": READERS,
    "api/v1/runs/<run_id>": OWNER,
    **each_of("api/v1/contests/<slug>", CONTEST, "", "/join", "/scoreboard"),
    "api/v1/contests/<slug>/unfreeze": ORGANISER,
    **each_of("api/v1/classes", SIGNED_IN, "", "/join", "/<class_id>/roster"),  # {} is refused.
    "api/v1/classes/<class_id>/assignments": SIGNED_IN,
    "api/v1/imports": AUTHORS,
    "api/v1/imports/<import_id>": {"organiser"},
    "admin/": ADMIN,
    **each_of("accounts/", SIGNED_IN, "data/", "delete/"),
    **each_of("classes/<class_id>/", TEACHER, "staff/", "next-term/", "exams/new", "lms/"),
    **each_of("classes/<class_id>/", STAFF, "gradebook/", "gradebook.csv", "submissions.zip"),
    **each_of(
        "classes/assignments/<assignment_id>/", STAFF,
        "gradebook/", "gradebook.csv", "marking/", "marking/<problem_id>/<student_id>/", "remove",
        "mistakes/", "sittings/",
    ),
    "classes/assignments/<assignment_id>/release": TEACHER,
    "classes/assignments/<assignment_id>/work/<submission_id>/": CLASS,
    **each_of(
        "classes/assignments/<assignment_id>/exam/", {"student"} | EXAMINEE,
        "start", "finish", "clock",
    ),
    "problems/<slug>/draft": EXAMINEE,
    **each_of("lti/", ANYONE | EXAMINEE, "login", "keys"),
    **each_of("lti/", NOBODY, "launch", "launches/<launch_id>/"),
    **each_of("api/v1/assignments/<assignment_id>/", STAFF, "marks", "mistakes"),
}  # fmt: skip
# The first three only lead the examinee back to their exam.
for route in (
    "", "classes/", "classes/<class_id>/", "healthz", "grading/", "editor/file/", "editor/syntax/",
    "notices/dismiss", "accounts/login/", "accounts/logout/", "accounts/two-factor/authenticate/",
    "submissions/", "api/v1/submissions", "api/v1/runs", "api/v1/openapi.json", "api/v1/docs",
):  # fmt: skip
    ACCESS[route] = ACCESS[route] | EXAMINEE
# Each, and the only roles whose pages may hold it.
SECRETS = {
    "A secret title": CONTEST,
    "a secret statement": CONTEST,
    "a secret hint": ORGANISER,
    "a secret editorial": ORGANISER,
    HIDDEN_INPUT: ORGANISER,
    HIDDEN_ANSWER: ORGANISER,
    "the_participants_variable": READERS,
    "Classmate Realname": TEACHER,
    "the_students_variable": CLASS,
    "the_examinees_old_variable": NOBODY,
    "a held comment": STAFF,
    "the-access-code": STAFF,
}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if route.startswith("admin/"):
            yield "admin/"  # Django guards them all alike.
        elif isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


@pytest.fixture
def world(db, slot):
    people = {name: person(name, **fields) for name, fields in ROLES.items() if fields is not None}
    files = dict.fromkeys(
        ["statement/p.png", "solution/p.png", "attachments/p.png", "data_files/p.png"], b"picture"
    )
    texts = {"statement": "a secret statement", "editorial": "a secret editorial"}
    problem = make_problem(
        "secret",
        files,
        title="A secret title",
        hints=("a secret hint",),
        sample_files=["data_files/p.png"],
        **texts,
    )
    problem.authors.add(people["organiser"])
    Problem.objects.update(is_hidden=True)
    problem.refresh_from_db()
    racing = [people[each] for each in ("participant", "teammate", "rival")]
    contest = make_contest(people["organiser"], [problem], people=racing, is_public=False)
    team = contest.teams.create(name="A team", join_code="the-teams-code")
    contest.participants.exclude(user=people["rival"]).update(team=team)
    source = "the_participants_variable = input()\nprint(42)\n"
    seat = seat_for(people["participant"], contest.slug)
    pair = [submit(people["participant"], problem, "python", source, seat) for _ in range(2)]
    run = start(people["participant"], problem, "python", "print('x' * 99999)", None)
    trace = start(people["participant"], problem, "python", source, None, is_traced=True)
    work_off(slot)
    assignment = make_assignment(
        people["teacher"], [make_problem()], [people["student"], person("classmate")]
    )
    assignment.classroom.enrolments.filter(user__username="classmate").update(
        name="Classmate Realname"
    )
    classroom, set_problem = assignment.classroom, assignment.exercises.get().problem
    classroom.staff.create(user=people["colleague"], role="teacher")
    classroom.staff.create(user=people["assistant"], role="assistant", section="A")
    student = classroom.enrolments.get(user=people["student"])
    classroom.enrolments.filter(pk=student.pk).update(section="A")
    work = sent(student.user, set_problem, at(-1), "AC", source="the_students_variable = 1\n")
    assignment.holds_marks = True
    assignment.save()
    comments.add(people["teacher"], assignment, student, work.pk, "a held comment")
    sent(people["examinee"], set_problem, at(-200_000), "AC", source="the_examinees_old_variable")
    rules = {"exam_minutes": 50, "access_code": "the-access-code"}
    exam = classroom.assignments.create(title="Exam", opens_at=at(-1), due_at=at(60), **rules)
    exam.exercises.create(problem=set_problem, position=0)
    sittings.start(exam, classroom.enrolments.create(user=people["examinee"]), "127.0.0.1")
    Track.objects.create(slug="secret", title="A track").items.create(problem=problem, position=0)
    run.refresh_from_db()
    test, part = next(iter(run.downloads)).split("/")
    change = people["organiser"].changes.create(steps=[], subject_id=0, link="/", is_undone=True)
    parts = {
        "slug": "secret", "name": "p.png", "token": "wrong", "submission_id": pair[0].pk,
        "run_id": run.pk, "test": test, "part": part, "class_id": assignment.classroom_id,
        "assignment_id": assignment.pk, "language": "de", "folder": "statement", "number": 1,
        "key": problem.revision.tests.last().key, "suffix": "in", "uidb36": "1",
        "provider_id": "oidc", "problem_id": set_problem.pk, "student_id": student.pk,
        "launch_id": 1, "public_id": team.public_id, "thing_id": problem.pk,
        "change_id": change.pk,
        "import_id": package_import.start(people["organiser"], [("a.zip", "0" * 64)], False).pk,
        "rejudge_id": rejudges.start(people["organiser"], problem.submissions.all(), "all").pk,
    }  # fmt: skip

    def address_of(route):
        own = {
            "contests/": {"slug": "round"},
            "clics/": {"name": "problems"},
            "users/": {"name": "participant"},
            "v1/problems/<slug>/files/": {"name": "statement/p.png"},
            "/steps/": {"run_id": trace.pk},
            "<submission_id>": {"part": "input"},
            "/work/": {"submission_id": work.pk},
            "/exam/": {"assignment_id": exam.pk},
            "/sittings/": {"assignment_id": exam.pk},
            "/draft": {"slug": "double"},
        }
        values = parts | {
            k: v for sign, more in own.items() if sign in route for k, v in more.items()
        }
        query = f"?id={pair[0].pk}&id={pair[1].pk}" * route.endswith("compare/")
        query += "?stream=false" * route.endswith("/event-feed")
        query += "?problem=double&wait=0" * route.endswith("/mistakes")
        return "/" + re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route) + query

    return SimpleNamespace(people=people, address_of=address_of)


def is_refusal(route, reply, role):
    if route.startswith("workbench/problems/") and role in ORGANISER:
        return reply.status_code == 403  # Past the guard, some find nothing to act on.
    is_sent_to_sign_in = "/login/?next=" in reply.get("Location", "")
    return reply.status_code in (401, 403, 404) or is_sent_to_sign_in


def text_of(reply):
    if reply.get("Content-Type") == "text/event-stream":
        return ""
    return (body_of(reply) if reply.streaming else reply.content).decode(errors="replace")


def test_every_route_has_been_told_who_may_use_it():
    assert set(routes()) == set(ACCESS)


def test_each_role_gets_what_it_should_and_no_more(world):
    wrong, seen = [], set()
    for role in ROLES:
        user, client = world.people.get(role), Client()
        headers = bearer(user) if user else {}
        if user:
            client.force_login(user)
        cookies = client.cookies.output(attrs=[], header="", sep=";")
        for route, allowed in ACCESS.items():
            is_let_in = False
            for method in ("GET", "POST", "PATCH") if route.startswith("api/") else ("GET", "POST"):
                client.cookies.load(cookies)
                with transaction.atomic():
                    reply = client.generic(
                        method, world.address_of(route), "{}", "application/json", headers=headers
                    )
                    text = text_of(reply)
                    transaction.set_rollback(True)
                found = {each for each in SECRETS if each in text}
                is_let_in |= reply.status_code != 405 and not is_refusal(route, reply, role)
                wrong += [(route, role, each) for each in found if role not in SECRETS[each]]
                seen |= found
            if is_let_in != (role in allowed):
                wrong.append((route, role, "let in" if is_let_in else "refused"))
    assert not wrong, "\n".join(map(str, wrong))
    assert seen == {each for each in SECRETS if SECRETS[each]}, "a secret that no page shows"
