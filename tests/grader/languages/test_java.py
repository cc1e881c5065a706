"""Java is taken as contestants write it."""

import os

import pytest

from grader.grade import grade
from grader.languages.catalog import JAVA
from grader.languages.toolchains import NotInstalled, find_toolchain
from grader.tasks import Folder, Limits, Program, Setup, Task, Test
from tests.support import needs
from tests.support.factories import grade_source, write_files

RIGHT = "public static void main(String[] args) { System.out.println(42); }"
WRONG = "public static void main(String[] args) { System.out.println(0); }"
SOURCES = {
    "a public class, after others with a main and words that mislead": f"""
        /* package wrong; public class Wrong {{ */
        package contest.round1; // public class Other {{
        class Main {{ {WRONG} String text = "public class Text {{"; char quote = '"'; }}
        public final class Åsa {{ static class Inner {{ {WRONG} }} {RIGHT} }}
    """,
    "no public class": f"class Generator {{ {WRONG} }} class Main {{ {RIGHT} }}",
    "only a nested main": f"""
        public class Outer {{
            void main(int other) {{}}
            private static class Inner {{ {RIGHT.replace("String[] args", "final String... a")} }}
        }}
    """,
}
# By default the JVM takes some microseconds for each frame of this, as it returns.
DEEP_SEARCH = """
import java.util.*;
class Search {
    static List<List<Integer>> next = new ArrayList<>();
    static int size(int at, int from) {
        int size = 1;
        for (int each : next.get(at)) if (each != from) size += size(each, at);
        return size;
    }
    public static void main(String args[]) {
        int n = new Scanner(System.in).nextInt();
        for (int at = 0; at < n; at++) next.add(at + 1 < n ? List.of(at + 1) : List.of());
        System.out.println(size(0, -1));
    }
}
"""
WITH_FILES = """
import java.io.*;
import java.util.*;
public class Größe {
    public static void main(String[] args) throws IOException {
        try (PrintWriter out = new PrintWriter("a.out")) {
            out.printf("%s é 世界 %.1f%n", new Scanner(new File("a.in")).next().toUpperCase(), 0.5);
        }
    }
}
"""


@pytest.fixture(autouse=True)
def installed():
    needs.program("javac")


@pytest.mark.parametrize("name", SOURCES)
def test_the_class_that_was_meant_is_started(slot, name):
    result = grade_source(slot, SOURCES[name], "java")
    assert result.verdict == "AC", result


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("class A { static void main(int n) {} }", "no class has the method"),
        (f"package cairn.launcher; class System {{ {RIGHT} }}", "is the judge's"),
    ],
)
def test_a_source_that_cannot_be_started_does_not_compile(slot, source, words):
    result = grade_source(slot, source, "java")
    assert result.verdict == "CE" and words in result.compile_error.message


def test_a_search_may_go_a_million_deep(slot):
    tests = [("1000000", "1000000")]
    assert grade_source(slot, DEEP_SEARCH, "java", tests, memory_mib=256).verdict == "AC"


def test_named_files_hold_utf_8(slot, tmp_path):
    write_files(tmp_path, {"in": "ñ\n", "ans": "Ñ é 世界 0.5\n"})
    setup = Setup(folder=Folder(input_file="a.in", output_file="a.out"))
    task = Task((Test("1", tmp_path / "in", tmp_path / "ans"),), Limits(2000, 64), setup=setup)
    result = grade(slot, task, Program("java", WITH_FILES))
    assert result.verdict == "AC", result


def test_a_jre_is_named_as_lacking_its_compiler_unless_a_jdk_follows(host, tmp_path, monkeypatch):
    jre = write_files(tmp_path, {"jre/bin/java": "#!/bin/sh\necho 17"}) / "jre/bin"
    (jre / "java").chmod(0o755)
    monkeypatch.setenv("PATH", f"{jre}:{os.environ['PATH']}")
    assert not find_toolchain(JAVA, host).executable.startswith(str(jre))
    monkeypatch.setenv("PATH", str(jre))
    with pytest.raises(NotInstalled, match="jre/bin has java, but no javac"):
        find_toolchain(JAVA, host)
