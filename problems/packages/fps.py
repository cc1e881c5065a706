"""An item of a FreeProblemSet file, as HUSTOJ and the judges that descend from it export them."""

import dataclasses
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grader.checking.protocols import Protocol
from problems.definition import Case, Definition, ProblemError
from problems.packages.banks import cases, code, markup, special_judges
from problems.packages.banks.elements import account_for, one_line, text_at
from problems.packages.config import positive_number
from problems.packages.keys import Keys
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S, stated_or_usual
from problems.packages.polygon.checkers import Checking
from problems.packages.texts import Writings
from problems.packages.tree import Tree

KEYS = Keys(
    "title url description input output hint source remote_oj remote_id",
    unsupported={"interactor": "an interactor"},
    nested={"img": Keys("src base64")}
    | dict.fromkeys(("time_limit", "memory_limit"), Keys("unit"))
    | dict.fromkeys(("sample_input", "sample_output", "test_input", "test_output"), Keys("name"))
    | dict.fromkeys(("solution", "template", "prepend", "append", "spj", "tpj"), Keys("language")),
)
SINGLES = "time_limit memory_limit spj tpj"
# The first of each is the default.
SECONDS, MEBIBYTES = {"s": 1, "ms": 0.001}, {"mb": 1, "kb": 1 / 1024}
MARKDOWN = re.compile(r"""(?s)<(span|div) class=["']md\b[^<>]*>(.*)</\1>""")
# HUSTOJ's copy of testlib takes the output last, as its other special judges do.
TAKES_OUTPUT_LAST = re.compile(r"\bouf\.init\(argv\[3\]")


def is_question(element: Element) -> bool:
    return element.tag == "item"


def title_of(item: Element) -> str:
    return one_line(text_at(item, "title"))


def read(tree: Tree, item: Element, slug: str) -> Definition:
    if (remote := text_at(item, "remote_oj")) and item.find("test_input") is None:
        raise ProblemError(f"it has no tests, as another site judges it ({remote[:40]})")
    solutions = code_in(item, "solution")
    if solutions and all(name.upper().startswith("SQL") for name, _ in solutions):
        raise ProblemError("it asks for SQL, which is not supported")
    account_for(tree, item, KEYS, SINGLES)
    languages = code.languages_without(tree, code_in(item, "prepend") + code_in(item, "append"))
    checking, writings = checking_of(tree, item), Writings(tree, {})
    time_limit_ms, memory_mib = stated_or_usual(
        limit_of(item, "time_limit", SECONDS, MAX_TIME_LIMIT_S),
        limit_of(item, "memory_limit", MEBIBYTES, MAX_MEMORY_MIB),
        tree.assume,
    )
    language = markup.language_of(text_at(item, "description") or title_of(item))
    statement, url = statement_of(writings, item, language), text_at(item, "url")
    return Definition(
        slug=slug,
        title=title_of(item) or slug,
        statement=statement,
        language=language,
        assets=writings.assets(),
        cases=tuple(
            dataclasses.replace(each, checker_flags=checking.flags) for each in cases_of(tree, item)
        ),
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_mib,
        output_limit_mib=cases.OUTPUT_LIMIT_MIB,
        checker_kind=checking.kind,
        tools=checking.tools,
        solvers=code.solvers_of(tree, solutions, languages),
        solution_languages=languages,
        starter=code.starter_among(code_in(item, "template")),
        source=one_line(text_at(item, "source")),
        source_url=url if url.startswith(("http://", "https://")) else "",
    )


def code_in(item: Element, tag: str) -> list[code.Code]:
    found = ((each.get("language", ""), each.text or "") for each in item.findall(tag))
    return [each for each in found if each[1].strip()]


def limit_of(item: Element, tag: str, units: dict[str, float], most: float) -> float | None:
    if (element := item.find(tag)) is None or not (text := text_at(item, tag)):
        return None
    unit = element.get("unit", "").strip().lower() or next(iter(units))
    if unit not in units:
        raise ProblemError(f"the unit of {tag} must be {' or '.join(units)}, not {unit[:40]!r}")
    return positive_number(text, most / units[unit], tag) * units[unit]


def cases_of(tree: Tree, item: Element) -> Iterator[Case]:
    """HUSTOJ judges the sample too, and leaves it out of the tests that it exports."""
    samples = [each for each in pairs_in(item, "sample") if each[1].strip()]
    tests = pairs_in(item, "test")
    cases.check_count(len(samples) + len(tests))
    if not tests:
        tree.doubt("it has no tests but its sample, so a solution could just print that answer")
    for is_sample, pairs in ((True, samples), (False, tests)):
        for number, (given, answer) in enumerate(pairs, start=1):
            yield cases.case_of(tree, number, given, answer, is_sample)


def pairs_in(item: Element, kind: str) -> list[tuple[str, str]]:
    """Each input with the output of the same name. Those with no name go by their order."""
    inputs, outputs = item.findall(f"{kind}_input"), item.findall(f"{kind}_output")
    if kind == "sample" and not inputs:
        return [("", each.text or "") for each in outputs]
    if len(inputs) != len(outputs):
        raise ProblemError(
            f"it has {len(inputs)} of {kind}_input and {len(outputs)} of {kind}_output, which "
            "must come in pairs"
        )
    answers: dict[str, list[str]] = {}
    for each in reversed(outputs):
        answers.setdefault(each.get("name", ""), []).append(each.text or "")
    pairs = []
    for each in inputs:
        name = each.get("name", "")
        if not (left := answers.get(name) or answers.get("")):
            raise ProblemError(f"the {kind}_input {name[:40]!r} has no {kind}_output of its name")
        pairs.append((each.text or "", left.pop()))
    return pairs


def checking_of(tree: Tree, item: Element) -> Checking:
    for tag in ("tpj", "spj"):
        for language, source in code_in(item, tag):
            program = special_judges.program_in(tree, language or "C++", source)
            if tag == "spj" and "registerTestlibCmd" not in source:
                return special_judges.by_any_status(program, special_judges.HUSTOJ_FILES)
            is_changed = bool(TAKES_OUTPUT_LAST.search(source))
            flags = special_judges.HUSTOJ_FILES * is_changed
            return special_judges.custom(program, Protocol.TESTLIB, flags)
    return special_judges.USUAL


def statement_of(writings: Writings, item: Element, language: str) -> str:
    pictures = {
        (address.text or "").strip(): file
        for each in item.findall("img")
        for address, content in zip(each.findall("src"), each.findall("base64"), strict=False)
        if (file := markup.embedded(writings, content.text or ""))
    }

    def part(tag: str) -> str:
        text = markup.with_files(writings, text_at(item, tag), pictures)
        return found[2].strip() if (found := MARKDOWN.fullmatch(text)) else markup.from_html(text)

    notes = part("hint")
    parts = [("", part("description")), ("input", part("input")), ("output", part("output"))]
    return markup.sections(
        [*parts, ("", "{{remainingsamples}}" * bool(notes)), ("hint", notes)], language
    )
