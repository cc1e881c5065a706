"""The API's routes for importing problem packages."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja import Field, File, Router, Schema, Status, UploadedFile

from judge.api import schemas
from judge.api.auth import Token, caller
from judge.judging.authoring.importer import Fate, IfTaken
from judge.judging.jobs import package_import
from judge.judging.models import Import

router = Router(tags=["imports"], auth=Token())

# The files are optional, so that someone with no right to import is told that first.
NO_FILES: list[UploadedFile] = []
IF_TAKEN = (
    "; repeat with if_taken=keep-both to give it a free address or, if you may edit that problem, "
    "with if_taken=replace"
)


class Imported(Schema):
    package: str
    status: Fate
    summary: str
    slug: str
    title: str
    errors: list[str]
    warnings: list[str]
    changed: list[str]
    skipped: list[str]

    @staticmethod
    def resolve_summary(entry: dict[str, Any]) -> str:
        return str(entry["summary"]) + IF_TAKEN * bool(entry.get("taken"))


class ImportState(Schema):
    id: int
    is_done: bool
    error: str = Field(description="Why it stopped early, if it did")
    entries: list[Imported] = Field(description="One for each package so far")


@router.post(
    "/imports",
    response={201: ImportState, **schemas.ERRORS},
    summary="Upload zips of problem packages, or XML question banks (authors, teachers and admins)",
)
def create_import(
    request: HttpRequest,
    file: File[list[UploadedFile]] = NO_FILES,
    publish: bool = False,
    if_taken: IfTaken = IfTaken.REFUSE,
) -> Status[Any]:
    if not caller(request).may_author:
        raise PermissionDenied(
            "Packages are imported by authors and teachers. An admin can make you one."
        )
    return Status(201, package_import.start_with_files(caller(request), file, publish, if_taken))


@router.get(
    "/imports/{int:import_id}",
    response={200: ImportState, **schemas.ERRORS},
    summary="See how an import went",
)
def get_import(request: HttpRequest, import_id: int) -> Import:
    if found := caller(request).imports.filter(pk=import_id).first():
        return found
    raise Http404(f"You have no import {import_id}.")
