"""What the judge and the runtime agree on.

The runtime prints records, each a line of JSON with a `kind`. An INPUT is followed by its bytes.
"""

SPEC_NAME = "input_spec.py"

READ, GENERATE, EXPLORE = "read", "generate", "explore"
READING, INPUT, FAULT, DONE = "reading", "input", "fault", "done"
LOW, HIGH = "low", "high"

MAX_INPUT_BYTES = 64 << 20
MAX_VARIABLES = 200
MAX_NAME_CHARACTERS = 40
# A longer number would not help in a sentence.
LARGEST_SHOWN_BOUND = 10**40
