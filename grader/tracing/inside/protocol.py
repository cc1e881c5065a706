"""What the recorder and its reader agree on."""

PACKAGE = "_tracing"
# The script that the sandbox starts is the launcher, so the solution lies here.
SOURCE_PATH = f"{PACKAGE}/solution.py"
# Of a problem that asks for a function: the script that imports the solution and calls it.
CALLER_PATH = f"{PACKAGE}/caller.py"
# Records travel in the program's own output, which tells exactly what was printed between them.
RECORD_MARK = b"\0\x1ecairn step\x1e"

# CPU time without a sample, after which the stack is dumped instead.
STUCK_MS = 50

MAX_STEPS = 2000
MAX_VARIABLES = 30
MAX_NAME_CHARACTERS = 60
MAX_VALUE_CHARACTERS = 200

# Kinds of step. The first three come before their line runs.
LINE = "line"
LOOP_START = "start"
LOOP_AGAIN = "again"
RETURN = "return"
CRASH = "crash"
END = "end"
# How a packed case ends, if not by CRASH.
FINISHED, STUCK = "finished", "stuck"
KINDS = (LINE, LOOP_START, LOOP_AGAIN, RETURN, CRASH, END)

# Calls are numbered as they begin, and the first is the program's top level.
TOP_LEVEL = 0
NO_CALL = -1
