"""Works out from names alone which files are inputs, and which answer goes with each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum


class Role(Enum):
    INPUT = "input"
    ANSWER = "answer"


def meaning(role: Role, spellings: str) -> dict[str, Role]:
    return dict.fromkeys(spellings.split(), role)


MARKERS = meaning(Role.INPUT, "in inp input inputs stdin") | meaning(
    Role.ANSWER, "out output outputs stdout ans answer answers expected"
)
# Too common to mean anything, except as an extension.
EXTENSIONS = MARKERS | meaning(Role.INPUT, "i") | meaning(Role.ANSWER, "o a ok sol res exp")
LETTER_AND_NUMBER = re.compile(r"([io])[._-]?([0-9]+)", re.I | re.A)
PREFERRED_ANSWER = re.compile(r"(?i)(?<![a-z])ans(wers?)?(?![a-z])|\.a$")
SAMPLE_WORDS = {"sample", "samples", "example", "examples"}
SECRET_WORDS = {"secret", "hidden"}
EMPTY_WORDS = {"test", "tests", "case", "cases", "data", "file", "files"}
FILLERS = SAMPLE_WORDS | EMPTY_WORDS
# The empty alternatives split sampleInput and testinput.
WORD_BREAK = re.compile(
    r"([\W_]+|(?<=[0-9])(?=[^\W_0-9])|(?<=[^\W_0-9])(?=[0-9])|(?<=[a-z])(?=Input|Output|Answer)"
    r"|(?i:(?:(?<=test)|(?<=ample))(?=(?:in|out)(?:puts?)?(?![a-z]))))"
)
NOT_TESTS = {
    "source code": "py pyc ipynb c cc cpp cxx h hpp java kt cs go rs js ts rb pas hs sh bat ps1",
    "a document": "md rst tex pdf doc docx odt rtf htm html xls xlsx ods ppt pptx desc hint",
    "a picture": "png jpg jpeg gif svg",
    "a settings file": "yaml yml toml ini cfg conf xml",
    "a compiled program": "exe class jar",
    "a backup copy": "bak orig swp tmp",
}
PROGRAMS = ("source code", "a compiled program")
KIND_BY_EXTENSION = {each: kind for kind, known in NOT_TESTS.items() for each in known.split()}


@dataclass(frozen=True, eq=False)
class File:
    path: str  # With forward slashes.
    archive: str = ""  # The name of the zip that holds it, which no other zip has.


@dataclass(frozen=True)
class Match:
    name: str
    input: File
    answer: File | None
    is_sample: bool
    # The folders that it lies in, except such as "tests" and "secret". They may name its group.
    folders: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Marked:
    file: File
    role: Role
    rest: str  # The path without the word that gave the role.


# Keys that pair an answer with its input, from strict to loose. A looser key only sees the answers
# that stricter ones left over.
KEYS: tuple[Callable[[Marked], Hashable], ...] = (
    lambda each: (each.file.archive, each.rest),
    lambda each: (each.file.archive, loosely(each.rest)),
    lambda each: (each.file.archive, unpadded(loosely(each.rest))),
    lambda each: each.rest,
    lambda each: loosely(each.rest),
    lambda each: unpadded(loosely(each.rest)),
)


def pair_up(files: Iterable[File]) -> tuple[list[Match], dict[File, str]]:
    """The tests in natural order, and for every other file the reason why it is not used."""
    files = list(files)
    skipped = {file: reason for file in files if (reason := reason_to_ignore(file.path))}
    files = [file for file in files if file not in skipped]
    marked = marked_files(files)
    unmarked = set(files) - {each.file for each in marked}
    skipped |= dict.fromkeys(unmarked, "its name says neither input nor answer")

    inputs: list[Marked] = []
    for first, *others in grouped((e for e in marked if e.role is Role.INPUT), KEYS[0]).values():
        inputs.append(first)
        skipped |= {each.file: f"a second input, beside {first.file.path}" for each in others}
    answers = [each for each in marked if each.role is Role.ANSWER]
    # Beside an .ans, an .out is usually what some solution printed.
    answers.sort(key=lambda each: not PREFERRED_ANSWER.search(each.file.path))
    chosen: dict[Marked, File] = {}
    for key in KEYS:
        candidates, left = grouped(inputs, key), []
        for answer in answers:
            fitting = candidates.get(key(answer), [])
            if not fitting:
                left.append(answer)
            elif len(fitting) > 1:
                first_path, second_path = (full_path(each.file) for each in fitting[:2])
                skipped[answer.file] = f"it could be the answer to {first_path} or {second_path}"
            elif chosen.setdefault(fitting[0], answer.file) is not answer.file:
                skipped[answer.file] = f"a second answer for {fitting[0].file.path}"
        answers = left
    skipped |= {each.file: "an answer with no input" for each in answers}

    matches = [
        Match(name, each.file, chosen.get(each), is_sample(each.file), telling_folders(each))
        for name, each in zip(short_names(inputs), inputs, strict=True)
    ]
    return sorted(matches, key=lambda match: natural_key(match.name)), skipped


def reason_to_ignore(path: str) -> str:
    parts = path.lower().split("/")
    stem, dot, extension = parts[-1].rpartition(".")
    if "__macosx" in parts or parts[-1] in ("thumbs.db", "desktop.ini"):
        return "added by the operating system"
    if any(part.startswith(".") and part.strip(".") for part in parts):
        return "a hidden file"
    if path.endswith("~"):
        return "a backup copy, not a test"
    if parts[-1].removesuffix(".txt") in ("readme", "license"):
        return "a document, not a test"
    # In sum.in.c, the c numbers the test.
    is_label = len(extension) == 1 and stem.endswith((".in", ".out"))
    if dot and extension in KIND_BY_EXTENSION and not is_label:
        return f"{KIND_BY_EXTENSION[extension]}, not a test"
    return ""


def marked_files(files: list[File]) -> list[Marked]:
    found = {file: mark(file) for file in files}
    known = [each for each in found.values() if each]
    # Polygon's inputs have no mark: 01 is an input because 01.a is there, and then so is 02.
    unclaimed = {each.rest for each in known if each.role is Role.ANSWER}
    unclaimed -= {each.rest for each in known if each.role is Role.INPUT}
    bare = {file for file in files if not found[file] and file.path in unclaimed}
    folders = {file.path.rpartition("/")[0] for file in bare}
    for file in files:
        folder, _, name = file.path.rpartition("/")
        if file in bare or (not found[file] and folder in folders and name.isdecimal()):
            found[file] = Marked(file, Role.INPUT, file.path)
    return [each for each in found.values() if each]


def mark(file: File) -> Marked | None:
    """Tells from a file's path whether it is an input or an answer.

    The clearest sign decides, so in-order.out and output/in-order.txt are answers.
    """
    *folders, name = unicodedata.normalize("NFC", file.path).split("/")
    name = re.sub(r"(?i)(\.txt|\.dat)+$", "", name)

    def marked(role: Role, *parts: str) -> Marked:
        return Marked(file, role, "/".join(filter(None, parts)))

    pieces = name.split(".")
    for index in reversed(range(1, len(pieces))):
        known = EXTENSIONS if index == len(pieces) - 1 else MARKERS
        # In sum.in.a, the a numbers the test.
        is_label = len(pieces[index]) == 1 and pieces[index - 1].lower() in ("in", "out")
        if (role := known.get(pieces[index].lower())) and not is_label:
            return marked(role, *folders, ".".join(pieces[:index] + pieces[index + 1 :]))
    if lettered := LETTER_AND_NUMBER.fullmatch(name):
        return marked(EXTENSIONS[lettered[1].lower()], *folders, lettered[2])
    if role := plain_role(name):
        return marked(role, *folders, without_markers(name))
    for index in reversed(range(len(folders))):
        if role := plain_role(folders[index]):
            folders[index] = without_markers(folders[index])
            return marked(role, *folders, name)
    if role := plain_role(archive_stem(file)):
        return marked(role, *folders, name)
    if role := only_role(words(name)):
        return marked(role, *folders, without_markers(name))
    return None


def plain_role(name: str) -> Role | None:
    """The role of a name that says little else, such as input01 or test_outputs."""
    said = [word for word in words(name) if word not in FILLERS and not word.isdecimal()]
    return only_role(said) if all(word in MARKERS for word in said) else None


def only_role(said: list[str]) -> Role | None:
    roles = {MARKERS[word] for word in said if word in MARKERS}
    return roles.pop() if len(roles) == 1 else None


def words(text: str) -> list[str]:
    return [word.casefold() for word in WORD_BREAK.split(text)[::2] if word]


def without_markers(name: str) -> str:
    pieces = ["", *WORD_BREAK.split(name)]
    kept = ""
    for gap, word in zip(pieces[::2], pieces[1::2], strict=True):
        if word.casefold() not in MARKERS:
            # 1in2 is not 12.
            runs_together = not gap and kept[-1:].isdecimal() and word.isdecimal()
            kept += ("-" if runs_together else gap) + word
    return kept.strip("._- ")


def loosely(rest: str) -> tuple[str, ...]:
    return tuple(word for word in words(rest) if word not in MARKERS and word not in EMPTY_WORDS)


def unpadded(said: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word.lstrip("0") for word in said)


def grouped(
    marked: Iterable[Marked], key: Callable[[Marked], Hashable]
) -> dict[Hashable, list[Marked]]:
    groups = defaultdict(list)
    for each in marked:
        groups[key(each)].append(each)
    return groups


def short_names(inputs: list[Marked]) -> list[str]:
    """Names for the tests: without shared folders, and with the zip's name if names would clash."""
    paths = [each.rest.split("/") for each in inputs]
    while paths and all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    names = ["/".join(path) or "test" for path in paths]
    if len(set(names)) == len(names):
        return names
    return [
        f"{archive_stem(each.file)}/{name}".lstrip("/")
        for name, each in zip(names, inputs, strict=True)
    ]


def telling_folders(marked: Marked) -> tuple[str, ...]:
    plain = FILLERS | SECRET_WORDS | MARKERS.keys() | {"testdata", "testcases"}
    return tuple(each for each in marked.rest.split("/")[:-1] if set(words(each)) - plain)


def is_sample(file: File) -> bool:
    """Whether a file's path marks it as a sample.

    Samples are public, so example-problem.zip or a path that also says secret is not enough.
    """
    said = set(words(file.path))
    of_archive = {word for word in words(archive_stem(file)) if not word.isdecimal()}
    if of_archive <= FILLERS | MARKERS.keys():
        said |= of_archive
    return bool(said & SAMPLE_WORDS) and not said & SECRET_WORDS


def archive_stem(file: File) -> str:
    return re.sub(r"(?i)\.zip\b", "", file.archive.rpartition("/")[2])


def full_path(file: File) -> str:
    return f"{file.archive}/{file.path}" if file.archive else file.path


def natural_key(name: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts 2 before 10. Digits stay text, since int() refuses very long numbers."""
    key = []
    for index, piece in enumerate(re.split("([0-9]+)", name.casefold())):
        digits = piece.lstrip("0")
        key.append((len(digits), digits) if index % 2 else (0, piece))
    return key, name
