import re

from playwright.sync_api import expect

from tests.browser.test_authoring import click, verify_and_publish, write_code
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import editor_text, expect_verdict, submit, type_source
from tests.support.exercises import TOTAL, TOTAL_TESTS


def test_from_a_pasted_reference_to_a_learners_smallest_failing_call(site, newcomer):
    author, learner = newcomer(), newcomer()
    site.token(author.username, "--admin")
    author.goto("/workbench/")
    author.get_by_label("Title").fill("Total")
    author.get_by_label("A function or a class").check()
    click(author, "Create")
    click(author, "Solutions", "link")
    write_code(author, TOTAL)
    click(author, "Save")
    click(author, "Starter and rules", "link")
    assert editor_text(author) == "def total(numbers: list[int]) -> int:\n    pass\n"
    assert_no_serious_barrier(author)
    author.locator(".editor").last.click()
    author.keyboard.insert_text("MOST = 100")
    click(author, "Save")
    click(author, "Input spec", "link")
    click(author, "Save the spec")
    click(author, "Tests", "link")
    author.get_by_label("Call", exact=True).fill("total([4, 5])")
    author.get_by_label("Show it as a sample").check()
    click(author, "Add the test")
    expect(author.locator("#test-1 .snippet").last).to_have_text("9")
    file = {"name": "test_sums.py", "mimeType": "text/x-python", "buffer": TOTAL_TESTS.encode()}
    author.get_by_label("A unittest, pytest or doctest file").set_input_files(file)
    click(author, "Add the file")
    expect(author.get_by_text("The reference passes")).to_have_count(3)
    click(author, "Verify and publish", "link")
    verify_and_publish(author, 1)

    learner.goto("/problems/total/")
    expect(learner.locator("#pane")).to_contain_text("MOST = 100")
    starter = editor_text(learner)
    assert starter.startswith("def total(numbers")
    type_source(learner, "def total(numbers):\n    print(sum(numbers))\n")
    learner.get_by_label("Run my own call").check()
    learner.get_by_label("Your own call", exact=True).fill("total([20, 22])")
    click(learner, "Run")
    expect(learner.locator("#result")).to_contain_text("write return where you have print")
    expect(learner.locator("#result .excerpt", has_text="Expected")).to_contain_text("42")
    click(learner, "Back to the starter code")
    assert editor_text(learner) == starter
    submit(learner, "def total(numbers):\n    return sum(abs(n) for n in numbers)\n")
    expect_verdict(learner, "75 of 100 points")
    expect(learner.locator(".checklist li", has_text="negative")).to_contain_text("Wrong answer")
    expect(learner.locator(".failed-test pre").first).to_have_text(
        re.compile(r"^def test_negative")
    )
    smallest = learner.get_by_role("region", name="The smallest failing input")
    expect(smallest).to_contain_text("total([-1])")
    assert_no_serious_barrier(learner)
    smallest.get_by_role("button", name="Step through").click()
    expect(learner.locator(".stepper")).to_contain_text("abs(n)")
