from playwright.sync_api import expect

from tests.browser.test_authoring import click, verify_and_publish, write_code
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit, type_source
from tests.support.site import cairn_at

TOTALS = """import pandas as pd
sales = pd.read_csv("sales.csv")
sales.groupby("item")["count"].sum().to_csv("totals.csv")
"""


def csv(text):
    return {"name": "sales.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}


def test_a_pandas_exercise_is_made_and_solved(site, newcomer):
    added = cairn_at(site.data, "libraries", "add", "pandas")
    assert "import pandas (added)" in added.stdout, added.stderr
    author, learner = newcomer(), newcomer()
    site.token(author.username, "--admin")
    author.goto("/workbench/")
    author.get_by_label("Title").fill("Totals")
    click(author, "Create")
    click(author, "Files and prompts", "link")
    author.get_by_label("Data files").set_input_files(
        csv("item,count\r\ntea,2\r\njam,1\r\ntea,5\r\n")
    )
    click(author, "Add the files")
    author.get_by_label("Files that a solution must write").fill("totals.csv")
    click(author, "Save")
    expect(author.get_by_role("cell", name="every test", exact=True)).to_be_visible()
    assert_no_serious_barrier(author)
    click(author, "Solutions", "link")
    write_code(author, TOTALS)
    click(author, "Save")
    click(author, "Tests", "link")
    author.get_by_label("Show it as a sample").check()
    click(author, "Add the test")
    expect(author.locator("#test-1 .snippet").last).to_contain_text("tea,7")
    author.get_by_label("Its own data files").set_input_files(csv("item,count\noats,3\noats,3\n"))
    click(author, "Add the test")
    expect(author.locator("#test-2 .snippet").last).to_contain_text("oats,6")
    click(author, "Verify and publish", "link")
    verify_and_publish(author, 1)

    learner.goto("/problems/totals/")
    expect(learner.locator(".facts")).to_contain_text("pandas")
    with learner.expect_download() as download:
        click(learner, "Download sales.csv", "link")
    assert download.value.path().read_bytes() == b"item,count\ntea,2\njam,1\ntea,5\n"
    type_source(learner, TOTALS.replace("totals.csv", "total.csv"))
    click(learner, "Run")
    expect(learner.locator("#result")).to_contain_text("did not write totals.csv")
    submit(learner, TOTALS.replace("sales.groupby", "sales.drop_duplicates().groupby"))
    expect_verdict(learner, "Wrong answer")
    expect(learner.locator(".excerpt", has_text="Your totals.csv")).to_contain_text("oats,3")
    assert_no_serious_barrier(learner)
    submit(learner, TOTALS)
    expect_verdict(learner, "Accepted")
