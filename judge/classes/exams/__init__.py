"""Exams: assignments that each student sits once, against the clock."""
