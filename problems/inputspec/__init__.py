"""Input specs: one description of an input, which both validates and generates."""
