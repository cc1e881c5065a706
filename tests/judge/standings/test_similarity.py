import ast
import builtins
from itertools import combinations

from judge.judging.jobs import similarity
from judge.judging.models import Job
from judge.standings.similarity import MIN_TOKENS, alike, shape_of
from problems.bounded.runner import for_staff
from problems.bundled import LIBRARY
from tests.support.factories import work_off
from tests.support.groups import at, make_assignment, person, sent

RIGHT = {
    folder.name: [each.read_text() for each in sorted(folder.glob("submissions/accepted/*.py"))]
    for folder in sorted(LIBRARY.iterdir())
    if (folder / "submissions").is_dir()
}


def disguised(source):
    """With new names, comments and layout."""
    tree, names = ast.parse(source), {}
    for node in ast.walk(tree):
        for field in {ast.Name: ["id"], ast.arg: ["arg"], ast.FunctionDef: ["name"]}.get(
            type(node), []
        ):
            if not hasattr(builtins, name := getattr(node, field)):
                setattr(node, field, names.setdefault(name, f"thing_{len(names)}"))
    lines = ast.unparse(tree).splitlines()
    return (
        '"""All my own work."""\n' + "".join(f"{line}  # step\n\n" for line in lines) + "done = 1\n"
    )


def pairs_among(*sources):
    return alike({key: shape_of(each, "python") for key, each in enumerate(sources)})


def test_disguised_copies_of_the_librarys_solutions_are_found():
    sources = [
        each
        for own in RIGHT.values()
        for each in own
        if len(shape_of(each, "python")) >= MIN_TOKENS
    ]
    assert len(sources) > 50
    missed = [each for each in sources if not pairs_among(each, disguised(each))]
    assert missed == []


def test_different_solutions_to_one_problem_are_seldom_paired():
    pairs = [pair for own in RIGHT.values() for pair in combinations(own, 2)]
    assert sum(bool(pairs_among(*pair)) for pair in pairs) <= len(pairs) / 10


def test_what_is_too_short_or_too_common_to_tell_is_not_listed():
    assert pairs_among(*["print(int(input()) * 2)"] * 2) == []
    template = max(RIGHT["stones"], key=len)
    assert pairs_among(*(f"{template}\nprint({number})" for number in range(12))) == []


def test_the_report_leads_to_the_pair_side_by_side(client, problem, slot):
    client.force_login(teacher := person("teacher", is_teacher=True))
    students = [person(name) for name in ("first", "second", "third")]
    assignment = make_assignment(teacher, [problem], students)
    original = RIGHT["stones"][0]
    sources = [original, disguised(original), RIGHT["game-of-stones"][0]]
    ids = [
        sent(who, problem, at(0), "AC", source=each).pk
        for who, each in zip(students, sources, strict=True)
    ]
    page = f"/classes/assignments/{assignment.pk}/similarity/"
    assert all("Waiting for a worker" in client.get(page).text for _ in range(2))
    assert Job.objects.count() == 1
    work_off(slot)
    report = client.get(page).text
    assert "a lead, not proof" in report
    assert (report.count("Side by side"), "Third" in report) == (1, False)
    assert f"id={ids[0]}&amp;id={ids[1]}&amp;alike" in report
    assert (
        client.get(f"/submissions/compare/?id={ids[0]}&id={ids[1]}&alike").text.count(
            'class="alike"'
        )
        > 8
    )
    sent(students[2], problem, at(0), "AC", source=original)
    assert client.get(f"{page}?waiting").text.count("Side by side") == 1
    assert "Waiting for a worker" in client.get(page).text
    work_off(slot)
    assert client.get(page).text.count("Side by side") == 2


def test_a_paused_comparison_reads_no_solution_twice(problem, interrupted, monkeypatch):
    call, read = for_staff.call, []
    monkeypatch.setattr(for_staff, "call", lambda *x: read.append(x[2]) or call(*x))
    sources = [original := RIGHT["stones"][0], RIGHT["game-of-stones"][0], disguised(original)]
    ids = [sent(person(f"p{n}"), problem, at(0), "AC", source=x).pk for n, x in enumerate(sources)]
    asked = similarity.request(None, "/", problem, problem.submissions.all(), is_waiting=False)
    interrupted.work_off()
    asked.refresh_from_db()
    assert [pair[:2] for pair in asked.pairs] == [ids[::2]]
    assert (read, interrupted.claims["similarity"]) == ([*sources, ""], 4)
