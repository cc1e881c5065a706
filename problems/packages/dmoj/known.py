"""Every key that DMOJ's judge reads from init.yml, and those that VNOJ's fork of it adds."""

from problems.packages.keys import Keys

# These cannot change a verdict unnoticed: a compile that is too slow says so, feedback is for
# authors, and a cache only saves time.
NOT_FOR_GRADING = "compiler_time_limit feedback cached"
GENERATOR = Keys("source language flags args time_limit memory_limit", NOT_FOR_GRADING)
HELPER = "files lang flags type args_format_string memory_limit"
INTERACTOR = Keys(f"{HELPER} unbuffered preprocessing_time", NOT_FOR_GRADING)
BRIDGED = Keys(
    f"{HELPER} time_limit treat_checker_points_as_percentage",
    # The last two are only for the type themis, which is refused.
    f"{NOT_FOR_GRADING} input_name output_name",
)
# A stock checker ignores the arguments of the others. A script's arguments are its own affair.
STOCK = Keys(
    "precision error_mode split_on filter_new_line point_distribution filler_lines_required",
    "feedback pe_allowed",
)

# A case inherits these from its batch, and both from the top.
INHERITED = """in out points dependencies generator_args generator_in binary_data symlinks
    output_limit_length wall_time_factor"""
OF_THE_DISPLAY = "output_prefix_length"
UNSUPPORTED = {
    "signature_grader": "a grader that calls the solution's functions",
    "communication": "a solution that runs as several processes",
    "file_io": "reading or writing named files",
    "output_only": "submitting output in place of a program",
}
PROGRAMS = {"generator": GENERATOR, "checker": Keys("name args")}
CASE = Keys(INHERITED, OF_THE_DISPLAY, UNSUPPORTED, PROGRAMS)
CASE_OR_BATCH = Keys(INHERITED, OF_THE_DISPLAY, UNSUPPORTED, PROGRAMS | {"batched": CASE})
PATTERNS = Keys("input_format output_format case_points")
# DMOJ runs these only when an author asks it to check the problem.
SELF_CHECKS = ("validator", "tests")
PROBLEM = Keys(
    f"{INHERITED} archive test_cases custom_judge unbuffered time_limit memory_limit",
    # Hints are for Java. Whether to stop at the first failure is the site's choice, not the file's.
    f"{OF_THE_DISPLAY} {' '.join(SELF_CHECKS)} hints short_circuit meta test_size_limit",
    UNSUPPORTED,
    PROGRAMS | {"interactive": INTERACTOR, "pretest_test_cases": CASE_OR_BATCH},
)
