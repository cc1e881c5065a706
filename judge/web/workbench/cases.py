"""A draft's tests: listing, typing, editing and arranging them."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from judge.judging.inspecting import pending_tests
from judge.judging.models import Kind
from judge.web.views.requests import page_of
from judge.web.workbench.editing import (
    MOST_TEXT_CHARACTERS,
    DraftForm,
    Text,
    Values,
    back_to,
    changing,
    edit,
    show,
)
from judge.web.workbench.generating import GenerateForm
from judge.web.workbench.uploads import upload_address
from problems import drafts, store
from problems.definition import ProblemError
from problems.models import Problem, Revision, TestCase
from problems.packages.limits import MAX_TESTS
from problems.stamps import stamp_of_test

PREVIEW_BYTES = 160
TESTS_PER_PAGE = 100
KEPT_ANSWER = "You kept your own answer, so the reference is wrong here. Mend it before verifying."


class TestForm(DraftForm):
    input = Text(5)
    answer = Text(
        5, help_text="Leave it empty, and the reference makes it. If typed, it is checked."
    )
    name = forms.CharField(required=False, max_length=200, help_text="For authors only.")
    position = forms.IntegerField(label="Number", required=False, min_value=1)
    group = forms.ChoiceField(required=False)
    is_sample = forms.BooleanField(label="Show it as a sample", required=False)

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(revision, *arguments, **options)
        names = [group.name for group in revision.scored_groups]
        self.fields["group"].choices = [(each, each) for each in names]  # type: ignore[attr-defined]
        unwanted = {"group": not names, "position": "position" not in self.initial}
        # Too long for a text box, or not text.
        unwanted |= {name: self.initial.get(name, "") is None for name in ("input", "answer")}
        for name in filter(unwanted.get, unwanted):
            del self.fields[name]


@dataclass(frozen=True)
class Listed:
    test: TestCase
    is_pending: bool

    @property
    def handle(self) -> str:
        """Names the test as it was shown, so that an action cannot hit a later version of it."""
        return f"{self.test.key}-{stamp_of_test(self.test)[:12]}"

    @property
    def texts(self) -> dict[str, str]:
        test = self.test
        digests = {
            "input": test.input_digest,
            "answer": test.answer_digest,
            "rival": test.rival_digest,
        }
        most = PREVIEW_BYTES * (10 if test.rival_digest else 1)
        return {name: store.start_of(digest, most) for name, digest in digests.items() if digest}


def tests(request: HttpRequest, problem: Problem) -> HttpResponse:
    # Before the draft: if this says that it is done, the tests are there to be read.
    generation = problem.analyses.filter(kind=Kind.GENERATE).first()
    form = edit(request, problem, TestForm, lambda revision: {}, add_typed)
    if form is None:
        return back_to_test(problem, drafts.working_revision(problem).tests.latest("pk"))
    revision = form.revision
    pending = {test.key for test in pending_tests(revision)}
    page = page_of(request, revision.tests.all(), size=TESTS_PER_PAGE)
    return show(
        request,
        problem,
        "tests",
        "tests",
        form=form,
        generate_form=GenerateForm(revision),
        generation=generation,
        page=page,
        rows=[Listed(test, test.key in pending) for test in page],
        troubled=revision.tests.exclude(trouble="", rival_digest="").exclude(key__in=pending),
        is_busy=bool(pending) or bool(generation and not generation.is_done),
        upload_address=upload_address(problem),
    )


def back_to_test(problem: Problem, test: TestCase) -> HttpResponse:
    page = (test.position - 1) // TESTS_PER_PAGE + 1
    query = {"page": page}
    return redirect(
        reverse(
            "workbench:tests", args=[problem.slug], query=query, fragment=f"test-{test.position}"
        )
    )


def stored(text: str) -> str:
    return store.put_bytes((text if text.endswith("\n") or not text else f"{text}\n").encode())


def fill(test: TestCase, values: Values) -> TestCase:
    test.name, test.is_sample, test.group = (
        values["name"],
        values["is_sample"],
        values.get("group", ""),
    )
    if "input" in values:
        digest = stored(values["input"])
        test.input_digest, test.shown = digest, test.shown if digest == test.input_digest else {}
    # An empty answer can come only from a file, and an untouched box should leave it so.
    keeps_empty = test.is_answer_typed and test.answer_digest == store.EMPTY
    if "answer" in values and (values["answer"].strip() or not keeps_empty):
        test.is_answer_typed = bool(values["answer"].strip())
        if test.is_answer_typed:
            test.answer_digest = stored(values["answer"])
    return test


def add_typed(draft: Revision, values: Values) -> None:
    if not (values["input"].strip() or values["answer"].strip()):
        raise ProblemError("type or paste the test's input")
    test = fill(TestCase(), values)
    added = drafts.add_tests(draft, [test])
    if added.corrected:
        number = added.corrected[0].position
        raise ProblemError(f"test {number} has this input already, with another answer; edit that")
    if not added.new:
        twin = draft.tests.filter(input_digest=test.input_digest)[0]
        raise ProblemError(f"test {twin.position} has this input already")


def editable(digest: str) -> str | None:
    try:
        content = store.read(digest, MOST_TEXT_CHARACTERS + 1)
        return (
            content.decode()
            if len(content) <= MOST_TEXT_CHARACTERS and b"\0" not in content
            else None
        )
    except (UnicodeError, store.DamagedFile):
        return None


def one_test(request: HttpRequest, problem: Problem, key: str) -> HttpResponse:
    def read(revision: Revision) -> Values:
        test = revision.tests.filter(key=key).first()
        if test is None and request.method != "POST":
            raise Http404
        if test is None:
            return {}
        values = {name: getattr(test, name) for name in ("name", "position", "group", "is_sample")}
        answer = editable(test.answer_digest) if test.is_answer_typed else ""
        return values | {"input": editable(test.input_digest), "answer": answer}

    def write(draft: Revision, values: Values) -> None:
        test = draft.tests.filter(key=key).first()
        if test is None:
            return add_typed(draft, values)
        group, others = test.group, list(draft.tests.exclude(key=key))
        if fill(test, values).group != group and not test.is_sample:
            drafts.move(test, test.group, others)
        test.save()
        others.insert(min(values["position"] or test.position, MAX_TESTS) - 1, test)
        drafts.arrange(draft, others)

    form = edit(request, problem, TestForm, read, write)
    if form is None:
        return back_to(request, problem, "tests", "Saved in the draft.")
    test = form.revision.tests.filter(key=key).first()
    return show(request, problem, "tests", "test", form=form, test=test)


@require_POST
def act(request: HttpRequest, problem: Problem) -> HttpResponse:
    """A row's button names its test after the action; the others act on the ticked tests."""
    action, _, own = request.POST.get("action", "").partition(":")
    handles = {own} if own else set(request.POST.getlist("chosen"))
    if not handles:
        messages.error(request, "Tick the tests first.")
        return back_to(request, problem, "tests")
    with changing(problem) as draft:
        everything = list(draft.tests.all())
        chosen = [test for test in everything if Listed(test, False).handle in handles]
        if len(chosen) < len(handles):
            messages.error(
                request, "Someone changed those tests after you opened the page. Look again."
            )
        else:
            for test in chosen:
                apply(action, test, everything, request.POST.get("group", ""))
            drafts.arrange(draft, everything)
            if own and chosen[0] in everything:
                return back_to_test(problem, chosen[0])
    return back_to(request, problem, "tests")


def apply(action: str, test: TestCase, everything: list[TestCase], group: str) -> None:
    if action == "delete":
        everything.remove(test)
        test.delete()
    elif action in ("up", "down"):
        place = everything.index(test) + (1 if action == "down" else -1)
        everything.remove(test)
        everything.insert(max(0, place), test)
    elif action in ("sample", "secret"):
        test.is_sample = action == "sample"
    elif action == "group" and group != test.group:
        drafts.move(test, group, everything)
    elif action == "use-reference" and test.rival_digest:
        test.is_answer_typed, test.answer_digest, test.rival_digest = False, test.rival_digest, ""
        test.save()
    elif action == "keep-answer" and test.rival_digest:
        test.trouble, test.rival_digest = KEPT_ANSWER, ""
        test.save()
