"""Reads a list of students however it was exported or pasted. It needs no database."""
