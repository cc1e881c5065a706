"""The workbench's tab for starter code, given code and rules."""

from django.http import HttpRequest, HttpResponse

from judge.web.workbench.edits import back_to, edit_fields, show
from judge.web.workbench.forms.exercise import ExerciseForm
from judge.web.workbench.programs import reference_of
from problems.exercises.signatures import starter_for
from problems.models import Problem


def exercise(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit_fields(request, problem, ExerciseForm, "exercise", "The exercise is")
    if form is None:
        return back_to(request, problem, "exercise")
    proposal = starter_for(reference_of(form.revision)) if form.revision.is_function else ""
    return show(request, problem, "exercise", "exercise", form=form, proposal=proposal)
