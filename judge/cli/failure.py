ALL_WELL, CHECK_FAILED, COULD_NOT = 0, 1, 2


class CommandFailed(Exception):
    """The command could not do its job. The message says why, in one line."""
