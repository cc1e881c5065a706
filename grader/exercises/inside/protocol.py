"""What the judge and the sandboxes of an exercise agree on."""

PACKAGE = "_exercise"
# The script that the sandbox starts is a launcher, so the solution lies in a folder.
SOURCE_PATH = "_solution/solution.py"
GIVEN_PATH = "_solution/given.py"
CALL_NAME = "<call>"
# In a call test, what follows this line is the call's standard input.
STDIN_LINE = b"# stdin\n"
# An outcome that is an exception begins so.
RAISES = "raises "
# The exit status for an exception that a `raise` in the solution threw. Any other gives 1.
RAISED_ON_PURPOSE = 3

# The launcher's argument that makes it serve a test file, in place of running a call.
SERVE = "serve"
PLAN_PATH = "_plan.json"
# Begins each line of results, among whatever else reaches the test side's standard error.
RESULT_MARK = "\x1e"
PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
# The solution's process ended, or stopped making sense.
BROKEN = "broken"
