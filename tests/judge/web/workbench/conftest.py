import pytest
from django.test import Client
from django.urls import reverse

from judge.judging.submit import submit
from judge.submissions.models import Judging
from judge.web.workbench.forms.groups import field_of
from problems.models import Problem
from problems.storage import drafts
from tests.support.factories import make_user, work_off
from tests.support.forms import say_yes
from tests.support.programs import PASS_MARK, PASS_MARK_SPEC


def untouched(form):
    """Its fields, as a browser would send them back."""
    return {each.html_name: "" if each.value() is None else each.value() for each in form}


class Bench:
    """An author at work on the problem "marks", with a worker that keeps up."""

    slug = "marks"

    def __init__(self, user, slot):
        self.user, self.slot, self.client = user, slot, Client()
        self.client.force_login(user)

    @property
    def problem(self):
        return Problem.objects.get(slug=self.slug)

    @property
    def revision(self):
        return drafts.working_revision(self.problem)

    def get(self, path=""):
        return self.client.get(f"/workbench/problems/{self.slug}/{path}")

    def post(self, path, data=None):
        reply = self.client.post(f"/workbench/problems/{self.slug}/{path}", data, follow=True)
        work_off(self.slot)
        return reply

    def opened(self, path, form="form"):
        return untouched(self.get(path).context[form])

    def save(self, path, form="form", **changes):
        shown = self.get(path).context[form]
        changed = {shown.add_prefix(name): value for name, value in changes.items()}
        return self.post(path, untouched(shown) | changed)

    def act(self, action, *positions, agrees=True, **extra):
        rows = self.get("tests/").context["rows"]
        chosen = [rows[position - 1].handle for position in positions]
        reply = self.post("tests/act", {"action": action, "chosen": chosen} | extra)
        if agrees and "question" in reply.context:
            reply = say_yes(reply)
            work_off(self.slot)
        return reply

    def regroup(self, groups="", **changes):
        """Takes, by each group's name, its fields that change."""
        fields = {
            field_of(column, name): value
            for name, own in changes.items()
            for column, value in own.items()
        }
        return self.save("checker/", "groups", groups=groups, **fields)

    def undo(self, change=None, **data):
        change = change or self.user.changes.latest("pk")
        reply = self.client.post(reverse("undo", args=[change.pk]), data, follow=True)
        work_off(self.slot)
        return reply

    def texts(self, name="input"):
        return [row.texts.get(name) for row in self.get("tests/").context["rows"]]

    def publish(self, verify=True):
        if verify:
            self.post("verify/start")
        return self.post("publish", {"stamp": self.get("verify/").context["whole_stamp"]})


@pytest.fixture
def bench(db, slot):
    bench = Bench(make_user("author", is_author=True), slot)
    bench.client.post("/workbench/", {"title": "Marks"})
    bench.save("solutions/", source=PASS_MARK)
    bench.save("input/", "spec", source=PASS_MARK_SPEC)
    return bench


@pytest.fixture
def published(bench):
    for mark in ("0", "100"):
        bench.save("tests/", input=mark)
    assert "Published as revision 1" in bench.publish().text
    return bench


@pytest.fixture
def colleague(bench):
    other = Bench(make_user("colleague", is_author=True), bench.slot)
    bench.problem.authors.add(other.user)
    return other


@pytest.fixture
def verdict_of(bench):
    def verdict_of(source, user=None):
        submission = submit(user or bench.user, bench.problem, "python", source)
        work_off(bench.slot)
        return Judging.objects.get(pk=submission.current_id)

    return verdict_of
