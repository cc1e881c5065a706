"""Lays out problem.yaml, the statements and the editorial."""

import math
import uuid
from typing import Any

from grader.kinds import INTERACTIVE
from grader.languages.catalog import LANGUAGES
from grader.tasks import TOOL_LIMITS
from problems.definition import Definition
from problems.packages.export.layout import Layout
from problems.packages.icpc.texts import pointer_to_pdf

PUBLIC_DOMAIN = "public domain"
LICENCES = (PUBLIC_DOMAIN, "cc0", "cc by", "cc by-sa", "educational", "permission")
NAMESPACE = uuid.UUID("5c1d9c0e-6f0b-4d55-9a53-0c6f1f1b7a42")


def write_texts(layout: Layout, definition: Definition) -> None:
    layout.add_yaml("problem.yaml", manifest_of(definition))
    for asset in definition.assets:
        layout.add(asset.name, asset.file)
    for each in definition.statements:
        # problemtools does not take a PDF for a statement.
        is_pdf = not each.statement and f"statement/problem.{each.language}.pdf" in layout.files
        text = pointer_to_pdf(each.language) if is_pdf else each.statement
        layout.add(f"statement/problem.{each.language}.md", text)
    if definition.editorial:
        layout.add(f"solution/solution.{definition.language}.md", definition.editorial)
    extras = {"rating": definition.rating, "hints": definition.hints}
    layout.extras = {key: value for key, value in extras.items() if value} | layout.extras


def manifest_of(definition: Definition) -> dict[str, Any]:
    kinds = ["scoring" if definition.groups else "pass-fail"]
    kinds += ["interactive"] * (definition.kind is INTERACTIVE)
    source: object = definition.source
    if definition.source_url:
        source = {"name": definition.source or definition.source_url, "url": definition.source_url}
    licence = definition.licence.lower()
    has_owner = definition.rights_owner or definition.author or source
    languages = (LANGUAGES[key] for key in definition.solution_languages)
    values = {
        "problem_format_version": "2025-09",
        "type": kinds,
        "name": {each.language: each.title for each in definition.statements},
        "uuid": definition.uuid or str(uuid.uuid5(NAMESPACE, definition.slug + definition.title)),
        "credits": definition.author and {"authors": definition.author.split(", ")},
        "source": source,
        # The format wants an owner for every licence but public domain, which must have none.
        "license": licence in LICENCES and (has_owner or licence == PUBLIC_DOMAIN) and licence,
        "rights_owner": licence != PUBLIC_DOMAIN and definition.rights_owner,
        "keywords": sorted(definition.tags),
        "languages": sorted(
            {"python3" if each.is_python else each.icpc_code or each.key for each in languages}
        ),
        "allow_file_writing": definition.may_write,
        "limits": limits_of(definition),
    }
    return {key: value for key, value in values.items() if value}


def limits_of(definition: Definition) -> dict[str, Any]:
    limits: dict[str, Any] = {
        "memory": definition.memory_limit_mib,
        "output": definition.output_limit_mib,
    }
    if definition.source_limit_kib:
        limits["code"] = definition.source_limit_kib
    if (own := definition.checker_limits) != TOOL_LIMITS:
        limits["validation_time"] = own.time_ms / 1000
        limits["validation_memory"], limits["validation_output"] = own.memory_mib, own.output_mib
    if time_ms := definition.time_limit_ms:
        # A limit has to be a multiple of the resolution.
        step_ms = math.gcd(time_ms, 1000)
        limits["time_limit"] = time_ms / 1000
    else:
        step_ms = definition.time_step_ms
        limits["time_multipliers"] = {"ac_to_time_limit": definition.time_multiplier}
    return limits | ({"time_resolution": step_ms / 1000} if step_ms != 1000 else {})
