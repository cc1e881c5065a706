"""The workbench's tabs for a draft's solvers, and for its input spec, validator and generator."""

from django.http import Http404, HttpRequest, HttpResponse

from grader.checking.protocols import Protocol
from grader.languages.catalog import LANGUAGES, PYTHON
from judge.changes.questions import Question, counted, named
from judge.web.saving.confirmation import confirm
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing, edit, show
from judge.web.workbench.forms.base import Values
from judge.web.workbench.forms.programs import (
    LABELS,
    REFERENCE,
    ProgramForm,
    SolutionForm,
    SpecForm,
    ValidatorForm,
)
from problems.definition import ACCEPTED, ProblemError, Role
from problems.exercises import signatures
from problems.models import Problem, Revision, Solver, Tool

MAX_SOLUTIONS = 100
WITHOUT_IT = {
    Role.SPEC: "It will no longer validate or generate tests, or find a learner's failing input.",
    Role.VALIDATOR: "It will no longer check the tests' inputs.",
    Role.GENERATOR: "The tests that it has made stay, but it can make no more.",
    Role.CHECKER: "Output will be checked in the way that you have chosen.",
}


INPUT_FORMS = {Role.SPEC: SpecForm, Role.VALIDATOR: ValidatorForm, Role.GENERATOR: ProgramForm}


def label_of(solver: Solver) -> str:
    return REFERENCE if solver.is_reference else solver.label


def reference_of(revision: Revision) -> str:
    right = revision.solvers.filter(label=ACCEPTED).order_by("-is_reference", "name")
    return right.values_list("source", flat=True).first() or ""


def solutions(request: HttpRequest, problem: Problem, name: str = "") -> HttpResponse:
    def read(revision: Revision) -> Values:
        if solver := revision.solvers.filter(name=name.replace("\0", "")).first():
            return {
                "name": name,
                "label": label_of(solver),
                "language": solver.language,
                "source": solver.source,
            }
        if name and request.method != "POST":
            raise Http404
        return {}

    def write(draft: Revision, values: Values) -> None:
        old = draft.solvers.filter(name=name.replace("\0", ""))
        files = old.values_list("files", flat=True).first() or []
        is_starter_ours = draft.starter in ("", signatures.starter_for(reference_of(draft)))
        old.delete()
        add_solution(draft, values, files)
        if draft.is_function and is_starter_ours and values["label"] == REFERENCE:
            draft.starter = signatures.starter_for(values["source"])
            draft.save()

    if "delete" in request.POST:
        return delete_solution(request, problem, name.replace("\0", ""))
    what = f"The solution {request.POST.get('name', '').strip()} is"
    form = edit(request, problem, SolutionForm, read, write, "solutions", what)
    if form is None:
        return back_to(request, problem, "solutions")
    solvers = sorted(
        form.revision.solvers.all(), key=lambda each: (not each.is_reference, each.label)
    )
    if not name:
        form.initial.update(
            {"label": ACCEPTED} if solvers else {"name": REFERENCE, "label": REFERENCE}
        )
    listed = [
        (each, LABELS.get(label_of(each), each.label), LANGUAGES[each.language]) for each in solvers
    ]
    return show(request, problem, "solutions", "solutions", form=form, solvers=listed, name=name)


def delete_solution(request: HttpRequest, problem: Problem, name: str) -> HttpResponse:
    with changing(request, problem, "solutions", f"The solution {name} is deleted.") as action:
        for solver in action.revision.solvers.filter(name=name)[:1]:
            effects = [what_goes(solver)]
            if solver.is_reference:
                effects.append(
                    "It is the reference. Another right solution has to make the answers."
                )
            question = Question(f"Delete {name}?", [*effects, IN_THE_DRAFT], "Delete the solution")
            confirm(request, question)
            solver.delete()
    return back_to(request, problem, "solutions")


def what_goes(program: Solver | Tool) -> str:
    parts = [f"{counted(len(program.source.splitlines()), 'line')} of source"]
    return f"This removes {named(parts + [name for name, _ in program.files])}."


def add_solution(draft: Revision, values: Values, files: list[list[str]]) -> None:
    if draft.solvers.filter(name=values["name"]).exists():
        raise ProblemError(f"there is a solution named {values['name']} already")
    if draft.solvers.count() >= MAX_SOLUTIONS:
        raise ProblemError(f"a problem may have {MAX_SOLUTIONS} solutions")
    is_reference = values["label"] == REFERENCE
    if is_reference:
        draft.solvers.update(is_reference=False)
    draft.solvers.create(
        name=values["name"],
        label=ACCEPTED if is_reference else values["label"],
        is_reference=is_reference,
        language=values["language"],
        source=values["source"],
        files=files,
    )


def read_tool(revision: Revision, role: Role) -> Values:
    tool = revision.tools.filter(role=role).first()
    return {
        "language": tool.language if tool else PYTHON.key,
        "source": tool.source if tool else "",
    }


def write_tool(request: HttpRequest, draft: Revision, role: Role, values: Values) -> None:
    """Saves the draft's tool for a role. Empty source removes the tool, once that is confirmed."""
    protocol = Protocol.PLAIN if role is Role.VALIDATOR else Protocol.ICPC
    # The row is reused, so that a tool from a package keeps its protocol and its other files.
    tool = draft.tools.filter(role=role).first()
    tool = tool or Tool(revision=draft, role=role, name=role.value, protocol=protocol)
    if values["source"]:
        tool.language, tool.source = values["language"], values["source"]
        tool.save()
    elif tool.pk:
        effects = [what_goes(tool), WITHOUT_IT[role], IN_THE_DRAFT]
        confirm(request, Question(f"Remove the {role}?", effects, f"Remove the {role}"))
        tool.delete()


def inputs(request: HttpRequest, problem: Problem) -> HttpResponse:
    def form_for(role: Role) -> ProgramForm | None:
        return edit(
            request,
            problem,
            INPUT_FORMS[role],
            lambda revision: read_tool(revision, role),
            lambda draft, values: write_tool(request, draft, role, values),
            "inputs",
            f"The {role} is",
            prefix=role.value,
        )

    shown = {role.value: form_for(role) for role in INPUT_FORMS}
    if None in shown.values():
        return back_to(request, problem, "inputs")
    spec = shown[Role.SPEC]
    if spec and spec.revision.is_function and not (spec.is_bound or spec.initial["source"]):
        spec.proposed["source"] = signatures.spec_for(reference_of(spec.revision))
    return show(request, problem, "inputs", "inputs", **shown)
