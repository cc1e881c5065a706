"""A draft's unittest, pytest and doctest files: uploading, editing and deleting them."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grader.languages.source import SourceError, decode_source
from grader.tasks import MAX_FILE_BYTES
from judge.changes.questions import Question, counted
from judge.judging.authoring import file_tests
from judge.web.saving.confirmation import confirm
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing, edit, show
from judge.web.workbench.forms.base import Values
from judge.web.workbench.forms.exercise import FILE_NAME, TestFileForm
from problems.definition import ProblemError, Role
from problems.models import Problem, Revision
from problems.storage import drafts


def stored(revision: Revision, name: str) -> Values:
    own = revision.tools.filter(role=Role.TEST_FILE, name=name.replace("\0", ""))
    return dict(own.values("name", "source").first() or {})


def test_file(request: HttpRequest, problem: Problem, name: str = "") -> HttpResponse:
    def read(revision: Revision) -> Values:
        values = stored(revision, name)
        if not revision.is_function or (name and not values and request.method != "POST"):
            raise Http404
        return values

    def write(draft: Revision, values: Values) -> None:
        if values["name"] != name:
            if stored(draft, values["name"]):
                raise ProblemError(f"there is a file named {values['name']} already")
            file_tests.remove_file(draft, name)
        file_tests.put_file(draft, values["name"], values["source"])

    name = name.replace("\0", "")
    if "delete" in request.POST:
        return delete(request, problem, name)
    form = edit(request, problem, TestFileForm, read, write, "tests", "A test file is")
    if form is None:
        return back_to(request, problem, "tests")
    return show(request, problem, "tests", "test_file", form=form, name=name)


def delete(request: HttpRequest, problem: Problem, name: str) -> HttpResponse:
    with changing(request, problem, "tests", f"The file {name} is deleted.") as action:
        if stored(action.revision, name):
            count = counted(len(file_tests.tests_in(action.revision, name)), "test")
            effects = [f"This removes the file, with its {count}.", IN_THE_DRAFT]
            confirm(request, Question(f"Delete {name}?", effects, "Delete the file"))
            file_tests.remove_file(action.revision, name)
    return back_to(request, problem, "tests")


@require_POST
def upload(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Adds a file. One whose name is taken or unfit is shown in the form instead, to be saved."""
    try:
        if "file" not in request.FILES:
            raise ProblemError("choose a file first")
        sent = request.FILES.getlist("file")[0]
        name = (sent.name or "")[:100]
        source = decode_source(sent.read(MAX_FILE_BYTES + 1), is_python=name.endswith(".py"))
        with drafts.locked(problem) as working:
            old = stored(working, name)
            if not working.is_function:
                raise ProblemError("only a problem that asks for a function can have test files")
            form = TestFileForm(working, initial=old, is_new=not old)
            if old.get("source", source) != source or not FILE_NAME.match(name):
                form.proposed = {"name": name, "source": source}
                shown = {"form": form, "name": old.get("name", ""), "is_uploaded": True}
                return show(request, problem, "tests", "test_file", **shown)
            with changing(request, problem, "tests", f"The file {name} is added.") as action:
                file_tests.put_file(action.revision, name, source)
    except (ProblemError, SourceError) as error:
        messages.error(request, sentence(error))
    return back_to(request, problem, "tests")
