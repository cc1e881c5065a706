"""Which tests are left to `./cairn test --full`."""

from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
# Files and folders that take more than about 10 s. A test marked `quick` is run even so.
SLOW = (
    "browser",
    "operations",
    "grader/exercises/test_files.py",
    "grader/languages/test_java.py",
    "grader/languages/test_languages.py",
    "grader/languages/test_runtimes.py",
    "grader/sandbox/test_containment.py",
    "grader/sandbox/test_containment_by_language.py",
    "grader/sandbox/test_delays.py",
    "grader/sandbox/test_fidelity.py",
    "grader/sandbox/test_recursion.py",
    "grader/tracing/test_tracing.py",
    "judge/access/test_every_route.py",
    "judge/access/test_privacy.py",
    "judge/cli/test_commands.py",
    "judge/cli/test_companion.py",
    "judge/cli/test_grade.py",
    "judge/cli/test_libraries.py",
    "judge/cli/test_packages.py",
    "judge/cli/test_serve.py",
    "judge/cli/test_shrink.py",
    "judge/cli/test_terminal.py",
    "judge/cli/test_verify.py",
    "judge/judging/test_damage.py",
    "judge/standings/test_scoreboard.py",
    "judge/web/test_every_form.py",
    "judge/web/workbench/test_cases.py",
    "judge/web/workbench/test_imports.py",
    "judge/web/workbench/test_revisions.py",
    "judge/web/workbench/test_undo.py",
    "problems/analysis/test_growth.py",
    "problems/analysis/test_search.py",
    "problems/build/test_verify.py",
    "problems/exercises/test_packages.py",
    "problems/packages/test_dmoj_programs.py",
    "problems/packages/test_other_languages.py",
    "problems/test_bounded.py",
)


def is_quick(test):
    is_slow = any(test.path.is_relative_to(TESTS / each) for each in SLOW)
    return not is_slow or test.get_closest_marker("quick") is not None
