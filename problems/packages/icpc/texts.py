"""The statements, editorial and attachments of an ICPC package."""

import re
from pathlib import Path
from typing import Any

from problems.definition import Translation
from problems.packages.icpc.manifest import Manifest
from problems.packages.texts import Writings, fenced

# Best first.
SUFFIXES = (".md", ".tex", ".html", ".txt", ".pdf")
DOCUMENT = re.compile(r"(problem|solution)(?:\.([a-zA-Z]{2,3}(?:[-_][a-zA-Z]{2,4})?))?(\.\w+)")


def read_texts(manifest: Manifest, interactions: list[str], slug: str) -> dict[str, Any]:
    """The title, statements, editorial and assets, as keyword arguments for Definition."""
    tree, root = manifest.tree, manifest.tree.root
    writings = Writings(tree, manifest.constants)
    found: dict[str, Path] = {}
    # DOMjudge has the statement at the top, often as a copy of the one in the folder.
    for folder in (root / "statement", root / "problem_statement", root):
        found = found or documents(manifest, folder, "problem")
    if not found:
        tree.omit("the package has no statement")
    titles = manifest.titles()
    statements: list[Translation] = []
    for language, path in found.items():
        title, text = writings.read(path, "statement", language)
        text = "" if text == pointer_to_pdf(language) else text
        text = with_interactions(
            manifest.fill(text) if path.suffix == ".md" else text, interactions
        )
        named = titles.get(language) or (titles.get("") if not statements else "")
        fallback = next(filter(None, titles.values()), slug)
        statements.append(Translation(language, named or title or fallback, text))
    title = titles.get("en") or next(filter(None, titles.values()), slug)
    main, *others = statements or [Translation("en", title, with_interactions("", interactions))]
    editorial = read_editorial(manifest, writings, main.language)
    for path in tree.entries(root / "attachments"):
        writings.attach(path)
    return {
        "title": main.title,
        "statement": main.statement,
        "language": main.language,
        "translations": tuple(others),
        "editorial": editorial,
        "assets": writings.assets(),
    }


def pointer_to_pdf(language: str) -> str:
    return f"[The statement, as a PDF](problem.{language}.pdf)\n"


def documents(manifest: Manifest, folder: Path, stem: str) -> dict[str, Path]:
    """A folder's statement or editorial in each language, in its best format, English first."""
    candidates = []
    for path in manifest.tree.entries(folder):
        if (named := DOCUMENT.fullmatch(path.name)) and named[1] == stem and named[3] in SUFFIXES:
            language = (named[2] or "en").replace("_", "-")
            candidates.append((language != "en", language, SUFFIXES.index(named[3]), path))
    best: dict[str, Path] = {}
    for _, language, _, path in sorted(candidates):
        best.setdefault(language, path)
    return best


def read_editorial(manifest: Manifest, writings: Writings, language: str) -> str:
    tree = manifest.tree
    for path in documents(manifest, tree.root / "problem_statement", "solution").values():
        tree.omit(f"{tree.name_of(path)} is not used: an editorial belongs in solution/")
    found = documents(manifest, tree.root / "solution", "solution")
    chosen = found.get(language) or next(iter(found.values()), None)
    for path in found.values():
        if path != chosen:
            tree.omit(f"{tree.name_of(path)} is not used: an editorial has one language")
    if chosen is None:
        return ""
    text = writings.read(chosen, "solution", language)[1]
    if chosen.suffix == ".pdf":
        return f"[The editorial, as a PDF](problem.{language}.pdf)\n"
    return manifest.fill(text)


def with_interactions(text: str, interactions: list[str]) -> str:
    """Adds sample interactions to a statement, each where it asks for a sample or at the end."""
    for number, interaction in enumerate(interactions, start=1):
        block = f"## Sample interaction {number}\n\n{fenced(interaction, 'interaction')}"
        if "{{nextsample}}" in text:
            text = text.replace("{{nextsample}}", block, 1)
        elif "{{remainingsamples}}" in text:
            text = text.replace("{{remainingsamples}}", block + "\n{{remainingsamples}}", 1)
        else:
            text = f"{text.rstrip()}\n\n{block}".lstrip()
    return text
