"""A package's solutions and tools may be in Java, Rust or JavaScript."""

import zipfile

import pytest

from problems.build.verify import verify
from problems.packages import java_classes
from problems.packages.export.writer import export
from problems.packages.finder import open_problem
from tests.support import needs
from tests.support.factories import write_files
from tests.support.programs import GUESS_INTERACTOR

MANIFEST = "problem_format_version: 2025-09\nlimits: {time_limit: 2, memory: 128}\n"
# One program for three roles, as each compilation takes seconds.
JAVA_TOOL = """
import java.nio.file.*;
import java.util.*;
public class Tool {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        if (args.length == 0) System.exit(in.nextInt() < 100 ? 42 : 43);
        if (args.length == 1) { Files.writeString(Path.of(args[0] + ".in"), "3\\n"); return; }
        int n = Integer.parseInt(Files.readString(Path.of(args[0])).trim());
        System.exit(in.hasNextInt() && in.nextInt() == 2 * n ? 42 : 43);
    }
}
"""
TWO_MAINS = """package contest;
import io.Reader;
class Main { public static void main(String[] args) { System.out.println(0); } }
class Twice { public static void main(String[] args) { System.out.println(2 * Reader.next()); } }
"""
READER = """package io;
public class Reader {
    public static int next() { return new java.util.Scanner(System.in).nextInt(); }
    public static void main(String[] args) {}
}
"""
PACKAGE = {
    "problem.yaml": MANIFEST,
    "statement/problem.en.md": "Double it.",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "generators/generators.yaml": (
        "data: {secret: {data: {a: 'Tool.java {name}', b: 'gen.js {name}', c: 'gen.rs {name}'}}}"
    ),
    "generators/Tool.java": JAVA_TOOL,
    "generators/gen.js": 'require("fs").writeFileSync(`${process.argv[2]}.in`, "4\\n");',
    "generators/gen.rs": (
        'fn main() { std::fs::write(std::env::args().nth(1).unwrap() + ".in", "5\\n").unwrap(); }'
    ),
    "input_validators/Tool.java": JAVA_TOOL,
    "input_validators/small.js": 'process.exit(require("fs").readFileSync(0) < 50 ? 42 : 43);',
    "output_validator/Tool.java": JAVA_TOOL,
    "submissions/submissions.yaml": "accepted/folder: {entrypoint: contest.Twice}",
    "submissions/accepted/folder/contest/Twice.java": TWO_MAINS,
    "submissions/accepted/folder/io/Reader.java": READER,
    "submissions/accepted/modules/main.rs": 'mod input; fn main() { print!("{}", 2 * input::n()) }',
    "submissions/accepted/modules/input.rs": (
        "pub fn n() -> i32 { std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap() }"
    ),
    "submissions/wrong_answer/two.js": "console.log(2);",
}
JAVA_GUESSER = """
class Guess {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int low = 1, high = 100; ; ) {
            int guess = (low + high) / 2;
            System.out.println(guess);
            String reply = in.next();
            if (reply.equals("=")) return;
            if (reply.equals("<")) high = guess - 1; else low = guess + 1;
        }
    }
}
"""
JS_GUESSER = """
let low = 1, high = 100, guess;
const ask = () => console.log((guess = (low + high) >> 1));
require("readline").createInterface({ input: process.stdin }).on("line", (reply) => {
  if (reply === "=") process.exit(0);
  reply === "<" ? (high = guess - 1) : (low = guess + 1);
  ask();
});
ask();
"""


@pytest.fixture
def opened(tmp_path):
    for key in ("java", "rust", "javascript"):
        needs.language(key)
    return lambda files: open_problem(str(write_files(tmp_path / "p", files)), tmp_path)


def verdicts_in(found):
    return {row.name: " ".join(cell.verdict for cell in row.cells) for row in found.rows}


def test_solutions_generators_and_validators_run_in_verify(opened, slot, tmp_path):
    found = verify(opened(PACKAGE), slot, tmp_path)
    assert [each.text for each in found.findings if each.is_error or "skip" in each.text] == []
    assert verdicts_in(found) == {
        "accepted/folder": "AC AC AC AC",
        "accepted/modules": "AC AC AC AC",
        "wrong_answer/two.js": "AC WA WA WA",
    }


@pytest.mark.parametrize("validator", ["Tool.java", "small.js"])
def test_a_validator_refuses_an_input(opened, slot, tmp_path, validator):
    names = (
        "problem.yaml",
        "data/sample/1.in",
        "data/sample/1.ans",
        f"input_validators/{validator}",
    )
    files = {name: PACKAGE[name] for name in names} | {"data/secret/1.in": "500\n"}
    found = verify(opened(files | {"data/secret/1.ans": "1000\n"}), slot, tmp_path)
    invalid = [each.text.partition(":")[0] for each in found.findings if "invalid" in each.text]
    assert invalid == ["the input of secret/1 is invalid"]


def test_an_interactive_problem_is_solved(opened, slot, tmp_path):
    files = {
        "problem.yaml": f"{MANIFEST}type: interactive",
        "data/secret/1.in": "37\n",
        "output_validator/guess.py": GUESS_INTERACTOR,
        "submissions/accepted/Guess.java": JAVA_GUESSER,
        "submissions/accepted/guess.js": JS_GUESSER,
    }
    found = verify(opened(files), slot, tmp_path)
    assert verdicts_in(found) == {"accepted/Guess.java": "AC", "accepted/guess.js": "AC"}


def test_a_files_name_says_which_of_its_classes_starts(opened):
    files = {name: PACKAGE[name] for name in ("problem.yaml", "data/sample/1.in")}
    [solver] = opened(files | {"submissions/accepted/Twice.java": TWO_MAINS}).solvers
    assert java_classes.started_class(solver.program) == "contest.Twice"


def test_an_export_names_java_files_as_other_judges_need(opened, slot, tmp_path):
    files = {name: text for name, text in PACKAGE.items() if not name.startswith("generators")}
    original = opened(files)
    with (tmp_path / "p.zip").open("wb") as file:
        export(original, file, "p")
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        archive.extractall(tmp_path / "again")
    [listed] = (tmp_path / "again").rglob("submissions.yaml")
    assert "entrypoint: contest.Twice" in listed.read_text()
    assert (listed.parent / "accepted/folder/Twice.java").read_text() == TWO_MAINS
    again = open_problem(str(tmp_path / "p.zip"), tmp_path)
    assert [(x.program.source, dict(x.program.files)) for x in again.solvers] == [
        (x.program.source, dict(x.program.files)) for x in original.solvers
    ]
