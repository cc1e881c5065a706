import dataclasses
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader import compiler, precompiled
from grader.grade import self_test
from grader.languages import cache, catalog
from grader.languages.toolchains import LanguageUnavailable
from grader.results import Raised
from grader.slot import Slot
from tests.support import needs
from tests.support.factories import DOUBLER, grade_source
from tests.support.processes import descendants, status_of, wait_until

C = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{}\nint main() {{ {}; }}"
ANSWER = 'int n; scanf("%d", &n); printf("%d\\n", 2 * n)'
RECURSION = "int down(int n) { volatile int pad[8] = {n}; return n ? down(n - 1) + pad[1] : 0; }"


@pytest.mark.parametrize(
    ("language", "source", "verdict"),
    [
        ("c", C.format("#include <math.h>", f"volatile double x = 2; x = cbrt(x); {ANSWER}"), "AC"),
        ("c", C.format(RECURSION, f"down(1000000); {ANSWER}"), "AC"),
        ("c", C.format(RECURSION, "down(1000000000)"), "MLE"),
        ("c", C.format("char untouched[1 << 30];", ANSWER), "AC"),
        ("c", C.format("char a[1 << 30];", "memset(a, 1, sizeof a); puts(a)"), "MLE"),
        ("c", C.format("", "for (;;)"), "TLE"),
        ("c", C.format("", 'for (;;) puts("a long enough line of output")'), "OLE"),
        ("c", C.format("", "abort()"), "RTE"),
        ("c", C.format("char stored_whole[70 << 20] = {1};", ANSWER), "AC"),
        ("c", C.format("#ifndef ONLINE_JUDGE\n#error\n#endif", ANSWER), "AC"),
        ("c", '#include "/dev/stderr"', "CE"),
        ("cpp", C.format("#include <new>", "return !new (std::nothrow) char[1ll << 50]"), "RTE"),
        (
            "cpp",
            "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
            "AC",
        ),
        ("cpp", C.format("#include <thread>", f"std::thread([] {{ {ANSWER}; }}).join()"), "AC"),
        (
            "cpp",
            C.format("#include <vector>", "std::vector<int> v(1ll << 50); puts((char *) &v[0])"),
            "MLE",
        ),
        ("cpp", C.format("", "throw 1"), "RTE"),
        ("pypy", f"import collections, decimal, mmap; mmap.mmap(-1, 9)\n{DOUBLER}", "AC"),
        (
            "pypy",
            f"import sys; sys.setrecursionlimit(10**6)\n{DOUBLER}"
            "f = lambda n: n and f(n - 1)\nf(10**5)",
            "AC",
        ),
        ("pypy", f"str(10**6000)\n{DOUBLER}", "AC"),
        ("pypy", "[0] * 10**15", "MLE"),
        ("pypy", "while True: pass", "TLE"),
    ],
    ids=lambda value: value[-30:],
)
def test_other_languages_get_the_same_verdicts(slot, language, source, verdict):
    result = grade_source(slot, source, needs.language(language), time_ms=1500, memory_mib=256)
    assert result.verdict == verdict, result


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", "int main() {\n  return missing;\n}"),
        ("cpp", '\nint x = "a";'),
        ("pypy", "x = 1\nif x"),
    ],
)
def test_a_compile_error_has_its_line(slot, language, source):
    result = grade_source(slot, source, needs.language(language))
    assert (result.verdict, result.compile_error.line) == ("CE", 2)
    assert "cairn-sandbox" not in result.compile_error.message


def test_pypy_reports_exceptions_and_dead_threads(slot):
    source = (
        "import threading\nt = threading.Thread(target=lambda: {}[0])\nt.start(); t.join()\n1 / 0"
    )
    ending = grade_source(slot, source, needs.language("pypy"), memory_mib=256).tests[0].ending
    assert (ending.exception, ending.dead_thread) == (
        Raised("ZeroDivisionError", 4),
        Raised("KeyError", 2),
    )


