"""Every key that Hydro reads from problem.yaml and testdata/config.yaml."""

from problems.packages.keys import Keys

PROBLEM = Keys("title tag content", "pid owner nSubmit nAccept difficulty hidden")
CASE = Keys("input output time memory score", "id")
PROGRAM = Keys("file lang")
CONFIG = Keys(
    """type time memory filename checker_type judge_extra_files detail langs time_limit_rate
    memory_limit_rate""",
    # The validator is only for hacks, the judge reads no score here, and the rest are for types
    # that are refused.
    "validator score subType target answers manager num_processes",
    {
        "user_extra_files": "putting files beside each solution",
        "multi_pass": "running each solution more than once",
        "redirect": "taking the tests of another problem",
    },
    {
        "checker": PROGRAM,
        "interactor": PROGRAM,
        "cases": CASE,
        "subtasks": Keys("id type score if time memory", nested={"cases": CASE}),
    },
)
REFUSED_TYPES = {
    "remote_judge": "it has no tests, as another site judges it",
    "objective": "it is a quiz with fixed answers, and asks for no program",
    "submit_answer": "submitting output in place of a program is not supported",
    "communication": "a solution that runs as several processes is not supported",
}
