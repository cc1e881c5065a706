"""What the buttons of the list of tests do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from judge.changes.questions import Question, counted, named
from judge.judging.authoring.file_tests import id_of
from judge.web.saving.confirmation import confirm
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing
from judge.web.workbench.tests import PREVIEW_BYTES, Listed, back_to_test, texts_of
from problems.definition import ProblemError
from problems.models import Problem, Revision, TestCase
from problems.storage import drafts, store

KEPT_ANSWER = "You kept your own answer, so the reference is wrong here. Mend it before verifying."
DONE = {
    "delete": "Deleted {tests}.",
    "up": "Moved {tests} up.",
    "down": "Moved {tests} down.",
    "sample": "Once published, the statement shows {tests}.",
    "secret": "Hid {tests}.",
    "group": "Moved {tests} to {group}.",
    "also": "Added {tests} to {group}.",
    "use-reference": "The reference now makes the answer of {tests}.",
    "keep-answer": "",
}


@require_POST
def act(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Handles a button in the list of tests.

    A row's button sends "verb:handle" and acts on that test. The others act on the ticked tests.
    """
    verb, _, own = request.POST.get("action", "").partition(":")
    handles = {own} if own else set(request.POST.getlist("chosen"))
    group = request.POST.get("group", "")
    try:
        if not handles or verb not in DONE:
            raise ProblemError("tick the tests first")
        with changing(request, problem, "tests") as action:
            draft = action.revision
            everything = list(draft.tests.all())
            chosen = [test for test in everything if Listed(test, False).handle in handles]
            if len(chosen) < len(handles):
                raise ProblemError(
                    "someone changed those tests after you opened the page; look again"
                )
            if verb in ("group", "also") and group not in (each["name"] for each in draft.groups):
                raise ProblemError(
                    "someone changed the groups after you opened the page; look again"
                )
            of_files = (test for test in chosen if id_of(test, draft))
            if verb in ("delete", "also") and (test := next(of_files, None)):
                raise ProblemError(f"test {test.position} comes from a test file; edit the file")
            action.summary = DONE[verb].format(tests=numbers_of(chosen), group=group)
            if verb == "keep-answer":
                action.otherwise = "Your answer is kept."
            if question := question_about(verb, chosen, everything):
                confirm(request, question)
            apply(verb, draft, chosen, everything, group)
    except ProblemError as error:
        messages.error(request, sentence(error))
        return back_to(request, problem, "tests")
    if own and (test := drafts.working_revision(problem).tests.filter(key=chosen[0].key).first()):
        return back_to_test(problem, test)
    return back_to(request, problem, "tests")


def numbers_of(tests: list[TestCase]) -> str:
    return f"test{'s' * (len(tests) != 1)} {named(test.position for test in tests)}"


def question_about(
    verb: str, chosen: list[TestCase], everything: list[TestCase]
) -> Question | None:
    if verb == "delete":
        effects = [f"This removes {numbers_of(chosen)}, leaving {len(everything) - len(chosen)}."]
        if samples := sum(test.is_sample for test in chosen):
            effects.append(f"The statement loses {counted(samples, 'sample')}.")
        left = {test.group for test in everything if test not in chosen}
        if emptied := sorted({test.group for test in chosen} - left - {""}):
            effects.append(f"No test is left in {named(emptied)}.")
        count = counted(len(chosen), "test")
        return Question(f"Delete {count}?", [*effects, IN_THE_DRAFT], f"Delete {count}")
    if verb == "use-reference" and (rivalled := [test for test in chosen if test.rival_digest]):
        typed, made = (
            store.start_of(digest, PREVIEW_BYTES).strip()
            for digest in (rivalled[0].answer_digest, rivalled[0].rival_digest)
        )
        effects = [
            f"The typed answer “{typed}” gives way to the reference's, “{made}”.",
            "From then on it follows the reference.",
            IN_THE_DRAFT,
        ]
        return Question(f"Replace the answer of {numbers_of(rivalled)}?", effects, "Replace it")
    return None


def apply(
    verb: str, draft: Revision, chosen: list[TestCase], everything: list[TestCase], group: str
) -> None:
    """Does what `verb` says to the chosen tests.

    A test cannot be both a sample and in a group, so one that is to be both gets a copy.
    """
    copied, unwanted = chosen if verb == "also" else [], chosen if verb == "delete" else []
    if verb in ("up", "down"):
        for test in chosen:
            place = everything.index(test) + (1 if verb == "down" else -1)
            everything.remove(test)
            everything.insert(max(0, place), test)
    elif verb == "sample":
        copied, group = [test for test in chosen if test.group], ""
        for test in chosen:
            test.is_sample = not test.group
    elif verb == "secret":
        inputs = {test.given for test in chosen}
        scored = {texts_of(test) for test in everything if test.group}
        for test in everything:
            if test.is_sample and test.given in inputs:
                test.is_sample = False
                unwanted += [test] * (texts_of(test) in scored)
    elif verb == "group":
        copied = [test for test in chosen if test.is_sample]
        for test in chosen:
            if not test.is_sample and test.group != group:
                drafts.move(test, group, everything)
    elif verb in ("use-reference", "keep-answer"):
        rivals = {(test.given, test.answer_digest) for test in chosen}
        for test in everything:
            if test.rival_digest and (test.given, test.answer_digest) in rivals:
                settle(test, verb == "use-reference")
    gone = {test.pk for test in unwanted}
    draft.tests.filter(pk__in=gone).delete()
    drafts.arrange(draft, [test for test in everything if test.pk not in gone])
    if copied:
        drafts.add_copies(draft, copied, group)


def settle(test: TestCase, for_reference: bool) -> None:
    """Chooses between a test's typed answer and the different one that the reference gave."""
    if for_reference:
        test.is_answer_typed, test.answer_digest = False, test.rival_digest
    else:
        test.trouble = KEPT_ANSWER
    test.rival_digest = ""
    test.save()
