"""What both sides of a sandbox agree on. Messages are marshalled, one to a packet."""

CONTROL_VARIABLE = "CAIRN_CONTROL_FD"
PACKET_BYTES = 1 << 16
MARSHAL_VERSION = 4

# High, so that a program's own descriptors get the numbers that they get anywhere else.
REPORT_FD = 63
# Holds a compiled program whose folder is mounted noexec. It is closed as the program starts.
PROGRAM_FD = 64
# A runtime says on the first that it has started, and waits on the second. See overhead.py.
READY_FD, GO_FD = 65, 66
# With this variable set, output is flushed after each line, as it is on a terminal.
LINE_BUFFERED = "CAIRN_LINE_BUFFERED"
# This one says what becomes of input()'s prompts. Unset, they are output, as in plain Python.
PROMPTS, IGNORE, ECHO = "CAIRN_PROMPTS", "ignore", "echo"
# Set for a program that may trace itself, and so could see how its exit status is learnt.
MAY_TRACE = "CAIRN_MAY_TRACE"
# A program that is started by exec starts in the folder that this one names.
START_FOLDER = "CAIRN_START_FOLDER"
SOURCE_NAME = "solution.py"

# Exit status of the entry process when the host does not let it use namespaces.
NAMESPACES_REFUSED = 77

# What a run does once it is locked down.
RUN_SCRIPT = "script"
CHECK_SYNTAX = "syntax"
EXEC = "exec"

# Why the warm interpreter killed a run.
OVER_CPU = "cpu"
OVER_WALL = "wall"
OVER_MEMORY = "memory"
OVER_TASKS = "tasks"
OVER_SCRATCH = "scratch"
# It had no core for most of several wall limits.
STARVED = "starved"
# Wall time ran out while it was stopped or kept waiting, which may have been its own doing.
HELD = "held"

# Stand-ins in the seccomp filter, which each run replaces with its own values.
OWN_PID_MARK = 0x7E57_1D01
EXEC_KEY_MARKS = (0x7E57_1D02, 0x7E57_1D03)

# The size of a new thread's stack. Only the pages that it touches count as memory.
THREAD_STACK_BYTES = 256 << 20
