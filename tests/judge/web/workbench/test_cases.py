import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from problems.storage import store
from tests.support.factories import body_of, work_off
from tests.support.programs import GUESS_INTERACTOR, GUESSER, SPLIT_CHECKER


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def upload(bench, files):
    return bench.post(
        "tests/upload", {"files": [SimpleUploadedFile(*each) for each in files.items()]}
    )


def test_an_input_alone_gets_the_references_answer_and_follows_the_reference(bench):
    bench.save("tests/", input="70\r\n")
    assert (bench.texts(), bench.texts("answer")) == (["70\n"], ["pass\n"])
    bench.save("solutions/reference", source="print('changed')")
    assert bench.texts("answer") == ["changed\n"]


@pytest.mark.parametrize(
    ("choice", "answer", "is_sound"),
    [("use-reference", "pass\n", True), ("keep-answer", "fail\n", False)],
)
def test_a_typed_answer_that_differs_is_the_authors_to_settle(bench, choice, answer, is_sound):
    bench.save("tests/", input="70", answer="fail")
    assert (bench.texts("answer"), bench.texts("rival")) == (["fail\n"], ["pass\n"])
    bench.act(choice, 1)
    assert (bench.texts("answer"), bench.texts("rival")) == ([answer], [None])
    assert ("Published" in bench.publish().text) is is_sound


@pytest.mark.parametrize(
    ("path", "source", "trouble"),
    [
        ("solutions/reference", "1 / 0", "The reference gets RTE. ZeroDivisionError on line 1."),
        ("solutions/reference", "if", "does not compile"),
    ],
)
def test_a_broken_reference_is_named_on_the_test(bench, path, source, trouble):
    bench.save(path, source=source)
    bench.save("tests/", input="70")
    assert trouble in bench.get("tests/").text


def test_an_invalid_input_names_its_line_and_bound(bench):
    bench.save("tests/", input="101")
    assert "line 1: mark = 101 is above its upper bound 100" in bench.get("tests/").text
    assert "Verify the draft first" in bench.publish().text


def test_tests_are_reordered_edited_marked_and_deleted(bench):
    for mark in "1234":
        bench.save("tests/", input=mark)
    assert "Test 2 has this input already" in bench.save("tests/", input="2").text
    bench.act("sample", 3)
    bench.act("up", 4)
    assert "".join(bench.texts()).split() == list("3142")
    bench.act("delete", 2)
    bench.save(f"tests/{bench.revision.tests.last().key}/", input="99", position=2)
    assert bench.texts("answer") == ["fail\n", "pass\n", "fail\n"]
    assert list(bench.revision.tests.values_list("position", "is_sample")) == [
        (1, True),
        (2, False),
        (3, False),
    ]


def test_generated_tests_reach_the_bounds_and_repeat_for_a_seed(bench):
    for _ in range(2):
        bench.post("tests/generate", {"generate-count": 8, "generate-seed": 5})
    assert len(bench.texts()) == 8 and {"0\n", "100\n"} <= set(bench.texts())
    assert "all there already" in bench.get("tests/").text


def test_a_generator_program_makes_a_test_for_each_line(bench):
    bench.save("input/", "generator", source="import sys; print(int(sys.argv[1]) * 2)")
    form = {"generate-count": 1, "generate-seed": 1}
    bench.post("tests/generate", form | {"generate-arguments": "4\r\n30\r\n"})
    assert bench.texts() == ["8\n", "60\n"]
    bench.post("tests/generate", form | {"generate-arguments": "5\n$(x)"})
    assert "ValueError" in bench.get("tests/").text and len(bench.texts()) == 2


def test_the_generate_form_keeps_what_was_typed_and_its_old_error_goes(bench):
    bench.save("input/", "generator", source="1 / 0")
    form = {"generate-count": 0, "generate-seed": 1, "generate-arguments": "typed with care"}
    refused = bench.post("tests/generate", form)
    assert (refused.status_code, "typed with care" in refused.text) == (422, True)
    bench.post("tests/generate", form | {"generate-count": 1})
    assert "ZeroDivisionError" in bench.get("tests/").text
    bench.save("input/", "generator", source="print(1)")
    assert "ZeroDivisionError" not in bench.get("tests/").text


