"""A student's side of an exam: starting it, their clock and their drafts, and finishing."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.classes import assignment_for
from judge.access.exams import sitting_of
from judge.access.problems import problem_for
from judge.changes.questions import Question
from judge.classes.exams import sittings
from judge.classes.models import Assignment, Enrolment, Rank
from judge.infra import clock
from judge.judging.jobs import collection
from judge.judging.queue.admission import SubmissionRefused
from judge.web.classes.assignments import overview_page
from judge.web.classes.forms import StartForm
from judge.web.common.requests import as_number, signed_in_user
from judge.web.problems.editor import refuse_sender
from judge.web.saving.confirmation import confirm
from judge.web.saving.repeats import repeatable

TEXT = "text/plain; charset=utf-8"


def exam_for(request: HttpRequest, assignment_id: int) -> tuple[Assignment, Enrolment]:
    user = signed_in_user(request)
    exam = assignment_for(user, assignment_id, Rank.STUDENT)
    if not exam.is_exam:
        raise Http404
    if exam.classroom.rank.is_staff:
        raise PermissionDenied("Only the class's students sit its exams.")
    return exam, exam.classroom.enrolments.get(user=user)


@require_POST
@login_required
def start(request: HttpRequest, assignment_id: int) -> HttpResponse:
    (exam, student), form = exam_for(request, assignment_id), StartForm(request.POST)
    if form.is_valid():
        try:
            sittings.check_code(exam, student, form.cleaned_data["code"])
            with transaction.atomic():
                sittings.start(exam, student, request.META["REMOTE_ADDR"])
                collection.schedule(exam)
            return redirect(exam)
        except ValidationError as error:
            form.add_error(None, error)
    return overview_page(request, exam, form)


@require_POST
@login_required
def finish(request: HttpRequest, assignment_id: int) -> HttpResponse:
    exam, student = exam_for(request, assignment_id)
    own = exam.sittings.filter(enrolment=student)
    if sitting := (own & sittings.running()).first():
        effects = ["What is in your editor is handed in. You cannot go on afterwards."]
        confirm(request, Question(f"Finish {exam}?", effects, "Finish the exam"))
        with transaction.atomic():
            own.update(finished_at=clock.now())
            sittings.update_ends(exam, own)
            collection.collect(sitting.pk)
    return redirect(exam)


@require_safe
@login_required
@never_cache
def time_left(request: HttpRequest, assignment_id: int) -> HttpResponse:
    exam, student = exam_for(request, assignment_id)
    sitting = exam.sittings.filter(enrolment=student).first()
    return JsonResponse({"seconds": sitting.seconds_left if sitting else 0})


@repeatable
@require_POST
@clock.as_of_arrival
def keep_draft(request: HttpRequest, slug: str) -> HttpResponse:
    if refusal := refuse_sender(request):
        return refusal
    user = signed_in_user(request)
    if (sitting := sitting_of(user)) is None:
        return HttpResponse("Your time is over.", TEXT, status=403)
    language, source = request.POST.get("language", ""), request.POST.get("source", "")
    problem, page = problem_for(user, slug), (as_number(request.POST.get("page", "")) or 0) / 1000
    if page and "insist" not in request.POST and sittings.is_overtaken(sitting, problem, page):
        return HttpResponse("Another tab or computer has sent newer code.", TEXT, status=409)
    try:
        collection.keep(sitting, problem, language, source, page)
    except SubmissionRefused as error:
        return HttpResponse(str(error), TEXT, status=422)
    return JsonResponse({"seconds": sitting.seconds_left})
