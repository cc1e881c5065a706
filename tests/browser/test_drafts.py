"""No code that was typed is lost, and none is shown to the next person."""

from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import choose_file, editor_text, expect_verdict, submit, type_source
from tests.support.factories import PASSWORD

STONES = "/problems/stones/"
FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size; ) {
        try { localStorage.setItem(count++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
TURN_STORAGE_OFF = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


def drafts_in(page):
    page.get_by_role("button", name="Drafts", exact=True).click()
    texts = page.locator("#drafts li pre").all_text_contents()
    page.get_by_role("button", name="Close").click()
    return texts


def restore(page, text):
    page.get_by_role("button", name="Drafts", exact=True).click()
    page.locator("#drafts li", has_text=text).get_by_role("button", name="Restore").click()


def tab_beside(page, path=STONES):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".username")).to_have_text(name)


def sign_out(page):
    page.locator(".top .menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign up")).to_be_visible()


def test_two_tabs_on_one_draft_lose_neither_text(page):
    page.goto(STONES)
    type_source(page, "both = 1")
    newer = tab_beside(page)
    assert editor_text(newer) == "both = 1"
    for tab, word in ((page, " # older"), (newer, " # newer"), (page, "!"), (newer, "!")):
        tab.locator(".editor").click()
        tab.keyboard.press("Control+End")
        tab.keyboard.type(word)
    assert drafts_in(newer) == ["both = 1 # newer!", "both = 1 # older!"]
    newer.close()
    page.reload()
    assert editor_text(page) == "both = 1 # older!"
    expect(page.locator("#note")).to_contain_text("Another tab has a newer draft")
    submit(page, "sent = 2")
    expect_verdict(page, "Wrong answer")

    later = tab_beside(page)
    page.close()
    assert editor_text(later) == "sent = 2"
    assert sorted(drafts_in(later)) == ["both = 1 # newer!", "both = 1 # older!"]
    restore(later, "newer")
    later.reload()
    assert editor_text(later) == "both = 1 # newer!"


def test_whatever_replaces_the_text_keeps_it_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(STONES)
    submit(page, "print('sent')")
    expect_verdict(page, "Wrong answer")
    submission = page.locator(".costs a").get_attribute("href")
    type_source(page, "before_pasting = 1")
    type_source(page, "before_deleting = 2")
    for _ in "before_deleting = 2":
        page.keyboard.press("Backspace")
    page.keyboard.type("before_opening = 3")
    choose_file(page, "mine.py", b"before_dropping = 4")
    expect(page.locator("#note")).to_contain_text("mine.py is open")
    dropped = page.evaluate_handle("new DataTransfer()")
    dropped.evaluate("each => each.items.add(new File(['unsent = 5'], 'dropped.py'))")
    page.dispatch_event("#solution", "drop", {"dataTransfer": dropped})
    expect(page.locator("[name=source]")).to_have_value("unsent = 5")

    page.get_by_label("Run on my own input").check()
    page.get_by_label("Your own input").fill("typed by hand")
    page.locator("#result").get_by_role("button", name="Step through").first.click()
    expect(page.locator("[data-part=source]")).to_have_text("unsent = 5")
    for role, name in (("link", "Open in the editor"), ("button", "Run on this")):
        page.goto(submission)
        page.get_by_role(role, name=name).first.click()
        assert editor_text(page) == "print('sent')"
        page.get_by_role("button", name="Bring it back").click()
        assert editor_text(page) == "unsent = 5"
    page.get_by_role("button", name="Back to what I typed").click()
    expect(page.get_by_label("Your own input")).to_have_value("typed by hand")

    kept = ["unsent = 5", "print('sent')", "before_dropping = 4", "before_opening = 3"]
    kept += ["before_deleting = 2", "before_pasting = 1"]
    assert drafts_in(page) == kept
    page.get_by_role("button", name="Drafts", exact=True).click()
    page.locator("#drafts summary").last.click()
    expect(page.locator("#drafts li pre").last).to_be_visible()
    assert page.locator("#drafts").evaluate("each => each.scrollWidth <= each.clientWidth")
    assert_no_serious_barrier(page)
    page.get_by_role("button", name="Delete all").click()
    expect(page.locator("#drafts li")).to_have_count(1)
    page.locator("#drafts").get_by_role("button", name="Undo").click()
    expect(page.locator("#drafts li pre")).to_have_text(kept)


