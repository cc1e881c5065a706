"""What the editor knows of Python: the words to complete, and the syntax error in a text."""

import builtins
import keyword
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from judge.web.saving.repeats import repeatable
from problems import syntax
from problems.bounded.runner import Budget, Runner

# The editor asks only if solutions run on this version, as another's syntax may differ.
OWN_PYTHON = "CPython {}.{}.".format(*sys.version_info)
PYTHON_WORDS = " ".join(
    [*keyword.kwlist, "match", "case", *(x for x in dir(builtins) if not x.startswith("_"))]
)
MAX_CHARACTERS = 64_000
BUDGET = Budget(quick_s=0.1, full_s=0.1)

# Its own, or every pause in typing would push a reader's result out of the cache.
for_typists = Runner(stays=False)


@repeatable
@require_POST
def check(request: HttpRequest) -> HttpResponse:
    source = request.POST.get("source", "").replace("\r\n", "\n")
    is_short = len(source) <= MAX_CHARACTERS
    return JsonResponse((is_short and for_typists.call(BUDGET, syntax.fault_in, source)) or {})