def test_a_compiler_that_never_ends_is_stopped(slot, monkeypatch):
    limits = dataclasses.replace(compiler.COMPILE_LIMITS, cpu_ms=200)
    monkeypatch.setattr(compiler, "COMPILE_LIMITS", limits)
    source = '__asm__(".rept 100000\\n.rept 100000\\n.endr\\n.endr");'
    result = grade_source(slot, source, needs.language("c"))
    assert (result.verdict, result.compile_error.message) == ("CE", "Compiling took too long.")


def test_a_compiler_whose_child_is_killed_is_run_again(host):
    def kill_cc1():
        def find():
            return [
                pid for pid in descendants(os.getpid()) if status_of(pid).get("Name") == "cc1plus"
            ]

        os.kill(wait_until(find, "the compiler ran")[0], signal.SIGKILL)

    needs.program("g++")
    with Slot(host) as slot, ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_cc1)
        assert grade_source(slot, C.format("#include <regex>", ANSWER), "cpp").verdict == "AC"
        killing.result()


def test_a_program_is_compiled_once_and_again_if_the_cache_is_damaged(host, tmp_path):
    def needed_the_compiler(source):
        with Slot(host, tmp_path) as slot:
            assert grade_source(slot, source, needs.language("c")).verdict == "AC"
            return any(profile.is_tool for profile in slot.sandboxes)

    source = C.format("", ANSWER)
    assert [needed_the_compiler(each) for each in (source, source)] == [True, False]
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert [needed_the_compiler(each) for each in (source, source + "\n")] == [True, True]


def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 300)
    programs = cache.ProgramCache(tmp_path)
    for age, key in enumerate("ab"):
        programs.put(key, bytes(100))
        os.utime(tmp_path / key, (age, age))
    programs.get("a")
    programs.put("c", bytes(100))
    assert [programs.get(key) is not None for key in "abc"] == [True, False, True]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"compile_arguments": ("--nonsense",)}, "does not compile"),
        ({"self_test": "int main() {}"}, "does not run"),
    ],
)
def test_a_language_that_fails_its_self_test_says_why(host, monkeypatch, change, cause):
    monkeypatch.setitem(
        catalog.LANGUAGES, needs.language("c"), dataclasses.replace(catalog.C, **change)
    )
    with Slot(host) as slot, pytest.raises(LanguageUnavailable, match=cause):
        self_test(slot, "c")


def test_the_usual_header_is_precompiled_from_its_second_use_and_changes_nothing(slot, monkeypatch):
    needs.program("g++")
    run, quick = compiler.run_compiler, []

    def noted(sandbox, toolchain, further):
        quick.append(any(each.startswith("-I") for each in further))
        return run(sandbox, toolchain, [*further, "-Werror=invalid-pch"])

    monkeypatch.setattr(compiler, "run_compiler", noted)
    header, main = "#include <bits/stdc++.h>\n", "int main() { int n; std::cin >> n; %s }"
    right = header + main % "std::cout << 2 * n;"
    for number in range(2):
        assert grade_source(slot, f"// {number}\n{header}{right}", "cpp").verdict == "AC"
    assert quick[-1]
    quick.clear()
    error = grade_source(slot, header + main % "m;", "cpp").compile_error
    assert (quick, error.line, "headers" in error.message) == ([True, False], 2, False)


@pytest.mark.parametrize(
    ("start", "is_first"),
    [
        ("/* by me */\n// A\n\n", True),
        ("#define _GLIBCXX_DEBUG\n", False),
        ("#pragma GCC optimize(3)\n", False),
        ("/* a */ int n; /* b */\n", False),
        ("// goes on \\\n", False),
    ],
)
def test_the_precompiled_header_is_only_for_a_source_that_starts_with_it(start, is_first):
    assert bool(precompiled.COMES_FIRST.match(f"{start}#include<bits/stdc++.h>")) == is_first
