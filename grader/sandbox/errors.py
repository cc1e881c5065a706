"""The errors that a sandbox raises."""

from grader.errors import StatedError


class SandboxError(StatedError):
    """The sandbox failed. This is never the fault of the program that it was running."""


class HostTooBusy(SandboxError):
    def __init__(self) -> None:
        super().__init__("the host was too busy to run a program in time")


class CannotSandbox(SandboxError):
    """This host cannot contain a program, and trying again will not help."""
