"""Moodle's XML question banks, and the CodeRunner questions in them."""
