"""The workbench's tab for prompts, named files and data files."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST, require_safe

from judge.changes.questions import Question, named
from judge.infra.downloads import attachment
from judge.judging.authoring.file_tests import id_of
from judge.web.saving.confirmation import confirm
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing, edit_fields, show
from judge.web.workbench.forms.files import FilesForm
from judge.web.workbench.uploads import on_disk, upload_address
from problems.definition import DATA_FILES, ProblemError
from problems.exercises.data_files import check_count, data_file
from problems.models import Problem, Revision, TestCase
from problems.storage import drafts, store

# In place of a test's key.
EVERY_TEST = "all"


def files(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit_fields(request, problem, FilesForm, "files", "The files and prompts are")
    if form is None:
        return back_to(request, problem, "files")
    tests = list(form.revision.tests.all())
    rows = [
        (test, test.key if test else EVERY_TEST, *each)
        for test in (None, *tests)
        for each in sorted(files_of(form.revision, test).items())
    ]
    address = upload_address(problem, "add_files")
    return show(
        request, problem, "files", "files", form=form, tests=tests, rows=rows, address=address
    )


def stored_uploads(uploads: Sequence[UploadedFile], is_binary: bool) -> tuple[dict[str, str], str]:
    """Stores data files. Returns each one's digest by its name, and what was changed in them."""
    digests, notes = {}, []
    check_count(len(uploads))
    with tempfile.TemporaryDirectory(prefix="cairn-upload-") as folder:
        for upload in uploads:
            name = upload.name or ""
            read = data_file(name, on_disk(upload, folder), Path(folder), is_binary)
            if read.doubt:
                raise ProblemError(f"the file {name} {read.doubt}, or keep it byte for byte")
            if name in digests:
                raise ProblemError(f"two of the files are called {name}")
            digests[name] = store.put(read.path)
            notes += [f" {name} {read.change}."] * bool(read.change)
    return digests, "".join(notes)


def owner_in(revision: Revision, key: str) -> TestCase | None:
    test = revision.tests.filter(key=key[:16]).first() if key.isalnum() else None
    if test is None and key != EVERY_TEST:
        raise ProblemError("someone deleted that test after you opened the page; look again")
    return test


def files_of(revision: Revision, test: TestCase | None) -> dict[str, str]:
    if test:
        return dict(test.files)
    return {each.name.removeprefix(DATA_FILES): each.digest for each in revision.data_files}


def set_files(draft: Revision, test: TestCase | None, wanted: dict[str, str]) -> None:
    check_count(len(wanted))
    if test is None:
        draft.data_files.delete()
        for name, digest in wanted.items():
            draft.assets.create(name=DATA_FILES + name, digest=digest)
    elif id_of(test, draft):
        raise ProblemError(
            f"test {test.position} comes from a test file; add the file for every test"
        )
    else:
        # A test that is both a sample and in a group has a copy.
        copies = [each.pk for each in draft.tests.all() if each.given == test.given]
        draft.tests.filter(pk__in=copies).update(files=wanted)


@require_POST
def add(request: HttpRequest, problem: Problem) -> HttpResponse:
    try:
        if not (uploads := request.FILES.getlist("files")):
            raise ProblemError("choose some files first")
        new, notes = stored_uploads(uploads, is_binary="is_binary" in request.POST)
        with changing(request, problem, "files") as action:
            test = owner_in(action.revision, request.POST.get("for", EVERY_TEST))
            old = files_of(action.revision, test)
            set_files(action.revision, test, old | new)
            replaced = [name for name in new if name in old]
            owner = f"test {test.position}" if test else "every test"
            instead = f", in place of the earlier {named(replaced)}" if replaced else ""
            action.summary = f"Added {named(new)} for {owner}{instead}.{notes}"
    except ProblemError as error:
        messages.error(request, f"Nothing was added. {sentence(error)}")
    return back_to(request, problem, "files")


@require_POST
def remove(request: HttpRequest, problem: Problem) -> HttpResponse:
    key, digest, name = [*request.POST.get("unwanted", "").split(":", 2), "", ""][:3]
    try:
        with changing(request, problem, "files") as action:
            test = owner_in(action.revision, key)
            own = files_of(action.revision, test)
            if own.pop(name, None) != digest:
                raise ProblemError(
                    "someone changed that file after you opened the page; look again"
                )
            whose = f"Test {test.position} loses it." if test else "Every test loses it."
            confirm(request, Question(f"Remove {name}?", [whose, IN_THE_DRAFT], "Remove it"))
            set_files(action.revision, test, own)
            action.summary = f"{name} is removed."
    except ProblemError as error:
        messages.error(request, sentence(error))
    return back_to(request, problem, "files")


@require_safe
def download(request: HttpRequest, problem: Problem, key: str, name: str) -> HttpResponseBase:
    revision = drafts.working_revision(problem)
    try:
        digest = files_of(revision, owner_in(revision, key))[name]
    except (ProblemError, KeyError):
        raise Http404 from None
    return attachment(store.opened(digest), name.rpartition("/")[2])