def test_an_upload_is_previewed_before_it_is_added(bench):
    files = {
        "T/10.IN": "60\r\n".encode("utf-16"),
        "T/2.in": "5",
        "T/2.OUT": "",
        "__MACOSX/T/._2.in": "junk",
        "T/notes.pdf": "%PDF",
    }
    preview = upload(bench, {"tests.zip": zipped(files)})
    assert "2 tests found, 2 files skipped" in preview.text and "notes.pdf" in preview.text
    assert bench.texts() == []
    for _ in range(2):
        bench.post("tests/confirm", {"signed": preview.context["signed"]})
    assert (bench.texts(), bench.texts("answer")) == (["5\n", "60\n"], ["", "pass\n"])
    assert bench.texts("rival") == ["fail\n", None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Rar!\x1a\x07\x00", "RAR"),
        (zipped({"1.in": "1"})[:-9], "damaged"),
        (zipped({"../1.in": "1"}), "leaves the archive"),
    ],
    ids=["rar", "damaged", "escaping"],
)
def test_a_bad_archive_changes_nothing(published, content, cause):
    assert cause in upload(published, {"1.in": b"5", "tests.zip": content}).text
    assert not published.revision.is_draft


def test_only_files_that_this_author_sent_can_be_added(bench):
    foreign = store.put_bytes(b"another problem's test")
    assert "Nothing was added" in bench.post("tests/confirm", {"signed": foreign}).text
    assert bench.post("verify/add-test", {"digest": foreign}).status_code == 404
    assert bench.texts() == []


def test_downloaded_tests_can_be_uploaded_again(published):
    published.act("sample", 2)
    key = published.revision.tests.first().key
    assert body_of(published.get(f"tests/{key}.ans")) == b"pass\n"
    archive = body_of(published.get("tests.zip"))
    published.act("delete", 1, 2)
    published.post(
        "tests/confirm", {"signed": upload(published, {"a.zip": archive}).context["signed"]}
    )
    assert (published.texts(), published.revision.tests.first().is_sample) == (
        ["100\n", "0\n"],
        True,
    )


def test_a_file_too_large_to_edit_is_kept_when_the_rest_is(bench):
    large = b"7" + b" " * 300_000 + b"\n"
    bench.post("tests/confirm", {"signed": upload(bench, {"1.in": large}).context["signed"]})
    bench.save(f"tests/{bench.revision.tests.get().key}/", name="wide")
    test = bench.revision.tests.get()
    assert (test.name, store.read(test.input_digest)) == ("wide", large)