def test_limits_and_failing_storage_lose_nothing_in_silence(page):
    page.goto(STONES)
    owner = page.locator("#solution").get_attribute("data-user")
    store = "([name, draft]) => localStorage.setItem(name, JSON.stringify(draft))"
    unique = "kept_by_an_earlier_release = 'and like no other'"
    page.evaluate(store, [f"cairn:draft:{owner}:stones", {"source": unique, "language": "python"}])
    page.reload()
    assert editor_text(page) == unique
    rewrite = "box => { for (let n = 0; n < 40; n++) ace.edit(box).setValue(`n = ${n}`); }"
    page.locator(".editor").evaluate(rewrite)
    kept = drafts_in(page)
    assert (len(kept), kept[0], kept[-1]) == (30, "n = 39", unique)

    for at, source in ((1, "old" * 99), (2, "their latest")):
        page.evaluate(store, [f"cairn:draft:0:other:{at}", {"source": source, "at": at}])
    page.evaluate(FILL_STORAGE)
    type_source(page, "room_is_made = 1")
    expect(page.locator("#unkept")).to_be_hidden()
    others = page.evaluate("Object.keys(localStorage).filter(name => name.includes('other'))")
    assert others == ["cairn:draft:0:other:2"]
    type_source(page, too_much := "no_room = 2\n" * 99)
    expect(page.locator("#unkept")).to_contain_text("storage is full")
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_event("dialog"):
        page.reload()
    assert editor_text(page) == too_much

    page.context.add_init_script(TURN_STORAGE_OFF)
    off = tab_beside(page)
    type_source(off, "first = 1")
    type_source(off, "second = 2")
    off.locator("#unkept").get_by_role("button").click()
    off.locator("#drafts summary", has_text="first = 1").click()
    with off.expect_download() as download:
        off.get_by_role("button", name="Download").click()
    assert download.value.path().read_text() == "first = 1"


def test_a_sign_in_page_still_works_after_another_tab_has_signed_in_and_out(open_page, sign_up):
    page = open_page()
    page.goto("/accounts/login/")
    name = sign_up(other := tab_beside(page, "/"))
    sign_out(other)
    sign_in(page, name)


def test_code_outlasts_a_session_and_is_hidden_from_the_next_person(open_page, sign_up):
    page = open_page()
    page.goto("/problems/shell-game/")
    type_source(page, "elsewhere = 0")
    page.goto(STONES)
    type_source(page, "print('mine')")
    page.get_by_label("Run on my own input").check()
    page.get_by_label("Your own input").fill("my input")
    name = sign_up(page)
    assert editor_text(page) == "print('mine')"
    expect(page.get_by_label("Your own input")).to_have_value("my input")

    page.context.clear_cookies()
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#refusal")).to_contain_text("nothing was sent")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in in a new tab").click()
    sign_in(other := opened.value, name)
    expect(page.locator("#refusal")).to_be_empty()
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("#result pre").last).to_have_text("mine")

    sign_out(other)
    for private in (".editor", "#result", ".own-input"):
        expect(page.locator(private)).to_be_hidden()
    sign_up(other)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#refusal")).to_contain_text("Another account")
    for path in ("/problems/shell-game/", STONES):
        page.goto(path)
        assert (editor_text(page), drafts_in(page)) == ("", [])
    expect(page.get_by_label("Your own input")).not_to_have_value("my input")
    sign_out(page)
    page.goto("/problems/shell-game/")
    assert (editor_text(page), drafts_in(page)) == ("", [])
    page.get_by_role("link", name="Sign in to submit").click()
    sign_in(page, name)
    assert editor_text(page) == "elsewhere = 0"
    assert editor_text(tab_beside(page)) == "print('mine')"
