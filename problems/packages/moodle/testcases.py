"""A CodeRunner question's tests, and the support files that they run beside."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from grader.exercises.inside.protocol import STDIN_LINE
from grader.languages.catalog import PYTHON
from grader.languages.source import SourceError, decode_source
from grader.tasks import Program
from problems.definition import DATA_FILES, Asset, Case, ProblemError, Role, Tool
from problems.exercises import data_files
from problems.packages.banks import cases
from problems.packages.banks.elements import from_base64, text_at
from problems.packages.config import score_in
from problems.packages.tree import Tree
from problems.testfiles import new_file

SHOWN_IF_FAILED = ("SHOW", "HIDE_IF_SUCCEED")
# With this `precheck`, tests of this `testtype` are run only by the Precheck button.
SELECTED, PRECHECK_ONLY = "3", "1"
COMMENT = re.compile(r"(?m)^[ \t]*#.*")


@dataclass(frozen=True)
class Test:
    code: str
    stdin: str
    expected: str
    mark: float
    is_example: bool
    is_hidden: bool

    @property
    def has_code(self) -> bool:
        return bool(COMMENT.sub("", self.code).strip())

    @property
    def call(self) -> str:
        mark = STDIN_LINE.decode()
        if f"\n{mark}" in f"\n{self.code}\n":
            raise ProblemError(
                f"a test has the line {mark.strip()!r}, which Cairn keeps for itself"
            )
        if "__student_answer__" in self.code:
            raise ProblemError("a test reads the solution's source, which is not supported")
        code = self.code if self.has_code else f"{self.code}\npass".lstrip()
        return f"{code}\n" + f"{mark}{self.stdin}" * bool(self.stdin)


def tests_of(tree: Tree, question: Element) -> list[Test]:
    tests = []
    for each in question.findall("testcases/testcase"):
        if (text_at(question, "precheck"), each.get("testtype")) == (SELECTED, PRECHECK_ONLY):
            tree.omit("the tests that are only for Precheck are left out")
            continue
        is_example = each.get("useasexample") == "1"
        display = text_at(each, "display/text") or ("HIDE" if each.get("hidden") == "1" else "SHOW")
        test = Test(
            code=text_at(each, "testcode/text"),
            stdin=each.findtext("stdin/text", ""),
            expected=each.findtext("output/text") or each.findtext("expected/text", ""),
            mark=score_in(each.get("mark", "1"), "a test's mark"),
            is_example=is_example,
            is_hidden=not is_example and display not in SHOWN_IF_FAILED,
        )
        tests.append(test)
    cases.check_count(len(tests))
    return sorted(tests, key=lambda test: not test.is_example)


def files_in(tree: Tree, holder: Element | None) -> Iterator[tuple[str, Path]]:
    """The files under an element, each with its path from Moodle's root for them."""
    for each in [] if holder is None else holder.findall("file"):
        name = each.get("path", "/") + each.get("name", "")
        content = from_base64(each.text or "", f"the file {name[1:100]}")
        yield name, new_file(tree.workspace, content)


class Support:
    """Moodle offers no support file for download, but Cairn does offer a problem's data files.

    So where tests are hidden, a file that `open_texts` never name goes only to tests that are no
    samples. Files are kept byte for byte, as the expected output came from those bytes.
    """

    def __init__(self, tree: Tree, question: Element, open_texts: str, hides_tests: bool) -> None:
        self.modules: list[Tool] = []
        self.public: list[Asset] = []
        self.private: list[tuple[str, Path]] = []
        files = {Path(x).name: file for x, file in files_in(tree, question.find("testcases"))}
        data_files.check_count(len(files))
        for name, file in sorted(files.items()):
            data_files.data_file(name, file, tree.workspace, is_binary=True)
            is_named = re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", open_texts)
            if name.endswith(".py"):
                self.modules.append(Tool(Role.INCLUDED, name, module_in(name, file)))
            elif is_named or not hides_tests:
                self.public.append(Asset(DATA_FILES + name, file))
            else:
                self.private.append((name, file))


def module_in(name: str, file: Path) -> Program:
    content = file.read_bytes()
    try:
        return Program(PYTHON.key, decode_source(content) if content.strip() else "")
    except SourceError as error:
        raise ProblemError(f"the support file {name}: {error}") from None


def cases_of(
    tree: Tree, tests: list[Test], support: Support, are_calls: bool, has_marks: bool
) -> Iterator[Case]:
    for number, test in enumerate(tests, start=1):
        given = test.call if are_calls else test.stdin
        yield dataclasses.replace(
            cases.case_of(tree, number, given, test.expected, test.is_example),
            points=test.mark if has_marks else None,
            files=() if test.is_example else tuple(support.private),
        )
