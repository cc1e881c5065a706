"""Code that runs with an author's spec in the sandbox.

It may use only the standard library and relative imports.
"""
