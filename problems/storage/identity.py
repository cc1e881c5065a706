"""Whether a package is a new version of the problem at its address, or another problem."""

from django.utils.text import slugify

from problems.addresses import is_called_after
from problems.models import Origin, Revision
from problems.storage.revisions import StoredProblem

ELSEWHERE = {Origin.WORKBENCH: "was written in the workbench", Origin.BUNDLED: "came with Cairn"}


def why_another(live: Revision, package: StoredProblem) -> str:
    """Why the live revision is another problem than the package's, such as "has another uuid".

    Empty if they seem to be the same problem.
    """
    built = package.definition
    if live.uuid and built.uuid:
        return "" if live.uuid == built.uuid else "has another uuid"
    if live.origin != Origin.PACKAGE:
        return ELSEWHERE[Origin(live.origin)]
    old = set(live.tests.values_list("input_digest", "answer_digest"))
    new = {(package.digests[each.input], package.digests.get(each.answer)) for each in built.cases}
    # Unrelated problems may share a tiny test by chance, but not half of them.
    if (common := len(old & new)) and 2 * common >= min(len(old), len(new)):
        return ""
    if slugify(live.title, allow_unicode=True) != slugify(built.title, allow_unicode=True):
        return f"has another title and {'few tests' if common else 'no test'} in common"
    # Where a title and an address are made of each other, the same title says nothing more.
    slug = live.problem.slug
    is_akin = (
        not (slugify(live.title.replace(".", "-")) == slug or is_called_after(slug, live.title))
        or {given for given, _ in old} & {given for given, _ in new}
        or (live.statement.strip() and live.statement == built.statement)
        or live.solvers.filter(source__in=[each.program.source for each in built.solvers]).exists()
    )
    return "" if is_akin else "has no test, statement or solution in common"
