"""problem.xml, and the programs that it names."""

from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.languages import CPP, HEADER_SUFFIXES, PYTHON, C, Language
from grader.tasks import Program
from problems.definition import ProblemError
from problems.packages.programs import Unusable, read_program, text_of
from problems.packages.tree import Tree

NAME = "problem.xml"
LANGUAGES = {"cpp": CPP, "c": C, "python": PYTHON}
PYTHON_2_TYPES = ("python.2", "python.pypy2")


class Descriptor:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        text = tree.read_optional(tree.root / NAME)
        # Polygon writes none, and the entities of one can multiply without end.
        if "<!DOCTYPE" in text:
            raise ProblemError(f"{NAME} has a DOCTYPE, which is not supported")
        try:
            self.xml = ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            raise ProblemError(f"{NAME} is not valid XML: {error}") from None
        if self.xml.tag != "problem" or self.xml.find("judging/testset") is None:
            raise ProblemError(f"{NAME} is not Polygon's: it has no problem/judging/testset")
        self.resources = self.xml.findall("files/resources/file")

    def program(self, holder: Element) -> Program:
        """Of an element that has a source."""
        source = source_of(holder)
        path = self.tree.find(source.get("path", ""))
        if path is None:
            raise Unusable("its source is not in the package")
        kind = source.get("type", "")
        if kind.startswith(PYTHON_2_TYPES):
            raise Unusable("it is written in Python 2")
        language: Language | None = LANGUAGES.get(kind.partition(".")[0])
        return read_program(self.tree, path, beside=self.needed_by(path), language=language)

    def needed_by(self, path: Path) -> list[Path]:
        """The headers and modules among the resources that it mentions, however indirectly."""
        found = filter(None, (self.tree.find(each.get("path", "")) for each in self.resources))
        marks = {
            each: each.name if each.suffix in HEADER_SUFFIXES else each.stem
            for each in found
            if each.suffix in (*HEADER_SUFFIXES, ".py") and each != path
        }
        needed = [path]
        for each in needed:
            text = text_of(each) or ""
            needed += [file for file, mark in marks.items() if mark in text and file not in needed]
        return needed[1:]

    def essential(self, holder: Element, what: str) -> Program:
        try:
            return self.program(holder)
        except Unusable as reason:
            raise ProblemError(f"the {what} {name_of(holder)} cannot be used: {reason}") from None


def source_of(holder: Element) -> Element:
    source = holder.find("source")
    return Element("source") if source is None else source


def name_of(holder: Element) -> str:
    return PurePosixPath(source_of(holder).get("path", "").replace("\\", "/")).name
