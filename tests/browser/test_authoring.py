import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.programs import PASS_MARK, PASS_MARK_SPEC
from tests.support.site import BARE_MACHINE, Site

SUBTLY_WRONG = PASS_MARK.replace(">=", ">")


def write_code(page, source):
    page.locator(".editor").first.click()
    page.keyboard.insert_text(source)


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def verify_and_publish(page, number):
    click(page, "Verify")
    expect(page.get_by_text("The problem is sound.")).to_be_visible()
    click(page, "Publish")
    expect(page.get_by_text(f"Published as revision {number}.")).to_be_visible()


@pytest.mark.each_database
def test_an_author_goes_from_nothing_to_a_rejudge(site, open_page, sign_up):
    page = open_page(viewport={"width": 1440, "height": 900})
    page.goto("/")
    site.token(sign_up(page), "--admin")
    page.reload()
    click(page, "Workbench", "link")
    page.get_by_label("Title").fill("Pass Mark")
    click(page, "Create")

    page.get_by_label("Statement").fill("A mark $m$ of at least $50$ is a pass.")
    expect(page.locator("#preview math")).to_have_count(2)
    page.get_by_label("Picture", exact=True).set_input_files(
        {"name": "scale.svg", "mimeType": "image/svg+xml", "buffer": b"<svg/>"}
    )
    click(page, "Add picture")
    expect(page.get_by_text("![what it shows](scale.svg)")).to_be_visible()
    click(page, "Save")
    expect(page.locator("#preview")).to_contain_text("is a pass")
    click(page, "Solutions", "link")
    write_code(page, PASS_MARK)
    click(page, "Save")
    click(page, "Input spec", "link")
    write_code(page, PASS_MARK_SPEC)
    click(page, "Save the spec")

    click(page, "Tests", "link")
    page.get_by_label("How many").fill("4")
    click(page, "Generate")
    expect(page.locator("#test-2")).to_contain_text("pass")
    page.get_by_label("Input", exact=True).fill("77")
    page.get_by_label("Answer").fill("fail")
    page.get_by_label("Show it as a sample").check()
    click(page, "Add the test")
    expect(page.locator("#test-1 .text pre")).to_have_text(["fail", "pass"])
    assert_no_serious_barrier(page)
    click(page, "Use the reference's")
    click(page, "Replace it")
    expect(page.locator("#test-1 .snippet")).to_have_text(["77", "pass"])
    click(page, "Verify and publish", "link")
    expect(page.get_by_role("button", name="Publish")).to_be_disabled()
    verify_and_publish(page, 1)

    learner = open_page()
    learner.goto("/problems/pass-mark/")
    sign_up(learner)
    submit(learner, SUBTLY_WRONG)
    expect_verdict(learner, "Accepted")

    click(page, "Measure")
    missed = page.locator(".missed", has_text="mark > 50")
    expect(missed.locator("pre").last).to_have_text("50")
    assert_no_serious_barrier(page)
    missed.get_by_role("button", name="Add as a test").click()
    verify_and_publish(page, 2)
    click(page, "Rejudge its submissions", "link")
    click(page, "See what would change")
    expect(page.get_by_text("1 of 1 would change")).to_be_visible()
    expect(page.locator("tbody .verdict")).to_have_text(["Accepted", "Wrong answer"])
    learner.reload()
    expect_verdict(learner, "Accepted")
    click(page, "Apply")
    expect(page.get_by_text("1 of 1 changed")).to_be_visible()
    learner.reload()
    expect_verdict(learner, "Wrong answer")

    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    for tab in (
        "",
        "solutions/",
        "input/",
        "tests/",
        "checker/",
        "verify/",
        "revisions/",
        "visibility/",
    ):
        page.goto(f"/workbench/problems/pass-mark/{tab}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, tab
        assert_no_serious_barrier(page)


@pytest.fixture
def author(site, page):
    """On the statement page of a new problem."""
    site.token(name := page.locator(".username").inner_text(), "--admin")
    page.goto("/workbench/")
    page.get_by_label("Title").fill(name)
    page.get_by_role("button", name="Create").dblclick()
    page.wait_for_url(f"**/problems/{name}/")
    return page


def test_two_tabs_on_one_statement_merge_or_show_both_sides(author):
    def other_tab_saves(**texts):
        other = author.context.new_page()
        other.goto(author.url)
        for label, text in texts.items():
            other.get_by_label(label, exact=True).fill(text)
        click(other, "Save")
        expect(other.get_by_text("Saved in the draft.")).to_be_visible()

    statement = author.get_by_label("Statement", exact=True)
    statement.fill("My first statement")
    other_tab_saves(Editorial="Their editorial")
    click(author, "Save")
    expect(author.get_by_label("Editorial", exact=True)).to_have_value("Their editorial")
    expect(statement).to_have_value("My first statement")

    statement.fill("My second statement")
    other_tab_saves(Statement="Their statement")
    click(author, "Save")
    expect(author.get_by_text("Their statement")).to_be_visible()
    expect(statement).to_have_value("My second statement")
    assert_no_serious_barrier(author)
    click(author, "Save")
    expect(author.get_by_text("Saved in the draft.")).to_be_visible()
    expect(statement).to_have_value("My second statement")


def test_pictures_come_and_go_while_the_typed_statement_stays(author):
    author.get_by_label("Statement", exact=True).fill("Not saved yet")
    for name in ("one.svg", "two.svg"):
        file = {"name": name, "mimeType": "image/svg+xml", "buffer": b"<svg/>"}
        author.get_by_label("Picture", exact=True).set_input_files(file)
        click(author, "Add picture")
        expect(author.get_by_text(f"![what it shows]({name})")).to_be_visible()
    click(author, "Remove one.svg")
    click(author, "Remove it")
    expect(author.locator("#pictures code")).to_have_count(1)
    click(author, "Undo")
    expect(author.locator("#pictures code")).to_have_count(2)
    expect(author.get_by_label("Statement", exact=True)).to_have_value("Not saved yet")


def test_a_deleted_problem_comes_back(author):
    address = author.url
    click(author, "Show, hide or delete", "link")
    author.get_by_role("button", name="Delete").click()
    author.get_by_role("button", name="Delete the problem").dblclick()
    click(author, "Undo")
    author.wait_for_url(address)


def test_back_never_pairs_old_text_with_a_new_stamp(author):
    author.get_by_label("Statement").fill("mine")
    click(author, "Save")
    other = author.context.new_page()
    other.goto(author.url)
    other.get_by_label("Statement").fill("theirs")
    click(other, "Save")
    expect(other.get_by_text("Saved in the draft.")).to_be_visible()
    author.go_back()
    click(author, "Save")
    other.reload()
    expect(other.get_by_label("Statement")).to_have_value("theirs")


def test_refused_text_is_not_left_behind_without_a_warning(author):
    author.get_by_label("Title").fill("")
    author.get_by_label("Statement").fill("typed with care")
    click(author, "Save")
    expect(author.get_by_role("alert")).to_be_visible()
    warnings = []
    author.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    author.get_by_label("Tags").click()
    author.get_by_role("link", name="Tests", exact=True).click(no_wait_after=True)
    expect(author.get_by_label("Statement")).to_have_value("typed with care")
    assert warnings == ["beforeunload"]


def test_enter_on_a_ticked_test_does_not_make_it_a_sample(author):
    click(author, "Tests", "link")
    author.get_by_label("Input", exact=True).fill("1")
    click(author, "Add the test")
    expect(author.locator("#test-1")).to_contain_text("Add a reference")
    author.get_by_label("Tick test 1").check()
    with author.expect_request("**/tests/act") as first:
        author.keyboard.press("Enter")
        click(author, "Hide")
    assert first.value.post_data_json["action"] == "secret"
    expect(author.get_by_label("Tick test 1")).not_to_be_checked()
    expect(author.locator("#test-1 .tag")).to_have_count(0)
    author.get_by_label("Tick test 1").check()
    click(author, "Make samples")
    expect(author.locator("#test-1 .tag")).to_have_text("sample")


def test_a_large_upload_passes_on_its_own_route_only(site, author, tmp_path):
    page = author
    click(page, "Tests", "link")
    (tmp_path / "1.in").write_bytes(b"1 2 3\r\n" * 3_000_000)
    page.get_by_label("Test files or a zip").set_input_files(tmp_path / "1.in")
    click(page, "Preview")
    expect(page.get_by_text("1 test found")).to_be_visible()
    too_much = b" " * ((16 << 20) + 1)
    assert site.request("/workbench/problems/large/tests/upload?forged", too_much)[0] == 413


def test_a_waiting_page_asks_again_after_a_request_fails(browser, sign_up, tmp_path):
    # With no worker, the page has to go on waiting.
    with (
        Site(tmp_path, subcommand="web", **BARE_MACHINE) as site,
        browser.new_context(base_url=site.url) as context,
    ):
        page = context.new_page()
        page.goto("/")
        site.token(sign_up(page), "--admin")
        page.goto("/workbench/problems/stones/verify/")
        click(page, "Verify")
        expect(page.get_by_label("Progress")).to_be_visible()
        page.wait_for_load_state()
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/verify/")):
            context.set_offline(True)
        with page.expect_response("**/verify/") as again:
            context.set_offline(False)
        assert again.value.ok
