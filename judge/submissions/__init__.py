"""Submissions, their judgings, and what their authors may learn of them."""
