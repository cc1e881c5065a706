from grader.errors import StatedError


class SandboxError(StatedError):
    """The sandbox failed. This is never the fault of the program that it was running."""


class CannotSandbox(SandboxError):
    """This host cannot contain a program, and trying again will not help."""
