"""Uploading and downloading a draft's test files, without holding any in memory whole."""

import dataclasses
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from judge.changes.questions import Question, counted, named
from judge.infra.downloads import attachment
from judge.web.saving.confirmation import confirm
from judge.web.server.body_limit import pass_for_large_body
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing, show
from judge.web.workbench.forms.groups import MAX_GROUPS
from problems.definition import CheckerKind, ProblemError
from problems.models import Problem, Revision, TestCase
from problems.packages.uploads import folder_for, groups_of, read_upload
from problems.storage import drafts, store

PREVIEW_BYTES = 60
PREVIEWED_TESTS = 200
FULL_POINTS = 100


def upload_address(problem: Problem, route: str = "upload") -> str:
    path = reverse(f"workbench:{route}", args=[problem.slug])
    return f"{path}?{pass_for_large_body(path)}"


@require_POST
def upload(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Stores uploaded files and previews them as tests. The draft changes only in `add`."""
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
            data = [{name: store.put(path) for name, path in each.files} for each in pairs]
    except (ProblemError, OSError) as error:
        messages.error(request, f"Nothing was added. {sentence(error)}")
        return back_to(request, problem, "tests")
    revision = drafts.working_revision(problem)
    known = [group["name"] for group in revision.groups]
    groups = groups_of(pairs, known)
    if len({*known, *groups} - {""}) > MAX_GROUPS:
        groups = [""] * len(pairs)
    tests = [
        [pair.name, pair.is_sample, group, *own, files]
        for pair, group, own, files in zip(pairs, groups, digests, data, strict=True)
    ]
    replaced = replaced_answers(revision, tests)
    rows = [
        dataclasses.asdict(pair)
        | {
            "group": groups[number],
            "replaces": replaced.get(number),
            "texts": [
                store.start_of(each, PREVIEW_BYTES)
                for each in own
                if each and number < PREVIEWED_TESTS
            ],
        }
        for number, (pair, own) in enumerate(zip(pairs, digests, strict=True))
    ]
    # Signed, or an author could name any file in the store, such as another problem's test.
    shown = [[test.key, test.answer_digest] for test in replaced.values()]
    signed = signing.dumps([tests, shown], salt=f"upload:{problem.pk}", compress=True)
    return show(
        request,
        problem,
        "tests",
        "upload",
        rows=rows,
        skipped=skipped,
        signed=signed,
        replaced=len(replaced),
        has_folders=any(groups),
        new_groups=new_groups(revision, groups),
        ungrouped=revision.tests.filter(group="", is_sample=False).count(),
    )


def new_groups(revision: Revision, names: list[str]) -> list[dict[str, Any]]:
    """The groups to make for those `names` that the draft lacks, each with its points.

    They share what is left of 100 points. With too few left, each is worth an average group.
    """
    points = {group.name: group.points for group in revision.scored_groups}
    if not (new := [name for name in dict.fromkeys(names) if name and name not in points]):
        return []
    left = int(FULL_POINTS - sum(points.values()))
    if left < len(new):
        left = len(new) * max(1, round(sum(points.values()) / max(1, len(points))))
    share, rest = divmod(left, len(new))
    return [
        {"name": name, "points": float(share + (at >= len(new) - rest))}
        for at, name in enumerate(new)
    ]


def replaced_answers(revision: Revision, listed: list[list[Any]]) -> dict[int, TestCase]:
    """The tests whose answers an upload would replace, by the uploaded test's index."""
    if revision.checker_kind == CheckerKind.CUSTOM:
        return {}
    tests = {test.given: test for test in revision.tests.exclude(answer_digest="")}
    twins = (
        (index, tests.get(TestCase(input_digest=given, files=files).given), answer)
        for index, (*_, given, answer, files) in enumerate(listed)
    )
    return {at: old for at, old, answer in twins if old and answer not in ("", old.answer_digest)}


def on_disk(file: UploadedFile, folder: str) -> Path:
    if isinstance(file, TemporaryUploadedFile):
        return Path(file.temporary_file_path())
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as copy:
        copy.write(file.read())
    return Path(copy.name)


@require_POST
def add(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Adds the tests that `upload` previewed to the draft."""
    try:
        listed, shown = signing.loads(request.POST.get("signed", ""), salt=f"upload:{problem.pk}")
        with changing(request, problem, "tests") as action:
            draft = action.revision
            replaced = replaced_answers(draft, listed).values()
            # Ask only about replaced answers that the preview did not show.
            if unseen := [each for each in replaced if [each.key, each.answer_digest] not in shown]:
                numbers = named(f"test {each.position}" for each in unseen)
                effect = f"The draft has changed since the preview. This now replaces: {numbers}."
                title = f"Replace {counted(len(unseen), 'answer')}?"
                confirm(request, Question(title, [effect, IN_THE_DRAFT], "Replace and add"))
            tests = placed_tests(request, draft, listed)
            added = drafts.add_tests(draft, tests)
            said = f"Tests added: {added.new}."
            if added.new < len(tests):
                said += f" There already: {len(tests) - added.new}."
            if added.corrected:
                said += f" Answers replaced: {len(added.corrected)}."
            action.summary = action.otherwise = said
    except (signing.BadSignature, ProblemError) as error:
        reason = sentence(error) if isinstance(error, ProblemError) else "Upload the files again."
        messages.error(request, f"Nothing was added. {reason}")
    return back_to(request, problem, "tests")


def placed_tests(request: HttpRequest, draft: Revision, listed: list[list[Any]]) -> list[TestCase]:
    """The uploaded tests, each in its group or among the samples. Adds the groups they need."""
    chosen, uses_folders = request.POST.get("group", ""), "ignores_folders" not in request.POST
    if chosen and chosen not in (group["name"] for group in draft.groups):
        raise ProblemError("that group has been renamed or removed since; upload the files again")
    if uses_folders:
        draft.groups += new_groups(draft, [group for _, _, group, *_ in listed])
        if len(draft.groups) > MAX_GROUPS:
            raise ProblemError(f"a problem may have {MAX_GROUPS} groups")
        draft.save()
    tests = []
    for name, is_sample, folder, given, answer, files in listed:
        test = TestCase(
            name=name,
            input_digest=given,
            answer_digest=answer,
            is_answer_typed=bool(answer),
            files=files,
        )
        group = folder if folder and uses_folders else "" if is_sample else chosen
        tests += drafts.in_places(test, group, is_sample)
    return tests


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
            own = {f"files/{name}": digest for name, digest in test.files.items()}
            for suffix, digest in (files_of(test) | own).items():
                folder = f"secret/{folder_for(test.group)}" if test.group else "secret"
                name = f"{'sample' if test.is_sample else folder}/{test.position:04}.{suffix}"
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
