import pytest

from grader.tasks import Program
from judge.judging.submit import submit
from judge.marking.models import Comment
from problems.definition import ACCEPTED, Role, Solver, Tool
from tests.support.factories import DOUBLER, HIDDEN_INPUT, make_problem, work_off
from tests.support.forms import press
from tests.support.groups import bearer, person

SPEC = "def describe(test):\n    test.line(n=(0, 10**9))\n"
# All of the first five fail the sample, 21, and with the same output.
SOURCES = {
    "one": "n = int(input())\nprint(n + 1)\n",
    "two": "import sys\nsys.stdout.write(f' {int(sys.stdin.read()) - -1}')\n",
    "three": "def f(x):\n    return sum([x, 1])\nprint(f(int(input())))\n",
    "four": "print(int(input()) * 2 - 20)\n",
    "five": "n = int(input())\nprint(n - 20 + n)\n",
    "rare": "n = int(input())\nprint(0 if n > 31337000 else 2 * n)\n",
    "broken": "print(\n",
}


@pytest.fixture
def problem(db):
    return make_problem(
        tools=(Tool(Role.SPEC, "input_spec.py", Program("python", SPEC)),),
        solvers=(Solver("right.py", ACCEPTED, Program("python", DOUBLER)),),
    )


def test_one_bug_is_one_group_however_it_is_written(course, problem, slot, client):
    for name, source in (SOURCES | {"solver": SOURCES["one"]}).items():
        user = getattr(course, name, None) or person(name)
        course.classroom.enrolments.get_or_create(user=user, defaults={"name": f"Name {name}"})
        submit(user, problem, "python", source)
    submit(user, problem, "python", DOUBLER)
    work_off(slot)
    address = f"/api/v1/assignments/{course.assignment.pk}/mistakes?problem=double&wait=0"

    def groups(user, more=""):
        client.get(address + more, headers=bearer(user))
        work_off(slot)
        return client.get(address + more, headers=bearer(user)).json()["items"]

    found = groups(course.teacher)
    assert [each["usernames"] for each in found] == [
        ["one", "three", "two"],
        ["five", "four"],
        ["rare"],
        ["broken"],
    ]
    assert [x["input"] and int(x["input"]) for x in found[:2] + found[3:]] == [0, 0, None]
    assert int(found[2]["input"]) > 31337000
    assert [each["usernames"] for each in groups(course.assistant)] == [["one"]]
    assert groups(course.teacher, "&solved=true")[0]["size"] == 4

    page = course.get("teacher", f"{course.page}mistakes/")
    projected = course.get("teacher", f"{course.page}mistakes/?projector").text
    assert ("Name three" in page.text, "Name three" in projected) == (True, False)
    press(page, "Send to the group", text="Twice, not one more")
    told = Comment.objects.values_list("enrolment__user__username", flat=True)
    assert (sorted(told), course.one.notices.count()) == (["one", "three", "two"], 1)


def test_without_a_spec_the_tests_serve_and_a_hidden_one_is_not_projected(course, slot):
    course.assignment.exercises.update(problem=(plain := make_problem("plain")))
    submit(course.one, plain, "python", "n = input()\nprint(42)\n")
    submit(course.two, plain, "python", "n = int(input())\nprint(2 * n % 100)\n")
    for _ in range(2):
        work_off(slot)
        page = course.get("teacher", f"{course.page}mistakes/").text
    projected = course.get("teacher", f"{course.page}mistakes/?projector").text
    assert (page.count("1 student<"), HIDDEN_INPUT in page) == (2, True)
    assert HIDDEN_INPUT not in projected


def test_grouping_goes_on_where_it_was_paused(course, interrupted):
    course.assignment.exercises.update(problem=(plain := make_problem("plain")))
    for user, name in ((course.one, "one"), (course.two, "three")):
        submit(user, plain, "python", SOURCES[name])
    work_off(interrupted.slot)
    course.get("teacher", f"{course.page}mistakes/")
    interrupted.runs = 0
    interrupted.work_off()
    assert "2 students<" in course.get("teacher", f"{course.page}mistakes/").text
    assert 4 < interrupted.runs <= interrupted.claims["group_mistakes"]
