"""Ways to leave describe() early. None is an Exception, which a spec might catch by accident."""


class Fault(BaseException):
    """The spec is wrong, whatever the input."""


class Invalid(BaseException):
    """The input that is being read breaks the spec."""


class Unmet(BaseException):
    """The input that is being drawn breaks a condition."""


class OutOfReach(BaseException):
    """The conditions keep a variable from the bound at which it is to be held."""


class TooLarge(BaseException):
    """The input that is being drawn has outgrown its room."""
