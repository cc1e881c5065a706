"""The workbench's tab for starter code, given code and rules."""

from django.http import HttpRequest, HttpResponse

from judge.web.workbench.edits import back_to, edit, show
from judge.web.workbench.forms.base import Values
from judge.web.workbench.forms.exercise import ExerciseForm
from judge.web.workbench.programs import reference_of
from problems.definition import STORED_FIELDS
from problems.exercises.signatures import starter_for
from problems.models import Problem, Revision

FIELDS = [name for name in ExerciseForm.base_fields if name in STORED_FIELDS]


def read(revision: Revision) -> Values:
    values = {name: getattr(revision, name) for name in FIELDS}
    return {name: ", ".join(x) if isinstance(x, list) else x for name, x in values.items()}


def write(draft: Revision, values: Values) -> None:
    for name in values.keys() & FIELDS:
        setattr(draft, name, values[name])
    draft.save()


def exercise(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit(request, problem, ExerciseForm, read, write, "exercise", "The exercise is")
    if form is None:
        return back_to(request, problem, "exercise")
    proposal = starter_for(reference_of(form.revision)) if form.revision.is_function else ""
    return show(request, problem, "exercise", "exercise", form=form, proposal=proposal)
