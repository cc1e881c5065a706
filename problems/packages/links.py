"""File names by which a solution may open its standard streams."""

import re
from collections.abc import Iterator

from grader.languages.catalog import LANGUAGES, PYTHON
from grader.sandbox.folder import Link
from grader.tasks import Program
from problems.definition import ProblemError, Role, Tool
from problems.packages.config import Config

MAX_LINKS = 100
NAME = re.compile(r"\w[\w .+-]{0,59}")
TAKEN_NAMES = {"solution", *(language.source_name for language in LANGUAGES.values())}


def links_in(config: Config) -> Iterator[Tool]:
    """The LINK tools for a map from file names to the streams that they lead to."""
    if len(config.values) > MAX_LINKS:
        raise ProblemError(f"{config.place} has more than {MAX_LINKS} links")
    for key in config.values:
        name, target = str(key).removeprefix("./"), config.text(key)
        if target not in list(Link):
            raise ProblemError(
                f"{config.place}: a linked file that leads to {target[:100]} is not supported; "
                f"it may lead to {', '.join(Link)}"
            )
        if name in TAKEN_NAMES or not NAME.fullmatch(name):
            raise ProblemError(f"{config.place}: a link named {name[:100]!r} is not supported")
        yield Tool(Role.LINK, name, Program(PYTHON.key, target))
