"""What a site does with a language's own limits, and with one that fails its self-test."""

import dataclasses
import threading

from grader.languages.catalog import LANGUAGES
from grader.slot import Slot
from judge.judging.worker import languages
from tests.support import needs
from tests.support.factories import DOUBLER, work_off

PAGE = "/problems/double/"


def test_a_languages_own_limits_are_shown_and_enforced(signed_in, problem, host, monkeypatch):
    assert "In Python" not in signed_in.get(PAGE).text
    roomy = dataclasses.replace(LANGUAGES["python"], time_factor=3, extra_memory_mib=200)
    monkeypatch.setitem(LANGUAGES, "python", roomy)
    monkeypatch.setattr("grader.languages.toolchains.PYTHON", roomy)
    stated = problem.revision
    limits = f"{3 * stated.time_limit_s:g} s, {stated.memory_limit_mib + 200} MiB"
    assert f"<dt>In Python</dt><dd>{limits}</dd>" in signed_in.get(PAGE).text
    source = f"kept = b'x' * ({stated.memory_limit_mib} << 20)\n{DOUBLER}"
    submitted = signed_in.post(PAGE, {"source": source, "language": "python"}).url
    ran = signed_in.post(PAGE, {"source": source, "language": "python", "run": "yes"}).url
    with Slot(host) as slot:
        work_off(slot)
    report = signed_in.get(submitted).text
    assert 'data-verdict="AC"' in report and f"of {limits} in this language" in report
    assert ">Right</strong>" in signed_in.get(ran).text


def test_a_slow_language_is_offered_at_once_and_taken_only_once_tested(host, monkeypatch, caplog):
    node = LANGUAGES[needs.language("javascript")]
    broken = dataclasses.replace(node, key="broken", name="Broken", self_test="console.log(0)")
    monkeypatch.setitem(LANGUAGES, "broken", broken)
    monkeypatch.setattr(languages, "LANGUAGES", ["python", "javascript", "broken"])
    with Slot(host) as slot:
        own = languages.Languages(slot)
        assert (list(own.offered), own.tested) == (["python", "javascript", "broken"], ["python"])
        own.test_the_rest(threading.Event())
    assert list(own.offered) == own.tested == ["python", "javascript"]
    assert "Broken does not run in the sandbox: wrong output" in caplog.text