@pytest.mark.parametrize(
    ("settings", "reference", "right", "wrong"),
    [
        ({"kind": "tokens"}, "print('a b')", "print('a\\n b')", "print('A b')"),
        ({"kind": "any_case"}, "print('a b')", "print('A B')", "print('ab')"),
        ({"kind": "exact"}, "print('a b')", "print('a b')", "print('a  b')"),
        ({"kind": "float", "tolerance": "0.01"}, "print(1)", "print(1.005)", "print('nan')"),
        ({"kind": "lines"}, "print('a\\nb')", "print('b\\na')", "print('b a')"),
        ({"kind": "custom", "source": SPLIT_CHECKER}, "print(1, 9)", "print(4, 6)", "print(4, 4)"),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else "",
)
def test_each_kind_of_checker_is_used_once_published(
    bench, verdict_of, settings, reference, right, wrong
):
    bench.save("solutions/reference", source=reference)
    bench.save("tests/", input="10")
    bench.save("checker/", **settings)
    assert bench.opened("checker/")["kind"] == settings["kind"]
    bench.publish()
    assert (verdict_of(right).verdict, verdict_of(wrong).verdict) == ("AC", "WA")


def test_groups_give_partial_scores(published, verdict_of):
    published.save("checker/", "groups", groups="low: 30\nhigh: 70")
    assert "the group low has no tests" in published.publish().text
    published.act("group", 1, group="low")
    published.act("group", 2, group="high")
    published.regroup(low={"name": "fails"})
    published.publish()
    judging = verdict_of("print('pass')")
    assert (judging.verdict, judging.score) == ("WA", 70)
    assert "70 of 100 points" in published.client.get(judging.submission.get_absolute_url()).text


def test_a_hidden_interactive_problem_keeps_its_secret_even_in_a_sample(bench, verdict_of):
    bench.save("", hides_tests="on")
    bench.save("checker/", kind="interactive", source=GUESS_INTERACTOR)
    bench.save("solutions/reference", source=GUESSER)
    bench.save("tests/", input="73", is_sample="on")
    bench.publish()
    right, wrong = verdict_of(GUESSER), verdict_of("print(1)")
    assert (right.verdict, wrong.verdict) == ("AC", "WA")
    run = bench.client.post("/problems/marks/", {"source": "print(1)", "run": "yes"}).url
    work_off(bench.slot)
    assert "Wrong answer" in bench.client.get(run).text
    for path in ("/problems/marks/", wrong.submission.get_absolute_url(), run):
        assert "\n73\n" not in bench.client.get(path).text


def add_files(bench, files):
    preview = upload(bench, files)
    return preview, bench.post("tests/confirm", {"signed": preview.context["signed"]})


def test_an_uploaded_sample_is_kept_though_it_equals_a_hidden_test(published):
    add_files(published, {"sample1.in": b"100\n", "sample1.out": b"pass\n"})
    assert published.texts() == ["100\n", "0\n", "100\n"]
    assert [test.is_sample for test in published.revision.tests.all()] == [True, False, False]


def test_uploading_a_corrected_answer_replaces_the_old_one(bench):
    add_files(bench, {"1.in": b"70\n", "1.out": b"fail\n"})
    preview, reply = add_files(bench, {"1.in": b"70\r\n", "1.out": b"pass\n"})
    assert "This answer will replace the one it has" in preview.text
    assert "Answers replaced: 1" in reply.text
    assert (bench.texts(), bench.texts("answer")) == (["70\n"], ["pass\n"])
    assert "with another answer; edit that" in bench.save("tests/", input="70", answer="x").text
    assert bench.texts("answer") == ["pass\n"]


def test_two_answers_in_one_upload_are_both_kept_and_fail_verifying(bench):
    add_files(bench, {"1.in": b"70", "1.out": b"pass", "2.in": b"70", "2.out": b"fail"})
    bench.post("verify/start")
    assert "test 1 and test 2 have the same input" in bench.get("verify/").text


def test_an_upload_says_which_files_were_not_utf_8(bench):
    preview = upload(bench, {"1.in": b"70", "1.out": "Ja på".encode("cp1252")})
    assert "1.out is not UTF-8, and its encoding is unclear" in preview.text


def test_a_missing_picture_stops_publishing_though_only_words_changed(published):
    published.save("", statement="![A chart](chart.png)")
    assert "shows the picture chart.png" in published.publish(verify=False).text
    assert published.revision.is_draft
    picture = SimpleUploadedFile("chart.png", b"\x89PNG")
    published.post("pictures/", {"picture": picture})
    assert "Published as revision 2" in published.publish(verify=False).text


def test_a_drawing_keeps_its_leading_spaces(bench, verdict_of):
    bench.save("solutions/reference", source="print('  *')\nprint(' ***')")
    bench.save("checker/", kind="layout")
    bench.save("tests/", input="0", is_sample=True)
    bench.publish()
    assert verdict_of("print('  *  ')\nprint(' *** ')\nprint()").verdict == "AC"
    assert verdict_of("print('*')\nprint('***')").verdict == "WA"
