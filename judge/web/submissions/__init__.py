"""Submissions and their reports, live or finished."""
