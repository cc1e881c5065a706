"""Compiles a Python file without running it. Prints the line and the error, if there is one."""

import os
import sys


def check(name: str) -> None:
    """Prints the file's syntax error, if it has one, and then ends the process."""
    try:
        with open(name, "rb") as file:
            compile(file.read(), name, "exec", dont_inherit=True)
    except SyntaxError as error:
        print(error.lineno or 0, f"{type(error).__name__}: {error.msg}", sep="\n")
        if "U+00A0" in error.msg:
            print(
                "That is a no-break space, as copied from a web page. Type ordinary spaces there."
            )
        if error.text and error.text.strip():
            text = error.text.rstrip().split("\n")[0]
            shown = text.lstrip()
            column = min((error.offset or 1) - 1 - (len(text) - len(shown)), len(shown))
            print(f"    {shown}\n    {' ' * column}^")
    except (MemoryError, RecursionError, OverflowError):
        print(0, "SyntaxError: the code is nested too deeply for Python to compile", sep="\n")
    except ValueError as error:
        print(0, f"SyntaxError: {error}", sep="\n")
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    check(sys.argv[1])
