"""The base class of errors that are shown as a plain message."""


class StatedError(Exception):
    """An error whose message names the cause, so a command prints it with no traceback."""
