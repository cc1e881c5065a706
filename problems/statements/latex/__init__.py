"""Converts a LaTeX statement to Markdown, without TeX."""
