"""problem.xml, and the programs that it names."""

from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.languages.catalog import CPP, HEADER_SUFFIXES, PYTHON, C, Language
from grader.tasks import Program
from problems.definition import ProblemError
from problems.packages.keys import unknown
from problems.packages.polygon import known
from problems.packages.programs import Unusable, needed_by, read_program
from problems.packages.tree import Tree

NAME = "problem.xml"
LANGUAGES = {"cpp": CPP, "c": C, "python": PYTHON}
PYTHON_2_TYPES = ("python.2", "python.pypy2")
IMPORTED_SUFFIXES = (*HEADER_SUFFIXES, ".py")
# No element that is looked into lies deeper.
KNOWN_DEPTH = 10


class Descriptor:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        text = tree.read_optional(tree.root / NAME)
        # Polygon writes no DOCTYPE, and the entities in one can multiply without end.
        if "<!DOCTYPE" in text:
            raise ProblemError(f"{NAME} has a DOCTYPE, which is not supported")
        try:
            self.xml = ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            raise ProblemError(f"{NAME} is not valid XML: {error}") from None
        if self.xml.find("judging/script") is not None:
            raise ProblemError(f"{NAME} is in the format of PCMS2, which is not supported")
        if self.xml.tag != "problem" or self.xml.find("judging/testset") is None:
            raise ProblemError(f"{NAME} is not Polygon's: it has no problem/judging/testset")
        self.judging = self.xml.findall("judging")[0]
        self.resources = self.xml.findall("files/resources/file")
        self.account_for_keys()

    def account_for_keys(self) -> None:
        self.tree.account_for(as_map(self.xml), NAME, known.PROBLEM)
        for (path, key), values in known.VALUES.items():
            place = ": ".join((NAME, *path.split("/"), key))
            for each in self.xml.findall(path):
                if (value := each.get(key)) and value not in values.split():
                    self.tree.doubt(unknown(place, value, values.split()))
        for path, children in known.SINGLES.items():
            for each in self.xml.findall(path):
                for child in (child for child in children if len(each.findall(child)) > 1):
                    self.tree.doubt(f"{NAME}: {each.tag} has more than one {child}; keep one")

    def source_path(self, holder: Element) -> Path | None:
        named = (source_of(holder), *holder.findall("copy"))
        return next(filter(None, (self.tree.find(each.get("path", "")) for each in named)), None)

    def resources_for(self, asset: str) -> list[Element]:
        """The resource files that are compiled with `asset`, such as "solution" or "checker"."""
        return [
            each
            for each in self.resources
            if any(named.get("name") == asset for named in each.findall("assets/asset"))
        ]

    def program(self, holder: Element) -> Program:
        """Reads the program that an element's <source> names, with the resources that it needs."""
        path = self.source_path(holder)
        if path is None:
            raise Unusable("its source is not in the package")
        kind = source_of(holder).get("type", "")
        if kind.startswith(PYTHON_2_TYPES):
            raise Unusable("it is written in Python 2")
        language: Language | None = LANGUAGES.get(kind.partition(".")[0])
        resources = self.files_of(self.resources)
        if holder.tag == "solution":
            # A grader's files are put beside every solution, and the jury's data beside none.
            beside = [x for x in needed_by([path], resources) if x.suffix in IMPORTED_SUFFIXES]
        else:
            linked = [each for each in self.resources_for(holder.tag) if is_for(each, kind)]
            beside = needed_by([path, *self.files_of(linked)], resources)
        return read_program(self.tree, path, beside=beside, language=language)

    def files_of(self, resources: list[Element]) -> list[Path]:
        return list(filter(None, (self.tree.find(each.get("path", "")) for each in resources)))

    def essential(self, holder: Element, what: str) -> Program:
        try:
            return self.program(holder)
        except Unusable as reason:
            raise ProblemError(f"the {what} {name_of(holder)} cannot be used: {reason}") from None


def as_map(element: Element, depth: int = 0) -> dict[str, object]:
    """An element as a map for `Keys` to check: its attributes, and its children listed by tag."""
    children: dict[str, list[object]] = {}
    for child in element if depth < KNOWN_DEPTH else ():
        children.setdefault(child.tag, []).append(as_map(child, depth + 1))
    # A setting that is written as an attribute would not be read, though its name is known.
    misplaced = (key for key in element.attrib if key in known.SETTINGS)
    return {**element.attrib, **children, **{f"the attribute {key}": "" for key in misplaced}}


def is_for(resource: Element, kind: str) -> bool:
    """Whether a resource goes with sources of the type `kind`, such as cpp.g++17."""
    return any(fnmatchcase(kind, each) for each in (resource.get("for-types") or "*").split(";"))


def source_of(holder: Element) -> Element:
    source = holder.find("source")
    return Element("source") if source is None else source


def name_of(holder: Element) -> str:
    return PurePosixPath(source_of(holder).get("path", "").replace("\\", "/")).name
