"""Marks for assignments, their history, and comments on students' code."""
