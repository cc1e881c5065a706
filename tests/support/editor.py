"""The problem page's editor, used as a person would."""

from playwright.sync_api import expect


def type_source(page, source):
    page.locator(".editor").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(source)
    expect(page.locator("[name=source]")).to_have_value(source)


def editor_text(page):
    page.wait_for_selector(".editor")
    return page.evaluate("ace.edit(document.querySelector('.editor')).getValue()")


def submit(page, source):
    type_source(page, source)
    page.get_by_role("button", name="Submit").click()


def expect_verdict(page, words):
    expect(page.locator("#result [data-summary]")).to_contain_text(words)


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Open a file").set_input_files(file)
