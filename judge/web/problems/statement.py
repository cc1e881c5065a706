"""A problem's statement, in the language that its reader wants."""

from typing import Any

from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from grader.languages.catalog import LANGUAGES
from judge.judging.queue.capacity import offered_libraries
from problems import statements
from problems.definition import DATA_FILES, Translation
from problems.models import Problem
from problems.storage.samples import previews_of, samples_of

LICENCES = {
    "cc0": ("CC0", "https://creativecommons.org/publicdomain/zero/1.0/"),
    "cc by": ("CC BY", "https://creativecommons.org/licenses/by/4.0/"),
    "cc by-sa": ("CC BY-SA", "https://creativecommons.org/licenses/by-sa/4.0/"),
    "educational": ("free for educational use", ""),
    "permission": ("used with permission", ""),
}
# Django knows these only by their variants.
VARIANTS = {"zh": "zh-hans", "no": "nb"}


def statement_context(request: HttpRequest, problem: Problem) -> dict[str, Any]:
    revision = problem.revision
    chosen = choose(request, revision.statements)
    names = dict(revision.assets.values_list("name", "digest"))
    shared = {x.removeprefix(DATA_FILES): y for x, y in names.items() if x.startswith(DATA_FILES)}
    pictures_url = f"{problem.get_absolute_url()}pictures/"
    pdf = f"problem.{chosen.language}.pdf"
    licence, licence_url = LICENCES.get(revision.licence.lower(), (revision.licence, ""))
    is_web_address = revision.source_url.startswith(("https://", "http://"))
    return {
        "statement": chosen,
        "translations": [(each.language, name_of(each.language)) for each in revision.statements],
        "pdf": pictures_url + pdf if f"statement/{pdf}" in names else "",
        "pieces": statements.with_samples(
            statements.render(chosen.statement, pictures_url), samples_of(revision)
        ),
        "attachments": sorted(
            name.partition("/")[2] for name in names if name.startswith("attachments/")
        ),
        "data_files": previews_of(shared),
        "own_limits": [
            (language.name, limits)
            for key, language in LANGUAGES.items()
            if (limits := revision.own_limits_of(key)) and revision.allows(key)
        ],
        "libraries": offered_libraries(revision.libraries),
        "source_url": revision.source_url if is_web_address else "",
        "licence": licence,
        "licence_url": licence_url,
    }


def choose(request: HttpRequest, offered: list[Translation]) -> Translation:
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    for wanted in (request.GET.get("in", "").lower(), *(code for code, _ in accepted)):
        for code in (wanted, wanted.partition("-")[0]):
            for each in offered:
                if each.language.lower() == code:
                    return each
    return offered[0]


def name_of(code: str) -> str:
    name = LANG_INFO.get(VARIANTS.get(code, code.lower()), {}).get("name_local", code)
    return str(name)
