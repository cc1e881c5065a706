"""A draft's tests: listing, typing, editing and arranging them."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from grader.kinds.test_files import file_of
from grader.text import unix_lines
from judge.judging.authoring import analyses
from judge.judging.authoring.file_tests import id_of
from judge.judging.authoring.inspections import pending_tests
from judge.judging.models import AnalysisKind
from judge.web.common.requests import page_of, signed_in_user
from judge.web.workbench.edits import back_to, edit, show
from judge.web.workbench.files import stored_uploads
from judge.web.workbench.forms.base import MAX_TEXT_CHARACTERS, Values
from judge.web.workbench.forms.tests import GenerateForm, TestForm
from judge.web.workbench.uploads import upload_address
from problems.definition import ProblemError, Role
from problems.exercises.file_tests import without_id
from problems.models import Problem, Revision, TestCase
from problems.packages.limits import MAX_TESTS
from problems.storage import drafts, store
from problems.storage.stamps import stamp_of_test

PREVIEW_BYTES = 160
TESTS_PER_PAGE = 100


@dataclass(frozen=True)
class Listed:
    test: TestCase
    is_pending: bool
    is_of_file: bool = False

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
        texts = {name: store.start_of(digest, most) for name, digest in digests.items() if digest}
        if self.is_of_file:
            texts["input"] = without_id(store.start_of(test.input_digest, 3 * most))
        return texts


def tests(request: HttpRequest, problem: Problem, is_generating: bool = False) -> HttpResponse:
    # Read before the draft, so that a generation shown as done has its tests in the list.
    generation = problem.analyses.filter(kind=AnalysisKind.GENERATE).first()

    def add(draft: Revision, values: Values) -> None:
        add_typed(draft, values, stored_uploads(request.FILES.getlist("files"), False)[0])

    form = edit(request, problem, TestForm, lambda revision: {}, add, "tests", "A test is")
    if form is None:
        return back_to_test(problem, drafts.working_revision(problem).tests.latest("pk"))
    is_sent = is_generating and request.method == "POST"
    generate_form = GenerateForm(form.revision, request.POST if is_sent else None)
    if generate_form.is_valid():
        wanted = {"group": ""} | generate_form.cleaned_data
        analyses.start(problem, AnalysisKind.GENERATE, signed_in_user(request), **wanted)
        return back_to(request, problem, "tests")
    revision = form.revision
    pending = {test.key for test in pending_tests(revision)}
    page = page_of(request, revision.tests.all(), size=TESTS_PER_PAGE)
    return show(
        request,
        problem,
        "tests",
        "tests",
        form=form,
        generate_form=generate_form,
        generation=generation,
        page=page,
        rows=[Listed(test, test.key in pending, bool(id_of(test, revision))) for test in page],
        troubled=revision.tests.exclude(trouble="", rival_digest="").exclude(key__in=pending),
        is_busy=bool(pending) or bool(generation and not generation.is_done),
        test_files=revision.tools.filter(role=Role.TEST_FILE).values_list("name", flat=True),
        upload_address=upload_address(problem),
        typing_address=upload_address(problem, "tests"),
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
    """Puts typed text in the file store, ending with a line break, and returns its digest."""
    return store.put_bytes((text if text.endswith("\n") or not text else f"{text}\n").encode())


def holds(digest: str, text: str) -> bool:
    """Whether the stored file has this text already, apart from its line endings."""
    if not digest or (old := editable(digest)) is None:
        return False
    return unix_lines(old) == text or digest == stored(text)


def fill(test: TestCase, values: Values) -> TestCase:
    """Sets a test's name, input and answer from its form. An unedited file keeps its bytes."""
    test.name = values["name"]
    if "input" in values and not holds(test.input_digest, values["input"]):
        test.input_digest, test.shown = stored(values["input"]), {}
    # An empty box usually leaves the answer to the reference, but an uploaded empty answer stays.
    keeps_empty = test.is_answer_typed and test.answer_digest == store.EMPTY
    if "answer" in values and (values["answer"].strip() or not keeps_empty):
        test.is_answer_typed = bool(values["answer"].strip())
        if test.is_answer_typed and not holds(test.answer_digest, values["answer"]):
            test.answer_digest = stored(values["answer"])
    return test


def add_typed(draft: Revision, values: Values, files: dict[str, str] | None = None) -> None:
    has_files = files or draft.must_write or draft.data_files.exists()
    if not (values["input"].strip() or values["answer"].strip() or has_files):
        raise ProblemError("type or paste the test's input")
    test = fill(TestCase(files=files or {}), values)
    rows = drafts.in_places(test, values.get("group", ""), values["is_sample"])
    for row in rows:
        row.points = values.get("weight")
    added = drafts.add_tests(draft, rows)
    if added.corrected:
        number = added.corrected[0].position
        raise ProblemError(f"test {number} has this input already, with another answer; edit that")
    if not added.new:
        twin = next(each for each in draft.tests.all() if each.given == test.given)
        raise ProblemError(f"test {twin.position} has this input already")


def editable(digest: str) -> str | None:
    """A stored file's text for a text box. None if it is too long, not text, or damaged."""
    try:
        content = store.read(digest, MAX_TEXT_CHARACTERS + 1)
        return (
            content.decode()
            if len(content) <= MAX_TEXT_CHARACTERS and b"\0" not in content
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
        values["weight"] = test.points
        if id_of(test, revision):
            return values | {"input": None, "answer": None}
        answer = editable(test.answer_digest) if test.is_answer_typed else ""
        return values | {"input": editable(test.input_digest), "answer": answer}

    def write(draft: Revision, values: Values) -> None:
        test = draft.tests.filter(key=key).first()
        if test is None:
            return add_typed(draft, values)
        test.points = values.get("weight", test.points)
        was, group = texts_of(test), values.get("group", "")
        everything = [test if each == test else each for each in draft.tests.all()]
        for each in everything:
            if each == test or texts_of(each) == was:
                fill(each, values | {"name": values["name"] if each == test else each.name}).save()
        everything.remove(test)
        everything.insert(min(values["position"] or test.position, MAX_TESTS) - 1, test)
        # To be both a sample and in a group, it stays as it is, and a copy becomes the other.
        is_both = values["is_sample"] and bool(group)
        test.is_sample = test.is_sample if is_both else values["is_sample"]
        if not test.is_sample and group != test.group:
            drafts.move(test, group, everything)
        drafts.arrange(draft, everything)
        if is_both:
            drafts.add_copies(draft, [test], group if test.is_sample else "")

    form = edit(request, problem, TestForm, read, write, "tests", "A test is")
    if form is None:
        return back_to(request, problem, "tests")
    test = form.revision.tests.filter(key=key).first()
    same_input = form.revision.tests.filter(input_digest=test.input_digest) if test else ()
    twins = [
        each.position
        for each in same_input
        if test and each != test and texts_of(each) == texts_of(test)
    ]
    file = file_of(id_of(test, form.revision)) if test else ""
    return show(request, problem, "tests", "test", form=form, test=test, twins=twins, file=file)


def texts_of(test: TestCase) -> tuple[object, str]:
    """A test's input and typed answer, as digests. Its copies elsewhere have the same pair."""
    return test.given, test.answer_digest if test.is_answer_typed else ""
