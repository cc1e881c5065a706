"""Finds the syntax error in Python source. Pages call it in a helper process."""

import warnings

MAX_MESSAGE_CHARACTERS = 200


def fault_in(source: str) -> dict[str, int | str]:
    """Empty if there is none. Lines and columns count from 1, and a column is a character."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "solution.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        line, column = error.lineno or 1, max(1, error.offset or 1)
        end = (error.end_offset or 0) if error.end_lineno == line else 0
        message = error.msg[:MAX_MESSAGE_CHARACTERS]
        return {"line": line, "column": column, "end": max(end, column + 1), "message": message}
    return {}
