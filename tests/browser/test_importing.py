import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.factories import DOUBLER, MINIMAL, under, write_files

PACKAGE = MINIMAL | {
    "problem.yaml": "author: The jury",
    ".timelimit": "1",
    "problem_statement/problem.tex": r"\problemname{Twice} Print $2n$.",
    "problem_statement/problem.sv.tex": r"\problemname{Två gånger} Skriv ut $2n$.",
    "submissions/accepted/två.kt": "class A {}",
}


@pytest.mark.each_database
def test_a_teacher_drops_in_a_folder_and_practises_on_it(site, open_page, sign_up, tmp_path):
    files = under("cup/twice", PACKAGE) | under("cup/relay", {"problem.yaml": "type: multi-pass"})
    page = open_page(viewport={"width": 1440, "height": 900})
    page.goto("/")
    site.token(sign_up(page), "--admin")
    page.goto("/workbench/")
    page.get_by_role("link", name="Import packages").click()
    assert_no_serious_barrier(page)
    page.get_by_label("Or a folder").set_input_files(write_files(tmp_path, files) / "cup")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Done. Refused: 1. Published: 1.")).to_be_visible()
    expect(page.get_by_text("The problem is multi-pass")).to_be_visible()
    expect(page.get_by_text("två.kt is skipped: it is written in Kotlin")).to_be_visible()
    assert_no_serious_barrier(page)

    page.get_by_role("link", name="Twice").click()
    expect(page.get_by_text("By The jury.")).to_be_visible()
    page.get_by_role("link", name="svenska").click()
    expect(page.get_by_role("heading", name="Två gånger")).to_be_visible()
    expect(page.locator(".prose math")).to_have_count(1)
    submit(page, DOUBLER)
    expect_verdict(page, "Accepted")
