import re

import pytest
from django.test import Client

from judge.judging import rejudges
from judge.judging.jobs import package_import
from judge.judging.models import Job
from judge.judging.submit import submit
from judge.submissions.models import Submission
from judge.web.workbench.urls import urlpatterns
from problems.storage.stamps import whole_stamp
from tests.support.factories import make_user
from tests.support.forms import press, say_yes

ROUTES = [str(pattern.pattern) for pattern in urlpatterns]
# What any author may open. They list, and act on, the author's own problems only.
FOR_ANY_AUTHOR = ("", "rejudges/", "imports/", "imports/<int:import_id>/")


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def test_every_route_refuses_those_who_have_no_right_to_it(published):
    submit(published.user, published.problem, "python", "pass")
    rejudge = rejudges.start(published.user, Submission.objects.all(), "All")
    parts = {
        "slug": "marks",
        "key": published.revision.tests.first().key,
        "suffix": "in",
        "name": "reference",
        "folder": "statement",
        "number": 1,
        "rejudge_id": rejudge.pk,
        "import_id": package_import.start(published.user, [("a.zip", "")], False).pk,
        "language": "sv",
    }
    demoted = make_user("demoted")
    published.problem.authors.add(demoted)
    strangers = [client_of(each) for each in (make_user("learner"), demoted)]
    other_author = client_of(make_user("other", is_author=True))
    before = (whole_stamp(published.revision), Job.objects.count())
    assert len(ROUTES) > 25
    for route in ROUTES:
        path = "/workbench/" + re.sub(r"<\w+:(\w+)>", lambda part: str(parts[part[1]]), route)
        for method in ("get", "post"):
            assert getattr(Client(), method)(path).url.startswith("/accounts/login/"), path
            for client in strangers + [other_author] * (route not in FOR_ANY_AUTHOR):
                assert getattr(client, method)(path).status_code == 403, path
        assert published.client.get(path).status_code not in (302, 403), path
    assert other_author.get(f"/workbench/imports/{parts['import_id']}/").status_code == 404
    assert (whole_stamp(published.revision), Job.objects.count()) == before


def test_an_author_lists_and_rejudges_only_their_own_problems(published):
    submit(published.user, published.problem, "python", "pass")
    other = client_of(make_user("other", is_author=True))
    assert "Marks" not in other.get("/workbench/").text
    assert "valid choice" in other.post("/workbench/rejudges/", {"problem": "marks"}).text
    assert "No submission matches" in other.post("/workbench/rejudges/", {}).text


def test_a_draft_is_seen_by_no_solver(bench, signed_in):
    assert signed_in.get("/problems/marks/").status_code == 404
    assert signed_in.get("/api/v1/problems").json()["count"] == 0


def test_an_admin_grants_roles_deactivates_and_hides(published, user, signed_in):
    admin = client_of(make_user("admin", is_superuser=True))
    assert admin.get("/workbench/problems/marks/").status_code == 200
    address = f"/admin/accounts/user/{user.pk}/change/"
    press(admin.get(address), "Save", is_author="on")
    assert signed_in.get("/workbench/").status_code == 200
    page = admin.get(f"/admin/problems/problem/{published.problem.pk}/change/")
    say_yes(press(page, "Save", is_hidden="on"))
    assert signed_in.get("/problems/marks/").status_code == 404
    assert signed_in.post("/problems/marks/", {"source": "pass"}).status_code == 404
    say_yes(press(admin.get(address), "Save", is_active=None))
    assert signed_in.get("/submissions/").status_code == 302


@pytest.mark.parametrize("path", ["/admin/", "/admin/accounts/user/", "/admin/login/"])
def test_the_admin_pages_are_for_admins(bench, path):
    assert bench.client.get(path, follow=True).status_code == 403
    assert Client().get(path, follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
