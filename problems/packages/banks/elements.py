"""Reads the elements of one question."""

import base64
from xml.etree.ElementTree import Element

from problems.definition import ProblemError
from problems.packages.keys import Keys
from problems.packages.tree import Tree


def text_at(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def from_base64(text: str, what: str) -> bytes:
    try:
        return base64.b64decode(text + "==")
    except ValueError:
        raise ProblemError(f"{what} is damaged: it is not valid base64") from None


def account_for(tree: Tree, question: Element, keys: Keys, singles: str) -> None:
    """`singles` are the children that bear on grading and of which only the first is read."""
    tree.account_for(as_value(question), question.tag, keys)
    for tag in singles.split():
        if len({(each.text or "").strip() for each in question.findall(tag)}) > 1:
            tree.doubt(f"{question.tag} has more than one {tag}; keep one")


def as_value(element: Element) -> object:
    """An element as `Keys` takes it: a map of its attributes and children, or else its text."""
    if not (len(element) or element.attrib):
        return (element.text or "").strip() or None
    children: dict[str, list[object]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(as_value(child))
    return element.attrib | {tag: x if len(x) > 1 else x[0] for tag, x in children.items()}
