"""Test files in and out. None is ever held in memory whole."""

import dataclasses
import shutil
import tempfile
import zipfile
from pathlib import Path

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from judge.downloads import attachment
from judge.web.body_limit import pass_for_large_body
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.editing import back_to, changing, show
from problems import drafts, store
from problems.definition import CheckerKind, ProblemError
from problems.models import Problem, Revision, TestCase
from problems.uploads import read_upload

PREVIEW_BYTES = 60
PREVIEWED_TESTS = 200


def upload_address(problem: Problem) -> str:
    path = reverse("workbench:upload", args=[problem.slug])
    return f"{path}?{pass_for_large_body(path)}"


@require_POST
def upload(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Shows the pairs. The draft changes only when they are confirmed."""
    try:
        if not request.FILES:
            raise ProblemError("choose some files, or a zip, first")
        with tempfile.TemporaryDirectory(prefix="cairn-upload-") as folder:
            files = [
                (each.name or "", on_disk(each, folder)) for each in request.FILES.getlist("files")
            ]
            pairs, skipped = read_upload(files, Path(folder))
            digests = [
                (store.put(each.input), store.put(each.answer) if each.answer else "")
                for each in pairs
            ]
    except (ProblemError, OSError) as error:
        messages.error(request, f"Nothing was added. {sentence(error)}")
        return back_to(request, problem, "tests")
    tests = [[pair.name, pair.is_sample, *own] for pair, own in zip(pairs, digests, strict=True)]
    replaced = replaced_answers(drafts.working_revision(problem), digests)
    rows = [
        dataclasses.asdict(pair)
        | {
            "replaces": replaced.get(own),
            "texts": [
                store.start_of(each, PREVIEW_BYTES)
                for each in own
                if each and number < PREVIEWED_TESTS
            ],
        }
        for number, (pair, own) in enumerate(zip(pairs, digests, strict=True))
    ]
    # Signed, or an author could name any file in the store, such as another problem's test.
    signed = signing.dumps(tests, salt=f"upload:{problem.pk}", compress=True)
    return show(request, problem, "tests", "upload", rows=rows, skipped=skipped, signed=signed)


def replaced_answers(
    revision: Revision, digests: list[tuple[str, str]]
) -> dict[tuple[str, str], int]:
    """For each input and answer that would correct a test, that test's number."""
    if CheckerKind(revision.checker_kind).has_program:
        return {}
    tests = {test.input_digest: test for test in revision.tests.exclude(answer_digest="")}
    return {
        (given, answer): tests[given].position
        for given, answer in digests
        if answer and given in tests and tests[given].answer_digest != answer
    }


def on_disk(file: UploadedFile, folder: str) -> Path:
    if isinstance(file, TemporaryUploadedFile):
        return Path(file.temporary_file_path())
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as copy:
        copy.write(file.read())
    return Path(copy.name)


@require_POST
def confirm(request: HttpRequest, problem: Problem) -> HttpResponse:
    try:
        listed = signing.loads(request.POST.get("signed", ""), salt=f"upload:{problem.pk}")
        tests = [
            TestCase(
                name=name,
                is_sample=is_sample,
                group=request.POST.get("group", ""),
                input_digest=given,
                answer_digest=answer,
                is_answer_typed=bool(answer),
            )
            for name, is_sample, given, answer in listed
        ]
        with changing(problem) as draft:
            added = drafts.add_tests(draft, tests)
    except (signing.BadSignature, ProblemError) as error:
        reason = sentence(error) if isinstance(error, ProblemError) else "Upload the files again."
        messages.error(request, f"Nothing was added. {reason}")
        return back_to(request, problem, "tests")
    said = f"Tests added: {added.new}."
    if added.new < len(tests):
        said += f" {len(tests) - added.new} were there already."
    if added.corrected:
        said += f" Answers replaced: {len(added.corrected)}."
    return back_to(request, problem, "tests", said)


@require_safe
def download(
    request: HttpRequest, problem: Problem, key: str, suffix: str
) -> StreamingHttpResponse:
    test = get_object_or_404(drafts.working_revision(problem).tests, key=key)
    if not (digest := files_of(test).get(suffix)):
        raise Http404
    return attachment(store.opened(digest), f"{problem.slug}-{test.position}.{suffix}")


@require_safe
def download_all(request: HttpRequest, problem: Problem) -> StreamingHttpResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for test in drafts.working_revision(problem).tests.all():
            for suffix, digest in files_of(test).items():
                name = f"{'sample' if test.is_sample else 'secret'}/{test.position:04}.{suffix}"
                with (
                    store.opened(digest) as original,
                    archive.open(name, "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(original, copy)
    file.seek(0)
    return attachment(file, f"{problem.slug}-tests.zip")


def files_of(test: TestCase) -> dict[str, str]:
    digests = {"in": test.input_digest, "ans": test.answer_digest}
    return {suffix: digest for suffix, digest in digests.items() if digest}
