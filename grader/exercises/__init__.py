"""Runs a solution as a module, for problems that ask for a function or a class."""
