"""A Hydro problem's statements, with their pictures and downloads, and its editorial."""

import json
import re
from contextlib import suppress
from typing import Any

from problems.definition import Translation
from problems.packages.banks import markup
from problems.packages.banks.cases import Samples
from problems.packages.config import Config
from problems.packages.texts import Writings
from problems.packages.tree import Tree

STATEMENT = re.compile(r"problem(?:_([A-Za-z_-]{2,20}))?\.md")
FILES, SCHEME = "additional_file", "file://"
SAMPLE = re.compile(
    r"(?m)^```input(\d{1,4}) *\n((?:(?!```).*\n)*+)```\s*^```output\1 *\n((?:(?!```).*\n)*+)``` *$"
)
# Hydro's own way to show a document within the page.
EMBEDDED = re.compile(r"@\[\w+\]\(file://([^()?\s]+)[^()\s]*\)")


def texts_of(tree: Tree, about: Config, title: str, samples: Samples) -> dict[str, Any]:
    """The fields of a Definition that these decide."""
    writings = Writings(tree, {})
    paths = tree.entries(tree.root / FILES)
    files = {SCHEME + each.name: each for each in paths if tree.find(each.name, each.parent)}

    def converted(language: str, text: str) -> Translation:
        whole = EMBEDDED.fullmatch(text.strip())
        if whole and whole[1].endswith(".pdf") and (pdf := files.get(SCHEME + whole[1])):
            writings.keep(f"statement/problem.{language}.pdf", pdf)
            return Translation(language, title, "")
        text = markup.with_files(writings, EMBEDDED.sub(rf"[\1]({SCHEME}\1)", text), files)
        text = SAMPLE.sub(lambda x: "\n" + samples.text_for(int(x[1]), x[2], x[3], language), text)
        return Translation(language, title, text)

    stated = sorted(statements_of(tree, about).items(), key=lambda each: each[0] != "en")
    if not stated:
        tree.omit("the package has no statement")
    main, *others = [converted(*each) for each in stated] or [Translation("en", title, "")]
    written = (each for each in tree.entries(tree.root / "solution") if each.is_file())
    editorial = "\n\n---\n\n".join(map(writings.decoded, written))
    editorial = markup.with_files(writings, editorial, files, "solution")
    # Hydro offers them all for download.
    for path in (each for each in paths if each not in writings.files.values()):
        writings.attach(path)
    return {
        "statement": main.statement,
        "language": main.language,
        "translations": tuple(others),
        "editorial": editorial,
        "assets": writings.assets(),
    }


def statements_of(tree: Tree, about: Config) -> dict[str, str]:
    """Each statement by its language."""
    matches = filter(None, (STATEMENT.fullmatch(each.name) for each in tree.entries(tree.root)))
    texts = {each[1] or "": tree.read_optional(tree.root / each[0]) for each in matches}
    lone = texts.pop("", "") or ("" if texts else about.text("content"))
    # One text may hold all the languages, as JSON.
    with suppress(ValueError, RecursionError):
        if isinstance(several := json.loads(lone), dict):
            texts, lone = {x: Config(several, "the statement").text(x) for x in several} | texts, ""
    if lone.strip():
        texts.setdefault(markup.language_of(lone), lone)
    return {re.sub(r"[\W_]", "-", code): text for code, text in texts.items() if text.strip()}
