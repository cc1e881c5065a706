"""The commands' exit statuses, and the error by which a command gives up."""

from grader.errors import StatedError

ALL_WELL, CHECK_FAILED, COULD_NOT = 0, 1, 2


class CommandFailed(StatedError):
    """The command could not do its job. The message says why, in one line."""
