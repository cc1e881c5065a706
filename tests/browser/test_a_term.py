"""A course from its roster to released marks, an exam, and a launch from an LMS."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_classes import RIGHT, typed
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import editor_text, expect_verdict, submit, type_source
from tests.support.factories import PASSWORD
from tests.support.lms import INSTRUCTOR, running_lms
from tests.support.processes import wait_until


def click(page, *names, role="link"):
    for name in names:
        page.get_by_role(role, name=name, exact=True).first.click()


def press(page, *names):
    click(page, *names, role="button")


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"[name={name}]").first.fill(value)


def make_class(site, teacher, open_page, roster):
    """Returns a page for each student, who has signed in from their slip."""
    admin = open_page()
    admin.goto("/accounts/signup/")
    fill(admin, username=f"admin-{teacher.username}", password1=PASSWORD, password2=PASSWORD)
    press(admin, "Sign up")
    expect(admin.locator(".username")).to_be_visible()
    site.token(f"admin-{teacher.username}", "--admin")
    admin.goto(f"/admin/accounts/user/?q={teacher.username}")
    click(admin, teacher.username)
    admin.get_by_label("Teacher").check()
    press(admin, "Save")
    expect(admin.get_by_text("was changed successfully")).to_be_visible()

    teacher.goto("/classes/")
    fill(teacher, title="Programming")
    press(teacher, "Make a class")
    fill(teacher, text=roster)
    press(teacher, "Preview", "Add those ticked")
    expect(teacher.locator(".slips code")).to_have_count(len(roster.splitlines()))
    students = []
    for link in teacher.locator(".slips code").all_inner_texts():
        students.append(page := open_page())
        page.goto(link)
        fill(page, password1=PASSWORD, password2=PASSWORD)
        press(page, "Sign in")
        expect(page.locator(".username")).to_be_visible()
    click(teacher, "Back to the students")
    return admin, students


@pytest.mark.each_database
def test_a_term_from_the_roster_to_released_marks(site, newcomer, open_page):
    teacher, assistant = newcomer(timezone_id="UTC"), newcomer()
    roster = "First Student\nSecond Student\nThird Student"
    _, students = make_class(site, teacher, open_page, roster)
    click(teacher, "Staff and sections")
    fill(teacher, **{"section-name": "Lab A", "section-students": "First Student\nSecond Student"})
    press(teacher, "Put them in it")
    teacher.get_by_label("Lab A").check()
    fill(teacher, username=assistant.username)
    press(teacher, "Add to the staff", "Add them")
    expect(teacher.get_by_role("row", name=assistant.username)).to_contain_text("Lab A")
    assert_no_serious_barrier(teacher)

    click(teacher, "Assignments", "New assignment")
    fill(teacher, title="Week 2", problems="stones", rubric="Clear names: 20")
    teacher.get_by_label("Hold marks").check()
    press(teacher, "Save")
    expect(teacher.get_by_role("link", name="Marking")).to_be_visible()
    sources = ("print(0)\nprint(0)", "none = 1 - 1\nprint(none, none)", RIGHT)
    for page, source in zip(students, sources, strict=True):
        page.goto("/classes/")
        click(page, "Programming", "Week 2", "Stones")
        submit(page, source)
        expect_verdict(page, "Accepted" if source is RIGHT else "Wrong answer")

    assistant.goto("/classes/")
    click(assistant, "Programming", "Week 2", "Mistakes")
    expect(assistant.get_by_role("heading", name="2 students")).to_be_visible()
    assert_no_serious_barrier(assistant)
    assistant.get_by_text("Comment to the whole group").click()
    fill(assistant, text="Read the input first.")
    press(assistant, "Send to the group")
    click(assistant, "Marking", "Mark Stones")
    assistant.wait_for_load_state()
    assistant.locator("#L2").click()
    assistant.keyboard.type("Why zero?")
    assistant.get_by_label("Keep it in the bank").check()
    assistant.keyboard.press("Control+Enter")
    expect(assistant.locator(".annotated .comment")).to_contain_text("Why zero?")
    assert_no_serious_barrier(assistant)
    for name, points in (("First Student", "15"), ("Second Student", "10")):
        expect(assistant.get_by_role("heading", name=name)).to_contain_text("of 2")
        assistant.wait_for_load_state()
        assistant.keyboard.type(f"m{points}\n")
    expect(assistant.get_by_text("That was the last student")).to_be_visible()
    expect(assistant.get_by_role("button", name="Release")).to_have_count(0)

    first = students[0]
    click(first, "Week 2")
    expect(first.get_by_text("Not released yet")).to_be_visible()
    click(teacher, "Marking")
    press(teacher, "Release the marks", "Release them")
    expect(teacher.get_by_text("are released")).to_be_visible()
    first.reload()
    click(first, "15 of 100")
    expect(first.locator(".comment")).to_contain_text(["Why zero?", "Read the input first."])
    fill(first, text="I see it now.")
    press(first, "Send")
    expect(first.locator(".from-student")).to_be_visible()
    assert_no_serious_barrier(first)
    click(teacher, "Gradebook")
    expect(teacher.locator(".marks tbody .sum")).to_have_text(["15", "10", "80"])
    with teacher.expect_download() as download:
        click(teacher, "Moodle")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == "First Student,,,15"


def test_an_exam_keeps_the_draft_and_hands_it_in(site, newcomer, open_page):
    teacher = newcomer(timezone_id="UTC")
    _, [student] = make_class(site, teacher, open_page, "Exam Sitter")
    student.goto("/problems/stones/")
    type_source(student, "written = 'beforehand'")
    click(teacher, "Assignments", "New exam")
    times = {"opens_at": typed(minutes=-5), "due_at": typed(hours=2)}
    fill(teacher, title="Final", problems="stones", access_code="open-sesame", **times)
    assert_no_serious_barrier(teacher)
    press(teacher, "Save", "Save it so")
    click(teacher, "Who has started")
    expect(teacher.get_by_text("Not started: 1")).to_be_visible()

    student.goto("/")
    click(student, "Final")
    fill(student, code="Open Sesame")
    press(student, "Start")
    expect(teacher.get_by_text("Sitting: 1")).to_be_visible()
    assert_no_serious_barrier(teacher)
    click(student, "Stones")
    expect(student.get_by_role("timer")).to_contain_text(re.compile(r"1:(29|30):\d\d left"))
    assert editor_text(student) == ""
    type_source(student, RIGHT)
    expect(student.get_by_text("Your code is kept")).to_be_visible()
    assert_no_serious_barrier(student)
    student.evaluate("localStorage.clear(), sessionStorage.clear()")
    student.reload()
    assert editor_text(student) == RIGHT
    click(student, "Leaderboard")
    click(student, "Back to Final")
    press(student, "Finish the exam")
    expect(student.get_by_role("heading", name="Finish Final?")).to_be_visible()
    press(student, "Finish the exam")
    click(student, "Problems")
    expect(student.get_by_text("has been handed in")).to_be_visible()
    click(student, "Submissions")
    expect(student.locator("tbody")).to_contain_text("Accepted")


def test_a_launch_leaves_its_frame_and_a_link_goes_back(site, newcomer, open_page):
    admin, teacher = newcomer(), open_page()
    site.token(admin.username, "--admin")
    # To the browser, the LMS is another site than 127.0.0.1.
    with running_lms(site.url, site.request("/lti/keys")[1], "localhost") as lms:
        admin.goto("/admin/lms/platform/add/")
        expect(admin.get_by_text("/lti/launch")).to_be_visible()
        fill(admin, **lms.details)
        admin.get_by_label("Makes teachers").check()
        press(admin, "Save")
        expect(admin.get_by_text("was added successfully")).to_be_visible()

        lms.visitor = {"subject": "lecturer", "role": INSTRUCTOR, "link": "choose"}
        teacher.goto(f"{lms.url}/course")
        with teacher.expect_popup() as opened:
            teacher.frame_locator("iframe").get_by_role("link", name="Open Cairn").click()
        window = opened.value
        press(window, "Go", "Make me an account", "Make a class for it")
        with window.context.expect_page() as tab:
            click(window, "set an assignment in a new tab")
        fill(tab.value, title="Linked week", problems="stones")
        press(tab.value, "Save")
        expect(tab.value.get_by_role("link", name="Marking")).to_be_visible()
        window.reload()
        press(window, "Link to Linked week", "Add it to The LMS")
        expect(window.get_by_role("heading", name="Linked", exact=True)).to_be_visible()

        lms.visitor, student = {"subject": "pupil", "link": lms.links[0]}, open_page()
        student.goto(lms.login_address())
        press(student, "Go", "Make me an account")
        click(student, "Stones")
        submit(student, RIGHT)
        wait_until(lambda: lms.scores, "the LMS got a mark")
        assert lms.scores == [("pupil", 100, 100)]
