"""The lists of changes that can be undone, and of notices."""
