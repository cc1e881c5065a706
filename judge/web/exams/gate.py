"""Keeps a student who is sitting an exam to the exam's pages."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from judge.access.exams import ClosedByExam, check_request
from judge.web.common.requests import viewer
from judge.web.saving.rescue import FAILURE


class Gate(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # The API's caller is known by their token, and is checked along with it.
        if request.path.startswith("/api/") or request.path in settings.MONITOR_PATHS:
            return None
        try:
            check_request(viewer(request), request)
        except PermissionDenied as refusal:
            return self.refused(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return self.refused(request, error) if isinstance(error, ClosedByExam) else None

    def refused(self, request: HttpRequest, refusal: PermissionDenied) -> HttpResponse:
        exam = refusal.sitting.assignment if isinstance(refusal, ClosedByExam) else None
        if exam and request.path in ("/", "/classes/", exam.classroom.get_absolute_url()):
            return redirect(exam)
        if "HX-Request" in request.headers:
            return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=403)
        request.META[FAILURE] = str(refusal)
        return render(request, "exams/closed.html", {"reason": refusal, "exam": exam}, status=403)
