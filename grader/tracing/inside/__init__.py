"""Runs in the sandbox beside the solution, on CPython or PyPy, with the standard library only."""
