class StatedError(Exception):
    """Its message names the cause, so a command prints it with no traceback."""
