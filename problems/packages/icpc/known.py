"""Every key and file of the ICPC format's versions, and of DOMjudge's and BAPCtools' additions."""

from problems.packages.keys import Keys

LIMITS = Keys(
    honoured="""time_limit time_multiplier time_resolution memory output code validation_time
        validation_memory validation_output generator_time""",
    # A margin only tells a jury whether its limit is well chosen, and a compile that is too slow
    # or too large says so. Passes count only in a multi-pass problem, which is refused.
    harmless="""time_safety_margin compilation_time compilation_memory validation_passes
        visualizer_time""",
    nested={"time_multipliers": Keys(honoured="ac_to_time_limit", harmless="time_limit_to_tle")},
)
GOAL = Keys(honoured="objective", harmless="show_test_data_groups")
PROBLEM = Keys(
    honoured="""problem_format_version type validation validator_flags name uuid author credits
        source source_url license rights_owner keywords languages constants allow_file_writing""",
    # A solution that needs a library which is not here fails to compile or to import it.
    harmless="version embargo_until libraries verified comment ans_is_output",
    nested={"limits": LIMITS, "grading": GOAL, "scoring": GOAL},
)
INI = Keys(
    honoured="name timelimit special_run special_compare special_compare_args",
    # These belong to one contest on one server.
    harmless="probid short-name externalid color points allow_submit allow_judge",
)

LEGACY_SCORING = "on_reject grading grader_flags accept_score reject_score range"
CURRENT_SCORING = "max_score score_aggregation require_pass"
OF_ANY_TESTS = """output_validator_args output_validator_flags input_validator_args
    input_validator_flags full_feedback"""
NOT_FOR_GRADING = """answer_validator_args answer_validator_flags static_validator_args
    input_visualizer_args output_visualizer_args test_case_visualizer_args hint description"""
UNSUPPORTED = {"args": "arguments for solutions", "static_validation_score": "static validation"}
TEST = Keys(OF_ANY_TESTS, NOT_FOR_GRADING, UNSUPPORTED)
GROUP = Keys(
    f"{OF_ANY_TESTS} {LEGACY_SCORING} {CURRENT_SCORING}",
    NOT_FOR_GRADING,
    UNSUPPORTED,
    nested={"scoring": Keys(honoured="score aggregation")},
)

EXPECTATIONS = "permitted required use_for_time_limit"
SUBMISSION = f"language entrypoint model_solution {EXPECTATIONS}"
# Any other key is a pattern of tests, with what is expected on those.
SUBMISSIONS = Keys(
    each=Keys(SUBMISSION, "authors score message", each=Keys(EXPECTATIONS, "score message"))
)

# Files that cannot affect grading unnoticed: no judge uses them, or the package is refused for
# them.
HARMLESS_FILES = """statement problem_statement solution attachments submissions generators
    input_validators input_format_validators answer_validators *visualizer* problem_slide graders
    output_validators include *_disabled
    data/invalid_* data/valid_output* data/bad data/fuzz data/testing_tool_test
    data/*.interaction data/*.statement data/*.download data/*.hint data/*.desc data/*.out"""
