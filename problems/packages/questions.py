"""Lists the questions of an XML bank, each ready to be read by itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring

from problems.definition import Definition, ProblemError
from problems.packages import fps
from problems.packages.banks import xml_files
from problems.packages.limits import MAX_PACKAGES
from problems.packages.moodle import reader as moodle
from problems.packages.tree import Tree
from problems.testfiles import new_file

# Each format by its root element.
FORMATS = {"fps": fps, "quiz": moodle}


@dataclass(frozen=True)
class Question:
    title: str
    # Its own part of the bank. On disk, since an import may have many banks with large tests.
    file: Path
    reader: Callable[[Tree, Element, str], Definition]
    guessed_encoding: str

    def read(self, tree: Tree, slug: str) -> Definition:
        if self.guessed_encoding:
            tree.assume(f"the file is not UTF-8, and was read as {self.guessed_encoding}")
        return self.reader(tree, fromstring(self.file.read_bytes()), slug)


def is_bank(path: Path) -> bool:
    return xml_files.root_of(path) in FORMATS


def questions_in(path: Path, name: str, workspace: Path) -> list[Question]:
    kind, found = FORMATS[xml_files.root_of(path)], list[Question]()
    text, guess = xml_files.text_of(path, name)

    def take(element: Element) -> None:
        if not kind.is_question(element):
            return
        if len(found) == MAX_PACKAGES:
            raise ProblemError(
                f"{name} holds more than {MAX_PACKAGES} questions; export it in parts"
            )
        element.tail = None
        file = new_file(workspace, tostring(element, encoding="utf-8"))
        found.append(Question(kind.title_of(element), file, kind.read, guess))

    xml_files.split(text, name, take)
    if not found:
        raise ProblemError(f"{name} holds no questions")
    return found
