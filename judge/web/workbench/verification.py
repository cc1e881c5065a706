"""Verifying a draft, measuring its tests' strength, and publishing it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from judge.accounts.models import User
from judge.changes.questions import Question, counted
from judge.judging.authoring import analyses, audience
from judge.judging.jobs.audit import open_offers
from judge.judging.jobs.strength import shown_input
from judge.judging.models import AnalysisKind
from judge.web.common.requests import as_number, signed_in_user
from judge.web.saving.confirmation import confirm
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import acting, back_to, changing, has_seen, show
from judge.web.workbench.pictures import pictures_missing_from
from problems.definition import ProblemError
from problems.models import Problem, Revision, TestCase
from problems.packages.limits import MAX_TIME_LIMIT_S
from problems.storage import drafts
from problems.storage.stamps import grading_stamp, stamp, whole_stamp


@require_safe
def overview(request: HttpRequest, problem: Problem) -> HttpResponse:
    revision = drafts.working_revision(problem)
    latest = {each.kind: each for each in problem.analyses.all()}
    verification, strength = latest.get(AnalysisKind.VERIFY), latest.get(AnalysisKind.STRENGTH)
    missing = pictures_missing_from(revision)
    return show(
        request,
        problem,
        "verify",
        "verify",
        verification=verification,
        strength=strength,
        offered_tests=[(x, shown_input(x.digest)) for x in open_offers(problem)],
        grading_stamp=grading_stamp(revision),
        whole_stamp=whole_stamp(revision),
        inputs=set(revision.tests.values_list("input_digest", flat=True)),
        may_publish=revision.is_draft
        and not missing
        and analyses.verified_answers(revision) is not None,
        effects=revision.is_draft and effects_of_publishing(revision, signed_in_user(request)),
        missing_pictures=missing,
        doubts={stamp(each): each for each in revision.doubts},
        lacks_statement=revision.statement.strip() in ("", drafts.NEW_STATEMENT.strip())
        and not revision.assets.filter(name__startswith="statement/problem.").exists(),
        has_submissions=problem.submissions.exists(),
        is_busy=any(each and not each.is_done for each in (verification, strength)),
    )


def effects_of_publishing(draft: Revision, user: User) -> list[str]:
    problem, current = draft.problem, draft.problem.current
    who_sees = " ".join(audience.who_sees(problem, user))
    if current is None:
        is_shown = not problem.is_hidden
        return [f"Once published: {who_sees}", *["Undoing this hides it again."] * is_shown]
    effects = [f"Learners get the draft in place of {current}. {who_sees}"]
    effects += audience.in_use_now(problem, user)
    known = current.tests.filter(is_sample=True).values("input_digest")
    if count := draft.tests.filter(is_sample=True).exclude(input_digest__in=known).count():
        effects.append(f"The statement shows {counted(count, 'new sample')}.")
    if current.hides_tests and not draft.hides_tests:
        effects.append("The tests are no longer hidden: learners see the first one that they fail.")
    return [*effects, f"Undoing this publishes the content of {current} again."]


@require_POST
def dismiss_doubt(request: HttpRequest, problem: Problem) -> HttpResponse:
    with changing(request, problem, "verify", "The doubt is dismissed.") as action:
        draft = action.revision
        for doubt in [each for each in draft.doubts if stamp(each) == request.POST.get("doubt")]:
            effect = (
                "It will no longer stop publishing. If it matters, learners get wrong verdicts."
            )
            confirm(request, Question("Dismiss this doubt?", [doubt, effect], "Dismiss it"))
            draft.doubts.remove(doubt)
            draft.save()
    if action.change and not draft.doubts:
        analyses.start(problem, AnalysisKind.VERIFY, signed_in_user(request))
    return back_to(request, problem, "verify")


@require_POST
def start(request: HttpRequest, problem: Problem, kind: AnalysisKind) -> HttpResponse:
    analyses.start(problem, kind, signed_in_user(request))
    return back_to(request, problem, "verify")


@require_POST
def take_time_limit(request: HttpRequest, problem: Problem) -> HttpResponse:
    verification = problem.analyses.filter(kind=AnalysisKind.VERIFY).first()
    if not (proposed_ms := verification and verification.result.get("proposed_time_limit_ms")):
        raise Http404
    with changing(request, problem, "verify") as action:
        draft = action.revision
        draft.time_limit_ms = min(proposed_ms, MAX_TIME_LIMIT_S * 1000)
        draft.save()
        action.summary = f"The time limit is now {draft.time_limit_s:g} s."
    analyses.start(problem, AnalysisKind.VERIFY, signed_in_user(request))
    return back_to(request, problem, "verify")


@require_POST
def add_proposed_test(request: HttpRequest, problem: Problem) -> HttpResponse:
    strength = problem.analyses.filter(kind=AnalysisKind.STRENGTH).first()
    missed = strength.result.get("missed", []) if strength else []
    names = {each["digest"]: f"catches {each['after']}"[:200] for each in missed}
    names |= {
        each.digest: "breaks an accepted solution"
        for each in problem.offers.filter(is_declined=False)
    }
    if (digest := request.POST.get("digest", "")) not in names:
        raise Http404
    try:
        with changing(request, problem, "verify", "The test is added.") as action:
            draft = action.revision
            # The last group is the one least likely to have narrower bounds than the spec's.
            group = draft.groups[-1]["name"] if draft.groups else ""
            drafts.add_tests(
                draft, [TestCase(name=names[digest], input_digest=digest, group=group)]
            )
    except ProblemError as error:
        messages.error(request, sentence(error))
    return back_to(request, problem, "verify")


@require_POST
def decline_offer(request: HttpRequest, problem: Problem) -> HttpResponse:
    offers = problem.offers.filter(pk=as_number(request.POST.get("offer", "")) or 0)
    with acting(request, problem, "verify") as action:
        action.journal.update(offers, is_declined=True)
        action.summary = "The offered test is declined."
    return back_to(request, problem, "verify")


@require_POST
def publish(request: HttpRequest, problem: Problem) -> HttpResponse:
    with drafts.locked(problem) as draft:
        if not draft.is_draft or not has_seen(request, draft):
            return back_to(request, problem, "verify")
        if missing := pictures_missing_from(draft):
            messages.error(request, sentence(missing[0]))
            return back_to(request, problem, "verify")
        answers = analyses.verified_answers(draft)
        if answers is None:
            messages.error(request, "Verify the draft first. It is published only without errors.")
            return back_to(request, problem, "verify")
        user = draft.published_by = signed_in_user(request)
        with acting(request, problem, "verify") as action:
            drafts.publish(draft, answers)
            said = f"Published as {draft}."
            if draft.problem.is_hidden or draft.problem.is_archived:
                said = f"This is now {draft}. {' '.join(audience.who_sees(draft.problem, user))}"
            action.summary = action.otherwise = said
    return back_to(request, problem, "verify")
