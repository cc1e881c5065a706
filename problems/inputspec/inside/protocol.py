"""What the judge and the runtime agree on.

The runtime prints records, each a line of JSON with a `kind`. An INPUT is followed by its bytes,
and then by those of the call that they stand for, if any.
"""

SPEC_NAME = "input_spec.py"

# Each action is MODULE.FUNCTION. A run imports only that module, as it has to compile each import.
READ, SIMPLIFY = "validator.check", "simplifier.list_simpler"
GENERATE, SEARCH, VARY = "plans.generate_tests", "plans.search", "variations.vary"
READING, INPUT, FAULT, DONE = "reading", "input", "fault", "done"
LOW, HIGH = "low", "high"

MAX_INPUT_BYTES = 64 << 20
MAX_VARIABLES = 200
MAX_NAME_CHARACTERS = 40
# A larger bound is not quoted in messages, where it would not help.
MAX_SHOWN_BOUND = 10**40
