"""Whether an output is right: the built-in comparisons, and the protocols of custom checkers."""
