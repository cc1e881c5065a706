"""A problem as QingdaoU's OnlineJudge exports it: problem.json, and its tests in testcase/."""

import itertools
from pathlib import Path

from grader.checking.protocols import Protocol
from grader.tasks import Group, Rule
from problems.definition import Case, Definition, ProblemError
from problems.packages.banks import cases, code, markup, special_judges
from problems.packages.banks.elements import one_line
from problems.packages.config import Config, score_in
from problems.packages.keys import Keys
from problems.packages.leftovers import account_for_files
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S, stated_or_usual
from problems.packages.polygon.checkers import Checking
from problems.packages.texts import Writings
from problems.packages.tree import Tree
from problems.testfiles import new_file

NAME, TESTS, GROUP = "problem.json", "testcase", "tests"
# Pictures may be inside it.
MAX_BYTES = 16 << 20
PARTS = {"description": "", "input_description": "input", "output_description": "output"}
CODE = Keys("code language")
KEYS = Keys(
    "title tags time_limit memory_limit rule_type source",
    "display_id difficulty",
    nested=dict.fromkeys((*PARTS, "hint"), Keys("format value"))
    | {
        "test_case_score": Keys(
            "score input_name output_name", "input_size output_size stripped_output_md5"
        ),
        "samples": Keys("input output"),
        "template": Keys(each=Keys("prepend template append")),
        "spj": CODE,
        "answers": CODE,
    },
)


def is_package(folder: Path) -> bool:
    return (folder / NAME).is_file() and (folder / TESTS).is_dir()


def title_of(tree: Tree) -> str:
    return one_line(config_of(tree).text("title"))


def config_of(tree: Tree) -> Config:
    return tree.read_json(tree.root / NAME, KEYS, MAX_BYTES)


def read(tree: Tree, slug: str) -> Definition:
    config, writings = config_of(tree), Writings(tree, {})
    languages = code.languages_without(
        tree, templates_in(config, "prepend") + templates_in(config, "append")
    )
    checking = checking_of(tree, config.section("spj"))
    is_scored = config.choice("rule_type", ("ACM", "OI"), "ACM") == "OI"
    tests = cases_of(tree, config, checking, is_scored)
    samples, total = cases.Samples(tests), sum(each.points or 0 for each in tests)
    milliseconds = config.number("time_limit", MAX_TIME_LIMIT_S * 1000)
    time_limit_ms, memory_mib = stated_or_usual(
        milliseconds and milliseconds / 1000,
        config.number("memory_limit", MAX_MEMORY_MIB),
        tree.assume,
    )
    language = markup.language_of(config.section("description").text("value"))
    statement = statement_of(writings, config, samples, language)
    answers = (
        (each.text("language"), as_typed(each, "code")) for each in config.sections("answers")
    )
    account_for_files(tree, f"{TESTS}/info", f"{TESTS}/*", has_checker=bool(checking.tools))
    return Definition(
        slug=slug,
        title=title_of(tree) or slug,
        statement=statement,
        language=language,
        assets=writings.assets(),
        cases=(*samples.cases, *tests),
        groups=(Group(GROUP, total, Rule.SUM, goes_on=True),) * is_scored,
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_mib,
        output_limit_mib=cases.OUTPUT_LIMIT_MIB,
        checker_kind=checking.kind,
        tools=checking.tools,
        solvers=code.solvers_of(tree, answers, languages),
        solution_languages=languages,
        starter=code.starter_among(templates_in(config, "template")),
        tags=tuple(dict.fromkeys(filter(None, config.texts("tags")))),
        source=config.text("source"),
    )


def as_typed(config: Config, key: str) -> str:
    """A text with the space at its ends, which counts in code and in samples."""
    return str(config.values[key]) if config.text(key) else ""


def templates_in(config: Config, part: str) -> list[code.Code]:
    templates = config.section("template")
    return [(name, as_typed(templates.section(name), part)) for name in templates.values]


def checking_of(tree: Tree, judge: Config) -> Checking:
    if not judge.values:
        return special_judges.USUAL
    program = special_judges.program_in(tree, judge.text("language"), as_typed(judge, "code"))
    return special_judges.custom(program, Protocol.PLAIN, special_judges.QINGDAO_FILES)


def cases_of(tree: Tree, config: Config, checking: Checking, is_scored: bool) -> list[Case]:
    """As in QingdaoU, they are 1.in, 2.in and so on, and take their scores in that order."""
    numbered = (tree.require_inside(f"{TESTS}/{number}.in") for number in itertools.count(1))
    inputs = list(filter(None, itertools.takewhile(bool, numbered)))
    cases.check_count(len(inputs))
    scores = config.sections("test_case_score")
    if len(scores) != len(inputs) and (is_scored or len(scores) > len(inputs)):
        raise ProblemError(
            f"{NAME}: test_case_score lists {len(scores)} tests, but {TESTS} has {len(inputs)}"
        )
    tests = []
    for number, given in enumerate(inputs, start=1):
        if answer := tree.require_inside(f"{TESTS}/{number}.out"):
            answer = tree.test_file(answer, ends_line=False)
        elif not checking.tools:
            raise ProblemError(f"{TESTS}/{number}.in has no {number}.out")
        score = scores[number - 1] if is_scored else None
        case = Case(
            cases.name_of(number),
            is_sample=False,
            input=tree.test_file(given, ends_line=True),
            # A special judge is given no answer, so its tests have none.
            answer=answer or new_file(tree.workspace),
            checker_flags=checking.flags,
            group=GROUP * is_scored,
            points=score_in(score.text("score"), f"{score.place}: score") if score else None,
        )
        tests.append(case)
    return tests


def statement_of(writings: Writings, config: Config, samples: cases.Samples, language: str) -> str:
    def part(key: str) -> str:
        text = markup.with_files(writings, config.section(key).text("value"), {})
        return text if config.section(key).text("format") == "markdown" else markup.from_html(text)

    parts = [(name, part(key)) for key, name in PARTS.items()]
    for number, each in enumerate(config.sections("samples"), start=1):
        shown = samples.text_for(
            number, as_typed(each, "input"), as_typed(each, "output"), language
        )
        parts.append(("", shown))
    return markup.sections([*parts, ("hint", part("hint"))], language)
