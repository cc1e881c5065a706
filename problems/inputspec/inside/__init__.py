"""Runs next to an author's spec, in the sandbox: the standard library and relative imports only."""
